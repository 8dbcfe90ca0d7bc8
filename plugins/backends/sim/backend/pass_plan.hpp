// Which pass collects each raw metric.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/model/counters.hpp"

namespace acu::sim::backend {

struct PlannedMetric {
  Counter counter{};
  double CounterValue::* rollup = nullptr;
  uint32_t pass = 0;
};

struct PassPlan {
  std::vector<PlannedMetric> metrics;  // In the order of the names.
  uint32_t passes = 1;
};

// Names are `<counter>.sum`, `.min` or `.max`; any other throws. A counter takes one slot, whatever its rollups, and
// counters fill the passes in the order in which they are first named. 0 slots is no limit.
PassPlan plan_passes(std::span<const char* const> names, uint32_t slots);

}  // namespace acu::sim::backend
