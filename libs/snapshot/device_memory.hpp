// What a snapshot needs of a device. A backend implements it.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>

namespace acu::snapshot {

struct Region {
  uint64_t address = 0;
  uint64_t bytes = 0;
};

// Equal digests stand for equal contents.
struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;

  auto operator<=>(const Digest&) const = default;
};

// Every function throws when it fails.
class DeviceMemory {
 public:
  virtual ~DeviceMemory() = default;

  virtual void read(Region from, void* to) = 0;
  virtual void write(const void* from, Region to) = 0;
  // One for each chunk. By default they are read and hashed on the host.
  virtual void digest(std::span<const Region> chunks, std::span<Digest> digests);

  // Room on the device that the program will not miss, if there is that much. By default there is none.
  virtual std::optional<uint64_t> borrow(uint64_t /*bytes*/) { return std::nullopt; }
  virtual void give_back(uint64_t /*address*/) noexcept {}
  // Used only with borrowed room.
  virtual void copy(Region /*from*/, uint64_t /*to*/) {}
  // Waits for the copies and writes so far.
  virtual void finish() {}
};

}  // namespace acu::snapshot
