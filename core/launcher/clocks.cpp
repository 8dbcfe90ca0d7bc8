#include "launcher/clocks.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <sstream>

#include "acu/plugin.hpp"
#include "launcher/collection.hpp"
#include "launcher/commands.hpp"
#include "wire/socket.hpp"

namespace acu {
namespace {

// Null if the backend's devices have no clocks to control.
const acu_control* clock_control(const Instance& backend) {
  const auto* control = backend.optional_table<acu_control>(ACU_CONTROL_TABLE);
  return control != nullptr && control->hold_base_clock != nullptr && control->release_clock != nullptr ? control
                                                                                                        : nullptr;
}

}  // namespace

Clocks::Clocks(const Instance& backend, const std::string& mode, Messages& messages)
    : backend_(backend), control_(mode == "none" ? nullptr : clock_control(backend)), messages_(messages) {
  if (mode == "none") return;
  if (control_ == nullptr) {
    messages.notice(fmt::format("the {} backend has no clocks to control", backend.name()));
  } else if (mode == "base") {
    start_keeper();
  }
}

void Clocks::start_keeper() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw Error("cannot start the clocks' keeper");
  keeper_ = Descriptor(ends[0]);
  const Descriptor orders(ends[1]);
  // A grandchild in a session of its own: acu does not wait for it, and no signal to acu's group reaches it.
  const pid_t child = fork();
  if (child == 0) {
    keeper_ = Descriptor();
    setsid();
    const pid_t grandchild = fork();
    if (grandchild == 0) keep(orders);
    _exit(grandchild < 0 ? 1 : 0);
  }
  int status = 0;
  if (child < 0 || (waitpid(child, &status, 0) == child && status != 0)) throw Error("cannot start the clocks' keeper");
}

// Its orders are lines of "+uuid" and "-uuid". They end when acu does.
void Clocks::keep(const Descriptor& orders) const {
  prctl(PR_SET_NAME, "clock-keeper");
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) std::signal(number, SIG_IGN);
  std::string text;
  while (wire::receive(orders, text) != wire::Arrival::kClosed) {
  }
  std::set<std::string> held;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    line.starts_with('+') ? void(held.insert(line.substr(1))) : void(held.erase(line.substr(1)));
  }
  acu_error ignored;
  for (const std::string& uuid : held) control_->release_clock(backend_.self(), uuid.c_str(), &ignored);
  _exit(0);
}

void Clocks::prepare(uint32_t index, const std::string& uuid) {
  if (control_ == nullptr || !seen_.insert(uuid).second) return;
  try {
    if (!keeper_) return call(control_->release_clock, backend_.self(), uuid.c_str());
    if (!wire::send_all(keeper_, "+" + uuid + "\n")) throw Error("nothing would give it back if acu were killed");
    call(control_->hold_base_clock, backend_.self(), uuid.c_str());
    held_.insert(uuid);
  } catch (const Error& failure) {
    // A lock that someone else set is not ours to undo.
    if (keeper_) wire::send_all(keeper_, "-" + uuid + "\n");
    messages_.warn(fmt::format("the clock of device {} is left as it is: {}", index, failure.what()));
  }
}

void Clocks::release() {
  for (const std::string& uuid : std::exchange(held_, {})) {
    if (acu_error error{}; control_->release_clock(backend_.self(), uuid.c_str(), &error)) {
      wire::send_all(keeper_, "-" + uuid + "\n");
    } else {
      messages_.warn(fmt::format("a clock could not be given back: {}. Try acu --clock-control reset", error.message));
    }
  }
}

int reset_clocks(const Setup& setup) {
  const auto backend = choose_backend(setup);
  const acu_control* control = clock_control(*backend);
  if (control != nullptr) call(control->release_clock, backend->self(), nullptr);
  setup.messages.notice(fmt::format(fmt::runtime(control != nullptr ? "gave back the clocks of the {} backend's devices"
                                                                    : "the {} backend has no clocks to control"),
                                    backend->name()));
  return 0;
}

}  // namespace acu
