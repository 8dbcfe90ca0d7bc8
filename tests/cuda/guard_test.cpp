// A launch that cannot be undone is not run again, and its neighbours lose as little as possible.
#include "mock_desk.hpp"

using namespace acu::test;

namespace {

constexpr auto kFirstPass = Expected::kFirstPass;

}  // namespace

TEST_CASE_FIXTURE(MockDesk, "a launch that is given pinned, managed or shared memory runs once") {
  for (const std::string kind : {"pinned", "managed", "exported"}) {
    const Profiled run = profile({}, {"direct", kind});
    INFO(kind, "\n", run.outcome);
    CHECK(run.outcome.out == "result 3 52\n");
    check_launches(run.rows, {0, {50, kFirstPass}, 1, {51, kFirstPass}, 2});
    CHECK(occurrences(run.outcome.err, "application or spread") == 1);
  }
}

TEST_CASE_FIXTURE(MockDesk, "so does one that reaches such memory through a pointer") {
  for (const std::string kind : {"pinned", "managed", "exported"}) {
    const Profiled alone = profile({"--plugin-option", "kernel.window=1"}, {"indirect", kind});
    INFO(kind, "\n", alone.outcome);
    CHECK(alone.outcome.out == "result 3 52\n");
    check_launches(alone.rows, {0, {50, kFirstPass, 1}, 1, {51, kFirstPass, 1}, 2});

    const Profiled together = profile({}, {"indirect", kind});
    INFO(together.outcome);
    CHECK(together.outcome.out == "result 3 52\n");
    CHECK(logged("run advance_indirect") == 2);
    // Only the counters can tell which launch it was.
    const Expected first{0, kind == "pinned" ? Expected::kWhole : kFirstPass};
    check_launches(together.rows, {first, {50, kFirstPass, 1}, {1, kFirstPass}, {51, kFirstPass, 1}, {2, kFirstPass}});
  }
}

TEST_CASE_FIXTURE(MockDesk, "a kernel prints once, and once it is known it gets a window of its own") {
  const Profiled run = profile({"--plugin-option", "kernel.window=2"}, {"between", "print"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "from the device\nfrom the device\nresult 3 52\n");
  check_launches(run.rows, {0, {50, kFirstPass}, 1, {51, kFirstPass}, 2});
  CHECK(contains(run.outcome.err, "print prints"));
  CHECK(profile({}, {"between", "print"}).outcome.out == run.outcome.out);
}

TEST_CASE_FIXTURE(MockDesk, "what the host writes during a window is kept") {
  const Profiled pinned = profile({}, {"host-writes", "pinned"});
  CHECK(pinned.outcome.out == "result 2 77\n");
  check_launches(pinned.rows, {0, 1});
  CHECK(profile({}, {"host-writes", "managed"}).outcome.out == "result 2 77\n");
}

TEST_CASE_FIXTURE(MockDesk, "a collective runs once and is timed") {
  const Profiled run = profile({}, {"between", "ncclAllReduce"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 3 52\n");
  CHECK(logged("run ncclAllReduce") == 2);
  check_launches(run.rows, {0, {50, Expected::kTimed}, 1, {51, Expected::kTimed}, 2});
  CHECK(occurrences(run.outcome.err, "collective") == 1);
}

TEST_CASE_FIXTURE(MockDesk, "a collective that does not end is not waited for") {
  choose_scenario("slow");
  const Profiled run = profile({}, {"between", "ncclAllReduce"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 3 52\n");
  check_launches(run.rows,
                 {0, {50, Expected::kTimed}, {1, Expected::kTimed}, {51, Expected::kTimed}, {2, Expected::kTimed}});
}

TEST_CASE_FIXTURE(MockDesk, "the guard holds where the library would collect it last") {
  choose_scenario("late-guard");
  CHECK(profile({}, {"indirect", "pinned"}).outcome.out == "result 3 52\n");

  // Only the first window may be lost to finding that out, and its kernel is not to blame.
  Profiled run = profile({"--plugin-option", "kernel.window=4"}, {"loop", "12"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 12\n");
  CHECK_FALSE(contains(run.outcome.err, "advance prints"));
  CHECK(logged("pass") <= 3 * (kPasses + 1));
  REQUIRE(run.rows.size() == 12);
  run.rows.erase(run.rows.begin(), run.rows.begin() + 4);
  check_launches(run.rows, {4, 5, 6, 7, 8, 9, 10, 11});
}

TEST_CASE_FIXTURE(MockDesk, "the host cannot hide a kernel's write to managed memory by undoing it") {
  CHECK(profile({"--plugin-option", "kernel.span-waits=yes"}, {"hidden-write"}).outcome.out == "result 50\n");
  CHECK(logged("run advance_indirect") == 1);
}

TEST_CASE_FIXTURE(MockDesk, "nothing is replayed once another device may write this one's memory") {
  const Profiled run = profile({}, {"mapped", "peer"});
  CHECK(contains(run.outcome.err, "each other's memory"));
  CHECK(logged("run advance") == 3);
}
