// Finding clang and running it.
#pragma once

#include <string>

#include "sim/compiler/job.hpp"

namespace acu::cc {

// ACU_CLANG, or the newest on PATH. Throws std::runtime_error if there is none that is new enough.
std::string find_clang();

// Gives the exit status, or 128 and the signal. Throws std::runtime_error if the command cannot start.
int run_command(const Arguments& command);

}  // namespace acu::cc
