// Copies aligned structs whole, or 16 bytes at a time, as nvcc does.
//
// Clang copies and clears a struct with memcpy and memset, which its PTX back end carries out 8 bytes at a time or
// less, and no option changes that. So a float4 would cost twice the requests and sectors that it does on hardware.
#pragma once

#include <istream>
#include <string>

namespace acu::cc {

// Takes LLVM's IR as text, before it is optimised. Lines that it does not know stay as they are.
std::string widen_copies(std::istream& module);

}  // namespace acu::cc
