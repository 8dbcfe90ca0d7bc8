// Tiles and fragments: loading and storing them.
#include "sim/decode/fragment.hpp"
#include "sim/execute/access.hpp"
#include "sim/execute/handlers.hpp"
#include "sim/execute/numbers.hpp"

namespace acu::sim {
namespace {

// The words of a fragment, in the order of its registers.
using FragmentWords = std::array<Row, kMaxMatrixElements * sizeof(double) / sizeof(Row)>;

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
    const Row* base = context_.rows(instruction_.source(0));
    const uint64_t start = instruction_.offset + corner;
    if (start + 7 * down + 3 * along <= UINT32_MAX && start <= UINT32_MAX) {
      access.aim(base, [start = static_cast<uint32_t>(start), down = static_cast<uint32_t>(down),
                        along = static_cast<uint32_t>(along)](uint32_t lane) {
        return uint64_t{start + lane / 4 * down + lane % 4 * along};
      });
    } else {
      access.aim(base, [&](uint32_t lane) { return start + lane / 4 * down + lane % 4 * along; });
    }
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
  const uint32_t count = tile.word_count();
  uint32_t word = 0;
  for (const Operand& result : instruction.results()) {
    for (uint32_t part = 0; part < width; ++part) {
      context.set(result, words[word], part);
      if (++word == count) word = 0;  // Some fragments hold their elements twice.
    }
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
    default:
      return nullptr;
  }
}

}  // namespace acu::sim
