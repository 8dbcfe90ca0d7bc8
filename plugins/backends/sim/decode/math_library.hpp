// The functions with libdevice's names that the simulator carries out on the host.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace acu::sim {

// Both precisions are computed as doubles; a float's result is rounded once more.
struct MathCall {
  std::array<double, 4> in{};  // The arguments that are not pointers.
  bool single_precision = false;
  std::array<double, 2> out{};  // What goes through each pointer.
};

struct MathFunction {
  std::string_view name;  // Of the double version, without `__nv_`.
  // A letter each: `r` a real, `i` an int, `l` a long long, `R` and `I` pointers for results, `-` nothing.
  char result;
  std::string_view parameters;
  double (*compute)(MathCall&);
};

struct MathMatch {
  uint32_t index;
  bool single_precision;
};

std::optional<MathMatch> find_math_function(std::string_view symbol);
const MathFunction& math_function(uint32_t index);

}  // namespace acu::sim
