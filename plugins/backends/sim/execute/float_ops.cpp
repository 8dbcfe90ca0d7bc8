// Floating-point instructions, for one lane. All work on doubles, which hold every narrower type exactly, and round
// at the end. The host's rounding mode is the instruction's.
#include <cmath>
#include <limits>

#include "sim/execute/handlers.hpp"
#include "sim/execute/numbers.hpp"

namespace acu::sim {
namespace {

using Sources = std::array<uint64_t, 4>;

uint32_t narrow(double value, int exponent_bits, int fraction_bits, Rounding rounding) {
  const uint32_t sign_bit = 1U << (exponent_bits + fraction_bits);
  if (std::isnan(value)) return sign_bit - 1;
  const bool negative = std::signbit(value);
  const uint64_t infinity = low_bits(UINT64_MAX, exponent_bits) << fraction_bits;
  if (std::isinf(value)) return negative * sign_bit | infinity;

  const auto bits = std::bit_cast<uint64_t>(std::fabs(value));
  const int biased = static_cast<int>(bits >> 52) - 1023 + (1 << (exponent_bits - 1)) - 1;
  const uint64_t significand = low_bits(bits, 52) | uint64_t{bits >> 52 != 0} << 52;
  const int dropped = std::min(52 - fraction_bits + std::max(1 - biased, 0), 63);
  const uint64_t kept = (static_cast<uint64_t>(std::max(biased - 1, 0)) << fraction_bits) + (significand >> dropped);
  const uint64_t rest = low_bits(significand, dropped);
  const uint64_t half = uint64_t{1} << (dropped - 1);

  const bool outward = rounding == (negative ? Rounding::kDown : Rounding::kUp);
  const bool nearest = rounding == Rounding::kNearest || rounding == Rounding::kNearestAway;
  const bool tie_goes_up = rounding == Rounding::kNearestAway || kept % 2 == 1;
  const bool up = nearest ? rest > half || (rest == half && tie_goes_up) : outward && rest != 0;
  return negative * sign_bit | std::min(kept + up, nearest || outward ? infinity : infinity - 1);
}

double smallest_normal(Type type) {
  if (type == Type::kF64) return std::numeric_limits<double>::min();
  return type == Type::kF16 ? 0x1p-14 : std::numeric_limits<float>::min();
}

double flushed(double value, Type type) {
  return std::fabs(value) < smallest_normal(type) ? std::copysign(0.0, value) : value;
}

double read(uint64_t bits, Type type, bool flushes) {
  const double value = real_from(bits, type);
  return flushes ? flushed(value, type) : value;
}

uint64_t write(double value, Type type, const Modes& modes, bool flushes) {
  if (modes.saturate) value = value > 0 ? std::min(value, 1.0) : 0;
  if (modes.relu && value <= 0) value = 0;
  const uint64_t bits = round_to(type, value, modes.rounding);
  return flushes ? round_to(type, flushed(real_from(bits, type), type)) : bits;
}

using Real = double (*)(const Instruction&, double, double, double);

uint64_t on_reals(const Instruction& in, const Sources& s, Real function) {
  const Type type = element_of(in.type);
  const bool flushes = in.modes.flush_subnormals;
  uint64_t result = 0;
  for (uint32_t shift = 0; shift < bits_of(in.type); shift += bits_of(type)) {
    const auto source = [&](size_t i) { return i < in.source_count ? read(s[i] >> shift, type, flushes) : 0; };
    result |= write(function(in, source(0), source(1), source(2)), type, in.modes, flushes) << shift;
  }
  return result;
}

double fused(const Instruction& in, double a, double b, double c) {
  if (in.type == Type::kF64) return std::fma(a, b, c);
  if (in.type == Type::kF32) return std::fmaf(a, b, c);
  // The product is exact. An inexact sum is made odd, so that rounding it again is as rounding once.
  const double product = a * b;
  const double sum = product + c;
  const double from_c = sum - product;
  const double error = (product - (sum - from_c)) + (c - from_c);
  const bool nudge = std::isfinite(sum) && error != 0 && std::bit_cast<uint64_t>(sum) % 2 == 0;
  return nudge ? std::nextafter(sum, std::copysign(HUGE_VAL, error)) : sum;
}

uint64_t compare(const Instruction& in, const Sources& s) {
  const double a = read(s[0], in.type, in.modes.flush_subnormals);
  const double b = read(s[1], in.type, in.modes.flush_subnormals);
  const auto comparison = in.as<Comparison>();
  if (std::isunordered(a, b)) return truth(comparison >= Comparison::kEqu && comparison != Comparison::kNum);
  if (comparison >= Comparison::kNum) return truth(comparison == Comparison::kNum);
  const bool outcomes[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b};
  return truth(outcomes[in.variant % std::size(outcomes)]);
}

uint64_t test_class(const Instruction& in, const Sources& s) {
  const double a = real_from(s[0], in.type);
  const bool subnormal = a != 0 && std::fabs(a) < smallest_normal(in.type);
  const bool outcomes[] = {
      std::isfinite(a), std::isinf(a), !std::isnan(a), std::isnan(a), std::isfinite(a) && !subnormal, subnormal};
  return truth(outcomes[in.variant]);
}

uint64_t copy_sign(const Instruction& in, const Sources& s) {
  const uint64_t sign = uint64_t{1} << (bits_of(in.type) - 1);
  return (s[0] & sign) | (s[1] & ~sign);
}

double to_integral(double value, Rounding rounding) {
  if (rounding == Rounding::kZero) return std::trunc(value);
  if (rounding == Rounding::kNearest) return std::rint(value);
  return rounding == Rounding::kDown ? std::floor(value) : std::ceil(value);
}

// Straight to the type, since a double does not hold every 64-bit integer.
double real_from_integer(uint64_t bits, Type from, Type to) {
  const uint64_t value = extended(bits, from);
  if (to == Type::kF32)
    return is_signed(from) ? static_cast<float>(static_cast<int64_t>(value)) : static_cast<float>(value);
  return is_signed(from) ? static_cast<double>(static_cast<int64_t>(value)) : static_cast<double>(value);
}

uint64_t convert(const Instruction& in, const Sources& s) {
  const Type from = in.source_type;
  const bool flushes = in.modes.flush_subnormals;
  double value =
      is_float(from) ? read(s[0], from, flushes && from == Type::kF32) : real_from_integer(s[0], from, in.type);
  if (in.modes.to_integral) value = to_integral(value, in.modes.rounding);
  if (!is_float(in.type)) return integer_from(value, in.type, from);
  return write(value, in.type, in.modes, flushes && in.type == Type::kF32);
}

}  // namespace

uint64_t round_to(Type type, double value, Rounding rounding) {
  if (type == Type::kF32) return bits_from(static_cast<float>(value));
  if (type == Type::kF16) return narrow(value, 5, 10, rounding);
  if (type == Type::kBf16) return narrow(value, 8, 7, rounding);
  return type == Type::kTf32 ? narrow(value, 8, 10, rounding) << 13 : bits_from(value);
}

uint64_t integer_from(double whole, Type type, Type source_type) {
  const uint32_t bits = bits_of(type);
  if (std::isnan(whole)) return bits == 64 || source_type == Type::kF64 ? extended(uint64_t{1} << (bits - 1), type) : 0;
  const uint64_t most = low_bits(UINT64_MAX, bits - is_signed(type));
  const double limit = 2 * static_cast<double>(std::bit_floor(most));
  if (whole >= limit) return most;
  if (!is_signed(type)) return whole <= 0 ? 0 : static_cast<uint64_t>(whole);
  return whole <= -limit ? ~most : static_cast<int64_t>(whole);
}

#define REAL(expression)                                                                            \
  [](const Instruction& outer, const Sources& s) {                                                  \
    return on_reals(outer, s,                                                                       \
                    [](const Instruction& in [[maybe_unused]], double a, double b [[maybe_unused]], \
                       double c [[maybe_unused]]) -> double { return expression; });                \
  }

LaneFunction find_float_function(const Instruction& instruction) {
  // clang-format off
  switch (instruction.op) {
    case Op::kCompare: return compare;
    case Op::kConvert: return convert;
    case Op::kTestClass: return test_class;
    case Op::kCopySign: return copy_sign;
    case Op::kMad: return REAL(fused(in, a, b, c));
    case Op::kAdd: return REAL(a + b);
    case Op::kSub: return REAL(a - b);
    case Op::kMul: return REAL(a * b);
    case Op::kDiv: return REAL(a / b);
    case Op::kAbs: return REAL(std::fabs(a));
    case Op::kNeg: return REAL(-a);
    case Op::kMin: case Op::kMax: return REAL(in.modes.keep_nan && std::isunordered(a, b) ? NAN : extreme(in.op == Op::kMin, a, b));
    case Op::kReciprocal: return REAL(1 / a);
    case Op::kSqrt: return REAL(std::sqrt(a));
    case Op::kRsqrt: return REAL(1 / std::sqrt(a));
    case Op::kSin: return REAL(std::sin(a));
    case Op::kCos: return REAL(std::cos(a));
    case Op::kLog2: return REAL(std::log2(a));
    case Op::kExp2: return REAL(power_of_two(a));
    case Op::kTanh: return REAL(std::tanh(a));
    default: return nullptr;
  }
  // clang-format on
}

#undef REAL

uint64_t combine_floats(const Instruction& instruction, uint64_t old, uint64_t operand) {
  const Type type = element_of(instruction.type);
  // PTX has single-precision atomics flush subnormals in global memory, and keep them in shared memory.
  const bool flushes = type == Type::kF32 && instruction.space != Space::kShared;
  const auto how = instruction.as<Combine>();
  uint64_t result = 0;
  for (uint32_t shift = 0; shift < bits_of(instruction.type); shift += bits_of(type)) {
    const double a = read(old >> shift, type, flushes);
    const double b = read(operand >> shift, type, flushes);
    result |= write(how == Combine::kAdd ? a + b : extreme(how == Combine::kMin, a, b), type, {}, flushes) << shift;
  }
  return result;
}

}  // namespace acu::sim
