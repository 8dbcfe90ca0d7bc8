// The counters of a run of launches. A pass keeps only the counters that the plan gives it, as hardware would.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "acu/backend.h"
#include "sim/backend/pass_plan.hpp"
#include "sim/runtime/tools.hpp"

struct acu_collection final : acu::sim::LaunchObserver {
 public:
  acu_collection(const acu::sim::backend::PassPlan& plan, uint32_t context, uint32_t max_launches)
      : plan_(plan), context_(context), max_launches_(max_launches) {}

  uint32_t context() const { return context_; }

  void begin_pass(uint32_t pass);
  void finished(uint32_t index, const acu::sim::LaunchResult& result) noexcept override;
  // How many launches, from the first on, this pass has measured.
  uint32_t measured() const;

  bool escaped(uint32_t launch) const { return launch < launches_.size() && launches_[launch].escaped; }
  void read(uint32_t launch, acu_value* values) const;

 private:
  struct Launch {
    std::vector<double> values;
    std::vector<bool> passes;  // Those that covered it.
    bool escaped = false;
  };

  bool covers(size_t launch, uint32_t pass) const;

  const acu::sim::backend::PassPlan& plan_;
  uint32_t context_;
  uint32_t max_launches_;
  uint32_t pass_ = 0;
  std::vector<Launch> launches_;
};
