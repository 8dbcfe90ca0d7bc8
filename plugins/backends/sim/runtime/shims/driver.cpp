// libcuda.so.1: not a driver. Code that asks for one, as nvcc's static runtime and NVIDIA's libraries do, is refused
// here with the reason, wherever it is among the program's processes.
#include <dlfcn.h>

#include <atomic>
#include <cstdio>

namespace {

constexpr int kNoDevice = 100;

int refuse(void* caller) {
  static std::atomic_flag said;
  if (said.test_and_set()) return kNoDevice;
  Dl_info place;
  std::fprintf(stderr,
               "acu: %s asks for NVIDIA's driver, which the simulator does not have. If nvcc built it, build it again "
               "with NVCC_APPEND_FLAGS=\"-cudart shared\", or with acu-cc. The driver API, and libraries that come as "
               "machine code, need a GPU.\n",
               dladdr(caller, &place) != 0 ? place.dli_fname : "the program");
  return kNoDevice;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {
int cuInit() { return refuse(__builtin_return_address(0)); }
int cuDriverGetVersion() { return refuse(__builtin_return_address(0)); }
int cuGetProcAddress() { return refuse(__builtin_return_address(0)); }
int cuGetProcAddress_v2() { return refuse(__builtin_return_address(0)); }
}
#pragma GCC visibility pop
