// The layout of an .acurep file, as docs/reports.md gives it: a header, frames, and a last frame that indexes them.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace acu::acurep {

static_assert(std::endian::native == std::endian::little, "the structs below are written as they are");

inline constexpr const char* kSuffix = ".acurep";
inline constexpr uint32_t kFormatVersion = 1;
inline constexpr uint32_t kMaxRecordBytes = 256 << 20;

struct Header {
  char magic[8] = {'A', 'C', 'U', 'R', 'E', 'P', '\r', '\n'};
  uint32_t version = kFormatVersion;
  uint32_t version_complement = ~kFormatVersion;  // Tells a damaged version from a newer one.
};

enum class FrameType : uint32_t { kRecord = 1, kIndex = 2 };

struct FrameHeader {
  uint32_t checksum = 0;  // CRC-32 of the rest of this header and the payload.
  FrameType type = FrameType::kRecord;
  uint32_t payload_bytes = 0;
};

// The index's payload is one of these for each record, and then the index's own offset.
struct IndexEntry {
  uint64_t offset = 0;
  uint32_t record_type = 0;  // Which of Record's alternatives.
  uint32_t kernel = 0;       // For a workload.
};

uint32_t checksum(const FrameHeader& header, std::string_view payload);

template <class Plain>
std::string_view bytes_of(const Plain& plain) {
  return {reinterpret_cast<const char*>(&plain), sizeof plain};
}

}  // namespace acu::acurep
