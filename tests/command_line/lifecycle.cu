// Launches two kernels, waits for them, and then behaves as its argument says.
#include <sys/wait.h>
#include <unistd.h>

#include <string>

#include "harness.cuh"

__global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x; }
__global__ void stray(int* out) { out[1 << 28] = 1; }
__global__ void load(int* values) { values[32 + threadIdx.x] = values[threadIdx.x]; }

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  Buffer<int> out(64);
  fill<<<1, 32>>>(out.get());
  fill<<<1, 64>>>(out.get());
  require(cudaDeviceSynchronize(), "fill");

  if (mode == "crash") std::abort();
  if (mode == "pause") {
    std::puts("paused");
    std::fflush(stdout);
    pause();
  }
  if (mode == "stray") {
    stray<<<1, 1>>>(out.get());
    require(cudaDeviceSynchronize(), "stray");
  }
  if (mode == "reset") {
    int* fresh = nullptr;
    require(cudaDeviceReset(), "reset");
    require(cudaMalloc(&fresh, 256), "cudaMalloc");
    load<<<1, 32>>>(fresh);
    return 0;
  }
  std::FILE* own = nullptr;
  if (mode == "close") {
    for (int descriptor = 3; descriptor < 64; ++descriptor) close(descriptor);
    own = std::fopen("own.txt", "w");
  }
  // Left running at the exit.
  if (!mode.empty()) fill<<<1, 16>>>(out.get());
  if (mode == "fork" && fork() != 0) wait(nullptr);
  if (own != nullptr) std::fputs("mine", own);
}
