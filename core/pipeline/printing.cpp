// Writes a pipeline as YAML.
#include <yaml-cpp/yaml.h>

#include "messages/spelling.hpp"
#include "pipeline/keys.hpp"
#include "pipeline/pipeline.hpp"

namespace acu {
namespace {

void add_options(YAML::Node map, const PluginOptions& options) {
  for (const auto& [name, option] : options) map[name] = option.value;
}

YAML::Node uses_node(const std::vector<PluginUse>& uses) {
  YAML::Node list(YAML::NodeType::Sequence);
  for (const PluginUse& use : uses) {
    YAML::Node entry;
    entry.SetStyle(YAML::EmitterStyle::Flow);
    entry["use"] = use.name;
    if (!use.file.empty()) entry["file"] = use.file;
    add_options(entry, use.options);
    list.push_back(entry.size() == 1 ? YAML::Node(use.name) : entry);
  }
  if (uses.empty()) list.SetStyle(YAML::EmitterStyle::Flow);
  return list;
}

YAML::Node value_node(const Pipeline& pipeline, const Key& key) {
  const std::vector<std::string>& values = pipeline.list(key.name);
  if (!key.is_list()) return values.empty() ? YAML::Node(YAML::NodeType::Null) : YAML::Node(values.front());
  YAML::Node list(values);
  list.SetStyle(YAML::EmitterStyle::Flow);
  return list;
}

void put(YAML::Node map, std::string_view path, const YAML::Node& value) {
  const size_t dot = path.find('.');
  if (dot == std::string_view::npos) {
    map[std::string(path)] = value;
  } else {
    put(map[std::string(path.substr(0, dot))], path.substr(dot + 1), value);
  }
}

}  // namespace

std::string to_yaml(const Pipeline& pipeline) {
  YAML::Node root(YAML::NodeType::Map);
  for (const Key& key : keys()) put(root, key.name, value_node(pipeline, key));
  root["providers"] = uses_node(pipeline.providers);
  root["exporters"] = uses_node(pipeline.exporters);
  for (const auto& [plugin, options] : pipeline.plugin_options) {
    if (plugin == folded(pipeline.text("backend.use"))) {
      add_options(root["backend"], options);
    } else if (plugin == folded(pipeline.text("replay.use"))) {
      add_options(root["replay"], options);
    } else {
      add_options(root["plugin_options"][plugin], options);
    }
  }
  return YAML::Dump(root) + "\n";
}

}  // namespace acu
