// Finds the vendor's tools library.
#pragma once

#include "acu/plugin.hpp"
#include "pti/vendor.hpp"

namespace acu::pti {

// 13000 is 13.0. 0 if there is no driver.
int driver_version(const Vendor& vendor);

// The files to try, in order. One that the program has already loaded comes first if it has all that we need, since
// a process cannot use two.
std::vector<std::string> tools_files(const Vendor& vendor, const Host& host);

}  // namespace acu::pti
