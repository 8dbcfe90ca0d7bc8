// Kernels as people write them, each checked against the host. Usage: algorithms [case...]
#include <cuda_fp16.h>

#include <algorithm>
#include <numeric>

#include "expect.cuh"

template <class T>
__global__ void scan_block(T* values) {
  extern __shared__ __align__(8) unsigned char storage[];
  T* totals = reinterpret_cast<T*>(storage);
  const unsigned lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  T sum = values[threadIdx.x];
  for (unsigned step = 1; step < 32; step *= 2) {
    const T below = __shfl_up_sync(~0u, sum, step);
    if (lane >= step) sum += below;
  }
  if (lane == 31) totals[warp] = sum;
  __syncthreads();
  for (unsigned earlier = 0; earlier < warp; ++earlier) sum += totals[earlier];
  values[threadIdx.x] = sum;
}

struct __align__(8) Keyed {
  float key;
  unsigned short index;
  bool odd;
};

__global__ void bitonic_sort(Keyed* items) {
  __shared__ Keyed tile[256];
  const unsigned i = threadIdx.x;
  tile[i] = items[i];
  for (unsigned size = 2; size <= blockDim.x; size *= 2) {
    for (unsigned stride = size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      const unsigned other = i ^ stride;
      if (other > i && (tile[i].key > tile[other].key) == ((i & size) == 0)) {
        const Keyed held = tile[i];
        tile[i] = tile[other];
        tile[other] = held;
      }
    }
  }
  __syncthreads();
  items[i] = tile[i];
}

__global__ void radix_sort(unsigned char* keys) {
  __shared__ unsigned char moved[32];
  unsigned char key = keys[threadIdx.x];
  for (int bit = 0; bit < 8; ++bit) {
    const unsigned ones = __ballot_sync(~0u, key >> bit & 1), below = (1u << threadIdx.x) - 1;
    moved[key >> bit & 1 ? __popc(~ones) + __popc(ones & below) : __popc(~ones & below)] = key;
    __syncwarp();
    key = moved[threadIdx.x];
    __syncwarp();
  }
  keys[threadIdx.x] = key;
}

struct Image {
  const uchar4* pixels;
  short width;
  double gain;
  int biases[3];
};
__constant__ float kWeights[5];

__host__ __device__ float blur(const Image& image, const float* weights, int x) {
  float sum = image.biases[x % 3];
  for (int tap = 0; tap < 5; ++tap) {
    const uchar4 pixel = image.pixels[x + tap < 2 ? 0 : x + tap - 2 < image.width ? x + tap - 2 : image.width - 1];
    sum += weights[tap] * (pixel.x - pixel.w);
  }
  return sum * image.gain;
}
__global__ void convolve(Image image, float* out) { out[threadIdx.x] = blur(image, kWeights, threadIdx.x); }

