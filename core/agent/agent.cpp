// The agent: inside each process, it passes the backend's events through the filters to the replay plugin, and sends on
// the results.
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>

#include "acu/plugin.hpp"
#include "acu/replay.h"
#include "agent/guest_plugin.hpp"
#include "filters/launch_filter.hpp"
#include "wire/socket.hpp"

namespace acu::agent {
namespace {

class KeptErrno {
 public:
  ~KeptErrno() { errno = value_; }

 private:
  int value_ = errno;
};

struct Device {
  acu_device facts;
  std::string name;
};

// From before a call until after it, whatever other threads switch meanwhile.
thread_local bool call_is_wanted = false;

class Agent {
 public:
  Agent(Link& link, wire::Settings settings)
      : link_(link), settings_(std::move(settings)), backend_(settings_.backend, settings_.data_folder, link) {
    for (const std::string& metric : settings_.metrics) metric_names_.push_back(metric.c_str());
    for_replay_ = {.size = sizeof for_replay_,
                   .context = this,
                   .backend = &backend_.plugin(),
                   .backend_self = backend_.self(),
                   .metrics = metric_names_.data(),
                   .metric_count = metric_names_.size(),
                   .flush_caches = settings_.flush_caches,
                   .report = infallible<&Agent::report>,
                   .progress = infallible<&Agent::progress>,
                   .give_up = infallible<&Agent::give_up>};
  }

  void subscribe() { call(events().subscribe, backend_.self(), &listener_); }

  // The parent's replay plugin has lost its threads and holds the parent's launches, so the child starts its own.
  void after_fork() {
    link_.leave_to_parent();
    std::construct_at(&starting_);
    std::construct_at(&devices_mutex_);
    std::construct_at(&filter_mutex_);
    dropped_ = {};
    replay_ = nullptr;
  }

 private:
  const acu_events& events() const { return backend_.table<acu_events>(ACU_EVENTS_TABLE); }

  void start_replay() {
    const std::lock_guard lock(starting_);
    if (replay_ != nullptr || broken_) return;
    try {
      auto* replay = new GuestPlugin(settings_.replay, settings_.data_folder, link_);
      replay_table_ = &replay->table<acu_replay>(ACU_REPLAY_TABLE);
      call(replay_table_->start, replay->self(), &for_replay_);
      replay_ = replay;
    } catch (const std::exception& failure) {
      broken_ = true;
      link_.send(wire::Failure{failure.what()});
    }
  }

  void before(const acu_call* event) {
    const KeptErrno kept;
    if (replay_ == nullptr) start_replay();
    const GuestPlugin* replay = replay_;
    if (replay == nullptr) return;
    choose(*event);
    if (call_is_wanted) device(event->device);
    replay_table_->before(replay->self(), event, call_is_wanted);
  }

  void after(const acu_call* event, bool succeeded) {
    const KeptErrno kept;
    const GuestPlugin* replay = replay_;
    if (replay == nullptr) return;
    if (succeeded && call_is_wanted) link_.send(wire::Launched{});
    replay_table_->after(replay->self(), event, succeeded);
    if (call_is_wanted && --wanted_calls_running_ == 0 && count_reached_) finish_count(*replay);
  }

  void choose(const acu_call& event) {
    call_is_wanted = false;
    if (event.kind == ACU_CALL_DEVICE_WORK || event.kind == ACU_CALL_WAIT || event.kind == ACU_CALL_OTHER) return;
    const std::lock_guard lock(filter_mutex_);
    if (event.kind == ACU_CALL_PROFILER_START || event.kind == ACU_CALL_PROFILER_STOP) {
      filter_.switch_profiler(event.kind == ACU_CALL_PROFILER_START);
    }
    const bool is_new = event.kind == ACU_CALL_LAUNCH && !filter_.knows(event.launch->kernel);
    if (is_new) link_.send(wire::NewKernel{event.launch->kernel});
    if (event.kind == ACU_CALL_LAUNCH) {
      const Verdict verdict = filter_.decide(event.launch->kernel, {event.device, event.context, event.stream});
      call_is_wanted = verdict == Verdict::kTaken;
      call_is_wanted ? void(++wanted_calls_running_) : void(++dropped_.counts[static_cast<size_t>(verdict)]);
      count_reached_ = filter_.count_reached();
    }
    // Not at each launch: one that is dropped should cost next to nothing.
    if (is_new || event.kind == ACU_CALL_EXIT) link_.send(std::exchange(dropped_, {}));
  }

