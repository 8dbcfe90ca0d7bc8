// A copy of a device's memory.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/device/device.hpp"

namespace acu::sim::runtime {

// Pieces that hold only zeros, as untouched ones do, take no room.
class MemoryImage {
 public:
  explicit MemoryImage(Device& device);

  // Leaves out the regions that have been freed since.
  void restore(Device& device) const;

 private:
  struct Saved {
    Region region;
    std::vector<std::vector<std::byte>> pieces;
  };
  std::vector<Saved> regions_;
};

}  // namespace acu::sim::runtime
