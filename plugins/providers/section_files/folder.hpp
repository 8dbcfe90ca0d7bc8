// Finds the section files in a folder.
#pragma once

#include <filesystem>
#include <vector>

#include "acu/plugin.hpp"
#include "acu/provider.h"

namespace acu::section_files {

// Sorted. Throws if the folder cannot be read, and warns of a subfolder that cannot.
std::vector<std::filesystem::path> files_in(const acu_section_folder& folder, const Host& host);

}  // namespace acu::section_files
