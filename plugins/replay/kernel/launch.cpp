#include "launch.hpp"

namespace acu::replay {

Launch::Launch(const acu_call& event)
    : kernel_(event.launch->kernel), event_(widened(event)), shape_(widened(*event.launch)) {}

void Launch::report(const Services& services, uint32_t passes, std::vector<acu_value> values, const std::string& gap) {
  bool incomplete = false;
  for (acu_value& value : values) {
    if (value.kind != ACU_NOT_AVAILABLE || value.reason != nullptr) continue;
    value.reason = gap.empty() ? "the backend gave no value" : gap.c_str();
    incomplete = true;
  }
  if (incomplete && !gap.empty()) services.host.warn("some values are n/a: " + gap);

  shape_.kernel = kernel_.c_str();
  event_.name = "";
  event_.launch = &shape_;
  services.agent.report(services.agent.context, &event_, passes, values.data());
}

std::vector<acu_value> missing_values(const acu_agent& agent) {
  return std::vector<acu_value>(agent.metric_count, {0, ACU_NOT_AVAILABLE, nullptr});
}

}  // namespace acu::replay
