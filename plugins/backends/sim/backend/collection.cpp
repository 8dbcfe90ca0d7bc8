#include "sim/backend/collection.hpp"

#include <fmt/core.h>

#include <stdexcept>

using acu::sim::backend::PlannedMetric;

void acu_collection::begin_pass(uint32_t pass) {
  if (pass >= plan_.passes)
    throw std::out_of_range(fmt::format("there is no pass {} in a plan of {}", pass, plan_.passes));
  pass_ = pass;
}

void acu_collection::finished(uint32_t index, const acu::sim::LaunchResult& result) noexcept {
  if (index >= max_launches_) return;
  if (index >= launches_.size()) {
    launches_.resize(index + 1, {std::vector<double>(plan_.metrics.size()), std::vector<bool>(plan_.passes)});
  }
  Launch& launch = launches_[index];
  launch.passes[pass_] = true;
  launch.escaped |= result.touched_host;
  for (size_t i = 0; i < plan_.metrics.size(); ++i) {
    const PlannedMetric& metric = plan_.metrics[i];
    if (metric.pass == pass_) launch.values[i] = result.counters[metric.counter].*metric.rollup;
  }
}

uint32_t acu_collection::measured() const {
  uint32_t count = 0;
  while (covers(count, pass_)) ++count;
  return count;
}

void acu_collection::read(uint32_t launch, acu_value* values) const {
  for (size_t i = 0; i < plan_.metrics.size(); ++i) {
    const PlannedMetric& metric = plan_.metrics[i];
    const bool counted = counter_info(metric.counter).origin == acu::sim::Origin::kCounted;
    values[i] = covers(launch, metric.pass)
                    ? acu_value{launches_[launch].values[i], counted ? ACU_COUNTED : ACU_MODELLED, nullptr}
                    : acu_value{0, ACU_NOT_AVAILABLE, nullptr};
  }
}

bool acu_collection::covers(size_t launch, uint32_t pass) const {
  return launch < launches_.size() && launches_[launch].passes[pass];
}
