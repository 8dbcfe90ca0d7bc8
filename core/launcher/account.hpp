// Follows a run as the agents tell it, and says at the end how it went.
#pragma once

#include "launcher/program.hpp"
#include "launcher/progress.hpp"
#include "launcher/recorder.hpp"

namespace acu {

class Account {
 public:
  Account(const Setup& setup, Recorder& recorder) : setup_(setup), recorder_(recorder), progress_(stderr) {}

  void take(const wire::Hello& process, const wire::Frame& frame);
  bool must_end_run() const { return must_end_run_; }

  // Ends the records, and returns acu's exit status.
  int close(const Ending& ending, int interruption, bool any_agent);
  void summarise() const;

 private:
  std::string why_nothing(bool any_agent) const;

  const Setup& setup_;
  Recorder& recorder_;
  ProgressLine progress_;
  uint64_t launches_ = 0;
  std::string failure_;
  bool must_end_run_ = false;
};

}  // namespace acu
