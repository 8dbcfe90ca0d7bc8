// The smallest program that can be profiled.
__global__ void empty() {}

int main() {
  empty<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
