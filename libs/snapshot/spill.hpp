// Holds chunks of device memory on the host: in memory up to a budget, then in a file that has no name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "acu/plugin.hpp"
#include "snapshot/device_memory.hpp"

namespace acu::snapshot {

inline constexpr uint64_t kChunkBytes = 2 << 20;

inline constexpr acu_option kHostMemoryOption = option(
    "host_memory", ACU_COUNT, "0", "MiB of host memory for snapshots, before the disk; 0 for half of what is free");

// What that option's value comes to. Free memory is what the machine, and the process's cgroup, have left.
uint64_t host_budget_bytes(uint64_t option_mebibytes);

class Spill {
 public:
  class Chunk;

  explicit Spill(uint64_t host_budget_bytes) : host_budget_bytes_(host_budget_bytes) {}
  Spill(const Spill&) = delete;
  Spill& operator=(const Spill&) = delete;
  ~Spill();

  // `from` is at most kChunkBytes long. The chunk must not outlive the spill.
  std::shared_ptr<const Chunk> take(DeviceMemory& device, Region from);
  void put_back(const Chunk& chunk, DeviceMemory& device, Region to);

  uint64_t host_bytes() const { return host_bytes_; }
  uint64_t disk_bytes() const { return (slot_count_ - free_slots_.size()) * kChunkBytes; }

 private:
  uint64_t claim_slot();

  uint64_t host_budget_bytes_;
  uint64_t host_bytes_ = 0;
  int file_ = -1;
  uint64_t slot_count_ = 0;
  std::vector<uint64_t> free_slots_;
  std::vector<std::byte> staging_;
};

}  // namespace acu::snapshot