__host__ __device__ float pull(float4 self, float4 other) {
  const float3 d = make_float3(other.x - self.x, other.y - self.y, other.z - self.z);
  return d.x * other.w * powf(d.x * d.x + d.y * d.y + d.z * d.z + 0.5f, -1.5f);
}
__global__ void attract(const float4* bodies, float* force, int count) {
  extern __shared__ float4 near[];
  const float4 self = bodies[blockIdx.x * blockDim.x + threadIdx.x];
  float sum = 0;
  for (int base = 0; base < count; base += blockDim.x) {
    near[threadIdx.x] = bodies[base + threadIdx.x];
    __syncthreads();
    for (unsigned j = 0; j < blockDim.x; ++j) sum += pull(self, near[j]);
    __syncthreads();
  }
  force[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

struct Totals {
  unsigned long long sum, bits;
  long long least;
  double real, by_swaps;
};
__global__ void total(Totals* totals) {
  __shared__ double partial;
  const unsigned i = threadIdx.x;
  if (i == 0) partial = 0;
  __syncthreads();
  atomicAdd(&totals->sum, 1ull << 33 | i);
  atomicOr(&totals->bits, 1ull << i);
  atomicMin(&totals->least, -(1ll << 40) * i);
  atomicAdd(&partial, 0.5 * i);
  auto* word = reinterpret_cast<unsigned long long*>(&totals->by_swaps);
  for (unsigned long long seen = *word, expected = ~seen; seen != expected;) {
    expected = seen;
    seen = atomicCAS(word, expected, __double_as_longlong(__longlong_as_double(expected) + 0.25));
  }
  __syncthreads();
  if (i == 0) atomicAdd(&totals->real, partial);
}

// A stack machine: a switch, an array indexed at run time, and 64-bit arithmetic.
__host__ __device__ long long interpret(unsigned long long state) {
  unsigned long long stack[12] = {1, 2, 3};
  for (int step = 0; step < 40; ++step) {
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    unsigned long long& top = stack[(state >> 20) % 12];
    const int count = state >> 40 & 63;
    // clang-format off
    switch (state >> 61) {
      case 0: top += state; break;
      case 1: top ^= state << count; break;
      case 2: top -= state >> count; break;
      case 3: top += static_cast<long long>(state << 3) >> count; [[fallthrough]];
      case 4: top = top << 7 | top >> 57; break;
      case 5: top += static_cast<long long>(top) / (count + 3) + top % 1000003; break;
      case 6: continue;
      default: top += static_cast<signed char>(state >> 8) * static_cast<short>(top);
    }
    // clang-format on
    state ^= top;
  }
  return state;
}
__global__ void interpret_all(long long* out) { out[threadIdx.x] = interpret(threadIdx.x); }

__global__ void scale_pairs(const float2* in, float2* out) {
  const half2 pair = __float22half2_rn(in[threadIdx.x]);
  const half2 result = __hfma2(pair, __float2half2_rn(2), __lowhigh2highlow(pair)) - __floats2half2_rn(1, 3);
  out[threadIdx.x] = __half22float2(__hmax2(__shfl_xor_sync(~0u, result, 1), __half2half2(__int2half_rn(20))));
}

__global__ void print_all(short small, float real) {
  printf("%d %4u %x %llu %lld %c %s|%-4s|%.2f %e %g %hd 100%%\n", -7, 42u, 255, ~0ull, -5000000000ll, 'x', "text", "ab",
         real, 0.25, 0.1, small);
}

namespace {

template <class T>
bool check_scan() {
  std::vector<T> values = seeded<T>(200, 1000);
  values.resize(224);
  Buffer<T> device(values);
  scan_block<<<1, 224, 7 * sizeof(T)>>>(device.get());
  std::partial_sum(values.begin(), values.end(), values.begin());
  return device.read() == values;
}

const Case kCases[] = {
    {"scan", [] { return check_scan<int>() && check_scan<long long>() && check_scan<double>(); }},
    {"bitonic",
     [] {
       std::vector<Keyed> items;
       for (unsigned short i = 0; i < 256; ++i) items.push_back({float(i * 37 % 256), i, i % 2 == 1});
       Buffer<Keyed> device(items);
       bitonic_sort<<<1, 256>>>(device.get());
       bool ok = true;
       int place = 0;
       for (const Keyed& item : device.read())
         EXPECT(item.key == place++ && item.index * 37 % 256 == item.key && item.odd == item.index % 2);
       return ok;
     }},
    {"radix",
     [] {
       auto keys = seeded<unsigned char>(32, 256);
       Buffer<unsigned char> device(keys);
       radix_sort<<<1, 32>>>(device.get());
       std::sort(keys.begin(), keys.end());
       return device.read() == keys;
     }},
    {"convolution",
     [] {
       const auto bytes = seeded<unsigned>(100, 1 << 24);
       const float weights[] = {1, 4, 6, -4, 2};
       Buffer<unsigned> pixels(bytes);
       Buffer<float> out(100);
       require(cudaMemcpyToSymbol(kWeights, weights, sizeof weights), "weights");
       Image image{reinterpret_cast<const uchar4*>(pixels.get()), 100, 0.5, {10, 20, 30}};
       convolve<<<1, 100>>>(image, out.get());
       image.pixels = reinterpret_cast<const uchar4*>(bytes.data());
       return matches(out.read(), [&](int x) { return blur(image, weights, x); });
     }},
    {"bodies",
     [] {
       const auto values = seeded<float>(4 * 128, 10);
       const auto* bodies = reinterpret_cast<const float4*>(values.data());
       Buffer<float> device(values), force(128);
       attract<<<2, 64, 64 * sizeof(float4)>>>(reinterpret_cast<float4*>(device.get()), force.get(), 128);
       const auto expected = [&](size_t i) {
         return std::accumulate(bodies, bodies + 128, 0.0,
                                [&](double sum, float4 b) { return sum + pull(bodies[i], b); });
       };
       return matches(force.read(), expected, 1e-4);
     }},
    {"wide_atomics",
     [] {
       Buffer<Totals> device(1);
       total<<<3, 64>>>(device.get());
       const Totals totals = device.read()[0];
       bool ok = true;
       EXPECT(totals.sum == 3 * ((64ull << 33) + 2016) && totals.bits == ~0ull && totals.least == -(63ll << 40));
       EXPECT(totals.real == 3 * 1008 && totals.by_swaps == 48);
       return ok;
     }},
    {"interpreter",
     [] {
       Buffer<long long> out(96);
       interpret_all<<<1, 96>>>(out.get());
       std::vector<long long> expected;
       for (int i = 0; i < 96; ++i) expected.push_back(interpret(i));
       return out.read() == expected;
     }},
    {"half_pairs",
     [] {
       const auto in = seeded<float>(64, 30);
       Buffer<float> device(in), out(64);
       scale_pairs<<<1, 32>>>(reinterpret_cast<float2*>(device.get()), reinterpret_cast<float2*>(out.get()));
       return matches(out.read(),
                      [&](size_t i) { return std::max(2 * in[i ^ 2] + in[i ^ 3] - (i % 2 ? 3 : 1), 20.f); });
     }},
    {"printing",
     [] {
       print_all<<<1, 1>>>(-3, 1.5f);
       return cudaDeviceSynchronize() == cudaSuccess;
     }},
};

}  // namespace

int main(int argc, char** argv) { return run_cases(kCases, argc, argv); }
