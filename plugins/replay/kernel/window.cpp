#include "window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace acu::replay {
namespace {

// Copies and fills take no counters, but their recordings take memory.
constexpr size_t kMaxStepsPerLaunch = 16;
constexpr size_t kMaxNamedKernels = 4;

}  // namespace

Window::Window(Services& services, WindowTerms terms, const std::string& first_kernel)
    : services_(services), backend_(services.backend), terms_(std::move(terms)), later_gap_(terms_.obstacle) {
  try {
    if (later_gap_.empty()) open(first_kernel);
  } catch (const Error& failure) {
    later_gap_ = fmt::format("it could not be measured: {}", failure.what());
    opening_.reset();
  }
  opened_at_ = Clock::now();
}

void Window::open(const std::string& first_kernel) {
  {
    const Watchdog::Watch watch(services_.watchdog, terms_.timeout, "the work before " + first_kernel);
    call(backend_.measure->drain, backend_.self, terms_.context);
  }
  try {
    if (terms_.passes > 1) opening_ = backend_.save(terms_.context);
  } catch (const Error& failure) {
    later_gap_ = fmt::format("it was not replayed, since device memory could not be saved: {}", failure.what());
  }
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout, "the counters, before " + first_kernel);
  auto collection = backend_.open(terms_.context, terms_.max_launches);
  call(backend_.measure->begin_pass, backend_.self, collection.get(), 0);
  collection_ = std::move(collection);
}

bool Window::is_full() const {
  return launches_.size() >= terms_.max_launches || steps_.size() >= terms_.max_launches * kMaxStepsPerLaunch ||
         !later_gap_.empty();
}

void Window::add(const acu_call& event, bool wanted) {
  Owned<acu_recording> recording;
  try {
    if (opening_ && later_gap_.empty()) recording = backend_.record(event);
  } catch (const Error& failure) {
    later_gap_ = fmt::format("it was not replayed, since a call could not be recorded: {}", failure.what());
  }
  if (event.kind == ACU_CALL_LAUNCH) {
    Launch& launch = launches_.emplace_back(Launch{event.launch->kernel, {}, {}, wanted, steps_.size(), later_gap_});
    std::memcpy(&launch.event, &event, std::min(event.size, sizeof event));
    std::memcpy(&launch.shape, event.launch, std::min(event.launch->size, sizeof launch.shape));
  }
  steps_.push_back(std::move(recording));
}

void Window::forget_last() {
  steps_.pop_back();
  if (!launches_.empty() && launches_.back().step == steps_.size()) launches_.pop_back();
}

std::vector<std::string> Window::close() {
  std::vector<std::string> escaped;
  if (collection_) end_first_pass();
  if (opening_) {
    escaped = find_escapes();
    if (const size_t count = count_replayable()) replay(count);
  }
  report_all();
  return escaped;
}

void Window::end_first_pass() {
  uint32_t measured = 0;
  try {
    const Watchdog::Watch watch(services_.watchdog, terms_.timeout, describe_launches(launches_.size()));
    call(backend_.measure->end_pass, backend_.self, collection_.get(), &measured);
    if (measured != launches_.size()) {
      // There is no telling whose values are whose.
      const uint32_t counted = std::exchange(measured, 0);
      throw Error(fmt::format("the counters saw {} launches where there were {}", counted, launches_.size()));
    }
  } catch (const Error& failure) {
    exclude(0, fmt::format("its first pass failed: {}", failure.what()));
    opening_.reset();
  }
  for (Launch& launch : std::span(launches_).first(std::min<size_t>(measured, launches_.size()))) launch.passes = 1;
}

std::vector<std::string> Window::find_escapes() {
  std::vector<std::string> kernels;
  for (uint32_t index = 0; index < launches_.size(); ++index) {
    if (!backend_.measure->escaped(backend_.self, collection_.get(), index)) continue;
    Launch& launch = launches_[index];
    launch.gap = "it was not run again, since it prints or reaches memory outside the device";
    // What follows may depend on what it wrote.
    exclude(index + 1,
            fmt::format("it was not run again, since it follows {}, which reaches outside the device", launch.kernel));
    kernels.push_back(launch.kernel);
  }
  return kernels;
}