  // To the replay plugin it is as if the process had ended, since nothing more will be wanted.
  void finish_count(const GuestPlugin& replay) {
    const acu_call end{.size = sizeof end, .kind = ACU_CALL_EXIT, .name = "the launch count"};
    replay_table_->before(replay.self(), &end, false);
    replay_table_->after(replay.self(), &end, true);
    // The launcher may now end the program.
    std::fflush(stdout);
    link_.ask(wire::CountReached{});
  }

  // The first time, the launcher is given the chance to prepare it.
  const Device& device(uint32_t index) {
    const std::lock_guard lock(devices_mutex_);
    const auto [entry, is_new] = devices_.try_emplace(index, Device{sized<acu_device>(), {}});
    Device& known = entry->second;
    if (!is_new) return known;
    try {
      call(events().describe_device, backend_.self(), index, &known.facts);
      if (known.facts.name != nullptr) known.name = known.facts.name;
      if (known.facts.uuid != nullptr) link_.ask(wire::DeviceInUse{index, known.facts.uuid});
    } catch (const Error& failure) {
      link_.send(wire::Message{ACU_WARNING, failure.what()});
    }
    return known;
  }

  void report(const acu_call* event, uint32_t passes, const acu_value* values) {
    const Device& its = device(event->device);
    wire::Workload workload{event->device,           its.name,      its.facts,
                            event->context,          event->stream, event->launch->kernel,
                            widened(*event->launch), passes};
    for (const acu_value& value : std::span(values, metric_names_.size())) {
      const bool has_reason = value.kind == ACU_NOT_AVAILABLE && value.reason != nullptr;
      workload.values.push_back({value.number, value.kind, has_reason ? value.reason : ""});
    }
    link_.send(std::move(workload));
  }

  void progress(uint32_t launches, uint32_t pass, uint32_t passes) {
    link_.send(wire::Progress{launches, pass, passes});
  }

  [[noreturn]] void give_up(const char* cause) {
    link_.send(wire::Failure{cause, true});
    // Not exit(): its handlers would wait for the same device.
    while (true) raise(SIGKILL);
  }

  Link& link_;
  wire::Settings settings_;
  GuestPlugin backend_;
  std::vector<const char*> metric_names_;
  acu_agent for_replay_{};
  acu_listener listener_{sizeof listener_, this, infallible<&Agent::before>, infallible<&Agent::after>};
  std::mutex starting_;
  std::mutex devices_mutex_;
  std::map<uint32_t, Device> devices_;
  std::mutex filter_mutex_;
  LaunchFilter filter_{settings_.filter};
  wire::Dropped dropped_;
  std::atomic<int> wanted_calls_running_ = 0;
  std::atomic<bool> count_reached_ = false;
  bool broken_ = false;
  const acu_replay* replay_table_ = nullptr;
  std::atomic<const GuestPlugin*> replay_ = nullptr;
};

Agent* the_agent = nullptr;

void start() {
  const char* socket_name = std::getenv(wire::kSocketVariable);
  if (socket_name == nullptr) return;
  auto* link = new Link(socket_name);
  try {
    std::optional<wire::Settings> settings = link->connect();
    if (!settings) {
      std::fprintf(stderr, "acu: warning: %s cannot reach the acu that started it, and runs unprofiled\n",
                   program_invocation_short_name);
      return;
    }
    the_agent = new Agent(*link, std::move(*settings));
    pthread_atfork(nullptr, nullptr, [] { the_agent->after_fork(); });
    the_agent->subscribe();
  } catch (const std::exception& failure) {
    link->send(wire::Failure{failure.what()});
  }
}

}  // namespace
}  // namespace acu::agent

extern "C" __attribute__((visibility("default"))) void acu_agent_start() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  const acu::agent::KeptErrno kept;
  pthread_once(&once, acu::agent::start);
}
