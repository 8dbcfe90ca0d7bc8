// The PTX in what a compiler embeds in a program: clang's plain text, or nvcc's container of several entries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace acu::sim {

inline constexpr size_t kContainerHeaderBytes = 16;
inline constexpr size_t kMaxPtxBytes = size_t{1} << 30;

// The size of the container that begins with `header`. Nothing if it is not one of nvcc's.
std::optional<uint64_t> container_bytes(std::span<const std::byte, kContainerHeaderBytes> header);

// The newest PTX that a chip of this capability (80 for 8.0) could run, or else the oldest. Nothing if there is only
// machine code. Throws std::runtime_error, with the place, if the container is malformed.
std::optional<std::string> ptx_in_container(std::span<const std::byte> container, uint32_t capability);

}  // namespace acu::sim