// Up to the last wanted launch that has nothing unrepeatable before it.
size_t Window::count_replayable() const {
  size_t count = 0;
  for (size_t index = 0; index < launches_.size() && launches_[index].gap.empty(); ++index) {
    if (launches_[index].wanted) count = index + 1;
  }
  return count;
}

void Window::replay(size_t launch_count) {
  // The program keeps pass 0's result, even where another pass gives a different one.
  Owned<acu_snapshot> closing;
  try {
    closing = backend_.save(terms_.context);
    for (uint32_t pass = 1; pass < terms_.passes; ++pass) run_pass(pass, launch_count);
  } catch (const Error& failure) {
    exclude(0, fmt::format("its replay failed: {}", failure.what()));
  }
  if (closing) put_back(*closing, launch_count);
}

void Window::put_back(acu_snapshot& closing, size_t launch_count) {
  try {
    call(backend_.checkpoint->restore, backend_.self, &closing);
  } catch (const Error& failure) {
    report_all();
    const std::string cause =
        fmt::format("the program is ended, since its memory could not be put back after replaying {}: {}",
                    describe_launches(launch_count), failure.what());
    services_.agent.give_up(services_.agent.context, cause.c_str());
  }
}

void Window::report_all() {
  for (uint32_t index = 0; index < launches_.size(); ++index) {
    if (launches_[index].wanted) report(index);
  }
}

void Window::run_pass(uint32_t pass, size_t launch_count) {
  std::vector<acu_recording*> recordings;
  for (const auto& step : std::span(steps_).first(launches_[launch_count - 1].step + 1))
    recordings.push_back(step.get());

  call(backend_.checkpoint->restore, backend_.self, opening_.get());
  const Watchdog::Watch watch(services_.watchdog, terms_.timeout,
                              fmt::format("pass {} of {}", pass + 1, describe_launches(launch_count)));
  call(backend_.measure->begin_pass, backend_.self, collection_.get(), pass);
  acu_error issue_error{};
  const bool issued = backend_.reissue->issue(backend_.self, recordings.data(), recordings.size(), &issue_error);
  uint32_t measured = 0;
  call(backend_.measure->end_pass, backend_.self, collection_.get(), &measured);
  if (!issued) throw Error(issue_error.message);
  if (measured != launch_count) {
    for (Launch& launch : launches_) launch.passes = 0;
    throw Error(fmt::format("the counters saw {} launches where there were {}", measured, launch_count));
  }
  for (Launch& launch : std::span(launches_).first(launch_count)) launch.passes = pass + 1;
}

void Window::report(uint32_t index) {
  Launch& launch = launches_[index];
  const acu_value missing{0, ACU_NOT_AVAILABLE, nullptr};
  std::vector<acu_value> values(services_.agent.metric_count, missing);
  try {
    if (launch.passes > 0) call(backend_.measure->read, backend_.self, collection_.get(), index, values.data());
  } catch (const Error& failure) {
    launch.gap = fmt::format("its counters could not be read: {}", failure.what());
    std::ranges::fill(values, missing);
  }

  bool incomplete = false;
  for (acu_value& value : values) {
    if (value.kind != ACU_NOT_AVAILABLE || value.reason != nullptr) continue;
    value.reason = launch.gap.empty() ? "the backend gave no value" : launch.gap.c_str();
    incomplete = true;
  }
  if (incomplete && !launch.gap.empty()) services_.host.warn("a launch lacks values: " + launch.gap);

  launch.shape.kernel = launch.kernel.c_str();
  launch.event.name = "";
  launch.event.launch = &launch.shape;
  services_.agent.report(services_.agent.context, &launch.event, launch.passes, values.data());
}

void Window::exclude(size_t first, const std::string& why) {
  for (Launch& launch : std::span(launches_).subspan(first)) {
    if (launch.gap.empty()) launch.gap = why;
  }
}

std::string Window::describe_launches(size_t count) const {
  std::vector<std::string_view> kernels;
  std::string text;
  // The latest come first: a backend that measures one launch at a time has finished the earlier ones.
  for (size_t index = count; index-- > 0;) {
    if (std::ranges::count(kernels, launches_[index].kernel) > 0) continue;
    if (kernels.size() == kMaxNamedKernels) return text + " and others";
    text += (kernels.empty() ? "" : ", ") + launches_[index].kernel;
    kernels.emplace_back(launches_[index].kernel);
  }
  return text.empty() ? "the device" : text;
}

}  // namespace acu::replay
