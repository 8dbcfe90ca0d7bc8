#include "sim/backend/chip_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

namespace acu::sim::backend {
namespace {

namespace fs = std::filesystem;

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

std::string find_chip_file(const Host& host, const std::string& name) {
  if (name.find('/') != std::string::npos || name.ends_with(".yaml") || name.ends_with(".yml")) return name;
  std::map<std::string, std::string> files;
  for (const std::string& folder : {host.data_folder() + "/config/chips", host.plugin_folder() + "/sim/chips"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
      if (entry.path().extension() == ".yaml") files.emplace(lower_case(entry.path().stem()), entry.path());
    }
  }
  if (const auto found = files.find(lower_case(name)); found != files.end()) return found->second;
  std::string known;
  for (const auto& [chip, file] : files) known += chip + ", ";
  throw Error(fmt::format("sim.chip: there is no chip '{}'. Give {}or the path of a chip file.", name, known));
}

}  // namespace

std::string chip_identity(const Host& host, const std::string& name) {
  return fs::path(find_chip_file(host, name)).stem();
}

Chip read_chip(const Host& host, const std::string& name) {
  const std::string file = find_chip_file(host, name);
  ChipEntries entries;
  host.read_yaml(
      file, [&](std::string_view key, const char* value) { entries.emplace_back(key, value == nullptr ? "" : value); });
  try {
    return make_chip(entries);
  } catch (const std::invalid_argument& failure) {
    throw Error(fmt::format("{}: {}", file, failure.what()));
  }
}

}  // namespace acu::sim::backend
