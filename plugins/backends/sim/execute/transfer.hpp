// Moves the bytes of an access to and from rows of words.
#pragma once

#include <cstring>

#include "sim/execute/locate.hpp"

namespace acu::sim {

[[gnu::always_inline]] inline bool is_one_row(const Access& access, const Piece& piece) {
  if (piece.space != Space::kLocal) return piece.dense && access.bytes == 4;
  const uint32_t start = piece.offsets[0];
  return piece.lanes == kAllLanes && all_zero([&](uint32_t lane) { return piece.offsets[lane] - 4 * lane - start; });
}

template <class T>
[[gnu::always_inline]] inline T read_unaligned(const std::byte* data) {
  T value;
  std::memcpy(&value, data, sizeof value);
  return value;
}

template <class T>
[[gnu::always_inline]] inline Row gather(const std::byte* data, const Row& offsets) {
  return make_row([&](uint32_t lane) { return read_unaligned<T>(data + offsets[lane]); });
}

[[gnu::always_inline]] inline Row gather_word(const Access& access, const Piece& piece, uint32_t word) {
  if (access.bytes == 1) return gather<uint8_t>(piece.data, piece.offsets);
  if (access.bytes == 2) return gather<uint16_t>(piece.data, piece.offsets);
  const std::byte* data = piece.data + word * piece.word_stride;
  if (!is_one_row(access, piece)) return gather<uint32_t>(data, piece.offsets);
  data += piece.offsets[0];
  return make_row([&](uint32_t lane) { return read_unaligned<uint32_t>(data + size_t{4} * lane); });
}

template <uint32_t Words>
[[gnu::always_inline]] inline void load_dense(const Piece& piece, Row* words) {
  const std::byte* data = piece.data + piece.offsets[0];
  Row read[Words];
  for (size_t lane = 0; lane < kWarpSize; ++lane) {
    for (size_t word = 0; word < Words; ++word)
      read[word][lane] = read_unaligned<uint32_t>(data + 4 * (lane * Words + word));
  }
  for (size_t word = 0; word < Words; ++word) assign(words[word], read[word]);
}

template <uint32_t Words>
[[gnu::always_inline]] inline void store_dense(const Piece& piece, const Row* __restrict words) {
  std::byte* __restrict data = piece.data + piece.offsets[0];
  for (size_t lane = 0; lane < kWarpSize; ++lane) {
    for (size_t word = 0; word < Words; ++word) std::memcpy(data + 4 * (lane * Words + word), &words[word][lane], 4);
  }
}

// Values narrower than a word are zero-extended. Only the access's lanes of `words` are written.
inline void load(Context& context, Access& access, Row* words) {
  do {
    Piece piece;
    locate(context, access, piece);
    if (piece.dense && access.bytes == 8) return load_dense<2>(piece, words);
    if (piece.dense && access.bytes == 16) return load_dense<4>(piece, words);
    for (uint32_t word = 0; word < access.words(); ++word)
      assign(words[word], gather_word(access, piece, word), piece.lanes);
  } while (access.lanes != 0);
}

inline bool would_change(const Access& access, const Piece& piece, const Row* words) {
  bool changes = false;
  for (uint32_t word = 0; word < access.words(); ++word) {
    for_each_lane(piece.lanes, [&](uint32_t lane) {
      const std::byte* place = piece.data + word * piece.word_stride + piece.offsets[lane];
      changes |= std::memcmp(place, &words[word][lane], std::min(access.bytes, 4U)) != 0;
    });
  }
  return changes;
}

template <class T>
[[gnu::always_inline]] inline void scatter(std::byte* data, const Piece& piece, const Row& values) {
  for_each_lane(piece.lanes, [&](uint32_t lane) { std::memcpy(data + piece.offsets[lane], &values[lane], sizeof(T)); });
}

inline void store(Context& context, Access& access, const Row* words) {
  do {
    Piece piece;
    locate(context, access, piece);
    // Only a warp that may be spinning needs to know that its store changed nothing.
    if (piece.space != Space::kLocal && (!context.warp->turn.polled || would_change(access, piece, words))) {
      context.note_write(piece.space);
    }
    if (piece.dense && access.bytes == 8) return store_dense<2>(piece, words);
    if (piece.dense && access.bytes == 16) return store_dense<4>(piece, words);
    if (access.bytes == 1) scatter<uint8_t>(piece.data, piece, words[0]);
    if (access.bytes == 2) scatter<uint16_t>(piece.data, piece, words[0]);
    const bool one_row = is_one_row(access, piece);
    for (uint32_t word = 0; word < access.bytes / 4; ++word) {
      std::byte* data = piece.data + word * piece.word_stride;
      if (one_row) {
        std::memcpy(data + piece.offsets[0], words[word].data(), sizeof(Row));
      } else {
        scatter<uint32_t>(data, piece, words[word]);
      }
    }
  } while (access.lanes != 0);
}

}  // namespace acu::sim
