#include "pti/profiler.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace acu::pti {

// Fewer save no time, and growing takes a third of a second.
constexpr size_t kFewestRanges = 64;

void explain(const Vendor& vendor, const CallError& failure) {
  if (failure.code == kNoPermission || failure.code == kNoPermissionInVirtualMachine) {
    throw Error("this user may not read the device's counters. " + vendor.cure_for_no_permission);
  }
  if (failure.code == kHardwareBusy) throw Error("another tool holds the device's counters. " + vendor.cure_for_busy);
  throw failure;
}

Profiler::Profiler(const Vendor& vendor, const Tools& tools, Handle context, int device, Names metrics)
    : vendor_(vendor), tools_(tools), context_(context), metrics_(std::move(metrics)) {
  try {
    InitializeProfiler initialize;
    tools.initialize_profiler(&initialize);
    GetChipName chip{.device = static_cast<size_t>(device)};
    tools.get_chip_name(&chip);
    chip_ = chip.chip;
    plan_.emplace(vendor, tools, chip_, metrics_, false);
  } catch (const CallError& failure) {
    explain(vendor, failure);
  }
}

uint32_t Profiler::plan() {
  if (guard_was_late_ && !std::exchange(guard_apart_, true)) {
    plan_.emplace(vendor_, tools_, chip_, metrics_, true);
    counter_ranges_ = 0;
    disable();
  }
  return passes();
}

void Profiler::open(size_t max_ranges) try {
  if (passes_left_) throw Error("the counters are stuck in a pass that failed");
  max_ranges = std::max(max_ranges, kFewestRanges);
  // The device's buffers are sized by a profiler's first pass, and a larger pass overruns them.
  if (max_ranges > device_ranges_) disable();
  if (profiler_ == nullptr) {
    device_ranges_ = max_ranges;
    EnableProfiler enable{.context = context_};
    tools_.enable_profiler(&enable);
    profiler_ = enable.profiler;
  }
  if (counter_ranges_ != max_ranges) {
    const Names& names = plan_->collected();
    GetImageSize size{.profiler = profiler_,
                      .names = names.data(),
                      .count = names.size(),
                      .max_ranges = max_ranges,
                      .max_tree_nodes = static_cast<uint32_t>(max_ranges)};
    tools_.get_image_size(&size);
    counter_ranges_ = 0;
    counters_.reset(static_cast<uint8_t*>(std::calloc(size.bytes, 1)));
    if (!counters_) throw Error("there is no host memory for the counters; lower kernel.window");
    counter_bytes_ = size.bytes;
    counter_ranges_ = max_ranges;
  }
  FillImage clear{.object = profiler_, .bytes = counter_bytes_, .image = counters_.get()};
  tools_.initialize_image(&clear);
  const std::vector<uint8_t>& config = plan_->config().image;
  SetConfig set{.profiler = profiler_,
                .config_bytes = config.size(),
                .config = config.data(),
                .image_bytes = counter_bytes_,
                .image = counters_.get(),
                .max_ranges = max_ranges};
  tools_.set_config(&set);
} catch (const CallError& failure) {
  disable();
  explain(vendor_, failure);
}

void Profiler::begin_pass() try {
  OnObject start{.object = profiler_};
  tools_.start_pass(&start);
  in_pass_ = passes_left_ = true;
} catch (const CallError& failure) {
  explain(vendor_, failure);
}

size_t Profiler::end_pass() {
  in_pass_ = false;
  StopPass stop{.profiler = profiler_};
  tools_.stop_pass(&stop);
  Decode decode{.profiler = profiler_};
  tools_.decode(&decode);
  if (decode.dropped > 0) throw Error(fmt::format("the device dropped the counters of {} launches", decode.dropped));
  CountRanges count{.image = counters_.get(), .image_bytes = counter_bytes_};
  tools_.count_ranges(&count);
  passes_left_ = stop.all_submitted == 0;
  return count.ranges;
}

// Passes cannot be abandoned: a new configuration goes on from where the last stopped, and disabling the profiler
// before its last pass crashes the library. So those that are left are run empty.
void Profiler::close() noexcept {
  acu_error ignored;
  for (uint32_t tries = 0; passes_left_ && tries < passes(); ++tries) {
    if (!in_pass_ && !guard(&ignored, [&] { begin_pass(); })) return;
    guard(&ignored, [&] { end_pass(); });
  }
}

void Profiler::disable() noexcept {
  if (profiler_ == nullptr || passes_left_) return;
  OnObject request{.object = std::exchange(profiler_, nullptr)};
  tools_.disable_profiler.attempt(&request);
}

bool Profiler::escaped(size_t range) {
  const PassPlan::Verdict verdict = plan_->guard(counters(), range);
  if (verdict != PassPlan::Verdict::kUnknown) return verdict == PassPlan::Verdict::kEscaped;
  guard_was_late_ = true;
  throw Error("the first pass did not tell whether it stays within the device");
}

}  // namespace acu::pti
