// The 21 reference kernels, profiled on the simulator and held against an H200's counters.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "support/acu.hpp"

using namespace acu::test;

namespace {

constexpr const char* kLoadSectors = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum";
constexpr const char* kLoadConflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum";

void check_against_hardware(const std::string& program) {
  const std::vector<Record> hardware = parse_csv(read_file(source("tests/workloads/kernels-h200.csv")));
  const auto [outcome, rows] = Desk().raw({"--selection", "add", "--set", "default", "--metrics",
                                           metric_list(source("tests/workloads/calibration-metrics.txt")), program});
  REQUIRE_MESSAGE(outcome.status == 0, outcome);
  REQUIRE(rows.size() == 21);
  for (size_t index = 0; index < rows.size(); ++index) {
    const std::string name = hardware[index].at("case");
    CAPTURE(name);
    CHECK(lines(outcome.out).at(index) == "ok    " + name);
    const double expected = std::stod(hardware[index].at(kLoadSectors));
    CHECK(std::fabs(std::stod(rows[index].at(kLoadSectors)) - expected) <= 0.02 * expected);
    if (name == "transpose_conflicts") CHECK(rows[index].at(kLoadConflicts) == "1015808");
    if (name == "transpose_padded") CHECK(rows[index].at(kLoadConflicts) == "0");
    for (const auto& [column, value] : rows[index]) {
      if (contains(column, "pct") && value != "n/a") CHECK_MESSAGE(std::stod(value) <= 100, column);
    }
  }
}

std::vector<Record> values(const Words& options, const std::string& passes) {
  auto [outcome, rows] =
      Desk().raw(options + Words{workload("kernels"), "saxpy", "increment_indirect", "increment_symbol", "stencil5"});
  REQUIRE_MESSAGE(outcome.status == 0, outcome);
  CHECK(contains(outcome.err, "4 workloads in 1 pass") == (passes == "one"));
  for (Record& row : rows) row.erase("Process ID");
  REQUIRE(rows.size() == 4);
  return rows;
}

}  // namespace

TEST_CASE("built by acu-cc, the kernels are right and load what an H200 loads") {
  check_against_hardware(workload("kernels"));
}

TEST_CASE("built by nvcc, likewise" * doctest::skip(!std::filesystem::exists(workload("kernels_nvcc")))) {
  check_against_hardware(workload("kernels_nvcc"));
}

TEST_CASE("values are the same from run to run, and however many passes they take") {
  const std::vector<Record> first = values({}, "one");
  CHECK(values({}, "one") == first);
  CHECK(values({"--plugin-option", "sim.counter-slots=16"}, "several") == first);
}

TEST_CASE("launches that share a window get the values that they get alone") {
  const auto loop = [](const Words& options) {
    auto [outcome, rows] =
        Desk().raw(options + Words{"--section", "MemoryWorkloadAnalysis", workload("launch_loop"), "5"});
    REQUIRE_MESSAGE(outcome.status == 0, outcome);
    for (Record& row : rows) row.erase("Process ID");
    return rows;
  };
  const std::vector<Record> alone = loop({});
  REQUIRE(alone.size() == 5);
  for (const std::string window : {"1", "2", "256"}) {
    CHECK(loop({"--plugin-option", "sim.counter-slots=8", "--plugin-option", "kernel.window=" + window}) == alone);
  }
}

TEST_CASE("no hazard changes a result, at any window") {
  for (const std::string window : {"1", "256"}) {
    const auto [outcome, rows] = Desk().raw(
        {"--plugin-option", "sim.counter-slots=4", "--plugin-option", "kernel.window=" + window, workload("hazards")});
    CHECK_MESSAGE(outcome.status == 0, outcome);
    const std::vector<std::string> printed = lines(outcome.out);
    CHECK(printed.size() == 8);
    CHECK(std::count(printed.begin(), printed.end(), "said by the device") == 1);
    // Four launches in each of four cases, eight in two_threads, and two more.
    REQUIRE(rows.size() == 26);
    CHECK_FALSE(contains(rows[0].at("Notes"), "not run again"));
    CHECK(contains(rows[4].at("Notes"), "not run again"));
  }
}
