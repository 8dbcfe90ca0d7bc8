#include "sim/execute/handlers.hpp"
#include "sim/execute/transfer.hpp"

namespace acu::sim {
namespace {

Access lane_access(AccessKind kind, uint32_t lane, Address address, uint32_t bytes) {
  Access access(kind, Space::kGeneric, bytes, kLaneBits[lane]);
  access.modelled = false;
  access.low.fill(address);
  access.high.fill(address >> 32);
  return access;
}

}  // namespace

void bind_memory_routines(Executable& executable, Isa isa) {
  executable.locate = compiled_for<locate>(isa);
  executable.load = compiled_for<load>(isa);
  executable.store = compiled_for<store>(isa);
}

uint64_t peek(Context& context, uint32_t lane, Address address, uint32_t bytes) {
  Access access = lane_access(AccessKind::kLoad, lane, address, bytes);
  Row words[2] = {};
  context.launch->executable.load(context, access, words);
  return words[0][lane] | uint64_t{words[1][lane]} << 32;
}

void poke(Context& context, uint32_t lane, Address address, uint32_t bytes, uint64_t value) {
  Access access = lane_access(AccessKind::kStore, lane, address, bytes);
  const Row words[] = {row_of(value), row_of(value >> 32)};
  context.launch->executable.store(context, access, words);
}

}  // namespace acu::sim
