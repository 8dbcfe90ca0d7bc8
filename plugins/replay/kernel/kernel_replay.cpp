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

// A collective that has not ended by then may be waiting for something that this process has yet to do.
constexpr std::chrono::seconds kCollectivePatience(2);
constexpr std::chrono::milliseconds kPollInterval(2);

// How this thread's call is running. A signal handler may call exit() in the middle of it.
enum class Running { kNone, kInWindow, kCounted, kFree };
thread_local Running running = Running::kNone;
thread_local TimedLaunches::Entry* timed_call = nullptr;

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
                  "Choose fewer metrics, or a replay mode that runs the program again, such as application",
                  passes, backend->name, ACU_CHECKPOINT_TABLE, ACU_REISSUE_TABLE));
}

void KernelReplay::start(const acu_agent* agent) { timed_.emplace(services_.emplace(*agent, host_)); }

void KernelReplay::before(const acu_call* event, bool wanted) {
  if (event->kind == ACU_CALL_EXIT && running != Running::kNone) return;
  running = Running::kFree;
  std::unique_lock lock(mutex_);
  if (is_work(*event)) {
    before_work(lock, *event, wanted);
  } else if (event->kind == ACU_CALL_OTHER) {
    changed_.wait(lock, [&] { return threads_opening_ == 0; });
    close_window();
  } else if (event->kind != ACU_CALL_WAIT || !spans_waits_ || close_at_next_call_) {
    close_window();
  }

  if (event->kind == ACU_CALL_EXIT) {
    exiting_ = true;
    finish_timed_launches(lock);
  } else if (is_work(*event) && window_) {
    running = Running::kInWindow;
    lock.release();
  } else if (is_work(*event) || event->kind == ACU_CALL_OTHER) {
    running = Running::kCounted;
    ++calls_running_;
  }
}

void KernelReplay::after(const acu_call* event, bool succeeded) {
  const Running was = std::exchange(running, Running::kNone);
  if (event->kind == ACU_CALL_EXIT) return;
  if (was != Running::kInWindow) mutex_.lock();
  std::unique_lock lock(mutex_, std::adopt_lock);
  if (was == Running::kCounted && --calls_running_ == 0 && threads_opening_ > 0) changed_.notify_all();
  if (was == Running::kInWindow) after_window_work(*event, succeeded);

  const std::unique_ptr<TimedLaunches::Entry> timed(std::exchange(timed_call, nullptr));
  if (timed && succeeded) timed_->add(std::move(*timed));
  if (!is_work(*event)) timed_->report();
  if (exiting_) {
    finish_timed_launches(lock);
  } else if ((window_ || timed) && !std::exchange(idle_thread_started_, true)) {
    start_in_background([this] { report_when_idle(); });
  }
}

void KernelReplay::before_work(std::unique_lock<std::mutex>& lock, const acu_call& event, bool wanted) {
  if (is_collective(event) && services_->backend.timing != nullptr) {
    close_window();
    uses_collectives_ = true;
    timed_call = new TimedLaunches::Entry(timed_->start(event, wanted ? &collective_gap_ : nullptr, true));
    return;
  }
  if (!wanted) changed_.wait(lock, [&] { return threads_opening_ == 0; });
  const std::string* timed_gap = wanted ? await_quiet(lock, event.context) : nullptr;
  if (window_ && (timed_gap != nullptr || close_at_next_call_ || window_->terms().context != event.context ||
                  needs_own_window(event))) {
    close_window();
  }
  if (wanted && timed_gap == nullptr && !window_) timed_gap = open_window(event);
  if (timed_gap != nullptr) timed_call = new TimedLaunches::Entry(timed_->start(event, timed_gap, false));
  if (!window_) return;
  window_->add(event, wanted);
  launch_watch_.emplace(services_->watchdog, window_->terms().timeout,
                        event.kind == ACU_CALL_LAUNCH ? event.launch->kernel : event.name);
}

void KernelReplay::after_window_work(const acu_call& event, bool succeeded) {
  launch_watch_.reset();
  last_work_at_ = Clock::now();
  if (!succeeded) window_->forget_last();
  // A launch that reaches the host may be waiting for it, so the program is let go on first.
  close_at_next_call_ = needs_own_window(event) && !exiting_;
  if (!close_at_next_call_ && (exiting_ || window_->is_full() || last_work_at_ - window_->opened_at() > kMaxAge))
    close_window();
}

const std::string* KernelReplay::await_quiet(std::unique_lock<std::mutex>& lock, uint32_t number) {
  const Context& context = context_of(number);
  if (!context.no_counters.empty()) return &context.no_counters;
  await_collectives(lock, number);
  if (calls_running_ > 0 && !timed_->has_collective(number)) {
    ++threads_opening_;
    const auto limit = uses_collectives_      ? kCollectivePatience
                       : timeout_.count() > 0 ? timeout_
                                              : std::chrono::years(1);
    changed_.wait_for(lock, limit, [&] { return calls_running_ == 0; });
    if (--threads_opening_ == 0) changed_.notify_all();
  }
  if (timed_->has_collective(number)) return &beside_collective_gap_;
  return calls_running_ > 0 ? &busy_gap_ : nullptr;
}

// With the lock given up meanwhile, since what it waits for may be another thread's launch.
void KernelReplay::await_collectives(std::unique_lock<std::mutex>& lock, uint32_t context) {
  if (!timed_->has_collective(context)) return;
  const Clock::time_point deadline = Clock::now() + kCollectivePatience;
  for (timed_->report(); timed_->is_worth_waiting(context); timed_->report()) {
    if (Clock::now() > deadline) return timed_->mark_overdue(context);
    changed_.wait_for(lock, kPollInterval);
  }
}

bool KernelReplay::drain(uint32_t context, const std::string& waited_for) {
  const auto known = contexts_.find(context);
  const Watchdog::Watch watch(services_->watchdog, known == contexts_.end() ? timeout_ : known->second.terms.timeout,
                              waited_for);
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

void KernelReplay::finish_timed_launches(std::unique_lock<std::mutex>& lock) {
  for (const uint32_t context : timed_->contexts()) {
    await_collectives(lock, context);
    if (!timed_->has_collective(context)) drain(context, "the last launches");
  }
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
