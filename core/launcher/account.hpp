// Follows a run as the agents tell it, and says at the end how it went.
#pragma once

#include "launcher/filtering.hpp"
#include "launcher/program.hpp"
#include "launcher/progress.hpp"
#include "launcher/recorder.hpp"

namespace acu {

class Account {
 public:
  Account(const Setup& setup, Recorder& recorder, FilterRules rules)
      : setup_(setup), recorder_(recorder), progress_(stderr), drops_(std::move(rules)) {}

  void take(const wire::Hello& process, const wire::Frame& frame);
  bool must_end_run() const { return must_end_run_ || counts_reached_; }

  // Ends the records, and returns acu's exit status.
  int close(Ending ending, int interruption, bool any_agent);
  void summarise() const;

 private:
  void follow_filters(uint32_t pid, const wire::Frame& frame);
  std::string why_nothing(bool any_agent) const;

  const Setup& setup_;
  Recorder& recorder_;
  ProgressLine progress_;
  Drops drops_;
  std::map<uint32_t, bool> reached_;  // By process, for those that have launched and are still there.
  bool counts_reached_ = false;
  uint64_t launches_ = 0;
  std::string failure_;
  bool must_end_run_ = false;
};

}  // namespace acu
