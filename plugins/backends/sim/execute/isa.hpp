// Compiles a function once for each instruction set, and picks one at run time.
//
// Each copy is a wrapper into which everything that it calls is inlined. Only the wrapper has the wider target, so
// no function that other code may share is ever compiled for it.
#pragma once

#include <cstdint>

namespace acu::sim {

enum class Isa : uint8_t { kBaseline, kAvx2 };

// The best that this processor has, unless ACU_SIM_ISA is `baseline`.
Isa choose_isa();

template <auto Function, class Signature = decltype(Function)>
struct Compiled;

template <auto Function, class Result, class... Arguments>
struct Compiled<Function, Result (*)(Arguments...)> {
  [[gnu::flatten]] static Result baseline(Arguments... arguments) { return Function(arguments...); }
#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,popcnt")]] static Result avx2(Arguments... arguments) {
    return Function(arguments...);
  }
#else
  static constexpr auto avx2 = baseline;
#endif
};

template <auto Function>
decltype(Function) compiled_for(Isa isa) {
  return isa == Isa::kAvx2 ? Compiled<Function>::avx2 : Compiled<Function>::baseline;
}

}  // namespace acu::sim
