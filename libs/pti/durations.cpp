#include "pti/durations.hpp"

#include <cstdlib>
#include <utility>

namespace acu::pti {
namespace {

// A buffer is handed back only when all its launches have ended, so a small one delays the fewest.
constexpr size_t kBufferBytes = 64 << 10;

Durations* the_durations = nullptr;

}  // namespace

Durations::Durations(const Tools& tools) : tools_(tools) { the_durations = this; }

void Durations::enable() {
  const BufferRequest lend = [](uint8_t** buffer, size_t* bytes, size_t* max_records) {
    *buffer = static_cast<uint8_t*>(std::malloc(kBufferBytes));
    *bytes = *buffer == nullptr ? 0 : kBufferBytes;
    *max_records = 0;
  };
  const BufferReturn receive = [](Handle, uint32_t, uint8_t* buffer, size_t, size_t used_bytes) {
    the_durations->take(buffer, used_bytes);
    std::free(buffer);
  };
  if (!registered_) tools_.register_buffers(lend, receive);
  registered_ = true;
  tools_.enable_activity(kConcurrentKernelActivity);
  enabled_ = true;
}

void Durations::disable() {
  if (!std::exchange(enabled_, false)) return;
  poll();
  tools_.disable_activity(kConcurrentKernelActivity);
}

void Durations::take(uint8_t* buffer, size_t used_bytes) {
  const std::lock_guard lock(mutex_);
  for (KernelActivity* record = nullptr; tools_.next_activity.succeeds(buffer, used_bytes, &record);) {
    if (record->kind != kConcurrentKernelActivity) continue;
    const auto waiting = expected_.find(record->correlation);
    const bool timed = record->start_ns != 0 && record->end_ns > record->start_ns;
    if (waiting != expected_.end()) waiting->second = timed ? record->end_ns - record->start_ns : 0;
  }
}

void Durations::expect(uint32_t correlation) {
  const std::lock_guard lock(mutex_);
  expected_[correlation].reset();
}

void Durations::forget(uint32_t correlation) {
  const std::lock_guard lock(mutex_);
  expected_.erase(correlation);
}

std::optional<uint64_t> Durations::find(uint32_t correlation) const {
  const std::lock_guard lock(mutex_);
  const auto found = expected_.find(correlation);
  return found == expected_.end() ? std::nullopt : found->second;
}

}  // namespace acu::pti
