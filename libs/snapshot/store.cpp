#include "snapshot/store.hpp"

#include <algorithm>

namespace acu::snapshot {
namespace {

// Copies between aligned addresses are the fastest.
uint64_t padded(uint64_t bytes) { return (bytes + 255) / 256 * 256; }

}  // namespace

std::vector<Region> chunks_of(std::span<const Region> regions) {
  std::vector<Region> chunks;
  for (const Region& region : regions) {
    for (uint64_t offset = 0; offset < region.bytes; offset += kChunkBytes) {
      chunks.push_back({region.address + offset, std::min(kChunkBytes, region.bytes - offset)});
    }
  }
  return chunks;
}

std::vector<Digest> digests_of(DeviceMemory& device, std::span<const Region> chunks) {
  std::vector<Digest> digests(chunks.size());
  if (!chunks.empty()) device.digest(chunks, digests);
  return digests;
}

Store::Content Store::content_of(Region chunk, Digest digest) {
  Content& content = contents_[{digest, chunk.bytes}];
  if (!content) content = spill_.take(device_, chunk);
  return content;
}

void Store::forget_unused() {
  std::erase_if(contents_, [](const auto& entry) { return entry.second.use_count() <= 1; });
}

void Snapshot::GiveBack::operator()(const uint64_t* address) const {
  device->give_back(*address);
  delete address;
}

Snapshot::Snapshot(Store& store, std::span<const Region> regions)
    : store_(store), borrowed_(nullptr, {&store.device_}) {
  uint64_t total = 0;
  for (const Region& region : regions) total += padded(region.bytes);
  const std::optional<uint64_t> room = total == 0 ? std::nullopt : store.device_.borrow(total);
  if (!room) {
    include(regions);
    return;
  }
  borrowed_.reset(new uint64_t(*room));
  on_device_.assign(regions.begin(), regions.end());
  for (uint64_t to = *room; const Region& region : on_device_) {
    store.device_.copy(region, to);
    to += padded(region.bytes);
  }
  store.device_.finish();
}

void Snapshot::include(std::span<const Region> regions) {
  const std::vector<Region> chunks = chunks_of(regions);
  const std::vector<Digest> digests = digests_of(store_.device_, chunks);
  // What is still current is claimed first, so that the rest can make room for what is new.
  std::vector<Store::Content> contents(chunks.size());
  for (size_t index = 0; index < chunks.size(); ++index) {
    const auto known = store_.contents_.find({digests[index], chunks[index].bytes});
    if (known != store_.contents_.end()) contents[index] = known->second;
  }
  store_.forget_unused();
  for (size_t index = 0; index < chunks.size(); ++index) {
    if (!contents[index]) contents[index] = store_.content_of(chunks[index], digests[index]);
  }
  chunks_.insert(chunks_.end(), chunks.begin(), chunks.end());
  digests_.insert(digests_.end(), digests.begin(), digests.end());
  contents_.insert(contents_.end(), contents.begin(), contents.end());
}

void Snapshot::restore() const {
  DeviceMemory& device = store_.device_;
  const std::vector<Digest> now = digests_of(device, chunks_);
  for (size_t index = 0; index < chunks_.size(); ++index) {
    if (now[index] != digests_[index]) store_.spill_.put_back(*contents_[index], device, chunks_[index]);
  }
  for (uint64_t offset = 0; const Region& region : on_device_) {
    device.copy({*borrowed_ + offset, region.bytes}, region.address);
    offset += padded(region.bytes);
  }
  device.finish();
}

}  // namespace acu::snapshot
