// The agent's line to the launcher.
#pragma once

#include <sys/types.h>

#include <mutex>
#include <optional>
#include <string>

#include "wire/descriptor.hpp"
#include "wire/protocol.hpp"

namespace acu::agent {

class Link {
 public:
  explicit Link(std::string socket_name) : socket_name_(std::move(socket_name)) {}

  // Nothing if the launcher cannot be reached.
  std::optional<wire::Settings> connect();
  // From any thread. With the launcher gone, the frame is dropped and the program runs on.
  void send(const wire::Frame& frame);
  // The same, and waits for the answer.
  void ask(const wire::Frame& frame);
  // In the child of a fork, which gets a connection of its own when it first sends.
  void leave_to_parent();

 private:
  bool still_ours() const;
  bool send_locked(const wire::Frame& frame);
  std::optional<wire::Frame> await_frame();

  std::string socket_name_;
  std::mutex mutex_;
  Descriptor socket_;
  ino_t inode_ = 0;
};

}  // namespace acu::agent
