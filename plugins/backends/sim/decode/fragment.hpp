// How a matrix is spread over a warp's registers, as PTX defines it for mma and as hardware does it for wmma.
#pragma once

#include <cstdint>

#include "sim/decode/instruction.hpp"

namespace acu::sim {

inline constexpr uint32_t kMaxMatrixElements = 512;

// The matrix is cut into pieces of 8 rows. In each, lane 4r + c holds the cth run of elements of row r.
// B is described by its transpose, so that the rows of both A and B run along k.
struct Fragment {
  uint32_t rows;
  uint32_t columns;
  uint32_t element_bytes;
  uint32_t run;
  bool down_first;  // Successive pieces go down the rows before they go along the columns.

  Fragment(MatrixRole role, const MatrixShape& shape, Type type)
      : rows(role == MatrixRole::kB ? shape.n : shape.m),
        columns(role == MatrixRole::kAccumulator ? shape.n : shape.k),
        element_bytes(size_of(type)),
        run(role == MatrixRole::kAccumulator ? 2
            : element_bytes >= 4             ? 1
                                             : 4 / element_bytes),
        down_first(role != MatrixRole::kB) {}

  uint32_t piece_columns() const { return 4 * run; }
  uint32_t pieces() const { return rows / 8 * (columns / piece_columns()); }
  // A register holds one element, or several that are narrower than a word.
  uint32_t elements_per_register() const { return element_bytes >= 4 ? 1 : 4 / element_bytes; }
  uint32_t registers() const { return pieces() * run / elements_per_register(); }
  bool is_valid() const {
    return rows % 8 == 0 && columns % piece_columns() == 0 && pieces() > 0 && rows * columns <= kMaxMatrixElements &&
           run >= elements_per_register();
  }

  // Where lane 0's first element of a register is.
  struct Corner {
    uint32_t row;
    uint32_t column;
  };
  Corner corner_of(uint32_t reg) const {
    const uint32_t element = reg * elements_per_register();
    const uint32_t piece = element / run;
    const uint32_t down = rows / 8;
    const uint32_t along = columns / piece_columns();
    return {8 * (down_first ? piece % down : piece / along),
            piece_columns() * (down_first ? piece / down : piece % along) + element % run};
  }
};

}  // namespace acu::sim
