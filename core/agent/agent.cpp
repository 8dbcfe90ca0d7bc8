// The agent: inside each process, it joins the backend's events to the replay plugin, and sends on the results.
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "acu/plugin.hpp"
#include "acu/replay.h"
#include "agent/guest_plugin.hpp"
#include "wire/socket.hpp"

namespace acu::agent {
namespace {

// A plugin's struct may be older, and so shorter, than ours.
template <class Struct>
Struct widened(const Struct& given) {
  Struct copy{};
  std::memcpy(&copy, &given, std::min(given.size, sizeof copy));
  return copy;
}

class KeptErrno {
 public:
  ~KeptErrno() { errno = value_; }

 private:
  int value_ = errno;
};

class Agent {
 public:
  Agent(Link& link, wire::Settings settings)
      : link_(link), settings_(std::move(settings)), backend_(settings_.backend, settings_.data_folder, link) {
    for (const std::string& metric : settings_.metrics) metric_names_.push_back(metric.c_str());
    for_replay_ = {sizeof for_replay_,         this,
                   &backend_.plugin(),         backend_.self(),
                   metric_names_.data(),       metric_names_.size(),
                   infallible<&Agent::report>, infallible<&Agent::give_up>};
  }

  void subscribe() { call(events().subscribe, backend_.self(), &listener_); }

  // The parent's replay plugin has lost its threads and holds the parent's launches, so the child starts its own.
  void after_fork() {
    link_.leave_to_parent();
    std::construct_at(&starting_);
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

  static bool is_wanted(const acu_call& event) { return event.kind == ACU_CALL_LAUNCH; }

  void before(const acu_call* event) {
    const KeptErrno kept;
    if (replay_ == nullptr) start_replay();
    if (const GuestPlugin* replay = replay_) replay_table_->before(replay->self(), event, is_wanted(*event));
  }

  void after(const acu_call* event, bool succeeded) {
    const KeptErrno kept;
    const GuestPlugin* replay = replay_;
    if (replay == nullptr) return;
    if (succeeded && is_wanted(*event)) link_.send(wire::Launched{});
    replay_table_->after(replay->self(), event, succeeded);
  }

  void report(const acu_call* event, uint32_t passes, const acu_value* values) {
    wire::Workload workload{.device_index = event->device,
                            .device = sized<acu_device>(),
                            .context = event->context,
                            .stream = event->stream,
                            .kernel = event->launch->kernel,
                            .launch = widened(*event->launch),
                            .passes = passes};
    for (const acu_value& value : std::span(values, metric_names_.size())) {
      const bool has_reason = value.kind == ACU_NOT_AVAILABLE && value.reason != nullptr;
      workload.values.push_back({value.number, value.kind, has_reason ? value.reason : ""});
    }
    try {
      const std::lock_guard lock(describing_);
      call(events().describe_device, backend_.self(), event->device, &workload.device);
      workload.device_name = workload.device.name == nullptr ? "" : workload.device.name;
    } catch (const Error& failure) {
      link_.send(wire::Message{ACU_WARNING, failure.what()});
    }
    link_.send(std::move(workload));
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
  std::mutex describing_;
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
