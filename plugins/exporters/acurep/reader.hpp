#pragma once

#include <functional>
#include <string>

#include "acu/record.h"

namespace acu::acurep {

// Visits every record up to the first damage. A report that stops early is given an end record that says so.
// Throws if the file is no report, is of a newer version, or has not even its first record.
void read_report(const std::string& path, const std::function<void(acu_message)>& visit);

}  // namespace acu::acurep
