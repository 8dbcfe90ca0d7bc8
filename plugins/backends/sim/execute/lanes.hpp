// Loops over a warp's lanes, written so that compilers turn them into SIMD instructions.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/decode/program.hpp"

namespace acu::sim {

inline constexpr uint32_t kAllLanes = UINT32_MAX;

template <class Function>
[[gnu::always_inline]] constexpr Row make_row(Function of_lane) {
  Row row;
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) row[lane] = of_lane(lane);
  return row;
}

inline constexpr Row kLaneBits = make_row([](uint32_t lane) { return 1U << lane; });

[[gnu::always_inline]] inline Row row_of(uint32_t value) {
  return make_row([&](uint32_t) { return value; });
}

// There must be one.
constexpr uint32_t lowest_lane(uint32_t lanes) { return __builtin_ctz(lanes); }

constexpr uint32_t truth(bool value) { return -static_cast<uint32_t>(value); }
constexpr uint32_t choose(uint32_t predicate, uint32_t yes, uint32_t no) {
  return (yes & predicate) | (no & ~predicate);
}

template <class Test>
[[gnu::always_inline]] inline uint32_t lanes_where(Test test) {
  uint32_t lanes = 0;
#pragma GCC unroll 4  // Unrolled wholly, it would not be vectorised.
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) lanes |= kLaneBits[lane] & truth(test(lane));
  return lanes;
}

// A row read with wide loads must be written with wide stores, which a plain copy does not promise.
[[gnu::always_inline]] inline void assign(Row& to, const Row& from) {
  using Chunk [[gnu::vector_size(32), gnu::may_alias]] = uint32_t;
  auto* chunks = reinterpret_cast<Chunk*>(to.data());
  const auto* values = reinterpret_cast<const Chunk*>(from.data());
  chunks[0] = values[0], chunks[1] = values[1], chunks[2] = values[2], chunks[3] = values[3];
}

[[gnu::always_inline]] inline void assign(Row& to, const Row& from, uint32_t lanes) {
  if (lanes == kAllLanes) return assign(to, from);
  assign(to,
         make_row([&](uint32_t lane) { return choose(truth((lanes & kLaneBits[lane]) != 0), from[lane], to[lane]); }));
}

template <class Function>
[[gnu::always_inline]] inline void for_each_lane(uint32_t lanes, Function function) {
  for (; lanes != 0; lanes &= lanes - 1) function(lowest_lane(lanes));
}

// Calls `function(key, lanes)` once for each distinct key among the lanes.
template <class Key, class Function>
void for_each_group(uint32_t lanes, Key key_of, Function function) {
  while (lanes != 0) {
    const auto key = key_of(lowest_lane(lanes));
    const uint32_t group = lanes & lanes_where([&](uint32_t lane) { return key_of(lane) == key; });
    lanes &= ~group;
    function(key, group);
  }
}

}  // namespace acu::sim
