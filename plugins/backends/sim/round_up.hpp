#pragma once

#include <cstdint>

namespace acu::sim {

constexpr uint64_t round_up(uint64_t value, uint64_t granule) { return (value + granule - 1) / granule * granule; }

}  // namespace acu::sim
