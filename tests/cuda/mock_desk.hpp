// Runs acu's cuda backend on the stand-in libraries of tests/mock_vendor.
#pragma once

#include <doctest/doctest.h>

#include "support/acu.hpp"

namespace acu::test {

// In the order of their four passes. The throughput is the higher of warps and loads.
inline constexpr const char* kDuration = "gpu__time_duration.sum";
inline constexpr const char* kWarps = "smsp__inst_executed.sum";
inline constexpr const char* kLoads = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum";
inline constexpr const char* kThroughput = "sm__throughput.avg.pct_of_peak_sustained_elapsed";
inline constexpr const char* kStores = "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum";
inline constexpr const char* kMissedBytes = "dram__bytes_read.sum";
inline constexpr size_t kPasses = 4;

// What a launch of one of the program's kernels should have, from the word that it found.
struct Expected {
  enum Extent { kWhole, kFirstPass, kTimed, kNothing };

  Expected(int found_word, Extent measured = kWhole, int more = 0)
      : word(found_word), extent(measured), more_loads(more) {}

  int word;
  Extent extent;
  int more_loads;
};

void check_launches(const std::vector<Record>& rows, const std::vector<Expected>& launches);

// A file of the stand-in vendor; "" gives their folder.
std::string mock_file(const std::string& name);

size_t occurrences(const std::string& text, const std::string& part);

class MockDesk : public Desk {
 public:
  // Throws unless acu finds the stand-in device, so that no test can change a real one.
  MockDesk();

  void choose_scenario(const std::string& name) { environment.push_back("MOCK_SCENARIO=" + name); }
  // The arguments that profile a case of the program into r.acurep.
  static Words profiling(const Words& options, const Words& program_case);
  // Its rows are those of the report, which must open. The log starts afresh.
  Profiled profile(const Words& options, const Words& program_case) const;
  Profiled stored() const;
  std::string log() const;
  size_t logged(const std::string& line) const;
};

}  // namespace acu::test
