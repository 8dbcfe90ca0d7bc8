// Loads one plugin file.
#pragma once

#include <string>

#include "acu/plugin.h"

namespace acu {

// The file stays loaded for good. Throws, with the cause, if it is no plugin that this acu can use.
const acu_plugin& load_plugin(const std::string& path);

}  // namespace acu
