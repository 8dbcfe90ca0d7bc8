#include "wire/socket.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>
#include <cstddef>
#include <random>
#include <system_error>

namespace acu::wire {
namespace {

struct Address {
  sockaddr_un address{.sun_family = AF_UNIX};
  socklen_t size;

  explicit Address(const std::string& name)
      : size(offsetof(sockaddr_un, sun_path) + 1 + name.copy(address.sun_path + 1, sizeof address.sun_path - 1)) {}
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address); }
};

// Root is let in too, for programs that are started through sudo.
bool is_trusted(const Descriptor& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return false;
  return peer.uid == geteuid() || peer.uid == 0;
}

}  // namespace

std::string new_socket_name() {
  std::random_device random;
  return "acu-" + std::to_string(getpid()) + "-" + std::to_string(random()) + std::to_string(random());
}

Descriptor listen_at(const std::string& name) {
  Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const Address address(name);
  if (!listener || bind(listener.get(), address.get(), address.size) != 0 || listen(listener.get(), SOMAXCONN) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open the socket for the program's agent");
  }
  return listener;
}

Descriptor accept_agent(const Descriptor& listener) {
  while (true) {
    Descriptor agent(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!agent || is_trusted(agent)) return agent;
  }
}

Descriptor connect_to(const std::string& name) {
  Descriptor launcher(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const Address address(name);
  if (!launcher || TEMP_FAILURE_RETRY(connect(launcher.get(), address.get(), address.size)) != 0) return Descriptor();
  return geteuid() == 0 || is_trusted(launcher) ? std::move(launcher) : Descriptor();
}

bool send_all(const Descriptor& socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno == EAGAIN) {
      pollfd room{socket.get(), POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

Arrival receive(const Descriptor& socket, std::string& buffer) {
  char bytes[16 << 10];
  const ssize_t count = TEMP_FAILURE_RETRY(recv(socket.get(), bytes, sizeof bytes, 0));
  if (count <= 0) return count < 0 && errno == EAGAIN ? Arrival::kNothingYet : Arrival::kClosed;
  buffer.append(bytes, count);
  return Arrival::kBytes;
}

}  // namespace acu::wire
