// Runs hand-written PTX on a simulated device.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "sim/device/device.hpp"

namespace acu::sim::test {

using Words = std::vector<uint32_t>;

// The first line of a kernel's body in `module_text`, if there are no declarations.
inline constexpr uint32_t kFirstBodyLine = 3;

// A module whose kernel `k` has `body`. The body finds registers %p, %h, %r and %d of 1, 16, 32 and 64 bits, numbered
// 0 to 31; %data, the buffer's address; %t, the thread's index in the grid; and %mine, the address of word %t.
std::string module_text(const std::string& body, const std::string& declarations = "");

class Rig {
 public:
  explicit Rig(const Chip& chip = default_chip(), size_t buffer_words = 1 << 16);

  KernelId load(const std::string& body, const std::string& declarations = "");
  GridId start(KernelId kernel, const LaunchConfig& config);
  LaunchResult launch(KernelId kernel, const LaunchConfig& config);
  // These require that the kernel ends well, and that it does not.
  LaunchResult run(const std::string& body, uint32_t threads = 32, uint32_t blocks = 1,
                   const std::string& declarations = "");
  Fault fault_of(const std::string& body, uint32_t threads = 32, uint32_t blocks = 1,
                 const std::string& declarations = "");

  void write(const Words& words, size_t first = 0);
  Words read(size_t count, size_t first = 0);

  Device device;
  Address data;
};

template <class Function>
Words words_from(size_t count, Function of_index) {
  Words words(count);
  for (uint32_t i = 0; i < count; ++i) words[i] = of_index(i);
  return words;
}

inline double sum(const LaunchResult& result, Counter counter) { return result.counters[counter].sum; }

}  // namespace acu::sim::test
