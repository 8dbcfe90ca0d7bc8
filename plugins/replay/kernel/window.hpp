// A run of launches that is measured together. The program's own execution is pass 0; each further pass restores the
// memory that the window opened with and issues the whole run again.
#pragma once

#include <string>
#include <vector>

#include "launch.hpp"

namespace acu::replay {

struct WindowTerms {
  uint32_t context = 0;
  uint32_t passes = 1;
  uint32_t max_launches = 1;
  std::chrono::seconds timeout{0};
  std::string no_replay;  // Why it is to have only its first pass, if so.
};

class Window {
 public:
  // The context must be drained. Throws if the counters cannot be had. No later step throws: what cannot be measured
  // is reported as not available, and the program goes on.
  Window(Services& services, WindowTerms terms, const std::string& first_kernel);

  const WindowTerms& terms() const { return terms_; }
  size_t launch_count() const { return entries_.size(); }
  bool is_full() const;
  Clock::time_point opened_at() const { return opened_at_; }

  // Before the call runs, and after it if it failed.
  void add(const acu_call& event, bool wanted);
  void forget_last();

  // Makes the remaining passes and reports the wanted launches. Returns the kernels that the guard caught.
  std::vector<std::string> close();

 private:
  struct Entry {
    Launch launch;
    bool wanted;
    bool flushed;
    size_t step;      // Its place among `steps_`.
    std::string gap;  // Why it lacks values.
    uint32_t passes = 0;
  };

  Owned<acu_snapshot> save();
  void restore(acu_snapshot& snapshot);
  bool flush_caches();
  void end_first_pass();
  std::vector<std::string> find_escapes();
  size_t count_replayable() const;
  void replay(size_t launch_count);
  void run_pass(uint32_t pass, size_t launch_count);
  void issue(size_t launch_count);
  void put_back(acu_snapshot& closing, size_t launch_count);
  void report();
  // Keeps the launches from `first` on out of any further pass.
  void exclude(size_t first, const std::string& why);
  std::string describe_launches(size_t count) const;

  Services& services_;
  const Backend& backend_;
  WindowTerms terms_;
  Clock::time_point opened_at_;
  Owned<acu_snapshot> opening_;
  Owned<acu_collection> collection_;
  std::vector<Entry> entries_;
  std::vector<Owned<acu_recording>> steps_;  // Launches and device work. Null where none is needed or could be made.
  std::string later_gap_;                    // Why what is added from now on cannot be replayed.
};

}  // namespace acu::replay
