#include "watchdog.hpp"

#include <fmt/core.h>

#include "threads/background.hpp"

namespace acu::replay {

Watchdog::Watch::Watch(Watchdog& watchdog, std::chrono::seconds limit, std::string waited_for) : watchdog_(watchdog) {
  if (limit.count() == 0) return;
  const std::lock_guard lock(watchdog.mutex_);
  watchdog.wait_ = {Clock::now() + limit, limit, std::move(waited_for)};
  if (!std::exchange(watchdog.patrolling_, true)) start_in_background([&watchdog] { watchdog.patrol(); });
  watchdog.changed_.notify_one();
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.wait_.reset();
}

void Watchdog::give_up(std::chrono::seconds limit, const std::string& waited_for) const {
  const std::string cause = fmt::format(
      "gave up after {} s of waiting for {}. Kernel replay runs kernels one at a time, so one that waits for another "
      "never ends; --replay-mode app-range lets them overlap. If it is only slow, raise --plugin-option kernel.timeout",
      limit.count(), waited_for);
  agent_.give_up(agent_.context, cause.c_str());
}

void Watchdog::patrol() {
  std::unique_lock lock(mutex_);
  while (true) {
    if (!wait_) {
      changed_.wait(lock);
    } else if (const Clock::time_point deadline = wait_->deadline; Clock::now() < deadline) {
      changed_.wait_until(lock, deadline);
    } else {
      give_up(wait_->limit, wait_->waited_for);
    }
  }
}

}  // namespace acu::replay
