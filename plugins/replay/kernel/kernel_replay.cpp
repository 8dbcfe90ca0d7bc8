#include "kernel_replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "threads/background.hpp"

namespace acu::replay {
namespace {

// A crash or Ctrl-C loses the open window, so none stays open for long.
constexpr std::chrono::milliseconds kMaxIdle(500);
constexpr std::chrono::seconds kMaxAge(10);

// A signal handler may call exit() in the middle of one of its thread's calls.
thread_local bool inside_call = false;

bool is_work(const acu_call& event) { return event.kind == ACU_CALL_LAUNCH || event.kind == ACU_CALL_DEVICE_WORK; }

// "_ZN4nccl6KernelEv" gives "nccl6KernelEv".
std::string_view from_first_identifier(std::string_view name) {
  if (!name.starts_with("_Z")) return name;
  return name.substr(std::min(name.size(), name.find_first_not_of("0123456789", name.find_first_of("0123456789"))));
}

}  // namespace

KernelReplay::KernelReplay(Host host)
    : host_(host),
      max_launches_(host.count("window")),
      timeout_(host.count("timeout")),
      spans_waits_(host.enabled("span_waits")) {
  if (max_launches_ == 0) throw Error("kernel.window must be at least 1");
  for (const std::string list = host.text("collectives"); const auto name : std::views::split(list, ',')) {
    if (!name.empty()) collectives_.emplace_back(name.begin(), name.end());
  }
}

void KernelReplay::check(const acu_plugin* backend, uint32_t passes) const {
  if (passes <= 1 || Backend(*backend, nullptr).can_replay()) return;
  throw Error(
      fmt::format("these metrics take {} passes, and the {} backend cannot run a kernel again: it lacks the '{}' or "
                  "the '{}' table. "
                  "Choose fewer metrics, or --replay-mode application",
                  passes, backend->name, ACU_CHECKPOINT_TABLE, ACU_REISSUE_TABLE));
}

void KernelReplay::start(const acu_agent* agent) { timed_.emplace(services_.emplace(*agent, host_)); }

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
  if (event->kind != ACU_CALL_WAIT || !spans_waits_ || close_at_next_call_) close_window();
  if (event->kind == ACU_CALL_EXIT) {
    exiting_ = true;
    finish_timed_launches();
  }
}

void KernelReplay::after(const acu_call* event, bool succeeded) {
  if (event->kind == ACU_CALL_EXIT) {
    inside_call = false;
    return;
  }
  if (!is_work(*event)) mutex_.lock();
  const std::lock_guard lock(mutex_, std::adopt_lock);
  if (is_work(*event)) {
    after_work(*event, succeeded);
  } else {
    if (event->kind == ACU_CALL_OTHER && --other_calls_running_ == 0 && threads_opening_ > 0) changed_.notify_all();
    timed_->report();
  }
  inside_call = false;
}

void KernelReplay::before_work(std::unique_lock<std::mutex>& lock, const acu_call& event, bool wanted) {
  const bool only_timed = wanted && (!context_of(event.context).no_counters.empty() ||
                                     (is_collective(event) && services_->backend.timing != nullptr));
  if (wanted && !only_timed) await_other_calls(lock, event);
  if (window_ && (close_at_next_call_ || window_->terms().context != event.context || needs_own_window(event)))
    close_window();

  const std::string* timed_gap = nullptr;
  if (only_timed) {
    timed_gap = is_collective(event) ? &collective_gap_ : &context_of(event.context).no_counters;
  } else if (wanted && !window_) {
    timed_gap = open_window(event);
  }
  call_is_timed_ = timed_gap != nullptr;
  if (call_is_timed_) timed_->add(event, *timed_gap);
  if (!window_) return;
  window_->add(event, wanted);
  launch_watch_.emplace(services_->watchdog, window_->terms().timeout,
                        event.kind == ACU_CALL_LAUNCH ? event.launch->kernel : event.name);
}

void KernelReplay::after_work(const acu_call& event, bool succeeded) {
  launch_watch_.reset();
  if (call_is_timed_ && !succeeded) timed_->forget_last();
  if (!window_ && !call_is_timed_) return;
  last_work_at_ = Clock::now();
  if (window_) {
    if (!succeeded) window_->forget_last();
    // A launch that reaches the host may be waiting for it, so the program is let go on first.
    close_at_next_call_ = needs_own_window(event) && !exiting_;
    if (!close_at_next_call_ && (exiting_ || window_->is_full() || last_work_at_ - window_->opened_at() > kMaxAge))
      close_window();
  }
  if (exiting_) {
    finish_timed_launches();
  } else if ((window_ || call_is_timed_) && !std::exchange(idle_thread_started_, true)) {
    start_in_background([this] { report_when_idle(); });
  }
}

