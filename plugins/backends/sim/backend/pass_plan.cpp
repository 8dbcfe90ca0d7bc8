#include "sim/backend/pass_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace acu::sim::backend {
namespace {

PlannedMetric parse_metric(std::string_view name) {
  for (const auto& [suffix, rollup] : {std::pair<std::string_view, double CounterValue::*>{".sum", &CounterValue::sum},
                                       {".min", &CounterValue::min},
                                       {".max", &CounterValue::max}}) {
    if (!name.ends_with(suffix)) continue;
    if (const auto counter = find_counter(name.substr(0, name.size() - suffix.size()))) return {*counter, rollup};
  }
  throw std::invalid_argument(fmt::format("the simulator has no counter '{}'", name));
}

}  // namespace

PassPlan plan_passes(std::span<const char* const> names, uint32_t slots) {
  PassPlan plan;
  std::vector<Counter> distinct;
  for (const char* name : names) {
    PlannedMetric& metric = plan.metrics.emplace_back(parse_metric(name));
    const size_t place = std::ranges::find(distinct, metric.counter) - distinct.begin();
    if (place == distinct.size()) distinct.push_back(metric.counter);
    metric.pass = slots == 0 ? 0 : place / slots;
    plan.passes = std::max(plan.passes, metric.pass + 1);
  }
  return plan;
}

}  // namespace acu::sim::backend
