#include <doctest/doctest.h>

#include "wire/protocol.hpp"

namespace wire = acu::wire;

TEST_CASE("a frame is decoded only when all of it has come") {
  wire::Workload sent{.kernel = "k", .passes = 3, .values = {{1.5, ACU_COUNTED, ""}, {0, ACU_NOT_AVAILABLE, "why"}}};
  sent.launch.grid[1] = 7;
  const std::string first = wire::encode(sent);
  const std::string bytes = first + wire::encode(wire::Launched{});
  for (size_t length = 0; length < first.size(); ++length) {
    std::string_view part = std::string_view(bytes).substr(0, length);
    CHECK_FALSE(wire::decode(part));
  }

  std::string_view all = bytes;
  const auto received = std::get<wire::Workload>(*wire::decode(all));
  CHECK(received.launch.grid[1] == 7);
  CHECK(received.values.at(0).number == 1.5);
  CHECK(received.values.at(1).reason == "why");
  CHECK(std::holds_alternative<wire::Launched>(*wire::decode(all)));
  CHECK(all.empty());
}

TEST_CASE("bytes that are no frame are refused") {
  const std::string text = "\xff\xff\xff\xff a program's own output";
  std::string_view bytes = text;
  CHECK_THROWS(wire::decode(bytes));
}
