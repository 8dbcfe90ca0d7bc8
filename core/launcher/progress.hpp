// The progress line. It is there only during replay, when the program is held up and so has little to print.
#pragma once

#include <chrono>
#include <cstdio>

#include "wire/protocol.hpp"

namespace acu {

class ProgressLine {
 public:
  // It shows nothing unless the stream is a terminal.
  explicit ProgressLine(std::FILE* stream);

  void update(const wire::Progress& progress, uint64_t launches_done);
  void erase();

 private:
  std::FILE* stream_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point replay_began_;
};

}  // namespace acu
