// Bad input gets one message, before anything runs.
#include <doctest/doctest.h>

#include <filesystem>

#include "support/acu.hpp"

using namespace acu::test;

TEST_CASE_FIXTURE(Desk, "each mistake gets one message, and nothing runs or is written") {
  scratch.write("typo.yaml", "collect:\n  sett: full\n");
  scratch.write("option.yaml", "\nbackend: {use: sim, chp: h200}\n");
  scratch.write("taken.json", "precious");
  const std::pair<Words, std::string> cases[] = {
      {{"--sectoin", "x"}, "unknown option '--sectoin'; did you mean '--section'"},
      {{"--metrics", "dram__bytes_raed.sum"}, "did you mean 'dram__bytes_read.sum'"},
      {{"--section", "SpeedOfLite"}, "did you mean 'SpeedOfLight'"},
      {{"--set", "ful"}, "did you mean 'full'"},
      {{"--section-folder", "nowhere"}, "nowhere"},
      {{"--backend", "simm"}, "no backend plugin named 'simm'; did you mean 'sim'"},
      {{"--replay-mode", "sideways"}, "no replay plugin named 'sideways'"},
      {{"--exporter", "jsn"}, "no exporter plugin named 'jsn'"},
      {{"--exporter", "acurep"}, "needs a file"},
      {{"--exporter", "json", "--csv"}, "two exporters would write to standard output"},
      {{"--plugin-dir", "nowhere"}, "cannot read the plugin folder"},
      {{"--plugin-option", "sim.counter-slots=few"}, "takes a whole number"},
      {{"--plugin-option", "sim.chip=zw9"}, "zw810"},
      {{"--plugin-option", "sm.chip=h200"}, "did you mean 'sim'"},
      {{"--plugin-option", "chip"}, "PLUGIN.KEY=VALUE"},
      {{"--config", "typo.yaml"}, "typo.yaml:2: unknown key 'collect.sett'; did you mean 'set'"},
      {{"--config", "option.yaml"}, "option.yaml:2: the sim plugin has no option 'chp'; did you mean 'chip'"},
      {{"--config", "absent.yaml"}, "cannot read absent.yaml"},
      {{"--config", "absent"}, "no pipeline named 'absent'"},
      {{"-k", "regex:(a"}, "malformed"},
      {{"--kernel-id", "one::k"}, "the context is 'one'"},
      {{"--devices", "0,x"}, "not 'x'"},
      {{"-c", "0"}, "would take nothing"},
      {{"--page", "rare"}, "unknown page 'rare'"},
      {{"--exporter", "json=taken.json"}, "taken.json already exists"},
      {{"--csv-file", "nowhere/x.csv"}, "cannot write nowhere/x.csv"},
      {{"--import", "r.acurep"}, "runs nothing"},
  };
  for (const auto& [options, message] : cases) {
    const Outcome outcome = acu(Words{"-o", "new"} + options + Words{"touch", "ran"});
    INFO(outcome);
    CHECK(outcome.status == 125);
    CHECK(outcome.out.empty());
    CHECK(lines(outcome.err).size() == 1);
    CHECK(contains(outcome.err, message));
  }
  CHECK_FALSE(std::filesystem::exists(scratch.path("ran")));
  CHECK_FALSE(std::filesystem::exists(scratch.path("new.acurep")));
  CHECK(read_file(scratch.path("taken.json")) == "precious");
}

TEST_CASE_FIXTURE(Desk, "a program that cannot be run gets a shell's status") {
  scratch.write("data", "");
  const Outcome missing = acu({"-o", "r", "./absent"});
  CHECK(missing.status == 127);
  CHECK(missing.err == "acu: error: cannot run './absent': there is no such file\n");
  CHECK(acu({"-o", "r", "./data"}).status == 126);
  CHECK(contains(acu({"data"}).err, "write ./data"));
  CHECK(acu({}).status == 125);
  CHECK_FALSE(std::filesystem::exists(scratch.path("r.acurep")));
}

TEST_CASE_FIXTURE(Desk, "a report is replaced only with -f, and only by one with a workload") {
  scratch.write("r.acurep", "old");
  const Outcome refused = acu({"-o", "r", workload("lifecycle")});
  CHECK(refused.status == 125);
  CHECK(contains(refused.err, "-f"));
  CHECK(contains(acu({"-f", "-o", "r", "true"}).err, "left as it was"));
  CHECK(read_file(scratch.path("r.acurep")) == "old");
  CHECK(acu({"-f", "-o", "r", workload("lifecycle")}).status == 0);
  CHECK(raw({"-i", "r.acurep"}).rows.size() == 2);
}

TEST_CASE_FIXTURE(Desk, "a full disk stops one exporter, and the others finish") {
  const Outcome outcome = acu({"--exporter", "json=/dev/full", "-o", "r", workload("lifecycle")});
  CHECK(outcome.status == 125);
  CHECK(contains(outcome.err, "No space left"));
  CHECK(raw({"-i", "r.acurep"}).rows.size() == 2);
}

TEST_CASE_FIXTURE(Desk, "no file is lost to a log, an import's own output or a closed stream") {
  REQUIRE(run({{"sh", "-c", R"("$0" -o r "$1" 2>&-)", executable, workload("lifecycle")},
               environment,
               "",
               scratch.folder()})
              .status == 0);
  scratch.write("log", "last time");
  CHECK(acu({"--log-file", "log", "--metrics", "nothing", "true"}).status == 125);
  CHECK(read_file(scratch.path("log")) == "last time");
  CHECK(contains(acu({"-i", "r.acurep", "--log-file", "r.acurep"}).err, "two purposes"));
  CHECK(contains(acu({"-i", "r.acurep", "-f", "--csv-file", "./r.acurep"}).err, "two purposes"));
  CHECK(raw({"-i", "r.acurep"}).rows.size() == 2);
}

TEST_CASE_FIXTURE(Desk, "a reader that goes away is no failure, and a run with no workload says so") {
  REQUIRE(acu({"-o", "r", workload("lifecycle")}).status == 0);
  const Outcome piped =
      run({{"bash", "-c", R"(exec 3> >(:); wait $!; "$0" -i r -o copy --page details >&3)", executable},
           environment,
           "",
           scratch.folder()});
  CHECK(piped.status == 0);
  CHECK(read_file(scratch.path("copy.acurep")) == read_file(scratch.path("r.acurep")));

  scratch.write("page.csv", "old values");
  REQUIRE(acu({"-f", "-o", "empty", "--csv-file", "page.csv", "true"}).status == 0);
  CHECK(read_file(scratch.path("page.csv")).starts_with("\"ID\""));
  CHECK(contains(acu({"-i", "empty"}).err, "no process used a device"));
}
