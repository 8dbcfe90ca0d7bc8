// How a warp's addresses fall on lines, sectors and banks.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/hierarchy.hpp"

namespace acu::sim {

using LaneOffsets = std::array<uint32_t, kWarpSize>;

struct LineList {
  std::array<LineRequest, kWarpSize> lines;
  uint32_t count = 0;

  Hierarchy::Lines span() const { return {lines.data(), count}; }
  uint32_t sectors() const {
    uint32_t total = 0;
    for (const LineRequest& request : span()) total += count_sectors(request.sectors);
    return total;
  }
};

// Lane l uses `base + offsets[l]`. Accesses are aligned, so none crosses a sector.
void coalesce(uint64_t base, const LaneOffsets& offsets, uint32_t lanes, LineList& list);

// Sets each line's passes: for every sector, the most lanes that share one of its words.
void count_atomic_passes(uint64_t base, const LaneOffsets& offsets, uint32_t lanes, LineList& list);

struct BankUse {
  uint32_t wavefronts = 0;
  uint32_t conflicts = 0;
};

// Lanes that use the same word share a wavefront if `broadcasts`, which atomics cannot.
BankUse use_banks(const LaneOffsets& addresses, uint32_t lanes, uint32_t bytes, bool broadcasts);

}  // namespace acu::sim
