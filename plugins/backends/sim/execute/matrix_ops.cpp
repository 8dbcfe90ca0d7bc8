// Tiles and fragments: loading, storing and multiplying them.
#include <cmath>

#include "sim/decode/fragment.hpp"
#include "sim/execute/access.hpp"
#include "sim/execute/handlers.hpp"
#include "sim/execute/numbers.hpp"

namespace acu::sim {
namespace {

// The words of a fragment, in the order of its registers.
using FragmentWords = std::array<Row, kMaxMatrixElements * sizeof(double) / sizeof(Row)>;

// An 8 by 8 matrix of 16-bit elements, two in each lane.
[[gnu::always_inline]] inline Row transposed(const Row& piece) {
  Row result;
  for (uint32_t row = 0; row < 4; ++row) {  // In squares of 2 by 2.
    for (uint32_t column = 0; column < 4; ++column) {
      const uint32_t upper = piece[8 * row + column];
      const uint32_t lower = piece[8 * row + column + 4];
      result[8 * column + row] = (upper & 0xffff) | lower << 16;
      result[8 * column + row + 4] = upper >> 16 | (lower & 0xffff0000);
    }
  }
  return result;
}

// Moves a tile in the requests that hardware makes: one for each piece, if memory holds a lane's run together.
class TileAccess {
 public:
  TileAccess(Context& context, const Instruction& instruction)
      : context_(context),
        instruction_(instruction),
        fragment_(instruction.as<MatrixRole>(), instruction.shape, instruction.type),
        loads_(instruction.op == Op::kLoadTile),
        stride_(context.row(instruction.source(1)) [context.first_lane()] * uint64_t { fragment_.element_bytes }) {}

  uint32_t word_count() const { return fragment_.pieces() * words_per_piece(); }

  void move(FragmentWords& words) {
    for (uint32_t piece = 0; piece < fragment_.pieces(); ++piece) {
      const auto [row, column] = fragment_.corner_of(piece * fragment_.run / fragment_.elements_per_register());
      Row* first = &words[piece * words_per_piece()];
      const uint64_t size = fragment_.element_bytes;
      if (!instruction_.modes.transposed) {
        request(row * stride_ + column * size, stride_, fragment_.run * size, fragment_.run * size, first);
      } else if (size == 2) {
        if (!loads_) *first = transposed(*first);
        request(column * stride_ + row * size, stride_, 4, 4, first);
        if (loads_) assign(*first, transposed(*first));
      } else {
        move_elements(column * stride_ + row * size, first);
      }
    }
  }

 private:
  uint32_t words_per_piece() const { return fragment_.run * fragment_.element_bytes / 4; }

  void move_elements(uint64_t corner, Row* words) {
    const uint32_t size = fragment_.element_bytes;
    for (uint32_t element = 0; element < fragment_.run; ++element) {
      Row byte;
      const bool packs = size == 1 && element > 0;  // Only loads have elements this small.
      request(corner + element * stride_, size, fragment_.run * stride_, size,
              packs ? &byte : &words[element * size / 4]);
      if (packs) *words = make_row([&](uint32_t lane) { return (*words)[lane] | byte[lane] << (8 * element); });
    }
  }

  // Lane 4r + c uses `corner + r * down + c * along`.
  void request(uint64_t corner, uint64_t down, uint64_t along, uint32_t bytes, Row* words) {
    Access access(loads_ ? AccessKind::kLoad : AccessKind::kStore, instruction_.space, bytes, context_.lanes);
    std::array<uint64_t, kWarpSize> offsets;
    for (uint32_t row = 0; row < kWarpSize / 4; ++row) {
      for (uint32_t c = 0; c < 4; ++c) offsets[4 * row + c] = instruction_.offset + corner + row * down + c * along;
    }
    access.aim(context_.rows(instruction_.source(0)), [&](uint32_t lane) { return offsets[lane]; });
    if (loads_) return context_.launch->executable.load(context_, access, words);
    context_.launch->executable.store(context_, access, words);
  }

