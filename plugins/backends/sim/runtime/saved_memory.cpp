#include "sim/runtime/saved_memory.hpp"

#include <cstring>

namespace acu::sim::runtime {

snapshot::Snapshot SavedMemory::save() {
  std::vector<snapshot::Region> regions;
  for (const auto& [address, bytes] : device_.regions()) regions.push_back({address, bytes});
  return {store_, regions};
}

void SavedMemory::read(snapshot::Region from, void* to) { std::memcpy(to, bytes_of(from), from.bytes); }

void SavedMemory::write(const void* from, snapshot::Region to) { std::memcpy(bytes_of(to), from, to.bytes); }

std::byte* SavedMemory::bytes_of(snapshot::Region region) {
  const std::span<std::byte> bytes = device_.bytes_of({region.address, region.bytes});
  if (bytes.empty()) throw Error("memory that was saved has been freed");
  return bytes.data();
}

}  // namespace acu::sim::runtime
