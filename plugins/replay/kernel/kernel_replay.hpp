// Decides where windows open and close, and gives all the program's threads one order.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "window.hpp"

namespace acu::replay {

class KernelReplay {
 public:
  explicit KernelReplay(Host host);

  void check(const acu_plugin* backend, uint32_t passes) const;
  void start(const acu_agent* agent);
  void before(const acu_call* event, bool wanted);
  void after(const acu_call* event, bool succeeded);

 private:
  void before_work(std::unique_lock<std::mutex>& lock, const acu_call& event, bool wanted);
  void after_work(const acu_call& event, bool succeeded);
  void close_window();
  const WindowTerms& terms_for(uint32_t context);
  bool may_escape(const acu_call& event) const;
  [[noreturn]] void close_stale_windows();

  Host host_;
  uint32_t max_launches_;
  std::chrono::seconds timeout_;
  std::optional<Services> services_;

  // Held from before a launch, copy or fill until after it, so that the order recorded is the order that ran.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Window> window_;
  Clock::time_point last_work_at_;
  // Other calls may block for long, so they run unlocked. No window opens until they have all returned.
  int other_calls_running_ = 0;
  int threads_opening_ = 0;
  bool close_at_next_call_ = false;
  bool exiting_ = false;
  bool timer_started_ = false;
  std::map<uint32_t, WindowTerms> terms_;
  std::set<std::string, std::less<>> escaping_kernels_;
};

}  // namespace acu::replay
