// The socket between agents and their launcher. Its name is abstract, so that no file can outlive a killed acu, and
// each end refuses a peer of another user.
#pragma once

#include <string>
#include <string_view>

#include "wire/descriptor.hpp"

namespace acu::wire {

// The environment variable that holds the socket's name.
inline constexpr const char* kSocketVariable = "ACU_AGENT_SOCKET";

std::string new_socket_name();

// The listener and what it accepts do not block.
Descriptor listen_at(const std::string& name);
// None if nobody is waiting.
Descriptor accept_agent(const Descriptor& listener);
// None if no launcher is there.
Descriptor connect_to(const std::string& name);

// False if the peer has gone.
bool send_all(const Descriptor& socket, std::string_view bytes);

enum class Arrival { kBytes, kNothingYet, kClosed };
Arrival receive(const Descriptor& socket, std::string& buffer);

}  // namespace acu::wire
