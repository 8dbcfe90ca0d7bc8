// A launch, kept from its call until it is reported.
#pragma once

#include <string>
#include <vector>

#include "services.hpp"

namespace acu::replay {

class Launch {
 public:
  explicit Launch(const acu_call& event);

  const std::string& kernel() const { return kernel_; }
  // A value that is missing with no reason of its own gets `gap`.
  void report(const Services& services, uint32_t passes, std::vector<acu_value> values, const std::string& gap);

 private:
  std::string kernel_;
  acu_call event_{};
  acu_launch shape_{};
};

std::vector<acu_value> missing_values(const acu_agent& agent);

}  // namespace acu::replay
