// Replay gives each launch its own values, and the program its own result.
#include <algorithm>

#include "mock_desk.hpp"

using namespace acu::test;

namespace {

std::vector<Expected> counting_to(int count) {
  std::vector<Expected> launches;
  launches.reserve(count);
  for (int word = 0; word < count; ++word) launches.emplace_back(word);
  return launches;
}

Words window_of(int launches) { return {"--plugin-option", "kernel.window=" + std::to_string(launches)}; }

// The same at windows of 1 and 256.
void check_case(const Words& program_case, const std::string& output, const std::vector<Expected>& launches) {
  for (const int window : {1, 256}) {
    const MockDesk desk;
    const Profiled run = desk.profile(window_of(window), program_case);
    INFO("window ", window, "\n", run.outcome);
    CHECK(run.outcome.status == 0);
    CHECK(run.outcome.out == output);
    CHECK_FALSE(contains(run.outcome.err, "warning"));
    check_launches(run.rows, launches);
  }
}

}  // namespace

TEST_CASE("a kernel that changes its own input") { check_case({"loop", "12"}, "result 12\n", counting_to(12)); }

TEST_CASE("modules' variables, also of one that is first loaded inside a window") {
  check_case({"variables"}, "result 12 22\n", {10, 20, 11, 21});
}

TEST_CASE("copies and fills between launches") { check_case({"transfers"}, "result 301 50\n", {5, 6, 30, 300, 40}); }

TEST_CASE("arguments are copied at the call, and a refused launch is left out") {
  check_case({"arguments"}, "result 3 8\n", {1, 7, 2});
}

TEST_CASE("mapped ranges") { check_case({"mapped"}, "result 9\nresult 2\n", {0, 8, 1}); }

TEST_CASE("a free that fails leaves its memory in the snapshots") { check_case({"failed-free"}, "result 6\n", {5}); }

TEST_CASE("a device that is reset with a window open, and used again") {
  check_case({"reset"}, "result 2\nresult 12 22\n", {0, 1, 10, 10, 20, 11, 21});
}

TEST_CASE("a launch that is never waited for") { check_case({"end", "advance"}, "result 2\n", {0, 1, 5}); }

TEST_CASE_FIXTURE(MockDesk, "several threads") {
  std::vector<Expected> launches;
  for (const int first : {0, 100, 200, 300}) {
    for (int step = 0; step < 25; ++step) launches.emplace_back(first + step);
  }
  for (const int window : {1, 256}) {
    Profiled run = profile(window_of(window), {"threads"});
    INFO(run.outcome);
    CHECK(run.outcome.out == "result 25 125 225 325\n");
    std::ranges::sort(run.rows, {}, [](const Record& row) { return row.at(kDuration); });
    check_launches(run.rows, launches);
  }
}

TEST_CASE_FIXTURE(MockDesk, "a window's launches share its passes") {
  profile({}, {"loop", "40"});
  CHECK(logged("pass") == kPasses);
  CHECK(logged("run advance") == 40 * kPasses);
  profile(window_of(1), {"loop", "40"});
  CHECK(logged("pass") == 40 * kPasses);
  profile(window_of(16), {"loop", "40"});
  CHECK(logged("pass") == 3 * kPasses);

  // The first window may be smaller than the rest.
  check_launches(profile(window_of(256), {"loop", "600"}).rows, counting_to(600));
  CHECK(logged("pass") >= 3 * kPasses);
  CHECK(logged("pass") <= 4 * kPasses);
}

TEST_CASE_FIXTURE(MockDesk, "copies, fills, events and a lazy module do not close a window") {
  profile({}, {"transfers"});
  CHECK(logged("pass") == kPasses);
  CHECK(logged("event") == 1);
  profile({}, {"variables"});
  CHECK(logged("pass") == kPasses);
}

TEST_CASE_FIXTURE(MockDesk, "metrics of one pass replay nothing") {
  const Profiled run = profile({"--metrics", kStores}, {"between", "print"});
  INFO(run.outcome);
  CHECK(logged("run advance") == 3);
  REQUIRE(run.rows.size() == 5);
  CHECK(run.rows[3].at(kStores) == "53");
}

TEST_CASE_FIXTURE(MockDesk, "--profile-from-start off measures only the profiler's range") {
  const Profiled run = profile({"--profile-from-start", "off"}, {"ranged", "advance"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 4\n");
  check_launches(run.rows, {1, 2});
  CHECK(logged("run advance") == 2 + 2 * kPasses);
}

TEST_CASE_FIXTURE(MockDesk, "a launch finds the cache as its predecessor left it, unless --cache-control is all") {
  for (const auto& [control, missed] : {std::pair("none", "0"), std::pair("all", "8")}) {
    const Profiled run = profile({"--cache-control", control}, {"loop", "70"});
    INFO(run.outcome);
    CHECK(run.outcome.out == "result 70\n");
    check_launches(run.rows, counting_to(70));
    for (size_t index = 1; index < 10; ++index) CHECK(run.rows[index].at(kMissedBytes) == missed);
  }
}

TEST_CASE_FIXTURE(MockDesk, "a snapshot that does not fit goes to the host, and then to disk") {
  choose_scenario("small");
  for (const bool to_disk : {false, true}) {
    const Profiled run =
        profile({"--plugin-option", to_disk ? "cuda.host-memory=1" : "cuda.host-memory=64"}, {"crowded"});
    INFO(run.outcome);
    CHECK(run.outcome.out == (to_disk ? "result 4 11\non disk\n" : "result 4 11\n"));
    check_launches(run.rows, {9, 10, 3});
  }
}

TEST_CASE_FIXTURE(MockDesk, "where it fits nowhere, launches run once") {
  choose_scenario("small");
  const Profiled run =
      profile({"--plugin-option", "cuda.host-memory=1", "env", "TMPDIR=" + scratch.path("absent")}, {"crowded"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 4 11\n");
  check_launches(run.rows, {{9, Expected::kFirstPass}, {10, Expected::kFirstPass}, {3, Expected::kFirstPass}});
  CHECK(occurrences(run.outcome.err, "set TMPDIR") == 1);
}

TEST_CASE_FIXTURE(MockDesk, "--cache-control all on a device with no room left still measures") {
  choose_scenario("small");
  const Profiled run = profile({"--cache-control", "all"}, {"crowded"});
  INFO(run.outcome);
  CHECK(run.outcome.out == "result 4 11\n");
  CHECK(contains(run.outcome.err, "caches could not be emptied"));
  check_launches(run.rows, {9, 10, 3});
}
