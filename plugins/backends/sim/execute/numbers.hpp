// PTX's values as the host's. A register's bits above its type's width are undefined.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/decode/instruction.hpp"

namespace acu::sim {

// Hosts differ in the NaNs that they make, so every result that is one becomes these.
inline constexpr uint32_t kFloatNan = 0x7fffffff;
inline constexpr uint64_t kDoubleNan = 0xfff8000000000000;

constexpr uint64_t low_bits(uint64_t value, uint64_t count) {
  return count >= 64 ? value : value & ((uint64_t{1} << count) - 1);
}

// `count` is from 1 to 64.
constexpr int64_t sign_extended(uint64_t value, uint32_t count) {
  return static_cast<int64_t>(value << (64 - count)) >> (64 - count);
}

constexpr uint64_t extended(uint64_t value, Type type) {
  return is_signed(type) ? sign_extended(value, bits_of(type)) : low_bits(value, bits_of(type));
}

// NOLINTBEGIN(misc-redundant-expression): only a NaN differs from itself, and this form is vectorised.
inline uint32_t bits_from(float value) { return value != value ? kFloatNan : std::bit_cast<uint32_t>(value); }
inline uint64_t bits_from(double value) { return value != value ? kDoubleNan : std::bit_cast<uint64_t>(value); }
// NOLINTEND(misc-redundant-expression)

inline float widen_half(uint32_t bits) {
  const uint32_t magnitude = (bits & 0x7fff) << 13;
  const uint32_t finite = std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) * 0x1p112F);
  return std::bit_cast<float>((bits & 0x8000) << 16 | finite | (magnitude >= 0x7c00 << 13 ? 0x7f800000 : 0));
}

// Exact. `type` is a float that is not a pair.
inline double real_from(uint64_t bits, Type type) {
  if (type == Type::kF64) return std::bit_cast<double>(bits);
  if (type == Type::kF16) return widen_half(bits);
  return std::bit_cast<float>(static_cast<uint32_t>(type == Type::kBf16 ? bits << 16 : bits));
}

// A float is rounded by the host's current mode, and the narrower types by `rounding`.
uint64_t round_to(Type type, double value, Rounding rounding = Rounding::kNearest);

// NaN gives 0 or, as on hardware, the top bit alone where a double or 64 bits are involved. The rest saturate.
uint64_t integer_from(double whole, Type type, Type source_type);

}  // namespace acu::sim