void KernelReplay::await_other_calls(std::unique_lock<std::mutex>& lock, const acu_call& event) {
  if (other_calls_running_ == 0) return;
  ++threads_opening_;
  const auto limit = timeout_.count() > 0 ? timeout_ : std::chrono::years(1);
  if (!changed_.wait_for(lock, limit, [&] { return other_calls_running_ == 0; })) {
    services_->watchdog.give_up(timeout_,
                                fmt::format("another thread's call to return, before {}", event.launch->kernel));
  }
  if (--threads_opening_ == 0) changed_.notify_all();
}

bool KernelReplay::drain(uint32_t context, const std::string& waited_for) {
  const Watchdog::Watch watch(services_->watchdog, context_of(context).terms.timeout, waited_for);
  acu_error ignored;  // The program learns of a fault from its own next call.
  return services_->backend.measure->drain(services_->backend.self, context, &ignored);
}

const std::string* KernelReplay::open_window(const acu_call& event) {
  Context& context = context_of(event.context);
  if (!drain(event.context, std::string("the work before ") + event.launch->kernel)) return &busy_gap_;
  timed_->report();

  WindowTerms terms = context.terms;
  terms.max_launches = needs_own_window(event) ? 1 : context.size.next();
  if (is_collective(event)) terms.no_replay = collective_gap_;
  try {
    configure(terms);
    window_.emplace(*services_, std::move(terms), event.launch->kernel);
    return nullptr;
  } catch (const Error& failure) {
    context.no_counters = failure.what();
    return &context.no_counters;
  }
}

void KernelReplay::close_window() {
  if (!window_) return;
  for (std::string& kernel : window_->close()) escaping_kernels_.insert(std::move(kernel));
  context_of(window_->terms().context).size.note_closed(window_->launch_count());
  const Watchdog::Watch watch(services_->watchdog, window_->terms().timeout, "the counters to be given back");
  window_.reset();
  close_at_next_call_ = false;
}

void KernelReplay::finish_timed_launches() {
  for (const uint32_t context : timed_->contexts()) drain(context, "the last launches");
  timed_->report(true);
}

KernelReplay::Context& KernelReplay::context_of(uint32_t number) {
  const auto [entry, is_new] = contexts_.try_emplace(number, Context{{.context = number, .timeout = timeout_}});
  Context& context = entry->second;
  try {
    if (is_new) context.size = WindowSize(std::clamp(configure(context.terms).max_launches, 1U, max_launches_));
  } catch (const Error& failure) {
    context.no_counters = failure.what();
  }
  return context;
}

acu_plan KernelReplay::configure(WindowTerms& terms) {
  const Backend& backend = services_->backend;
  const Watchdog::Watch watch(services_->watchdog, terms.timeout, "the counters to be set up");
  auto plan = sized<acu_plan>();
  call(backend.measure->configure, backend.self, terms.context, services_->agent.metrics, services_->agent.metric_count,
       &plan);
  terms.passes = backend.can_replay() ? plan.passes : 1;
  if (plan.detects_stalls) terms.timeout = {};
  return plan;
}

bool KernelReplay::is_collective(const acu_call& event) const {
  if (event.kind != ACU_CALL_LAUNCH) return false;
  const std::string_view name = from_first_identifier(event.launch->kernel);
  return std::ranges::any_of(collectives_, [&](const std::string& start) { return name.starts_with(start); });
}

// So that its neighbours can still be replayed.
bool KernelReplay::needs_own_window(const acu_call& event) const {
  return event.kind == ACU_CALL_LAUNCH &&
         (event.launch->may_escape || is_collective(event) || escaping_kernels_.contains(event.launch->kernel));
}

void KernelReplay::report_when_idle() {
  while (true) {
    std::this_thread::sleep_for(kMaxIdle / 2);
    const std::lock_guard lock(mutex_);
    if (exiting_) continue;
    if (Clock::now() - last_work_at_ > kMaxIdle) close_window();
    timed_->report();
  }
}

}  // namespace acu::replay
