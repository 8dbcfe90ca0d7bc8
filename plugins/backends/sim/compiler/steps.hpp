// The clang commands that carry out a job.
#pragma once

#include <string>
#include <vector>

#include "sim/compiler/job.hpp"

namespace acu::cc {

struct Places {
  std::string clang;
  std::string runtime_folder;  // Holds the runtime library, and the headers under include/.
  std::string scratch_folder;
};

struct Step {
  Arguments command;
  // PTX that a later step embeds, or empty. Clang embeds it with no length, so it must then be given a zero byte.
  std::string text_to_terminate;
  // IR that a later step compiles, or empty. It must first go through widen_copies.
  std::string ir_to_widen;
};

std::vector<Step> plan_steps(const Job& job, const Places& places);

}  // namespace acu::cc
