// Carrying out copies and fills, whose ranges have been checked.
#pragma once

#include <cstdint>

#include "sim/runtime/operation.hpp"

namespace acu::sim::runtime {

// Each gives the simulated nanoseconds that it takes.
uint64_t carry_out(const Copy& copy, const Chip& chip);
uint64_t carry_out(const Fill& fill, const Chip& chip);

// Gives the copy a source of its own.
void stage_source(Copy& copy);

}  // namespace acu::sim::runtime
