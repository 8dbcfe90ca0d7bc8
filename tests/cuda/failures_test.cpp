// No failure hangs, and each leaves a report that opens.
#include "mock_desk.hpp"

using namespace acu::test;

namespace {

constexpr auto kTimed = Expected::kTimed;
constexpr auto kNothing = Expected::kNothing;
constexpr int kAcuFailed = 125;

void check_without_counters(const std::string& scenario, const std::string& cause, const std::string& cure) {
  MockDesk desk;
  desk.choose_scenario(scenario);
  const Profiled run = desk.profile({}, {"end", "advance"});
  INFO(run.outcome);
  CHECK(run.outcome.status == 0);
  CHECK(run.outcome.out == "result 2\n");
  CHECK(desk.logged("run advance") == 3);
  check_launches(run.rows, {{0, kTimed}, {1, kTimed}, {5, kTimed}});
  CHECK(occurrences(run.outcome.err, cause) == 1);
  CHECK(occurrences(run.outcome.err, cure) == 1);

  const std::string examination = desk.acu({"--doctor"}).out;
  CHECK_MESSAGE(contains(examination, "no  counters: " + cause), examination);
  CHECK(contains(examination, cure));
}

}  // namespace

TEST_CASE("with no permission, launches are timed") {
  check_without_counters("no-permission", "this user may not read", "NVreg_RestrictProfilingToAdminUsers=0");
}

TEST_CASE("with the counters busy, likewise") { check_without_counters("busy", "another tool holds", "dcgmi"); }

TEST_CASE_FIXTURE(MockDesk, "more timed launches than a buffer holds") {
  choose_scenario("busy");
  std::vector<Expected> launches;
  launches.reserve(900);
  for (int word = 0; word < 900; ++word) launches.emplace_back(word, kTimed);
  check_launches(profile({}, {"loop", "900"}).rows, launches);
}

TEST_CASE("after a dropped range, no launch gets another's values") {
  for (const auto& [scenario, cause] :
       {std::pair("dropped", "dropped the counters"), std::pair("lost", "saw 2 launches where there were 3")}) {
    MockDesk desk;
    desk.choose_scenario(scenario);
    const Profiled run = desk.profile({}, {"loop", "3"});
    INFO(run.outcome);
    CHECK(run.outcome.out == "result 3\n");
    CHECK(occurrences(run.outcome.err, cause) == 1);
    CHECK(desk.logged("run advance") == 3);
    check_launches(run.rows, {{0, kNothing}, {1, kNothing}, {2, kNothing}});
  }
}

TEST_CASE_FIXTURE(MockDesk, "nor when a later pass drops one") {
  choose_scenario("dropped-later");
  const Profiled run = profile({}, {"loop", "3"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 3\n");
  CHECK(occurrences(run.outcome.err, "dropped the counters") == 1);
  REQUIRE(run.rows.size() == 3);
  for (const Record& row : run.rows) CHECK(row.at(kLoads) == "n/a");
}

TEST_CASE_FIXTURE(MockDesk, "a fault reaches the program, and is not replayed") {
  const Profiled run = profile({}, {"end", "fault"});
  INFO(run.outcome);
  CHECK(run.outcome.status == 3);
  CHECK(run.outcome.out == "result 2\nerror 700\n");
  CHECK(contains(run.outcome.err, "ILLEGAL_ADDRESS"));
  CHECK(logged("run advance") == 2 * kPasses + 1);
  check_launches(run.rows, {0, 1, {5, kNothing}});
}

TEST_CASE_FIXTURE(MockDesk, "a stalled pass ends the run, and names its kernel") {
  for (const std::string kernel : {"spin", "spin_again"}) {
    const Profiled run = profile({"--plugin-option", "kernel.timeout=1"}, {"end", kernel});
    INFO(run.outcome);
    CHECK(run.outcome.status == kAcuFailed);
    CHECK(contains(run.outcome.err, (kernel == "spin" ? "waiting for " : "pass 2 of ") + kernel));
    CHECK(contains(run.outcome.err, "--replay-mode"));
    CHECK(contains(stored().outcome.err, "cut short"));
    REQUIRE(run.rows.size() >= 2);
    check_launches({run.rows[0], run.rows[1]}, {0, 1});
  }
}

TEST_CASE_FIXTURE(MockDesk, "so does a stalled wait for the work before a window") {
  const Profiled run =
      profile({"--plugin-option", "kernel.timeout=1", "--profile-from-start", "off"}, {"ranged", "spin"});
  INFO(run.outcome);
  CHECK(run.outcome.status == kAcuFailed);
  CHECK(contains(run.outcome.err, "the work before advance"));
  CHECK(contains(stored().outcome.err, "cut short"));
}
