// Loads, stores, atomics and fences.
#include "sim/decode/translator.hpp"

namespace acu::sim::decode {
namespace {

constexpr uint32_t kWidestAccess = 32;

// Every access takes effect at once and in one order, so orderings and scopes need nothing more.
bool take_ordering(Opcode& opcode) {
  opcode.ignore({"weak", "mmio", "cta", "cluster", "gpu", "sys"});
  return opcode.take_index({"volatile", "relaxed", "acquire", "release", "acq_rel", "sc"}).has_value();
}

// Returns how many operands the hints add.
size_t take_cache_hints(Opcode& opcode, Modes& modes) {
  const bool has_policy = opcode.take("L2::cache_hint");
  while (opcode.take_starting_with("L1::") || opcode.take_starting_with("L2::")) continue;
  opcode.ignore({"ca", "cs", "lu", "wb", "wt"});
  modes.polls = take_ordering(opcode) || opcode.take("cv");
  modes.skips_kvd = opcode.take("cg") || modes.polls;
  modes.read_only = opcode.take("nc");
  return has_policy ? 1 : 0;
}

void check_vector(Opcode& opcode, Type type, size_t elements) {
  const size_t declared = size_t{1} << opcode.take_index({"v1", "v2", "v4", "v8"}).value_or(0);
  require(elements == declared, "its vector has another length than it says");
  require(type != Type::kPred && elements * size_of(type) <= kWidestAccess, "it does not take that type");
}

Instruction& emit_access(Translator& t, Op op, Type type, Space space, const AddressOperand& address,
                         const Operands& results, Operands values, Modes modes) {
  if (space == Space::kParam && (address.symbol != nullptr ? address.symbol->in_frame : !t.in_kernel())) {
    space = Space::kLocal;
    modes.argument = true;
  }
  require(op == Op::kLoad || (space != Space::kParam && space != Space::kConst), "that state space is read-only");
  values.insert(values.begin(), address.base);
  Instruction& instruction = t.emit(op, type, results, values);
  instruction.space = space;
  instruction.offset = address.offset;
  instruction.modes = modes;
  return instruction;
}

void translate_ld(Translator& t, Opcode& opcode) {
  Modes modes;
  t.require_operands(2 + take_cache_hints(opcode, modes));
  const Space space = take_space(opcode);
  const Type type = opcode.take_type();
  const Operands results = t.results(0, type);
  check_vector(opcode, type, results.size());
  const AddressOperand address = t.address(1, space);
  Instruction& load = emit_access(t, Op::kLoad, type, space, address, results, {}, modes);
  if (load.space == Space::kParam && address.symbol != nullptr) {
    const Slot slot = address.symbol->slot;
    const uint64_t within = address.offset - slot.offset;
    require(within <= slot.bytes && results.size() * size_of(type) <= slot.bytes - within,
            "it reads past its parameter");
    load.op = Op::kLoadParameter;
  }
}

void translate_st(Translator& t, Opcode& opcode) {
  Modes modes;
  t.require_operands(2 + take_cache_hints(opcode, modes));
  modes.polls = false;
  const Space space = take_space(opcode);
  const Type type = opcode.take_type();
  const Operands values = t.sources(1, type);
  check_vector(opcode, type, values.size());
  emit_access(t, Op::kStore, type, space, t.address(0, space), {}, values, modes);
}

void translate_atomic(Translator& t, Opcode& opcode) {
  const size_t first = opcode.name() == "atom" ? 1 : 0;
  const auto combine =
      opcode.take_choice<Combine>({"add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"});
  const bool swaps = combine == Combine::kCompareAndSwap;
  Modes modes;
  t.require_operands(first + 2 + swaps + take_cache_hints(opcode, modes));
  opcode.ignore({"noftz"});
  const Space space = take_space(opcode);
  const Type type = opcode.take_type();
  require(bits_of(type) >= 16 && (!is_float(type) || combine <= Combine::kMax), "it does not take that type");
  const Operands values{t.source(first + 1, type), swaps ? t.source(first + 2, type) : t.constant(0)};
  const Operand result = first == 1 ? t.result(0, type) : kDiscard;
  emit_access(t, Op::kAtomic, type, space, t.address(first, space), {result}, values,
              {.polls = true, .skips_kvd = true})
      .set_variant(combine);
}

void translate_fence(Translator& t, Opcode& opcode) {
  t.require_operands(0);
  const FenceScope scope = opcode.take("cta") ? FenceScope::kBlock : FenceScope::kDevice;
  take_ordering(opcode);
  opcode.ignore({"gl"});
  t.emit(Op::kFence, Type::kB32, {}, {}).set_variant(scope);
}

void translate_prefetch(Translator& t, Opcode& opcode) {
  take_space(opcode);
  while (opcode.take_starting_with("L")) continue;
  t.emit(Op::kNothing, Type::kB32, {}, {});
}

// The copy is made at once, so waiting for it only takes time. Sources: from, to, and how many bytes are not zeros.
void translate_cp(Translator& t, Opcode& opcode) {
  require(opcode.take("async") && !opcode.take("bulk") && !opcode.take("mbarrier"), "only plain cp.async is supported");
  if (const auto step = opcode.take_index({"commit_group", "wait_group", "wait_all"})) {
    const bool waits_for_all = *step == 2 || (*step == 1 && t.operand(0).literal.bits == 0);
    t.emit(Op::kNothing, Type::kB32, {}, waits_for_all ? Operands{{.row = kAsyncCopyRow}} : Operands{});
    return;
  }
  Modes modes;
  const size_t hints = take_cache_hints(opcode, modes);
  t.require_operands(3 + hints, 4 + hints);
  require(take_space(opcode) == Space::kShared && take_space(opcode) == Space::kGlobal,
          "it must copy global to shared");
  const uint64_t bytes = t.operand(2).literal.bits;
  require(bytes == 4 || bytes == 8 || bytes == 16, "it must copy 4, 8 or 16 bytes");
  Operand kept = t.constant(bytes);
  if (t.operand_count() - hints == 4) {
    const Binding* named = t.find(t.operand(3).name);
    const bool is_ignore_flag = named != nullptr && named->variable->type == Type::kPred;
    const Operand given = t.source(3, Type::kU32);
    kept = is_ignore_flag ? t.compute(Op::kSelect, Type::kB32, {t.constant(0), kept, given}) : given;
  }
  const AddressOperand to = t.address(0, Space::kShared);
  const Operand destination = t.compute(Op::kAdd, Type::kU32, {to.base, t.constant(to.offset)});
  emit_access(t, Op::kCopyAsync, Type::kB32, Space::kGlobal, t.address(1, Space::kGlobal), {{.row = kAsyncCopyRow}},
              {destination, kept}, modes)
      .set_variant(bytes);
}

constexpr Family kMembers[] = {
    {"ld", translate_ld},
    {"ldu", translate_ld},
    {"st", translate_st},
    {"atom", translate_atomic},
    {"red", translate_atomic},
    {"membar", translate_fence},
    {"fence", translate_fence},
    {"prefetch", translate_prefetch},
    {"prefetchu", translate_prefetch},
    {"cp", translate_cp},
};

}  // namespace

Space take_space(Opcode& opcode) {
  constexpr Space kSpaces[] = {Space::kGlobal, Space::kConst, Space::kShared, Space::kShared,
                               Space::kLocal,  Space::kParam, Space::kParam,  Space::kParam};
  const auto index =
      opcode.take_index({"global", "const", "shared", "shared::cta", "local", "param", "param::entry", "param::func"});
  return index ? kSpaces[*index] : Space::kGeneric;
}

bool translate_memory(Translator& t, Opcode& opcode) { return translate_one_of(kMembers, t, opcode); }

}  // namespace acu::sim::decode
