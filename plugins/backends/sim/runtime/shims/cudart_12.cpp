// libcudart.so.12: the functions that differ from CUDA 13's. The loader finds the rest in the runtime.
#include <cuda_runtime_api.h>

#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier): the list of properties is also part of users' programs.
namespace {

struct Properties {
#define __ACU_PROPERTY(type, name, extent) type name extent;
#define __ACU_OLD_PROPERTY(name) __ACU_PROPERTY(int, name, )
#include <acu_cc/properties.def>
#undef __ACU_PROPERTY
  int reserved[63];
};
static_assert(sizeof(Properties) == 1032);

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cudaError_t cudaGetDeviceProperties_v2(void* properties, int device) {
  cudaDeviceProp current;
  if (const cudaError_t error = cudaGetDeviceProperties(properties == nullptr ? nullptr : &current, device))
    return error;
  Properties old{};
#define __ACU_PROPERTY(type, name, extent) std::memcpy(&old.name, &current.name, sizeof old.name);
#include <acu_cc/properties.def>
  std::memcpy(properties, &old, sizeof old);
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

cudaError_t cudaMemAdvise_v2(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return cudaMemAdvise(pointer, bytes, advice, location);
}

cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream) {
  return cudaMemPrefetchAsync(pointer, bytes, location, flags, stream);
}
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier)
