// What the generated entry points use: the per-thread variants, and the functions that the simulator lacks.
#pragma once

#include <fmt/core.h>

#include "sim/runtime/runtime.hpp"

#define ACU_EXPORT extern "C" __attribute__((visibility("default")))

namespace acu::sim::runtime {

// While it lives, stream 0 is the calling thread's own.
class OwnDefaultStream {
 public:
  OwnDefaultStream() { this_thread().own_default_stream = true; }
  OwnDefaultStream(const OwnDefaultStream&) = delete;
  OwnDefaultStream& operator=(const OwnDefaultStream&) = delete;
  ~OwnDefaultStream() { this_thread().own_default_stream = false; }
};

[[gnu::noinline]] inline cudaError_t refuse_missing(const char* function) {
  explain(
      fmt::format("the program calls {}, which the simulator does not have. It gets cudaErrorNotSupported.", function));
  return this_thread().last_error = cudaErrorNotSupported;
}

}  // namespace acu::sim::runtime
