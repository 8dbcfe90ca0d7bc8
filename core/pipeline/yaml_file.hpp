// Reads a YAML file into a plain tree whose nodes know their lines.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace acu {

struct YamlNode {
  enum class Shape { kNull, kScalar, kList, kMap };

  Shape shape = Shape::kNull;
  std::string key;  // For an entry of a map.
  std::string scalar;
  std::string place;  // "file:line"
  std::vector<YamlNode> children;
};

// Throws, with the place, on a file that is malformed, repeats a key or is past the limits.
YamlNode read_yaml_file(const std::string& path);

// Visits each scalar and null with its dotted path. What `visit` throws gets the place put before it.
void visit_leaves(const YamlNode& root, const std::function<void(const std::string& key, const YamlNode& leaf)>& visit);

}  // namespace acu
