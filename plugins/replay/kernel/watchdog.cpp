#include "watchdog.hpp"

#include <fmt/core.h>

#include "threads/background.hpp"

namespace acu::replay {

Watchdog::Watch::Watch(Watchdog& watchdog, std::chrono::seconds limit, std::string waited_for) : watchdog_(watchdog) {
  if (limit.count() == 0) return;
  const std::lock_guard lock(watchdog.mutex_);
  watchdog.wait_ = {limit, limit, std::move(waited_for)};
  if (!std::exchange(watchdog.patrolling_, true)) start_in_background([&watchdog] { watchdog.patrol(); });
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.wait_.reset();
}

void Watchdog::give_up(const Wait& wait) const {
  const std::string cause = fmt::format(
      "gave up after {} s of waiting for {}. Kernel replay runs kernels one at a time, so one that waits for another "
      "never ends. Name it in --plugin-option kernel.collectives to have it only timed, or use a --replay-mode that "
      "lets "
      "kernels overlap, such as app-range. If it is only slow, raise kernel.timeout",
      wait.limit.count(), wait.waited_for);
  agent_.give_up(agent_.context, cause.c_str());
}

// It counts its own ticks, not the clock, so that time stopped by Ctrl-Z or a debugger is not held against a wait.
void Watchdog::patrol() {
  constexpr std::chrono::milliseconds kTick(200);
  while (true) {
    std::this_thread::sleep_for(kTick);
    const std::lock_guard lock(mutex_);
    if (!wait_) continue;
    wait_->left -= kTick;
    if (wait_->left.count() < 0) give_up(*wait_);
  }
}

}  // namespace acu::replay
