#pragma once

#include "backend.hpp"
#include "watchdog.hpp"

namespace acu::replay {

// What the parts of this plugin share in a process.
struct Services {
  Services(const acu_agent& from_agent, Host from_host)
      : agent(from_agent), backend(*agent.backend, agent.backend_self), host(from_host), watchdog(agent) {}

  const acu_agent& agent;
  Backend backend;
  Host host;
  Watchdog watchdog;
};

}  // namespace acu::replay
