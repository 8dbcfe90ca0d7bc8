// How a program reaches the CUDA runtime, as its ELF file tells.
#pragma once

#include <string>

namespace acu::sim::backend {

struct Linkage {
  bool has_static_runtime = false;
  std::string shared_runtime;  // Such as "libcudart.so.13"; empty if it names none.
  bool has_rpath = false;      // The loader searches this before LD_LIBRARY_PATH.
};

// Finds nothing in what is not a readable 64-bit ELF file, such as a script.
Linkage read_linkage(const std::string& path);

}  // namespace acu::sim::backend
