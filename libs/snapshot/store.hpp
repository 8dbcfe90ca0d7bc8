// Snapshots of one device's memory.
//
// One that fits beside the program is a plain copy on the device. Otherwise it is cut into chunks, which are kept on
// the host by their digests. So only what has changed since the last snapshot is read, and only what differs is
// written back: a model's weights cross the bus once.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "snapshot/spill.hpp"

namespace acu::snapshot {

std::vector<Region> chunks_of(std::span<const Region> regions);
std::vector<Digest> digests_of(DeviceMemory& device, std::span<const Region> chunks);

class Snapshot;

class Store {
 public:
  Store(DeviceMemory& device, uint64_t host_budget_bytes) : device_(device), spill_(host_budget_bytes) {}

  const Spill& spill() const { return spill_; }

 private:
  friend class Snapshot;
  using Content = std::shared_ptr<const Spill::Chunk>;

  Content content_of(Region chunk, Digest digest);
  void forget_unused();

  DeviceMemory& device_;
  Spill spill_;
  std::map<std::pair<Digest, uint64_t>, Content> contents_;  // By digest and length.
};

// It must not outlive its store, and the device must be idle whenever it is used.
class Snapshot {
 public:
  Snapshot(Store& store, std::span<const Region> regions);

  // Adds regions that have appeared since, as they are now.
  void include(std::span<const Region> regions);
  void restore() const;

 private:
  struct GiveBack {
    DeviceMemory* device;
    void operator()(const uint64_t* address) const;
  };

  Store& store_;
  std::unique_ptr<const uint64_t, GiveBack> borrowed_;
  std::vector<Region> on_device_;
  std::vector<Region> chunks_;
  std::vector<Digest> digests_;
  std::vector<Store::Content> contents_;
};

}  // namespace acu::snapshot
