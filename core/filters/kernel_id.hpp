// --kernel-id: `context:stream:[regex:]name:invocation`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace acu {

// An empty field matches all.
struct KernelId {
  std::optional<uint32_t> context;
  std::optional<uint32_t> stream;
  std::string name;        // With `regex:` before it, if it is one.
  std::string invocation;  // A regex for the whole number.
};

// Throws, naming the field, if it is malformed.
KernelId parse_kernel_id(const std::string& text);

}  // namespace acu
