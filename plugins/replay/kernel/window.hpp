// A run of launches that is measured together. The program's own execution is pass 0; each further pass restores the
// memory that the window opened with and issues the whole run again.
#pragma once

#include <string>
#include <vector>

#include "backend.hpp"
#include "watchdog.hpp"

namespace acu::replay {

struct Services {
  const acu_agent& agent;
  Backend backend;
  Host host;
  Watchdog watchdog;

  Services(const acu_agent& from_agent, Host from_host)
      : agent(from_agent), backend(*agent.backend, agent.backend_self), host(from_host), watchdog(agent) {}
};

struct WindowTerms {
  uint32_t context = 0;
  uint32_t passes = 1;
  uint32_t max_launches = 1;
  std::chrono::seconds timeout{0};
  std::string obstacle;  // Why nothing can be measured, if so.
};

// No step throws: what cannot be measured is reported as not available, and the program goes on.
class Window {
 public:
  Window(Services& services, WindowTerms terms, const std::string& first_kernel);

  uint32_t context() const { return terms_.context; }
  bool is_full() const;
  Clock::time_point opened_at() const { return opened_at_; }

  // Before the call runs, and after it if it failed.
  void add(const acu_call& event, bool wanted);
  void forget_last();

  // Makes the remaining passes and reports the wanted launches. Returns the kernels that the guard caught.
  std::vector<std::string> close();

 private:
  struct Launch {
    std::string kernel;
    acu_call event;
    acu_launch shape;
    bool wanted;
    size_t step;      // Its place among `steps_`.
    std::string gap;  // Why it lacks values.
    uint32_t passes = 0;
  };

  void open(const std::string& first_kernel);
  void end_first_pass();
  std::vector<std::string> find_escapes();
  size_t count_replayable() const;
  void replay(size_t launch_count);
  void run_pass(uint32_t pass, size_t launch_count);
  void put_back(acu_snapshot& closing, size_t launch_count);
  void report_all();
  void report(uint32_t index);
  // Keeps the launches from `first` on out of any further pass.
  void exclude(size_t first, const std::string& why);
  std::string describe_launches(size_t count) const;

  Services& services_;
  const Backend& backend_;
  WindowTerms terms_;
  Clock::time_point opened_at_;
  Owned<acu_snapshot> opening_;
  Owned<acu_collection> collection_;
  std::vector<Launch> launches_;
  std::vector<Owned<acu_recording>> steps_;  // Launches and device work. Null where none is needed or could be made.
  std::string later_gap_;                    // Why what is added from now on cannot be replayed.
};

}  // namespace acu::replay
