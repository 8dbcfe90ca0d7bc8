// What the functions of one program share while they are translated.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/decode/draft.hpp"

namespace acu::sim::decode {

// Places `variable` at or after `end`, and moves `end` past it. Throws ptx::Error if that passes `limit`.
Slot place_variable(const ptx::Variable& variable, uint32_t& end, uint32_t limit);

class Linker {
 public:
  Linker(const ptx::Module& module, const Symbols& symbols) : module_(module), symbols_(symbols) {}

  Program link(uint32_t kernel);

  const ptx::Module& module() const { return module_; }
  const Symbols& symbols() const { return symbols_; }

  Operand constant(uint64_t value);
  // Shared memory is laid out as variables are first used. All external arrays start where the others end.
  Operand shared_address(const ptx::Variable& variable);
  uint32_t add_call(CallSite site);
  void need_function(uint32_t function);
  // A call through a pointer may reach any function of the module.
  void need_all_functions() { calls_by_address_ = true; }

 private:
  Operand add_constant(uint64_t value);
  void add_function(uint32_t function);
  void add_functions_that_pointers_may_reach();
  void append(Draft& draft);

  const ptx::Module& module_;
  const Symbols& symbols_;
  Program program_;
  std::map<uint64_t, Operand> constants_;
  std::map<const char*, uint32_t> shared_offsets_;  // By where the variable is declared.
  std::optional<Operand> dynamic_shared_;
  uint32_t dynamic_shared_alignment_ = 16;
  std::vector<uint32_t> needed_;
  bool calls_by_address_ = false;
  uint32_t callee_live_registers_ = 0;
};

}  // namespace acu::sim::decode
