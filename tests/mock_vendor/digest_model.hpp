// The two sums of libs/pti/digest.ptx, on the host: the finalisers of SplitMix64 and of MurmurHash3.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace acu::mock {

inline std::array<uint64_t, 2> digest_model(std::span<const uint64_t> words) {
  uint64_t low = 0, high = 0, index = 0;
  for (const uint64_t word : words) {
    uint64_t split = word + index * 0x9E3779B97F4A7C15;
    split = (split ^ (split >> 30)) * 0xBF58476D1CE4E5B9;
    split = (split ^ (split >> 27)) * 0x94D049BB133111EB;
    low += split ^ (split >> 31);
    uint64_t murmur = word ^ (index++ * 0xD1B54A32D192ED03);
    murmur = (murmur ^ (murmur >> 33)) * 0xFF51AFD7ED558CCD;
    murmur = (murmur ^ (murmur >> 33)) * 0xC4CEB9FE1A85EC53;
    high += murmur ^ (murmur >> 33);
  }
  return {low, high};
}

}  // namespace acu::mock
