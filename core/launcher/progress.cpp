#include "launcher/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "messages/messages.hpp"

namespace acu {

ProgressLine::ProgressLine(std::FILE* stream) : stream_(isatty(fileno(stream)) != 0 ? stream : nullptr) {}

void ProgressLine::update(const wire::Progress& progress, uint64_t launches_done) {
  if (stream_ == nullptr) return;
  if (progress.pass >= progress.passes) return erase();
  const auto now = std::chrono::steady_clock::now();
  std::string text = fmt::format("acu: {} done; ", counted(launches_done, "launch", "launches"));
  text += progress.pass == 0
              ? "saving device memory"
              : fmt::format("{} in pass {} of {}", progress.launches, progress.pass + 1, progress.passes);
  if (progress.pass <= 1) {
    replay_began_ = now;
  } else {
    const std::chrono::duration<double> each = (now - replay_began_) / (progress.pass - 1);
    text += fmt::format(", {:.1f} s left", each.count() * (progress.passes - progress.pass));
  }
  // The cursor goes back to the start, so that what the program does print covers the line.
  std::fputs(("\r" + text + "\x1b[K\r").c_str(), stream_);
  shown_ = true;
}

void ProgressLine::erase() {
  if (std::exchange(shown_, false)) std::fputs("\x1b[K", stream_);
}

}  // namespace acu
