#include "folder.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>

namespace acu::section_files {
namespace {

namespace fs = std::filesystem;

// Hidden files are editors' locks and other systems' metadata, which `*.section` leaves out in a shell too.
bool is_section_file(const fs::path& path) {
  return strcasecmp(path.extension().c_str(), ".section") == 0 && !path.filename().native().starts_with('.');
}

std::error_code gather(const fs::path& folder, bool recursive, const Host& host, std::vector<fs::path>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code reported_on_reading;
    if (!entry->is_directory(reported_on_reading)) {
      if (is_section_file(*entry)) files.push_back(*entry);
    } else if (recursive && !entry->is_symlink(reported_on_reading)) {
      if (const std::error_code inner = gather(*entry, recursive, host, files)) {
        host.warn(fmt::format("{}: {}; its sections are left out", entry->path().native(), inner.message()));
      }
    }
  }
  return error;
}

}  // namespace

std::vector<fs::path> files_in(const acu_section_folder& folder, const Host& host) {
  std::vector<fs::path> files;
  if (const std::error_code error = gather(folder.path, folder.recursive, host, files)) {
    throw Error(fmt::format("cannot read the section folder '{}': {}. Name a folder that holds .section files",
                            folder.path, error.message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace acu::section_files
