// The two ways to get records to the exporters. Each returns acu's exit status, and throws if nothing could begin.
#pragma once

#include <string>
#include <vector>

#include "launcher/setup.hpp"

namespace acu {

int profile(const Setup& setup, const std::vector<std::string>& command);
int import_report(const Setup& setup, const std::string& path);

}  // namespace acu
