#include "sim/runtime/scheduler.hpp"

#include <sys/single_threaded.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "sim/runtime/tools.hpp"
#include "sim/runtime/transfer.hpp"

namespace acu::sim::runtime {
namespace {

using Clock = std::chrono::steady_clock;

// How long kernels may wait for something that only another of the program's threads could still do.
constexpr std::chrono::seconds kPatience{10};
constexpr std::chrono::microseconds kPause{200};

class Unlocked {
 public:
  explicit Unlocked(std::mutex& mutex) : mutex_(mutex) { mutex_.unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { mutex_.lock(); }

 private:
  std::mutex& mutex_;
};

cudaError_t code_of(FaultKind kind) {
  switch (kind) {
    case FaultKind::kIllegalAddress:
    case FaultKind::kStackOverflow:
      return cudaErrorIllegalAddress;
    case FaultKind::kMisalignedAddress:
      return cudaErrorMisalignedAddress;
    case FaultKind::kAssert:
      return cudaErrorAssert;
    case FaultKind::kDeadlock:
      return cudaErrorLaunchTimeout;
    case FaultKind::kUnsupported:
      return cudaErrorInvalidPtx;
    default:
      return cudaErrorLaunchFailure;
  }
}

bool is_ready(const Operation& operation) {
  return !operation.started && std::ranges::all_of(operation.after, [](const auto& timing) { return timing->done; });
}

void deliver(const Operation& operation, const LaunchResult& result) {
  Context& context = *operation.context;
  if (!operation.replayed && !result.printed.empty()) {
    std::fwrite(result.printed.data(), 1, result.printed.size(), stdout);
    std::fflush(stdout);
  }
  if (result.fault) {
    std::optional<DeviceError>& fault = operation.replayed ? context.replay_fault : context.fault;
    if (fault) return;
    fault = DeviceError{code_of(result.fault->kind), result.fault->message};
    if (!operation.replayed) explain(fault->message);
  } else if (operation.observed_as && context.observer != nullptr) {
    context.observer->finished(*operation.observed_as, result);
  }
}

}  // namespace

void Scheduler::submit(const std::shared_ptr<Operation>& operation) {
  Context& context = *operation->context;
  if (std::holds_alternative<Launch>(operation->work) && context.observer != nullptr) {
    operation->observed_as = context.observed_launches++;
  }
  Copy* copy = std::get_if<Copy>(&operation->work);
  if (copy != nullptr && copy->pageable_source && !is_ready(*operation)) stage_source(*copy);
  pending_.push_back(operation);
  proceed();
}

Progress Scheduler::proceed() {
  for (;;) {
    while (start_one()) {
    }
    const uint64_t finished_before = finished_;
    // Of the ways to wait, the one with most hope comes first in the enumeration.
    Progress waiting = Progress::kIdle;
    for (const auto& context : busy_contexts()) {
      const Progress progress = context->device.advance();
      if (progress == Progress::kStuck && context->fault) context->device.fail_stuck_grids();
      finish_launches(*context);
      waiting = waiting == Progress::kIdle ? progress : std::min(waiting, progress);
    }
    if (finished_ == finished_before) return waiting;
  }
}

void Scheduler::wait_until(const std::function<bool()>& satisfied) {
  Clock::time_point last_change = Clock::now();
  while (!satisfied()) {
    const uint64_t finished_before = finished_;
    const Progress progress = proceed();
    if (satisfied()) return;
    const bool blocked = progress == Progress::kStuck || progress == Progress::kWaitingForHost;
    if (!blocked || finished_ != finished_before) last_change = Clock::now();
    if (blocked && (__libc_single_threaded != 0 || Clock::now() - last_change > kPatience)) {
      for (const auto& context : busy_contexts()) {
        context->device.fail_stuck_grids();
        finish_launches(*context);
      }
    } else if (progress != Progress::kPolling || __libc_single_threaded == 0) {
      const Unlocked unlocked(mutex_);
      std::this_thread::sleep_for(kPause);
    }
  }
}

bool Scheduler::is_idle(const Context& context) const {
  return std::ranges::none_of(pending_, [&](const auto& operation) { return operation->context.get() == &context; });
}

bool Scheduler::start_one() {
  const auto ready = std::ranges::find_if(pending_, [](const auto& operation) { return is_ready(*operation); });
  if (ready == pending_.end()) return false;
  start(ready);
  return true;
}

void Scheduler::start(Position position) {
  Operation& operation = **position;
  Context& context = *operation.context;
  Timing& timing = *operation.timing;
  operation.started = true;
  for (const auto& earlier : operation.after) timing.start_ns = std::max(timing.start_ns, earlier->end_ns);
  operation.after.clear();

  uint64_t duration_ns = 0;
  if (const auto* call = std::get_if<HostCall>(&operation.work)) {
    const cudaError_t status = context.fault ? context.fault->code : cudaSuccess;
    const Unlocked unlocked(mutex_);
    call->function(status);
  } else if (context.fault) {
    // A device that has faulted does no more work.
  } else if (const auto* launch = std::get_if<Launch>(&operation.work)) {
    context.device.advance_clock_to(timing.start_ns);
    operation.grid = context.device.start(launch->kernel, launch->config, launch->parameters);
    return;
  } else if (const auto* copy = std::get_if<Copy>(&operation.work)) {
    duration_ns = carry_out(*copy, context.device.chip());
  } else if (const auto* fill = std::get_if<Fill>(&operation.work)) {
    duration_ns = carry_out(*fill, context.device.chip());
  } else if (const auto* release = std::get_if<Release>(&operation.work)) {
    release->owner->device.free(release->address);
  }
  finish(position, duration_ns);
}

void Scheduler::finish(Position position, uint64_t duration_ns) {
  Timing& timing = *(*position)->timing;
  timing.end_ns = timing.start_ns + duration_ns;
  timing.done = true;
  pending_.erase(position);
  ++finished_;
}

void Scheduler::finish_launches(Context& context) {
  for (auto next = pending_.begin(); next != pending_.end();) {
    const auto position = next++;
    const Operation& operation = **position;
    if (operation.context.get() != &context || !operation.grid) continue;
    if (const std::optional<LaunchResult> result = context.device.take_result(*operation.grid)) {
      deliver(operation, *result);
      finish(position, result->duration_ns);
    }
  }
}

std::vector<std::shared_ptr<Context>> Scheduler::busy_contexts() const {
  std::vector<std::shared_ptr<Context>> contexts;
  for (const auto& operation : pending_) {
    if (operation->grid && std::ranges::find(contexts, operation->context) == contexts.end()) {
      contexts.push_back(operation->context);
    }
  }
  return contexts;
}

}  // namespace acu::sim::runtime
