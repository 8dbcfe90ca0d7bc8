#include "occupancy/occupancy.hpp"

#include <algorithm>

namespace acu::occupancy {
namespace {

uint64_t round_up(uint64_t value, uint64_t granule) {
  return granule == 0 ? value : (value + granule - 1) / granule * granule;
}

}  // namespace

uint32_t BlockLimits::resident_blocks() const { return std::min({by_registers, by_shared_memory, by_warps, by_unit}); }

uint32_t warps_per_block(const UnitResources& unit, const BlockNeeds& block) {
  return unit.warp_size == 0 ? 0 : round_up(block.threads, unit.warp_size) / unit.warp_size;
}

BlockLimits block_limits(const UnitResources& unit, const BlockNeeds& block) {
  const uint32_t warps = warps_per_block(unit, block);
  if (warps == 0 || unit.schedulers == 0) return {};

  BlockLimits limits{unit.max_blocks, unit.max_blocks, unit.max_warps / warps, unit.max_blocks};
  if (const uint64_t per_warp =
          round_up(uint64_t{block.registers_per_thread} * unit.warp_size, unit.register_granule)) {
    limits.by_registers = unit.registers / unit.schedulers / per_warp * unit.schedulers / warps;
  }
  if (const uint64_t bytes =
          round_up(uint64_t{block.shared_bytes} + unit.shared_reserved_bytes, unit.shared_granule_bytes)) {
    limits.by_shared_memory = unit.shared_bytes / bytes;
  }
  return limits;
}

}  // namespace acu::occupancy
