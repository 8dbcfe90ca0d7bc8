// Finding and reading the chip that the user names. In the launcher only.
#pragma once

#include <string>

#include "acu/plugin.hpp"
#include "sim/chip/chip.hpp"

namespace acu::sim::backend {

// `name` is a path, or a chip in acu's config/chips or in sim/chips beside the plugin.
Chip read_chip(const Host& host, const std::string& name);

// What a chip that the user names is called in reports: its file's stem.
std::string chip_identity(const Host& host, const std::string& name);

}  // namespace acu::sim::backend
