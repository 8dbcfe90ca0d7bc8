// Proves that a block is stuck. While global memory stays the same, a block's turn depends only on its own state, so
// one that comes back to an earlier state will do so for ever. A long computation never does.
#pragma once

#include "sim/execute/state.hpp"

namespace acu::sim {

class RepetitionWatch {
 public:
  // Call it after each of the block's turns. `suspect` says that the turn looked like a spin.
  bool repeats(const ThreadBlock& block, uint64_t memory_version, bool suspect);

 private:
  uint64_t memory_version_ = UINT64_MAX;
  uint64_t quiet_turns_ = 0;
  uint64_t samples_ = 0;
  uint64_t remembered_ = 0;
  bool proven_ = false;
};

}  // namespace acu::sim
