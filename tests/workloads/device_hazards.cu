// More programs that a careless replay breaks, which need a GPU's own memory kinds. Usage: device_hazards [case...]
#include <cuda_profiler_api.h>

#include "harness.cuh"

constexpr int kLaunches = 4;

__device__ int counter;
__constant__ int increment = 1;

__global__ void add_one(int* value) { *value += 1; }
__global__ void add_through(int* const* pointer) { **pointer += 1; }
__global__ void add_to_variables(int* out) {
  static int own;
  own += increment;
  *out = own + (counter += increment);
}
__global__ void point_at_counter(int** pointer) { *pointer = &counter; }
// Waits, as a collective does, for work that is launched after it. It gives up after some seconds.
__global__ void ncclLookalike(volatile int* flag, int* seen) {
  for (const long long start = clock64(); *flag == 0 && clock64() - start < 20'000'000'000;) {
  }
  *seen += *flag;
}
__global__ void number(unsigned long long* words, size_t count) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) words[i] += i;
}
__global__ void count_wrong(const unsigned long long* words, size_t count, size_t changed, int* wrong) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    if (words[i] != i * (i < changed ? 3 : 1)) atomicAdd(wrong, 1);
  }
}

namespace {

// No argument shows what the kernel writes.
bool adds_up_through(int* target) {
  Buffer<int*> pointer(std::vector<int*>{target});
  Buffer<int> neighbour(1);
  *target = 0;
  for (int i = 0; i < kLaunches; ++i) {
    add_one<<<1, 1>>>(neighbour.get());
    add_through<<<1, 1>>>(pointer.get());
  }
  return neighbour.read()[0] == kLaunches && *target == kLaunches;
}

// Memory whose every word differs, so that a snapshot cannot share any of it.
bool numbers_survive(double share_of_device) {
  size_t free = 0, total = 0;
  require(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  const size_t count = total * share_of_device / sizeof(unsigned long long), changed = 1 << 24;
  unsigned long long* words;
  Buffer<int> wrong(1);
  require(cudaMalloc(&words, count * sizeof *words), "cudaMalloc");
  require(cudaMemset(words, 0, count * sizeof *words), "cudaMemset");
  require(cudaProfilerStop(), "stop");
  number<<<1024, 1024>>>(words, count);
  require(cudaProfilerStart(), "start");
  for (int i = 0; i < 2; ++i) number<<<1024, 1024>>>(words, changed);
  require(cudaProfilerStop(), "stop");
  count_wrong<<<1024, 1024>>>(words, count, changed, wrong.get());
  const bool ok = wrong.read()[0] == 0;
  require(cudaProfilerStart(), "start");
  cudaFree(words);
  return ok;
}

const Case kCases[] = {
    {"module_variables",
     [] {
       Buffer<int> out(1);
       Buffer<int*> pointer(1);
       for (int i = 0; i < kLaunches; ++i) add_to_variables<<<1, 1>>>(out.get());
       point_at_counter<<<1, 1>>>(pointer.get());
       add_through<<<1, 1>>>(pointer.get());
       add_to_variables<<<1, 1>>>(out.get());
       return out.read()[0] == 2 * (kLaunches + 1) + 1;
     }},
    {"hidden_host_pointer",
     [] {
       int* mapped;
       require(cudaHostAlloc((void**)&mapped, sizeof(int), cudaHostAllocMapped), "cudaHostAlloc");
       const bool ok = adds_up_through(mapped);
       cudaFreeHost(mapped);
       return ok;
     }},
    {"hidden_managed_pointer",
     [] {
       int* managed;
       require(cudaMallocManaged((void**)&managed, sizeof(int)), "cudaMallocManaged");
       const bool ok = adds_up_through(managed);
       cudaFree(managed);
       return ok;
     }},
    {"copies_between_streams",
     [] {
       Buffer<int> first(1), second(1);
       cudaStream_t one, other;
       cudaEvent_t done;
       cudaStreamCreate(&one), cudaStreamCreate(&other), cudaEventCreate(&done);
       add_one<<<1, 1, 0, one>>>(first.get());
       cudaEventRecord(done, one), cudaStreamWaitEvent(other, done);
       cudaMemcpyAsync(second.get(), first.get(), sizeof(int), cudaMemcpyDefault, other);
       cudaMemsetAsync(first.get(), 0, sizeof(int), other);
       add_one<<<1, 1, 0, other>>>(second.get());
       return first.read()[0] == 0 && second.read()[0] == 2;
     }},
    {"captured_graph",
     [] {
       Buffer<int> value(1);
       cudaStream_t stream;
       cudaGraph_t graph;
       cudaGraphExec_t runnable;
       cudaStreamCreate(&stream);
       add_one<<<1, 1, 0, stream>>>(value.get());
       require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "capture");
       add_one<<<1, 1, 0, stream>>>(value.get());
       require(cudaStreamEndCapture(stream, &graph), "end capture");
       require(cudaGraphInstantiateWithFlags(&runnable, graph, 0), "instantiate");
       require(cudaGraphLaunch(runnable, stream), "graph launch");
       add_one<<<1, 1, 0, stream>>>(value.get());
       return value.read()[0] == 3;
     }},
    {"collective",
     [] {
       Buffer<int> flag(1), seen(1);
       cudaStream_t one, other;
       cudaStreamCreate(&one), cudaStreamCreate(&other);
       add_one<<<1, 1>>>(seen.get());
       ncclLookalike<<<1, 1, 0, one>>>(flag.get(), seen.get());
       add_one<<<1, 1, 0, other>>>(flag.get());
       require(cudaDeviceSynchronize(), "collective");
       ncclLookalike<<<1, 1>>>(flag.get(), seen.get());
       add_one<<<1, 1>>>(seen.get());
       return seen.read()[0] == 4;
     }},
    {"device_reset",
     [] {
       for (int round = 0; round < 2; ++round) {
         require(cudaDeviceReset(), "reset");
         Buffer<int> value(1);
         add_one<<<1, 1>>>(value.get());
         if (value.read()[0] != 1) return false;
       }
       return true;
     }},
    {"large_memory", [] { return numbers_survive(0.55); }},
};

}  // namespace

int main(int argc, char** argv) { return run_cases(kCases, argc, argv); }
