// Runs the built acu in a scratch folder.
#pragma once

#include "support/process.hpp"
#include "support/table.hpp"

namespace acu::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

// A program of tests/workloads.
std::string workload(const std::string& name);

struct Profiled {
  Outcome outcome;
  std::vector<Record> rows;  // Of the raw page.
};

class Desk {
 public:
  Scratch scratch;
  std::string executable = built("bin/acu");
  // The tests must not depend on the hardware that is present.
  Words environment{"ACU_BACKEND=sim"};

  Command command(const Words& arguments) const {
    return {Words{executable} + arguments, environment, "", scratch.folder()};
  }
  Outcome acu(const Words& arguments) const { return run(command(arguments)); }
  Profiled raw(const Words& arguments) const;
  // From now on runs a copy of the built product, which a test may change. Returns the copy's plugin folder.
  std::string use_copy();
};

// The file's lines, with commas between.
std::string metric_list(const std::string& path);

}  // namespace acu::test
