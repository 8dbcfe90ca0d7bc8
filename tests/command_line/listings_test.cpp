// The listing options, and the layers of the pipeline.
#include <doctest/doctest.h>

#include <algorithm>

#include "support/acu.hpp"

using namespace acu::test;

namespace {

std::string line_with(const std::string& text, const std::string& start) {
  for (const std::string& line : lines(text)) {
    if (line.starts_with(start)) return line;
  }
  return "";
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "SpeedOfLight has the vendor's metrics") {
  const Outcome outcome = acu({"--section", "SpeedOfLight", "--list-metrics"});
  CHECK(outcome.out == read_file(source("tests/workloads/speed-of-light-metrics.txt")));
  CHECK(outcome.err.empty());
}

TEST_CASE_FIXTURE(Desk, "Enabled follows the selection") {
  CHECK(contains(line_with(acu({"--list-sets"}).out, "default "), " yes "));
  CHECK(contains(line_with(acu({"--set", "full", "--list-sets"}).out, "default "), " no "));
  const std::string sections = acu({"--section", "regex:.*WorkloadAnalysis", "--list-sections"}).out;
  CHECK(contains(line_with(sections, "ComputeWorkloadAnalysis "), " yes "));
  CHECK(contains(line_with(sections, "Occupancy "), " no "));
}

TEST_CASE_FIXTURE(Desk, "metrics are described, and found by regex") {
  const std::string row = line_with(acu({"--query-metrics"}).out, "dram__bytes_read.sum.per_second ");
  CHECK(contains(row, " Counter "));
  CHECK(contains(row, " byte/second "));
  const std::string found = acu({"--metrics", "regex:^dram.*$", "--list-metrics"}).out;
  CHECK(contains(found, "dram__bytes.sum.per_second\n"));
  CHECK_FALSE(contains(found, "ppu__dram_throughput"));
}

TEST_CASE_FIXTURE(Desk, "only the last --metrics counts, with one warning, unless they add up") {
  const Words twice{"--metrics", "dram__bytes.sum", "--metrics", "pu__inst_executed.sum", "--list-metrics"};
  const Outcome last = acu(twice);
  CHECK(last.out == "pu__inst_executed.sum\n");
  CHECK(lines(last.err).size() == 1);
  CHECK(contains(last.err, "--selection add"));
  environment.emplace_back("ACU_SELECTION=add");
  CHECK(acu(twice).out == "dram__bytes.sum\npu__inst_executed.sum\n");
}

TEST_CASE_FIXTURE(Desk, "a user's section replaces a built-in one, and derives its own metrics") {
  scratch.write("mine/deep/o.section", R"(Identifier: "Occupancy" DisplayName: "Mine"
    MetricDefinitions { MetricDefinitions { Name: "derived__warps" Expression: "launch__thread_count / 32" } }
    Header { Metrics { Label: "Warps" Name: "derived__warps" } })");
  const auto rows = raw({"--section-folder-recursive", "mine", "--section", "Occupancy", workload("lifecycle")}).rows;
  REQUIRE(rows.size() == 2);
  CHECK(rows[1].at("derived__warps") == "2");
}

TEST_CASE_FIXTURE(Desk, "options override files, and a later file an earlier one") {
  scratch.write("a.yaml", "backend: {use: sim, chip: h200, devices: 2}\ncollect: {set: detailed}\n");
  scratch.write("b.yaml", "backend: {devices: 3}\ncollect: {set: full}\n");
  environment.emplace_back("ACU_CONFIG=ci");
  const std::string printed =
      acu({"--config", "a.yaml", "--config", "b.yaml", "--plugin-option", "sim.chip=zw810", "--print-config"}).out;
  for (const char* expected : {"chip: zw810", "devices: 3", "set: [full]", "force_overwrite: true"}) {
    CHECK_MESSAGE(contains(printed, expected), printed);
  }
}

TEST_CASE_FIXTURE(Desk, "a typed selection replaces a file's") {
  scratch.write("a.yaml", "collect: {set: detailed, sections: [Occupancy]}\n");
  const Outcome outcome = acu({"--config", "a.yaml", "--metrics", "dram__bytes.sum", "--list-metrics"});
  CHECK(outcome.out == "dram__bytes.sum\n");
  CHECK(outcome.err.empty());
}

TEST_CASE_FIXTURE(Desk, "the printed pipeline gives the same run") {
  const Words options{"--metrics", "ppu__time_duration.sum", "--plugin-option", "sim.chip=h200", "--csv", "--page",
                      "raw"};
  scratch.write("printed.yaml", acu(options + Words{"--print-config"}).out);
  std::vector<Record> typed = parse_csv(acu(options + Words{workload("lifecycle")}).out);
  std::vector<Record> printed = parse_csv(acu({"--config", "printed.yaml", workload("lifecycle")}).out);
  typed.at(0).erase("Process ID");
  printed.at(0).erase("Process ID");
  CHECK(printed[0] == typed[0]);
  CHECK(contains(printed[0].at("Notes"), "h200"));
}

TEST_CASE_FIXTURE(Desk, "help names the plugins' options too") {
  CHECK(contains(acu({"--help"}).out, "sim.counter-slots"));
  CHECK(acu({"-v"}).out.starts_with("acu "));
}
