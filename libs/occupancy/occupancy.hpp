// How many blocks of a launch a compute unit can hold at once.
#pragma once

#include <cstdint>

namespace acu::occupancy {

struct UnitResources {
  uint32_t warp_size = 0;
  uint32_t schedulers = 0;  // The register file is split evenly among them.
  uint32_t max_warps = 0;
  uint32_t max_blocks = 0;
  uint32_t registers = 0;
  uint32_t register_granule = 0;  // A warp's registers are allocated in multiples of this.
  uint32_t shared_bytes = 0;
  uint32_t shared_granule_bytes = 0;
  uint32_t shared_reserved_bytes = 0;  // What the driver adds to each block.
};

struct BlockNeeds {
  uint32_t threads = 0;
  uint32_t registers_per_thread = 0;
  uint32_t shared_bytes = 0;
};

// The most blocks that each resource allows. A resource that the block does not use allows `max_blocks`.
struct BlockLimits {
  uint32_t by_registers = 0;
  uint32_t by_shared_memory = 0;
  uint32_t by_warps = 0;
  uint32_t by_unit = 0;

  // 0 if the block does not fit at all.
  uint32_t resident_blocks() const;
};

uint32_t warps_per_block(const UnitResources& unit, const BlockNeeds& block);
BlockLimits block_limits(const UnitResources& unit, const BlockNeeds& block);

}  // namespace acu::occupancy
