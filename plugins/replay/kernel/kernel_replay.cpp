#include "kernel_replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "background.hpp"

namespace acu::replay {
namespace {

// A crash or Ctrl-C loses the open window, so none stays open for long.
constexpr std::chrono::milliseconds kMaxIdle(500);
constexpr std::chrono::seconds kMaxAge(10);

// A signal handler may call exit() in the middle of one of its thread's calls.
thread_local bool inside_call = false;

bool is_work(const acu_call& event) { return event.kind == ACU_CALL_LAUNCH || event.kind == ACU_CALL_DEVICE_WORK; }

}  // namespace

KernelReplay::KernelReplay(Host host)
    : host_(host), max_launches_(host.count("window")), timeout_(host.count("timeout")) {
  if (max_launches_ == 0) throw Error("kernel.window must be at least 1");
}

void KernelReplay::check(const acu_plugin* backend, uint32_t passes) const {
  if (passes <= 1 || Backend(*backend, nullptr).can_replay()) return;
  throw Error(
      fmt::format("these metrics take {} passes, and the {} backend cannot run a kernel again: it lacks the '{}' or "
                  "the '{}' table. "
                  "Choose fewer metrics, so that one pass is enough",
                  passes, backend->name, ACU_CHECKPOINT_TABLE, ACU_REISSUE_TABLE));
}

void KernelReplay::start(const acu_agent* agent) { services_.emplace(*agent, host_); }

void KernelReplay::before(const acu_call* event, bool wanted) {
  if (event->kind == ACU_CALL_EXIT && inside_call) return;
  inside_call = true;
  std::unique_lock lock(mutex_);
  if (is_work(*event)) {
    before_work(lock, *event, wanted);
    lock.release();
    return;
  }
  if (event->kind == ACU_CALL_OTHER) {
    changed_.wait(lock, [&] { return threads_opening_ == 0; });
    ++other_calls_running_;
  }
  exiting_ |= event->kind == ACU_CALL_EXIT;
  close_window();
}

void KernelReplay::after(const acu_call* event, bool succeeded) {
  if (is_work(*event)) {
    const std::lock_guard lock(mutex_, std::adopt_lock);
    after_work(*event, succeeded);
  } else if (event->kind == ACU_CALL_OTHER) {
    const std::lock_guard lock(mutex_);
    if (--other_calls_running_ == 0 && threads_opening_ > 0) changed_.notify_all();
  }
  inside_call = false;
}

void KernelReplay::before_work(std::unique_lock<std::mutex>& lock, const acu_call& event, bool wanted) {
  if (wanted && other_calls_running_ > 0) {
    ++threads_opening_;
    const bool returned = changed_.wait_for(lock, timeout_.count() > 0 ? timeout_ : std::chrono::hours(24),
                                            [&] { return other_calls_running_ == 0; });
    if (--threads_opening_ == 0) changed_.notify_all();
    if (!returned) {
      const std::string cause =
          fmt::format("gave up waiting for another thread's call to return, before {}", event.launch->kernel);
      services_->agent.give_up(services_->agent.context, cause.c_str());
    }
  }
  if (window_ && (close_at_next_call_ || window_->context() != event.context || may_escape(event))) close_window();
  if (wanted && !window_) window_.emplace(*services_, terms_for(event.context), event.launch->kernel);
  if (window_) window_->add(event, wanted);
}

void KernelReplay::after_work(const acu_call& event, bool succeeded) {
  if (!window_) return;
  if (!succeeded) window_->forget_last();
  last_work_at_ = Clock::now();
  // A launch that reaches the host may be waiting for it, so the program is let go on first.
  close_at_next_call_ = may_escape(event) && !exiting_;
  if (!close_at_next_call_ && (exiting_ || window_->is_full() || last_work_at_ - window_->opened_at() > kMaxAge)) {
    close_window();
  } else if (!std::exchange(timer_started_, true)) {
    start_in_background([this] { close_stale_windows(); });
  }
}

void KernelReplay::close_window() {
  if (!window_) return;
  for (std::string& kernel : window_->close()) escaping_kernels_.insert(std::move(kernel));
  window_.reset();
}

// Such a launch gets a window to itself, so that its neighbours can still be replayed.
bool KernelReplay::may_escape(const acu_call& event) const {
  return event.kind == ACU_CALL_LAUNCH &&
         (event.launch->may_escape || escaping_kernels_.contains(event.launch->kernel));
}

const WindowTerms& KernelReplay::terms_for(uint32_t context) {
  const auto [entry, is_new] = terms_.try_emplace(context, WindowTerms{context});
  WindowTerms& terms = entry->second;
  if (!is_new) return terms;
  try {
    const Backend& backend = services_->backend;
    auto plan = sized<acu_plan>();
    call(backend.measure->configure, backend.self, context, services_->agent.metrics, services_->agent.metric_count,
         &plan);
    terms.passes = backend.can_replay() ? plan.passes : 1;
    terms.max_launches = std::clamp(plan.max_launches, 1U, max_launches_);
    terms.timeout = plan.detects_stalls ? std::chrono::seconds(0) : timeout_;
  } catch (const Error& failure) {
    terms.obstacle = fmt::format("it could not be measured: {}", failure.what());
  }
  return terms;
}

void KernelReplay::close_stale_windows() {
  while (true) {
    std::this_thread::sleep_for(kMaxIdle / 2);
    const std::lock_guard lock(mutex_);
    if (!exiting_ && Clock::now() - last_work_at_ > kMaxIdle) close_window();
  }
}

}  // namespace acu::replay
