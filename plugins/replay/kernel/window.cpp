#include "window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace acu::replay {
namespace {

// Copies and fills take no counters, but their recordings take memory.
constexpr size_t kMaxStepsPerLaunch = 16;
constexpr size_t kMaxNamedKernels = 16;
// A snapshot may have to go to disk.
constexpr int kTimeoutsPerSnapshot = 30;

std::string not_run_again(std::string_view cause) {
  return fmt::format(
      "the launch was not run again, since {}. Choose metrics that fit one pass, or a replay mode that restores "
      "nothing, such as application or spread",
      cause);
}

}  // namespace

Window::Window(Services& services, WindowTerms terms, const std::string& first_kernel)
    : services_(services), backend_(services.backend), terms_(std::move(terms)), later_gap_(terms_.no_replay) {
  try {
    if (terms_.passes > 1 && later_gap_.empty()) opening_ = save();
  } catch (const Error& failure) {
    later_gap_ = not_run_again(fmt::format("device memory could not be saved: {}", failure.what()));
  }
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout, "the counters, before " + first_kernel);
  collection_ = backend_.open(terms_.context, terms_.max_launches * (services_.agent.flush_caches ? 2 : 1));
  call(backend_.measure->begin_pass, backend_.self, collection_.get(), 0);
  opened_at_ = Clock::now();
}

Owned<acu_snapshot> Window::save() {
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout * kTimeoutsPerSnapshot, "device memory to be saved");
  const acu_agent& agent = services_.agent;
  const auto end_progress = [&](const void*) { agent.progress(agent.context, 0, terms_.passes, terms_.passes); };
  const std::unique_ptr<const void, decltype(end_progress)> shown(this, end_progress);
  agent.progress(agent.context, 0, 0, terms_.passes);
  return backend_.save(terms_.context);
}

void Window::restore(acu_snapshot& snapshot) {
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout * kTimeoutsPerSnapshot,
                              "device memory to be restored");
  call(backend_.checkpoint->restore, backend_.self, &snapshot);
}

bool Window::is_full() const {
  return entries_.size() >= terms_.max_launches || steps_.size() >= terms_.max_launches * kMaxStepsPerLaunch ||
         (opening_ && !later_gap_.empty());
}

bool Window::flush_caches() {
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout, describe_launches(entries_.size()));
  acu_error error{};
  if (backend_.control->flush_caches(backend_.self, collection_.get(), &error)) return true;
  services_.host.warn(std::string("the caches could not be emptied: ") + error.message);
  return false;
}

void Window::add(const acu_call& event, bool wanted) {
  const bool flushed = wanted && services_.agent.flush_caches && flush_caches();
  Owned<acu_recording> recording;
  try {
    if (opening_ && later_gap_.empty()) recording = backend_.record(event);
  } catch (const Error& failure) {
    later_gap_ = not_run_again(fmt::format("a call could not be recorded: {}", failure.what()));
  }
  if (event.kind == ACU_CALL_LAUNCH) entries_.push_back({Launch(event), wanted, flushed, steps_.size(), later_gap_});
  steps_.push_back(std::move(recording));
}

void Window::forget_last() {
  steps_.pop_back();
  if (entries_.empty() || entries_.back().step != steps_.size()) return;
  // Its flush would be missing from the later passes.
  if (entries_.back().flushed) later_gap_ = not_run_again("a launch before it failed");
  entries_.pop_back();
}

std::vector<std::string> Window::close() {
  std::vector<std::string> escaped;
  end_first_pass();
  if (opening_) {
    escaped = find_escapes();
    if (const size_t count = count_replayable()) replay(count);
  }
  report();
  return escaped;
}

void Window::end_first_pass() {
  uint32_t measured = 0;
  try {
    const Watchdog::Watch watch(services_.watchdog, terms_.timeout, describe_launches(entries_.size()));
    call(backend_.measure->end_pass, backend_.self, collection_.get(), &measured);
    if (measured != entries_.size()) {
      // There is no telling whose values are whose.
      const uint32_t counted = std::exchange(measured, 0);
      throw Error(fmt::format("the counters saw {} launches where there were {}", counted, entries_.size()));
    }
  } catch (const Error& failure) {
    for (Entry& entry : entries_) entry.gap = fmt::format("the first pass failed: {}", failure.what());
    opening_.reset();
  }
  for (Entry& entry : std::span(entries_).first(std::min<size_t>(measured, entries_.size()))) entry.passes = 1;
}

