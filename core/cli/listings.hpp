// What the listing options print. None needs a device.
#pragma once

#include <string>

#include "launcher/collection.hpp"

namespace acu {

std::string list_sets(Collection& collection);
std::string list_sections(Collection& collection);
std::string list_metrics(Collection& collection);
std::string query_metrics(Collection& collection);

std::string list_plugins(const Registry& registry);
std::string help(const Registry& registry);

}  // namespace acu
