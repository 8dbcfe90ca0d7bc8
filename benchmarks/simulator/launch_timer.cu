// Linked into a program with --wrap=cudaLaunchKernel, it prints the CPU time that each launch takes to its end.
#include <cstdio>
#include <ctime>

extern "C" cudaError_t __real_cudaLaunchKernel(const void*, dim3, dim3, void**, size_t, cudaStream_t);

namespace {

__global__ void warm_up() {}

double cpu_seconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

}  // namespace

extern "C" cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                               size_t shared_bytes, cudaStream_t stream) {
  // What the profiler does once in a process, at its first launch, is no kernel's cost.
  __real_cudaLaunchKernel(reinterpret_cast<const void*>(warm_up), 1, 1, nullptr, 0, stream);
  cudaDeviceSynchronize();

  const double start = cpu_seconds();
  const cudaError_t status = __real_cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  cudaDeviceSynchronize();
  std::printf("launch_seconds %.9f\n", cpu_seconds() - start);
  return status;
}