  Context& context_;
  const Instruction& instruction_;
  Fragment fragment_;
  bool loads_;
  uint64_t stride_;
};

void run_load_tile(Context& context, const Instruction& instruction) {
  TileAccess tile(context, instruction);
  FragmentWords words;
  tile.move(words);
  const uint32_t width = bits_of(instruction.type) == 64 ? 2 : 1;
  for (uint32_t word = 0; word < instruction.result_count * width; ++word) {
    context.set(instruction.result(word / width), words[word % tile.word_count()], word % width);
  }
}

void run_store_tile(Context& context, const Instruction& instruction) {
  TileAccess tile(context, instruction);
  FragmentWords words;
  const uint32_t width = bits_of(instruction.type) == 64 ? 2 : 1;
  for (uint32_t word = 0; word < tile.word_count(); ++word) {
    words[word] = context.rows(instruction.source(2 + word / width))[word % width];
  }
  tile.move(words);
}

// ldmatrix and stmatrix: lanes 8i to 8i + 7 give the addresses of matrix i's rows.
void run_matrix_rows(Context& context, const Instruction& instruction) {
  const bool loads = instruction.op == Op::kLoadMatrix;
  const uint32_t count = loads ? instruction.result_count : instruction.source_count - 1;
  Access access(loads ? AccessKind::kLoad : AccessKind::kStore, instruction.space, 16,
                low_bits(context.lanes, 8 * count));
  if (access.lanes == 0) return;
  access.aim_at_first_source(context, instruction);
  Row words[4] = {};
  if (loads) context.launch->executable.load(context, access, words);
  for (uint32_t i = 0; i < count; ++i) {
    Row matrix = loads ? make_row([&](uint32_t lane) { return words[lane % 4][8 * i + lane / 4]; })
                       : context.row(instruction.source(1 + i));
    if (instruction.modes.transposed) matrix = transposed(matrix);
    if (loads) {
      context.set(instruction.result(i), matrix);
    } else {
      for (uint32_t lane = 0; lane < kWarpSize; ++lane) words[lane % 4][8 * i + lane / 4] = matrix[lane];
    }
  }
  if (!loads) context.launch->executable.store(context, access, words);
}

template <class T>
using Lanes = std::array<T, kWarpSize>;

// Sums of 8-bit products are exact in doubles.
template <class T>
[[gnu::always_inline]] inline Lanes<T> read_elements(const Row* rows, Type type, uint32_t element) {
  Lanes<T> values;
  const auto fill = [&](auto of_word) {
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) values[lane] = of_word(rows[0][lane], lane);
  };
  const uint32_t shift = element * bits_of(type);
  if constexpr (std::is_same_v<T, double>) {
    fill([&](uint32_t word, uint32_t lane) {
      if (type == Type::kF64) return std::bit_cast<double>(word | uint64_t{rows[1][lane]} << 32);
      return static_cast<double>(static_cast<int64_t>(extended(word >> shift, type)));
    });
  } else if (type == Type::kF16) {
    fill([&](uint32_t word, uint32_t) { return widen_half(word >> shift); });
  } else {
    const uint32_t kept = type == Type::kBf16 ? 0xffff0000 : type == Type::kTf32 ? 0xffffe000 : UINT32_MAX;
    const uint32_t up = type == Type::kBf16 ? 16 - shift : 0;
    fill([&](uint32_t word, uint32_t) { return std::bit_cast<float>(word << up & kept); });
  }
  return values;
}

template <class T>
struct Matrix {
  Fragment fragment;
  uint32_t row_step;  // In `values`, for a step along the fragment's own rows and columns.
  uint32_t column_step;
  alignas(32) T values[kMaxMatrixElements];

  // B is kept as k rows of n, so that the innermost loop runs along memory.
  Matrix(const Context& context, const Operand* registers, MatrixRole role, const MatrixShape& shape, Type type)
      : fragment(role, shape, type),
        row_step(role == MatrixRole::kB ? 1 : fragment.columns),
        column_step(role == MatrixRole::kB ? fragment.rows : 1) {
    for (uint32_t reg = 0; reg < fragment.registers(); ++reg) {
      for (uint32_t element = 0; element < fragment.elements_per_register(); ++element) {
        const Lanes<T> read = read_elements<T>(context.rows(registers[reg]), type, element);
        visit(fragment, reg, element, [&](T& value, uint32_t lane) { value = read[lane]; });
      }
    }
  }

