// Turns the tools library's callbacks into acu's events.
#pragma once

#include <array>
#include <atomic>

#include "pti/process.hpp"

namespace acu::pti {

// What an acu_call's `detail` points to.
struct CallDetail {
  WorkView work;
  Context* context = nullptr;
  uint32_t correlation = 0;
};

class Interception {
 public:
  Interception(Process& process, Host host) : process_(process), host_(host) {}

  void subscribe(const acu_listener* listener);
  // Exit handlers run in reverse, and ours must come before those of the libraries that it uses, which register
  // theirs when they are first used.
  static void renew_exit_handler();

 private:
  struct Pending;

  void on_callback(int domain, uint32_t id, const void* data);
  void on_resource(uint32_t id, const ResourceData& resource);
  void on_entry(CallMeaning meaning, const CallbackData& data, Pending& pending);
  void on_exit(Call call, const CallbackData& data, Pending& pending);
  CallMeaning meaning_of(uint32_t id, const char* name);
  // 0 for a call that is not reported.
  acu_call_kind describe(CallMeaning meaning, const CallbackData& data, Pending& pending);
  acu_call_kind describe_launch(CallMeaning meaning, const CallbackData& data, Pending& pending);
  acu_call_kind describe_transfer(Call call, const CallbackData& data, Pending& pending);
  bool needs_our_memory(Call call, const void* arguments) const;
  bool keeps_recordings_valid(Call call, const void* arguments) const;

  Process& process_;
  Host host_;
  const acu_listener* listener_ = nullptr;
  std::atomic<bool> graphs_noted_ = false;
  std::array<std::atomic<CallMeaning>, 4096> meanings_{};  // By callback id.
};

}  // namespace acu::pti
