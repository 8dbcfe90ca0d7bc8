#include <algorithm>

#include "sim/decode/draft.hpp"

namespace acu::sim::decode {
namespace {

// Each round carries what it learns once around every loop. Real code settles in a few.
constexpr int kMaxRounds = 16;

bool can_be_uniform(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kSpecial:
      return instruction.as<Special>() <= Special::kDynamicSharedBytes;
    case Op::kLoad:
      return instruction.space == Space::kConst || instruction.space == Space::kParam;
    case Op::kLoadParameter:
    case Op::kBranch:
    case Op::kBranchIndexed:
      return true;
    default:
      // The scalar unit has no floating point.
      return is_lanewise(instruction.op) &&
             (instruction.op == Op::kMove || !(is_float(instruction.type) || is_float(instruction.source_type)));
  }
}

class Analysis {
 public:
  explicit Analysis(Draft& draft) : draft_(draft), writes_(draft.registers.size()) {
    for (DraftBlock& block : draft.blocks) {
      for (DraftInstruction& step : block.code) {
        for (const Operand& result : step.results()) ++writes_[result.row];
      }
    }
    divergent_until_.resize(draft.blocks.size());
  }

  // True if it learnt something.
  bool run_round() {
    changed_ = false;
    uint32_t until = 0;
    for (uint32_t index = 0; index < draft_.blocks.size(); ++index) {
      DraftBlock& block = draft_.blocks[index];
      until = std::max(until, divergent_until_[index]);
      const bool divergent = index < until;
      for (DraftInstruction& step : block.code) visit(step, divergent);
      if (!divergent && (block.targets.empty() || block.code.empty() || block.code.back().instruction.uniform))
        continue;
      for (const uint32_t successor : block.successors()) {
        until = std::max(until, successor);
        if (successor <= index && divergent_until_[successor] <= index) {
          divergent_until_[successor] = index + 1;
          changed_ = true;
        }
      }
    }
    return changed_;
  }

 private:
  // Where lanes have parted, a register that is written in several places may differ even if each value is uniform.
  void visit(DraftInstruction& step, bool divergent) {
    bool uniform = can_be_uniform(step.instruction) && std::ranges::all_of(step.inputs(), [&](const Operand& input) {
                     return !is_allocated(input) || draft_.registers[input.row].uniform;
                   });
    for (const Operand& result : step.results()) {
      bool& known = draft_.registers[result.row].uniform;
      uniform = uniform && known && !(divergent && writes_[result.row] > 1);
      changed_ |= known && !uniform;
      known = uniform;
    }
    step.instruction.uniform = uniform;
  }

  Draft& draft_;
  std::vector<uint32_t> writes_;
  std::vector<uint32_t> divergent_until_;  // For a loop's header, if lanes leave the loop at different times.
  bool changed_ = false;
};

}  // namespace

void mark_uniform(Draft& draft) {
  Analysis analysis(draft);
  for (int round = 0; round < kMaxRounds; ++round) {
    if (!analysis.run_round()) return;
  }
}

}  // namespace acu::sim::decode
