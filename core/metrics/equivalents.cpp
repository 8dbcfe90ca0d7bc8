#include "metrics/equivalents.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "acu/plugin.hpp"
#include "messages/spelling.hpp"
#include "pipeline/yaml_file.hpp"

namespace acu {
namespace {

template <class Map>
typename Map::const_iterator longest_entry(const Map& map, std::string_view name) {
  for (size_t length = name.size(); length != std::string_view::npos && length > 0;
       length = name.rfind('.', length - 1)) {
    if (const auto found = map.find(name.substr(0, length)); found != map.end()) return found;
  }
  return map.end();
}

}  // namespace

void Equivalents::add_folder(const std::string& folder) {
  std::error_code absent;
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".yaml") files.insert(entry.path());
  }
  for (const std::string& file : files) add_file(file);
}

void Equivalents::add_file(const std::string& path) {
  for (const YamlNode& part : read_yaml_file(path).children) {
    const bool paired = folded(part.key) == "equivalents";
    if (!paired && folded(part.key) != "unmatched") {
      throw Error(fmt::format("{}: unknown key '{}'; the keys there are equivalents, unmatched", part.place, part.key));
    }
    for (const YamlNode& entry : part.children) {
      if (entry.key.empty() || entry.shape == YamlNode::Shape::kNull || entry.shape == YamlNode::Shape::kMap) {
        throw Error(fmt::format("{}: an entry is a metric's name, a colon, and {}", entry.place,
                                paired ? "its equivalents" : "the reason"));
      }
      visit_leaves(entry, [&](const std::string& /*index*/, const YamlNode& leaf) {
        paired ? add_pair(entry.key, leaf.scalar) : add_unmatched(entry.key, leaf.scalar);
      });
    }
  }
}

void Equivalents::add_pair(const std::string& one, const std::string& other) {
  pairs_[one].push_back(other);
  pairs_[other].push_back(one);
}

std::vector<std::string> Equivalents::of(std::string_view name) const {
  const auto entry = longest_entry(pairs_, name);
  if (entry == pairs_.end()) return {};
  std::vector<std::string> names = entry->second;
  for (std::string& other : names) other += name.substr(entry->first.size());
  return names;
}

const std::string* Equivalents::unmatched_reason(std::string_view name) const {
  const auto entry = longest_entry(unmatched_, name);
  return entry == unmatched_.end() ? nullptr : &entry->second;
}

}  // namespace acu
