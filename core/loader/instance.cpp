#include "loader/instance.hpp"

#include <fmt/core.h>

#include "acu/plugin.hpp"
#include "pipeline/yaml_file.hpp"

namespace acu {
namespace {

bool read_yaml(void* /*context*/, const char* path, acu_yaml_visitor visit, void* user, acu_error* error) {
  return guard(error, [&] {
    visit_leaves(read_yaml_file(path), [&](const std::string& key, const YamlNode& leaf) {
      call(visit, user, key.c_str(), leaf.shape == YamlNode::Shape::kNull ? nullptr : leaf.scalar.c_str());
    });
  });
}

}  // namespace

Instance::Instance(const PluginFile& file, const PluginOptions& options, std::string data_folder, Messages& messages)
    : file_(file),
      options_(option_values(*file.plugin, options)),
      folder_(file.path.substr(0, file.path.rfind('/'))),
      data_folder_(std::move(data_folder)),
      messages_(messages),
      host_(sized<acu_host>()) {
  host_.context = this;
  host_.plugin_folder = folder_.c_str();
  host_.data_folder = data_folder_.c_str();
  host_.option = [](void* context, const char* option) -> const char* {
    const OptionValues& values = static_cast<Instance*>(context)->options_;
    const auto found = values.find(option);
    return found == values.end() ? nullptr : found->second.c_str();
  };
  host_.say = [](void* context, acu_severity severity, const char* text) {
    Messages& to = static_cast<Instance*>(context)->messages_;
    severity == ACU_NOTICE ? to.notice(text) : to.warn(text);
  };
  host_.read_yaml = read_yaml;
  call(plugin().create, &host_, &self_);
}

const void* Instance::checked_table(const char* table_name, size_t size, bool required) const {
  const void* found = plugin().table(table_name);
  if (found == nullptr && required) throw Error(fmt::format("the plugin {} has no '{}' table", path(), table_name));
  if (found != nullptr && *static_cast<const size_t*>(found) < size) {
    throw Error(fmt::format("the '{}' table of the plugin {} is too short", table_name, path()));
  }
  return found;
}

}  // namespace acu
