#include "mock_desk.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "mock_vendor/scenario.hpp"

namespace acu::test {

std::string mock_file(const std::string& name) { return built("tests/mock_nvidia/" + name); }

void check_launches(const std::vector<Record>& rows, const std::vector<Expected>& launches) {
  REQUIRE(rows.size() == launches.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    const Expected& launch = launches[index];
    std::string found, expected;
    const auto compare = [&](const char* metric, int value, Expected::Extent least) {
      found += rows[index].at(metric) + " ";
      expected += launch.extent > least ? "n/a " : std::to_string(value) + (contains(metric, "pct") ? ".00 " : " ");
    };
    const int loads = launch.word + 1 + launch.more_loads;
    compare("launch__thread_count", 256, Expected::kNothing);
    // 64 registers a thread leave room for 1,024 of a unit's 2,048 threads.
    compare("sm__maximum_warps_per_active_cycle_pct", 50, Expected::kNothing);
    compare(kDuration, 1000 + 10 * loads, Expected::kTimed);
    compare(kWarps, 8, Expected::kFirstPass);
    compare(kLoads, loads, Expected::kWhole);
    compare(kThroughput, std::max(8, loads), Expected::kWhole);
    compare(kStores, launch.word + 2, Expected::kWhole);
    REQUIRE_MESSAGE(found == expected, "launch ", index);
  }
}

size_t occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

MockDesk::MockDesk() {
  // A preloaded library answers for its name, whatever the search paths hold.
  const std::string management = mock_file("libnvidia-ml.so.1");
  environment = {"ACU_BACKEND=cuda", "LD_LIBRARY_PATH=" + mock_file(""), "LD_PRELOAD=" + management,
                 "CUDA_INJECTION64_PATH="};
  static const bool is_mock = std::filesystem::exists(management) &&
                              std::filesystem::exists(mock_file("libcuda.so.1")) &&
                              contains(acu({"--doctor"}).out, std::string("devices: ") + mock::kDeviceName + "\n");
  if (!is_mock) throw std::runtime_error("acu does not find the stand-in libraries in " + mock_file(""));
  environment.push_back("MOCK_LOG=" + scratch.write("mock.log", ""));
}

Words MockDesk::profiling(const Words& options, const Words& program_case) {
  std::string metrics = "launch__thread_count,sm__maximum_warps_per_active_cycle_pct";
  for (const char* name : {kDuration, kWarps, kLoads, kThroughput, kStores, kMissedBytes}) {
    metrics += std::string(",") + name;
  }
  const bool has_metrics = std::ranges::count(options, "--metrics") > 0;
  return (has_metrics ? Words{} : Words{"--metrics", metrics}) + Words{"-f", "-o", "r"} + options +
         Words{mock_file("program")} + program_case;
}

Profiled MockDesk::profile(const Words& options, const Words& program_case) const {
  scratch.write("mock.log", "");
  const Outcome outcome = acu(profiling(options, program_case));
  REQUIRE_MESSAGE(std::filesystem::exists(scratch.path("r.acurep")), outcome);
  return {outcome, stored().rows};
}

Profiled MockDesk::stored() const {
  const Profiled report = raw({"-i", "r.acurep"});
  REQUIRE_MESSAGE(report.outcome.status == 0, report.outcome);
  return report;
}

std::string MockDesk::log() const { return read_file(scratch.path("mock.log")); }

size_t MockDesk::logged(const std::string& line) const { return std::ranges::count(lines(log()), line); }

}  // namespace acu::test
