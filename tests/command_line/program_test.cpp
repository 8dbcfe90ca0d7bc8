// The program runs as it would without acu, and what it finished is never lost.
#include <doctest/doctest.h>

#include <csignal>

#include "support/acu.hpp"

using namespace acu::test;

TEST_CASE_FIXTURE(Desk, "arguments, input and the exit status pass through") {
  Command shell =
      command({"sh", "-c", R"(printf '[%s]' "$@"; cat; exit 42)", "sh", "", "a  b", "'\"$x*", "--help", "--"});
  shell.input = "typed";
  const Outcome outcome = run(shell);
  CHECK(outcome.out == "[][a  b]['\"$x*][--help][--]typed");
  CHECK(outcome.status == 42);
  CHECK(contains(outcome.err, "status 42"));
  CHECK(contains(outcome.err, "no process used a device"));
  CHECK_FALSE(contains(acu({"--check-exit-code", "no", "false"}).err, "error"));
}

TEST_CASE_FIXTURE(Desk, "the program inherits no descriptor, blocked signal or lost variable") {
  environment.emplace_back("LD_LIBRARY_PATH=/users/own");
  const Words probe{"sh", "-c",
                    "ls /proc/self/fd; grep -E 'Sig(Blk|Ign)' /proc/self/status; echo ${LD_LIBRARY_PATH##*:}"};
  CHECK(acu(Words{"-o", "r", "--log-file", "log"} + probe).out == run({probe, environment}).out);
}

TEST_CASE_FIXTURE(Desk, "a signal sent to acu reaches the program") {
  Process process(command({"sh", "-c", "trap 'echo caught; exit 7' USR1; echo ready; while :; do sleep 0.05; done"}));
  process.await_output("ready");
  process.signal(SIGUSR1);
  const Outcome outcome = process.wait();
  CHECK(outcome.out == "ready\ncaught\n");
  CHECK(outcome.status == 7);
}

TEST_CASE_FIXTURE(Desk, "a crash keeps every finished workload") {
  const Outcome outcome = acu({"--plugin-option", "sim.counter-slots=8", "-o", "r", workload("lifecycle"), "crash"});
  CHECK(outcome.status == 128 + SIGABRT);
  const Profiled stored = raw({"-i", "r.acurep"});
  CHECK(stored.rows.size() == 2);
  CHECK(contains(stored.outcome.err, "cut short: the program was ended by SIGABRT"));
}

TEST_CASE("so does an interruption") {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Desk desk;
    Process process(desk.command({"-o", "r", workload("lifecycle"), "pause"}));
    process.await_output("paused");
    process.signal(signal);
    CHECK(process.wait().status == 128 + signal);
    const Profiled stored = desk.raw({"-i", "r.acurep"});
    CHECK(stored.rows.size() == 2);
    CHECK(contains(stored.outcome.err, "cut short"));
  }
}

TEST_CASE_FIXTURE(Desk, "an interruption also reaches the children that the program leaves behind") {
  Process process(command({"sh", "-c", R"("$0" pause; true)", workload("lifecycle")}));
  process.await_output("paused");
  process.signal(SIGTERM);
  CHECK(process.wait().status == 128 + SIGTERM);
}

TEST_CASE_FIXTURE(Desk, "a wild access is a device error that names its place") {
  const auto [outcome, rows] = raw({workload("lifecycle"), "stray"});
  CHECK(outcome.status == 2);
  CHECK_MESSAGE(contains(outcome.err, "lifecycle.cu:10"), outcome);
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].at("ppu__time_duration.sum") != "n/a");
  CHECK(rows[2].at("ppu__time_duration.sum") == "n/a");
}

TEST_CASE_FIXTURE(Desk, "a launch that is never waited for is measured at the exit") {
  const auto [outcome, rows] = raw({"--plugin-option", "sim.counter-slots=8", workload("lifecycle"), "leave"});
  REQUIRE(rows.size() == 3);
  CHECK(rows[2].at("ppu__time_duration.sum") != "n/a");
}

TEST_CASE_FIXTURE(Desk, "every pass of a device's very first work finds its cache empty") {
  const auto rows = raw({"--plugin-option", "sim.counter-slots=1", "--metrics",
                         "pu__inst_executed.sum,dram__bytes_read.sum", workload("lifecycle"), "reset"})
                        .rows;
  CHECK(rows.at(2).at("dram__bytes_read.sum") == "128");
}

TEST_CASE_FIXTURE(Desk, "children are profiled, each as its own process, and waited for") {
  const auto rows = raw({"sh", "-c", R"("$0"; (sleep 0.2; "$0") &)", workload("lifecycle")}).rows;
  REQUIRE(rows.size() == 4);
  CHECK(rows[0].at("Process ID") != rows[2].at("Process ID"));
}

TEST_CASE_FIXTURE(Desk, "the child of a fork does not report its parent's launches again") {
  CHECK(raw({"--plugin-option", "sim.counter-slots=8", workload("lifecycle"), "fork"}).rows.size() == 3);
}

TEST_CASE_FIXTURE(Desk, "a child that acu inherits from the shell is not waited for") {
  const Outcome outcome = run({{"bash", "-c", R"(exec "$0" true 2> >(cat >/dev/null))", executable}, environment});
  CHECK(outcome.status == 0);
}

TEST_CASE_FIXTURE(Desk, "a program that closes our socket keeps its own file, and its launches") {
  CHECK(raw({workload("lifecycle"), "close"}).rows.size() == 3);
  CHECK(read_file(scratch.path("own.txt")) == "mine");
}
