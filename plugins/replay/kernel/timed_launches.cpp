#include "timed_launches.hpp"

#include <algorithm>

namespace acu::replay {

void TimedLaunches::add(const acu_call& event, const std::string& gap) {
  Pending& pending = pending_.emplace_back(Pending{Launch(event), event.context, gap, nullptr});
  try {
    if (services_.backend.timing != nullptr) pending.timer = services_.backend.start_timer(event);
  } catch (const Error& failure) {
    services_.host.warn(std::string("launches cannot be timed: ") + failure.what());
  }
}

std::vector<uint32_t> TimedLaunches::contexts() const {
  std::vector<uint32_t> found;
  for (const Pending& pending : pending_) {
    if (std::ranges::count(found, pending.context) == 0) found.push_back(pending.context);
  }
  return found;
}

void TimedLaunches::report(bool all) {
  const Backend& backend = services_.backend;
  const acu_agent& agent = services_.agent;
  acu_error error{};
  if (!pending_.empty() && backend.timing != nullptr && !backend.timing->poll(backend.self, &error)) {
    services_.host.warn(std::string("launches cannot be timed: ") + error.message);
  }
  pending_.remove_if([&](Pending& pending) {
    std::vector<acu_value> values = missing_values(agent);
    const bool finished = !pending.timer || backend.timing->read(backend.self, pending.timer.get(), agent.metrics,
                                                                 agent.metric_count, values.data());
    if (finished || all) pending.launch.report(services_, 1, std::move(values), pending.gap);
    return finished || all;
  });
}

}  // namespace acu::replay
