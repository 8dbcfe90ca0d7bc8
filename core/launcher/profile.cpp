// Runs the program under the agent. All that can be refused is refused before it starts.
#include <fmt/core.h>

#include <cstring>

#include "acu/replay.h"
#include "launcher/agents.hpp"
#include "launcher/collection.hpp"
#include "launcher/commands.hpp"
#include "launcher/program.hpp"
#include "launcher/recorder.hpp"
#include "wire/socket.hpp"

namespace acu {
namespace {

uint32_t plan_passes(const Instance& backend, const std::vector<std::string>& metrics) {
  std::vector<const char*> names;
  names.reserve(metrics.size());
  for (const std::string& metric : metrics) names.push_back(metric.c_str());
  uint32_t passes = 1;
  call(backend.table<acu_catalogue>(ACU_CATALOGUE_TABLE).plan, backend.self(), names.data(), names.size(), &passes);
  return passes;
}

Environment prepare_environment(const Setup& setup, const Instance& backend, const std::string& path) {
  Environment environment;
  const auto set = [](void* context, const char* name, const char* value) {
    (*static_cast<Environment*>(context))[name] = value;
  };
  const auto prepend = [](void* context, const char* name, const char* value) {
    const char* inherited = std::getenv(name);
    std::string& list =
        static_cast<Environment*>(context)->try_emplace(name, inherited == nullptr ? "" : inherited).first->second;
    list = list.empty() ? value : value + (":" + list);
  };
  const acu_program program{sizeof program, &environment, path.c_str(), setup.installation.agent_library.c_str(), set,
                            prepend};
  call(backend.table<acu_attach>(ACU_ATTACH_TABLE).prepare, backend.self(), &program);
  return environment;
}

RunFacts describe_run(const std::vector<std::string>& command, const Instance& backend, const Instance& replay) {
  auto identity = sized<acu_identity>();
  call(backend.table<acu_attach>(ACU_ATTACH_TABLE).identify, backend.self(), &identity);
  return {command, backend.name(), identity.chip == nullptr ? "" : identity.chip,
          identity.version == nullptr ? "" : identity.version, replay.name()};
}

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

// Follows the run as the agents tell it, and says at the end how it went.
class Account {
 public:
  Account(const Setup& setup, Recorder& recorder) : setup_(setup), recorder_(recorder) {}

  bool must_end_run() const { return must_end_run_; }

  void take(const wire::Hello& process, const wire::Frame& frame) {
    if (std::holds_alternative<wire::Launched>(frame)) {
      ++launches_;
    } else if (const auto* workload = std::get_if<wire::Workload>(&frame)) {
      recorder_.add(process, *workload);
    } else if (const auto* message = std::get_if<wire::Message>(&frame)) {
      message->severity == ACU_NOTICE ? setup_.messages.notice(message->text) : setup_.messages.warn(message->text);
    } else if (const auto* failure = std::get_if<wire::Failure>(&frame)) {
      failure_ = failure->ends_run ? failure->cause
                                   : fmt::format("{} is not being profiled: {}", process.process_name, failure->cause);
      must_end_run_ |= failure->ends_run;
      setup_.messages.error(failure_);
    }
  }

  // Returns acu's exit status.
  int close(const Ending& ending, int interruption, bool any_agent) {
    std::string cut_short = failure_;
    if (!must_end_run_) report_ending(ending);
    if (cut_short.empty() && ending.signal != 0) cut_short = "the program was ended by " + signal_name(ending.signal);
    if (cut_short.empty() && interruption != 0) cut_short = "the run was interrupted by " + signal_name(interruption);
    if (launches_ > recorder_.workloads()) {
      const std::string lost = counted(launches_ - recorder_.workloads(), "launch was", "launches were") +
                               " still being measured when the program ended";
      setup_.messages.warn(lost);
      cut_short += (cut_short.empty() ? "" : "; ") + lost;
    } else if (launches_ == 0 && failure_.empty()) {
      setup_.messages.warn(any_agent ? "nothing was profiled: the program used a device but launched no kernel"
                                     : "nothing was profiled: no process used a device of this backend");
    }
    recorder_.end(ending.status, cut_short);
    return must_end_run_ || (!failure_.empty() && ending.status == 0) ? kAcuFailed : ending.status;
  }

  void summarise() const {
    if (recorder_.workloads() == 0) return;
    std::string text = fmt::format("profiled {} in {}", counted(recorder_.workloads(), "workload", "workloads"),
                                   counted(recorder_.most_passes(), "pass", "passes"));
    if (recorder_.gaps() > 0)
      text += fmt::format("; {} not available", counted(recorder_.gaps(), "value is", "values are"));
    setup_.messages.notice(text);
  }

 private:
  void report_ending(const Ending& ending) const {
    if (ending.status == 0 || !setup_.pipeline.enabled("program.check_exit_code")) return;
    setup_.messages.error(ending.signal != 0 ? "the program was ended by " + signal_name(ending.signal)
                                             : fmt::format("the program exited with status {}", ending.status));
  }

  const Setup& setup_;
  Recorder& recorder_;
  uint64_t launches_ = 0;
  std::string failure_;
  bool must_end_run_ = false;
};

}  // namespace

int profile(const Setup& setup, const std::vector<std::string>& command) {
  Collection collection(setup);
  const Instance& backend = collection.backend();
  // The agent takes these on trust.
  backend.table<acu_events>(ACU_EVENTS_TABLE);
  backend.table<acu_measure>(ACU_MEASURE_TABLE);
  const auto replay = setup.create(ACU_REPLAY, {setup.pipeline.text("replay.use")});

  const Selection selection = collection.select();
  const Evaluation evaluation(selection.metrics(), collection.catalogue(), setup.messages);
  call(replay->table<acu_replay>(ACU_REPLAY_TABLE).check, replay->self(), &backend.plugin(),
       plan_passes(backend, evaluation.collected()));

  const std::string path = locate_program(command.front());
  Environment environment = prepare_environment(setup, backend, path);
  const RunFacts facts = describe_run(command, backend, *replay);
  Exporters exporters(setup, true);
  Recorder recorder(evaluation, collection.providers(), exporters, setup.messages);
  Account account(setup, recorder);
  Agents agents({{backend.path(), backend.options()},
                 {replay->path(), replay->options()},
                 setup.installation.data_folder,
                 evaluation.collected()},
                [&](const wire::Hello& process, const wire::Frame& frame) { account.take(process, frame); });
  environment[wire::kSocketVariable] = agents.socket_name();

  recorder.begin(facts, selection);
  if (exporters.all_failed()) return kAcuFailed;
  setup.messages.notice(fmt::format("profiling on the {} backend, chip {}", facts.backend, facts.chip));
  int status = 0;
  {
    Program program(path, command, environment, setup.pipeline.text("program.wait") == "all");
    while (!program.is_over()) {
      agents.serve(program.signal_descriptor());
      program.handle_signals();
      if (account.must_end_run()) program.kill();
    }
    agents.drain();
    status = account.close(*program.ending(), program.interruption(), agents.any_greeted());
    if (!exporters.close()) status = kAcuFailed;
  }
  account.summarise();
  return status;
}

}  // namespace acu
