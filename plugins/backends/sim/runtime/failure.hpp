// How the runtime's inner functions fail.
#pragma once

#pragma GCC visibility push(default)
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#pragma GCC visibility pop

#include <string>

namespace acu::sim::runtime {

// Becomes the result of the API call that it is thrown in.
struct Failure {
  cudaError_t code;
};

inline void require(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!condition) throw Failure{otherwise};
}

// Where the program wants a result.
template <class T>
T& output(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

// Writes a line to standard error, unless it has been written before. For what an error code cannot tell.
void explain(const std::string& message);

}  // namespace acu::sim::runtime
