// Ends the run when a wait for the device does not.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "acu/replay.h"

namespace acu::replay {

using Clock = std::chrono::steady_clock;

class Watchdog {
 public:
  explicit Watchdog(const acu_agent& agent) : agent_(agent) {}

  // Watches one wait, for as long as it lives. A limit of 0 is none.
  class Watch {
   public:
    Watch(Watchdog& watchdog, std::chrono::seconds limit, std::string waited_for);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Watchdog& watchdog_;
  };

 private:
  struct Wait {
    Clock::duration left;
    std::chrono::seconds limit;
    std::string waited_for;
  };

  [[noreturn]] void patrol();
  void give_up(const Wait& wait) const;

  const acu_agent& agent_;
  std::mutex mutex_;
  std::optional<Wait> wait_;
  bool patrolling_ = false;
};

}  // namespace acu::replay
