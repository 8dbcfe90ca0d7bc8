// Error codes, and the thread's last one.
#include <utility>

#include "sim/runtime/call.hpp"

using namespace acu::sim::runtime;

namespace {

struct ErrorText {
  cudaError_t code;
  const char* name;
  const char* description;
};

ErrorText text_of(cudaError_t code) {
  static constexpr ErrorText kTexts[] = {
#define __ACU_ERROR(name, number, description) {name, #name, description},  // NOLINT(bugprone-reserved-identifier)
#include <acu_cc/errors.def>
  };
  for (const ErrorText& text : kTexts) {
    if (text.code == code) return text;
  }
  return {code, "unrecognized error code", "unrecognized error code"};
}

// On hardware a kernel is still running when its launch returns, so its fault shows only once a later call has met it.
cudaError_t or_lasting_fault(cudaError_t error) {
  if (error != cudaSuccess) return error;
  return quiet_call([](Runtime& runtime) {
    const std::shared_ptr<Context>& context = runtime.contexts[this_thread().device];
    if (context && context->fault_returned) context->require_healthy();
  });
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).description; }

cudaError_t cudaPeekAtLastError() { return or_lasting_fault(this_thread().last_error); }

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  this_thread().last_error = cudaSuccess;
  return error;
}
