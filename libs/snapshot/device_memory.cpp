#include "snapshot/device_memory.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <vector>

namespace acu::snapshot {

void DeviceMemory::digest(std::span<const Region> chunks, std::span<Digest> digests) {
  std::vector<std::byte> bytes;
  for (size_t index = 0; index < chunks.size(); ++index) {
    bytes.resize(chunks[index].bytes);
    read(chunks[index], bytes.data());
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    digests[index] = {hash.low64, hash.high64};
  }
}

}  // namespace acu::snapshot
