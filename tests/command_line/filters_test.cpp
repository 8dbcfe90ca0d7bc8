#include <doctest/doctest.h>

#include "support/acu.hpp"

using namespace acu::test;

namespace {

Words block_sizes(const Profiled& run) {
  Words sizes;
  for (const Record& row : run.rows) sizes.push_back(row.at("Block Size"));
  return sizes;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "filters choose the same launches from a run and from its report") {
  const Words app{workload("lifecycle"), "leave"};
  REQUIRE(acu(Words{"-o", "r"} + app).status == 0);
  for (const Words& source : {app, Words{"-i", "r"}}) {
    CHECK(block_sizes(raw(Words{"-k", "fill", "-s", "1", "-c", "1"} + source)) == Words{"(64,1,1)"});
    CHECK(block_sizes(raw(Words{"--kernel-id", "::fill:[13]", "--devices", "0"} + source)) ==
          Words{"(32,1,1)", "(16,1,1)"});
    const Outcome none = acu(Words{"--launch-skip-before-match", "1", "-k", "fil"} + source);
    CHECK_MESSAGE(
        contains(none.err,
                 "--launch-skip-before-match dropped 1 launch, --kernel-name dropped 2 launches; did you mean 'fill'?"),
        none);
  }
}

TEST_CASE_FIXTURE(Desk, "the count ends the program with status 0 and a whole report, unless --kill is no") {
  const Words one{"-c", "1", "--plugin-option", "sim.counter-slots=8"};
  const Words script{"sh", "-c", R"("$0" "$1"; echo "ended with $?")", workload("lifecycle")};
  const Outcome killed = acu(one + Words{"-o", "r"} + script + Words{"pause"});
  CHECK_MESSAGE(killed.status == 0, killed);
  CHECK_FALSE(contains(killed.out, "ended"));
  const Profiled stored = raw({"-i", "r"});
  CHECK_FALSE(contains(stored.outcome.err, "warning"));
  REQUIRE(stored.rows.size() == 1);
  CHECK(stored.rows[0].at("ppu__time_duration.sum") != "n/a");

  const Profiled left = raw(one + Words{"--kill", "no"} + script + Words{"leave"});
  CHECK(left.outcome.out == "ended with 0\n");
  CHECK(left.rows.size() == 1);
}

TEST_CASE_FIXTURE(Desk, "the count waits for every process that has launched") {
  const char* script =
      R"("$0" pause > first & until [ -s first ]; do sleep 0.05; done; "$0" leave; echo "not ended"; kill $!)";
  const Profiled run = raw({"-c", "3", "sh", "-c", script, workload("lifecycle")});
  CHECK(run.outcome.out == "not ended\n");
  CHECK(run.rows.size() == 5);
}
