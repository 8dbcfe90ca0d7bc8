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

std::vector<Arguments> plan_steps(const Job& job, const Places& places);

}  // namespace acu::cc