std::vector<std::string> Window::find_escapes() {
  std::vector<std::string> kernels;
  for (uint32_t index = 0; index < entries_.size(); ++index) {
    bool escaped = false;
    if (acu_error error{}; !backend_.measure->escaped(backend_.self, collection_.get(), index, &escaped, &error)) {
      exclude(index, not_run_again(error.message));
    }
    if (!escaped) continue;
    const std::string& kernel = kernels.emplace_back(entries_[index].launch.kernel());
    entries_[index].gap = not_run_again(kernel + " prints, or reaches host, managed or another device's memory");
    // What follows may depend on what it wrote.
    exclude(index + 1, not_run_again(fmt::format("it follows {}, which reaches outside the device", kernel)));
  }
  return kernels;
}

// Up to the last wanted launch that has nothing unrepeatable before it.
size_t Window::count_replayable() const {
  size_t count = 0;
  for (size_t index = 0; index < entries_.size() && entries_[index].gap.empty(); ++index) {
    if (entries_[index].wanted) count = index + 1;
  }
  return count;
}

void Window::replay(size_t launch_count) {
  const acu_agent& agent = services_.agent;
  // The program keeps pass 0's result, even where another pass gives a different one.
  Owned<acu_snapshot> closing;
  try {
    closing = save();
    for (uint32_t pass = 1; pass < terms_.passes; ++pass) {
      agent.progress(agent.context, launch_count, pass, terms_.passes);
      run_pass(pass, launch_count);
    }
  } catch (const Error& failure) {
    exclude(0, closing ? fmt::format("a later pass failed: {}", failure.what()) : not_run_again(failure.what()));
  }
  agent.progress(agent.context, launch_count, terms_.passes, terms_.passes);
  if (closing) put_back(*closing, launch_count);
}

void Window::run_pass(uint32_t pass, size_t launch_count) {
  restore(*opening_);
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout,
                              fmt::format("pass {} of {}", pass + 1, describe_launches(launch_count)));
  call(backend_.measure->begin_pass, backend_.self, collection_.get(), pass);
  // A pass that has begun must be ended, whatever happens in it.
  acu_error issue_error{};
  const bool issued = guard(&issue_error, [&] { issue(launch_count); });
  uint32_t measured = 0;
  call(backend_.measure->end_pass, backend_.self, collection_.get(), &measured);
  if (!issued) throw Error(issue_error.message);
  if (measured != launch_count) {
    for (Entry& entry : entries_) entry.passes = 0;
    throw Error(fmt::format("the counters saw {} launches where there were {}", measured, launch_count));
  }
  for (Entry& entry : std::span(entries_).first(launch_count)) entry.passes = pass + 1;
}

void Window::issue(size_t launch_count) {
  std::vector<acu_recording*> batch;
  const auto issue_batch = [&] {
    call(backend_.reissue->issue, backend_.self, batch.data(), batch.size());
    batch.clear();
  };
  size_t step = 0;
  for (const Entry& entry : std::span(entries_).first(launch_count)) {
    while (step < entry.step) batch.push_back(steps_[step++].get());
    if (entry.flushed) {
      issue_batch();
      call(backend_.control->flush_caches, backend_.self, collection_.get());
    }
    batch.push_back(steps_[step++].get());
  }
  issue_batch();
}

void Window::put_back(acu_snapshot& closing, size_t launch_count) {
  try {
    restore(closing);
  } catch (const Error& failure) {
    report();
    const std::string cause =
        fmt::format("the program is ended, since its memory could not be put back after replaying {}: {}",
                    describe_launches(launch_count), failure.what());
    services_.agent.give_up(services_.agent.context, cause.c_str());
  }
}

void Window::report() {
  for (uint32_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    if (!entry.wanted) continue;
    std::vector<acu_value> values = missing_values(services_.agent);
    try {
      if (entry.passes > 0) call(backend_.measure->read, backend_.self, collection_.get(), index, values.data());
    } catch (const Error& failure) {
      entry.gap = fmt::format("the counters could not be read: {}", failure.what());
      values = missing_values(services_.agent);
    }
    entry.launch.report(services_, entry.passes, std::move(values), entry.gap);
  }
}

void Window::exclude(size_t first, const std::string& why) {
  for (Entry& entry : std::span(entries_).subspan(first)) {
    if (entry.gap.empty()) entry.gap = why;
  }
}

std::string Window::describe_launches(size_t count) const {
  std::vector<std::string_view> kernels;
  std::string text;
  // The latest come first: a backend that measures one launch at a time has finished the earlier ones.
  for (size_t index = count; index-- > 0;) {
    const std::string& kernel = entries_[index].launch.kernel();
    if (std::ranges::count(kernels, kernel) > 0) continue;
    if (kernels.size() == kMaxNamedKernels) return text + " and others";
    text += (kernels.empty() ? "" : ", ") + kernel;
    kernels.emplace_back(kernel);
  }
  return text.empty() ? "the device" : text;
}

}  // namespace acu::replay
