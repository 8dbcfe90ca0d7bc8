#include "launcher/account.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "names/kernel_name.hpp"

namespace acu {
namespace {

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

std::string describe(const Ending& ending) {
  return ending.signal != 0 ? "the program was ended by " + signal_name(ending.signal)
                            : fmt::format("the program exited with status {}", ending.status);
}

}  // namespace

void Account::take(const wire::Hello& process, const wire::Frame& frame) {
  if (std::holds_alternative<wire::Launched>(frame)) {
    ++launches_;
  } else if (const auto* progress = std::get_if<wire::Progress>(&frame)) {
    progress_.update(*progress, recorder_.workloads());
  } else if (const auto* workload = std::get_if<wire::Workload>(&frame)) {
    recorder_.add(process, *workload);
  } else if (const auto* message = std::get_if<wire::Message>(&frame)) {
    progress_.erase();
    const std::string text = with_function_names(message->text);
    message->severity == ACU_NOTICE ? setup_.messages.notice(text) : setup_.messages.warn(text);
  } else if (const auto* failure = std::get_if<wire::Failure>(&frame)) {
    progress_.erase();
    failure_ = with_function_names(failure->cause);
    if (!failure->ends_run) failure_ = fmt::format("{} is not being profiled: {}", process.process_name, failure_);
    must_end_run_ |= failure->ends_run;
    setup_.messages.error(failure_);
  } else {
    follow_filters(process.pid, frame);
  }
}

void Account::follow_filters(uint32_t pid, const wire::Frame& frame) {
  if (const auto* kernel = std::get_if<wire::NewKernel>(&frame)) {
    drops_.add_kernel(kernel->mangled);
    reached_.try_emplace(pid, false);
  } else if (const auto* dropped = std::get_if<wire::Dropped>(&frame)) {
    drops_.add(dropped->counts);
  } else if (std::holds_alternative<wire::CountReached>(frame)) {
    reached_[pid] = true;
  } else if (std::holds_alternative<wire::Gone>(frame)) {
    reached_.erase(pid);
  }
  counts_reached_ |= setup_.pipeline.enabled("filter.kill") && !reached_.empty() &&
                     std::ranges::all_of(reached_, [](const auto& process) { return process.second; });
}

int Account::close(Ending ending, int interruption, bool any_agent) {
  progress_.erase();
  if (counts_reached_ && !must_end_run_ && ending.signal == SIGKILL) {
    setup_.messages.notice("ended the program at the launch count; --kill no lets it run on");
    ending = {};
  }
  if (!must_end_run_ && ending.status != 0 && setup_.pipeline.enabled("program.check_exit_code")) {
    setup_.messages.error(describe(ending));
  }
  std::string cut_short = failure_;
  if (cut_short.empty() && ending.signal != 0) cut_short = describe(ending);
  if (cut_short.empty() && interruption != 0) cut_short = "the run was interrupted by " + signal_name(interruption);
  if (launches_ > recorder_.workloads()) {
    const std::string lost = counted(launches_ - recorder_.workloads(), "launch was", "launches were") +
                             " still being measured when the program ended";
    setup_.messages.warn(lost);
    cut_short += (cut_short.empty() ? "" : "; ") + lost;
  } else if (launches_ == 0 && failure_.empty()) {
    setup_.messages.warn("nothing was profiled: " + why_nothing(any_agent));
  }
  recorder_.end(ending.status, cut_short);
  return must_end_run_ || (!failure_.empty() && ending.status == 0) ? kAcuFailed : ending.status;
}

std::string Account::why_nothing(bool any_agent) const {
  if (!any_agent)
    return "no process used a device of this backend, or one that did had its environment cleared, as by sudo";
  const std::string dropped = drops_.explain();
  return dropped.empty() ? "the program used a device, but no kernel was launched" : dropped;
}

void Account::summarise() const {
  if (recorder_.workloads() == 0) return;
  std::string text = "profiled " + counted(recorder_.workloads(), "workload", "workloads");
  if (recorder_.most_passes() > 0) text += " in " + counted(recorder_.most_passes(), "pass", "passes");
  if (recorder_.gaps() > 0)
    text += fmt::format("; {} not available", counted(recorder_.gaps(), "value is", "values are"));
  setup_.messages.notice(text);
}

}  // namespace acu
