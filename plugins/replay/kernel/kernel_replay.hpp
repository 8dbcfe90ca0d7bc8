// Decides where windows open and close, and gives all the program's threads one order.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "timed_launches.hpp"
#include "window.hpp"
#include "window_size.hpp"

namespace acu::replay {

class KernelReplay {
 public:
  explicit KernelReplay(Host host);

  void check(const acu_plugin* backend, uint32_t passes) const;
  void start(const acu_agent* agent);
  void before(const acu_call* event, bool wanted);
  void after(const acu_call* event, bool succeeded);

 private:
  struct Context {
    WindowTerms terms;
    WindowSize size{1};
    std::string no_counters;  // Why its launches are only timed, if so.
  };

  void before_work(std::unique_lock<std::mutex>& lock, const acu_call& event, bool wanted);
  void after_window_work(const acu_call& event, bool succeeded);
  // Waits until a window could open, or else gives the reason why the launch is only timed.
  const std::string* await_quiet(std::unique_lock<std::mutex>& lock, uint32_t context);
  void await_collectives(std::unique_lock<std::mutex>& lock, uint32_t context);
  // Opens a window for the launch, or else gives the reason why it is only timed.
  const std::string* open_window(const acu_call& event);
  void close_window();
  void finish_timed_launches(std::unique_lock<std::mutex>& lock);
  bool drain(uint32_t context, const std::string& waited_for);
  Context& context_of(uint32_t number);
  acu_plan configure(WindowTerms& terms);
  bool is_collective(const acu_call& event) const;
  bool needs_own_window(const acu_call& event) const;
  [[noreturn]] void report_when_idle();

  Host host_;
  uint32_t max_launches_;
  std::chrono::seconds timeout_;
  bool spans_waits_;
  std::vector<std::string> collectives_;
  std::optional<Services> services_;
  std::optional<TimedLaunches> timed_;

  // In a window, held from before a launch, copy or fill until after it, so that the order recorded is the order that
  // ran.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Window> window_;
  std::optional<Watchdog::Watch> launch_watch_;  // In a pass, a launch's own call may wait for the device.
  Clock::time_point last_work_at_;
  // Calls outside a window may block for long, so they run unlocked. No window opens until they have all returned.
  int calls_running_ = 0;
  int threads_opening_ = 0;
  bool close_at_next_call_ = false;
  bool uses_collectives_ = false;
  bool exiting_ = false;
  bool idle_thread_started_ = false;
  std::map<uint32_t, Context> contexts_;
  std::set<std::string, std::less<>> escaping_kernels_;
  const std::string collective_gap_ = "a collective waits for other ranks, so it is run once and only timed";
  const std::string beside_collective_gap_ = "a collective was still running, so the launch is only timed";
  const std::string busy_gap_ = "the device could not be waited for, so the launch is only timed";
};

}  // namespace acu::replay
