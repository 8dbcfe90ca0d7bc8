// Launches that run once and are only timed: collectives, and all of them when the counters cannot be had.
// Nothing here waits for the device.
#pragma once

#include <list>

#include "launch.hpp"

namespace acu::replay {

class TimedLaunches {
 public:
  explicit TimedLaunches(Services& services) : services_(services) {}

  // Before the call runs, and after it if it failed. `gap` must last as long as this.
  void add(const acu_call& event, const std::string& gap);
  void forget_last() { pending_.pop_back(); }

  bool empty() const { return pending_.empty(); }
  // The contexts that still have some.
  std::vector<uint32_t> contexts() const;
  // Reports those that have finished, or with `all` every one.
  void report(bool all = false);

 private:
  struct Pending {
    Launch launch;
    uint32_t context;
    const std::string& gap;
    Owned<acu_timer> timer;
  };

  Services& services_;
  std::list<Pending> pending_;
};

}  // namespace acu::replay
