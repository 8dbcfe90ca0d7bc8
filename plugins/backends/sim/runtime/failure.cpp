#include "sim/runtime/failure.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace acu::sim::runtime {

void explain(const std::string& message) {
  struct Said {
    std::mutex mutex;
    std::set<std::string> messages;
  };
  static Said& said = *new Said;
  const std::lock_guard lock(said.mutex);
  if (said.messages.insert(message).second) std::fprintf(stderr, "acu: %s\n", message.c_str());
}

}  // namespace acu::sim::runtime