  template <class Function>
  [[gnu::always_inline]] void visit(const Fragment& layout, uint32_t reg, uint32_t element, Function function) {
    const auto [row, column] = layout.corner_of(reg);
    T* start = values + row * row_step + (column + element) * column_step;
    const uint32_t along = layout.run * column_step;
    for (uint32_t lane = 0; lane < kWarpSize; lane += 4, start += row_step) {
      for (uint32_t c = 0; c < 4; ++c) function(start[c * along], lane + c);
    }
  }
};

template <class T>
uint64_t element_bits(const Instruction& instruction, T value) {
  if (instruction.type == Type::kF16) return round_to(Type::kF16, value);
  if (instruction.type != Type::kS32) return bits_from(value);
  return instruction.modes.saturate ? integer_from(value, Type::kS32, Type::kF64) : static_cast<int64_t>(value);
}

template <class T>
void set_sums(Context& context, const Instruction& instruction, Matrix<T>& sum) {
  const Fragment layout(MatrixRole::kAccumulator, instruction.shape, instruction.type);
  for (uint32_t reg = 0; reg < layout.registers(); ++reg) {
    std::array<Lanes<T>, 2> values;
    for (uint32_t element = 0; element < layout.elements_per_register(); ++element) {
      sum.visit(layout, reg, element, [&](T value, uint32_t lane) { values[element][lane] = value; });
    }
    if (instruction.type == Type::kF32) {
      context.set(instruction.result(reg), make_row([&](uint32_t lane) { return bits_from(values[0][lane]); }));
      continue;
    }
    for_each_lane(context.lanes, [&](uint32_t lane) {
      const uint64_t upper = instruction.type == Type::kF16 ? element_bits(instruction, values[1][lane]) << 16 : 0;
      context.set_lane(instruction.result(reg), lane, element_bits(instruction, values[0][lane]) | upper);
    });
  }
}

constexpr size_t kTile = 8;

// For one 8 by 8 tile of the sum, which stays in the host's registers.
template <class T>
[[gnu::always_inline]] inline void add_products(T* sum, const T* a, const T* b, const MatrixShape& shape) {
  using Run [[gnu::vector_size(kTile * sizeof(T)), gnu::may_alias, gnu::aligned(sizeof(T))]] = T;
  Run rows[kTile];
  for (size_t row = 0; row < kTile; ++row) rows[row] = *reinterpret_cast<Run*>(sum + row * shape.n);
  for (size_t k = 0; k < shape.k; ++k) {
    const Run factors = *reinterpret_cast<const Run*>(b + k * shape.n);
    for (size_t row = 0; row < kTile; ++row) {
      if constexpr (std::is_same_v<T, float>) {
        rows[row] += a[row * shape.k + k] * factors;  // Products of the narrow types are exact.
      } else {
        for (size_t i = 0; i < kTile; ++i) rows[row][i] = std::fma(a[row * shape.k + k], factors[i], rows[row][i]);
      }
    }
  }
  for (size_t row = 0; row < kTile; ++row) *reinterpret_cast<Run*>(sum + row * shape.n) = rows[row];
}

template <class T>
void run_multiply(Context& context, const Instruction& instruction) {
  const MatrixShape& shape = instruction.shape;
  const Operand* sources = &instruction.source(0);
  const Matrix<T> a(context, sources, MatrixRole::kA, shape, instruction.source_type);
  const Matrix<T> b(context, sources + shape.a_registers, MatrixRole::kB, shape, shape.b_type);
  Matrix<T> sum(context, sources + shape.a_registers + shape.b_registers, MatrixRole::kAccumulator, shape,
                shape.c_type);
  for (size_t row = 0; row < shape.m; row += kTile) {
    for (size_t column = 0; column < shape.n; column += kTile) {
      add_products(&sum.values[row * shape.n + column], &a.values[row * shape.k], &b.values[column], shape);
    }
  }
  set_sums(context, instruction, sum);
}

}  // namespace

Handler find_matrix_handler(const Instruction& instruction, Isa isa) {
  switch (instruction.op) {
    case Op::kLoadTile:
      return compiled_for<run_load_tile>(isa);
    case Op::kStoreTile:
      return run_store_tile;
    case Op::kLoadMatrix:
    case Op::kStoreMatrix:
      return run_matrix_rows;
    case Op::kMatrixMultiply:
      if (instruction.type == Type::kF64 || instruction.type == Type::kS32) return run_multiply<double>;
      return compiled_for<run_multiply<float>>(isa);
    default:
      return nullptr;
  }
}

}  // namespace acu::sim
