#include <doctest/doctest.h>

#include <set>

#include "sim_catalogue/bench.hpp"
#include "support/process.hpp"

namespace acu::test {
namespace {

using doctest::Approx;

// One microsecond: 1000 cycles of a CU, of which the average one is active for 500, and 2000 of DRAM.
struct Launch : Bench {
  explicit Launch(const sim::Chip& chip = small_chip()) : Bench(chip) {
    raw = {{"ppu__time_duration.sum", 1000}, {"ce__cycles_elapsed.sum", 2000},   {"cu__cycles_elapsed.sum", 8000},
           {"cu__cycles_active.sum", 4000},  {"pu__cycles_elapsed.sum", 32000},  {"l1__cycles_elapsed.sum", 8000},
           {"l2__cycles_elapsed.sum", 2000}, {"llc__cycles_elapsed.sum", 64000}, {"dram__cycles_elapsed.sum", 4000},
           {"dram__bytes.sum", 50000}};
  }
};

TEST_CASE_FIXTURE(Launch, "a counter's rollups and submetrics") {
  raw["cu__inst_executed.sum"] = 4000;
  raw["cu__inst_executed.max"] = 800;
  CHECK(number("cu__inst_executed.avg") == 500);
  CHECK(number("cu__inst_executed.sum.per_second") == 4e9);
  CHECK(number("cu__inst_executed.sum.per_cycle_elapsed") == 4);
  CHECK(number("cu__inst_executed.avg.per_cycle_elapsed") == 0.5);
  CHECK(number("cu__inst_executed.avg.per_cycle_active") == 1);
  CHECK(number("cu__inst_executed.avg.peak_sustained") == 4);
  CHECK(number("cu__inst_executed.sum.peak_sustained") == 32);
  CHECK(number("cu__inst_executed.sum.pct_of_peak_sustained_active") == 25);
  CHECK(number("cu__inst_executed.avg.pct_of_peak_sustained_elapsed") == 12.5);
  CHECK(number("cu__inst_executed.max.pct_of_peak_sustained_elapsed") == 20);
  CHECK(number("cu__inst_executed_pipe_falu_fp32.avg.peak_sustained") == 2);
  CHECK(number("ce__cycles_elapsed.avg.per_second") == 1e9);
}

TEST_CASE_FIXTURE(Launch, "DRAM is measured against its own clock") {
  CHECK(number("dram__cycles_elapsed.avg.per_second") == 2e9);
  CHECK(number("dram__bytes.sum.peak_sustained") == 100);
  CHECK(number("dram__bytes.sum.peak_sustained_elapsed.per_second") == 200e9);
  CHECK(number("ppu__dram_throughput.avg.pct_of_peak_sustained_elapsed") == 25);
}

TEST_CASE_FIXTURE(Bench, "units") {
  CHECK(metric("ppu__time_duration.sum").unit == "nsecond");
  CHECK(metric("dram__bytes_read.sum.per_second").unit == "byte/second");
  CHECK(metric("dram__bytes.sum.peak_sustained").unit == "byte/cycle");
  CHECK(metric("cu__warps_active.avg.per_cycle_active").unit == "warp");
  CHECK(metric("llc__bytes.max").unit == "byte");
  CHECK(metric("kvd__transaction_hit_rate").unit.empty());
  CHECK(metric("kvd__transaction_hit_rate.pct").unit == "%");
}

TEST_CASE_FIXTURE(Launch, "ratios") {
  CHECK(value("l2__transaction_hit_rate.pct").kind == ACU_NOT_AVAILABLE);
  raw["l2__sectors_lookup_hit.sum"] = 30;
  raw["l2__sectors_lookup_miss.sum"] = 10;
  CHECK(number("l2__transaction_hit_rate") == 0.75);
  CHECK(number("l2__transaction_hit_rate.ratio") == 0.75);
  CHECK(number("l2__transaction_hit_rate.pct") == 75);
  CHECK(metric("l2__transaction_hit_rate").type == ACU_RATIO);

  raw["pu__thread_inst_executed.sum"] = 80;
  raw["pu__inst_executed.sum"] = 10;
  CHECK(number("smsp__thread_inst_executed_per_inst_executed.ratio") == 8);
  CHECK(number("smsp__thread_inst_executed_per_inst_executed.pct") == 25);
}

TEST_CASE_FIXTURE(Launch, "derived counters scale every rollup, and a sum of several has no extremes") {
  raw["l2__sectors.sum"] = 4000;
  raw["l2__sectors.max"] = 3000;
  CHECK(number("l2__bytes.max") == 96000);
  CHECK(number("l2__bytes.sum.pct_of_peak_sustained_elapsed") == 50);
  CHECK(contains(metric("kvd__sectors.max").unavailable, "only its .sum and .avg"));
  CHECK(contains(metric("kvd__sectors.min.per_second").unavailable, "only its .sum and .avg"));
}

TEST_CASE_FIXTURE(Launch, "a throughput is its busiest part") {
  const std::string memory = "ppu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed";
  CHECK(number(memory) == 25);
  raw["l2__sectors.sum"] = 6000;
  CHECK(number(memory) == 75);
  CHECK(metric(memory).type == ACU_THROUGHPUT);

  std::set<std::string> labels;
  for (const std::string& part : metric(memory).parts) labels.insert(metric(part).description);
  CHECK(labels.size() == metric(memory).parts.size());
  CHECK(labels.contains("L2: Sectors"));
}

TEST_CASE("what a chip lacks is unavailable, unlisted and in no breakdown") {
  sim::Chip chip = small_chip();
  chip.l2_bytes = 0;
  Launch launch(chip);
  for (const char* name : {"l2__sectors.sum", "l2__bytes.avg", "l2__transaction_hit_rate.pct",
                           "l2__throughput.avg.pct_of_peak_sustained_elapsed"}) {
    CHECK(launch.metric(name).unavailable == "the chip Small has no l2 unit");
  }
  for (const Metric& metric : launch.catalogue().list()) REQUIRE_FALSE(metric.name.starts_with("l2__"));
  CHECK(launch.number("ppu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed") == 25);
}

TEST_CASE_FIXTURE(Bench, "what has no meaning is unavailable, and what is misspelled is unknown") {
  CHECK(metric("pu__warps_launched.sum.peak_sustained").unavailable == "pu__warps_launched has no peak rate");
  CHECK(contains(metric("ppu__time_duration.sum.per_second").unavailable, "no rate"));
  CHECK(contains(metric("pu__we_average_warps_issue_stalled_amc_per_issue_active.ratio").unavailable, "power"));
  for (const char* name : {"", ".sum", "dram__bytes", "dram__bytes.", "dram__bytes.pct", "dram__bytes.sum.per",
                           "cu__throughput.avg", "l2__transaction_hit_rate.sum"}) {
    CHECK_MESSAGE(simulator_alone().find(name) == nullptr, std::string(name));
  }
}

TEST_CASE_FIXTURE(Bench, "every listed name comes down to the raw counters' sums and extremes") {
  Catalogue simulator = simulator_alone();
  std::vector<std::string> names;
  for (const Metric& listed : simulator.list()) names.push_back(listed.name);
  Messages messages;
  const Evaluation evaluation(names, simulator, messages);
  CHECK(messages.warnings().empty());

  std::set<std::string> supplied;
  for (const sim::CounterInfo& counter : sim::all_counters()) {
    for (const char* rollup : {".sum", ".min", ".max"}) supplied.insert(std::string(counter.name) + rollup);
  }
  CHECK(std::set(evaluation.collected().begin(), evaluation.collected().end()) == supplied);

  Slots slots = evaluation.seed(std::vector<Value>(supplied.size(), {1, ACU_COUNTED}));
  evaluation.compute(slots, ACU_MODELLED);
  for (const Value& slot : slots) REQUIRE(slot.reason.empty());
}

TEST_CASE_FIXTURE(Launch, "the rooflines") {
  raw["pu__thread_inst_executed_op_fadd_pred_on.sum"] = 20000;
  raw["pu__thread_inst_executed_op_fmul_pred_on.sum"] = 36000;
  raw["pu__thread_inst_executed_op_ffma_pred_on.sum"] = 100000;
  raw["pu__thread_inst_executed_op_dfma_pred_on.sum"] = 12500;
  raw["cu__ops_tensor_fp16.sum"] = 1000000;
  CHECK(number("derived__fp32_flop_per_second") == Approx(256e9));
  CHECK(number("derived__fp32_intensity") == Approx(5.12));
  CHECK(number("derived__fp32_roof") == Approx(1024e9));
  CHECK(number("derived__fp32_pct_of_roof") == Approx(25));
  CHECK(number("derived__fp32_ridge") == Approx(5.12));
  CHECK(number("derived__fp64_intensity") == Approx(0.5));
  CHECK(number("derived__fp64_roof") == Approx(256e9));
  CHECK(number("derived__tensor_fp16_intensity") == Approx(20));
  CHECK(number("derived__tensor_fp16_roof") == Approx(8192e9));
}

TEST_CASE("a mistake in metrics.yaml is refused with the metric's name") {
  const std::pair<const char*, const char*> cases[] = {
      {"ratios: {x: {description: d, of: nothing, per: dram__bytes}}", "x: 'nothing' is neither"},
      {"counters: {x: {description: d, adds: [dram__bytes], time: 2}}", "x: 'time' is not one of its fields"},
      {"counters: {x: {description: d, adds: [dram__bytes], times: 2x}}", "x: 'times' must be a number"},
      {"counters: {x: {description: d, adds: [dram__bytes, l2__sectors]}}", "different units"},
      {"counters: {dram__bytes: {description: d, adds: [dram__bytes_read]}}", "dram__bytes: it is defined twice"},
      {"throughputs: {x: {description: d, parts: [pu__warps_launched]}}", "has no peak"},
  };
  for (const auto& mistake : cases) {
    const Scratch scratch;
    scratch.write("sim/metrics/metrics.yaml", mistake.first);
    const acu_host host = yaml_host(scratch.folder());
    CHECK_THROWS_WITH(sim::Catalogue(Host(&host), small_chip()), doctest::Contains(mistake.second));
  }
}

}  // namespace
}  // namespace acu::test
