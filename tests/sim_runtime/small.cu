// The least program with a kernel, for the tests of the ways to build one.
#include <cstdio>

__global__ void greet() { printf("greetings\n"); }

int main() {
  greet<<<1, 1>>>();
  const cudaError_t launched = cudaGetLastError();
  std::printf("%s\n", cudaGetErrorName(launched));
  return launched != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
