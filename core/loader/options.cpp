#include "loader/options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "acu/plugin.hpp"
#include "messages/spelling.hpp"
#include "pipeline/keys.hpp"

namespace acu {
namespace {

void check_shared_options(const std::string& name, const PluginOptions& options, const Registry& registry) {
  std::vector<std::string> names;
  for (const PluginFile& file : registry.files()) {
    if (!file.usable()) continue;
    if (folded(file.plugin->name) == name) {
      option_values(*file.plugin, options);
      return;
    }
    names.emplace_back(file.plugin->name);
  }
  const auto& [option, given] = *options.begin();
  throw Error(fmt::format("{}: '{}' is given as an option of '{}', which is not a plugin{}", given.origin, option, name,
                          suggestion(name, names, "name the plugin that it is for (see --list-plugins)")));
}

void check_uses(const std::vector<PluginUse>& uses, acu_plugin_kind kind, const Registry& registry) {
  for (const PluginUse& use : uses) {
    if (const PluginFile* file = registry.find(kind, use.name)) {
      option_values(*file->plugin, use.options);
    } else if (!use.by_default) {
      throw Error(fmt::format("{}: {}", use.origin, registry.absence(kind, use.name)));
    }
  }
}

}  // namespace

std::vector<acu_option> declared_options(const acu_plugin& plugin) {
  std::vector<acu_option> options;
  for (size_t index = 0; index < plugin.option_count; ++index) {
    const auto* bytes = reinterpret_cast<const char*>(plugin.options) + index * plugin.options->size;
    acu_option& option = options.emplace_back(*reinterpret_cast<const acu_option*>(bytes));
    for (const char** text : {&option.name, &option.default_value, &option.description, &option.choices}) {
      if (*text == nullptr) *text = "";
    }
  }
  return options;
}

OptionValues option_values(const acu_plugin& plugin, const PluginOptions& given) {
  const std::vector<acu_option> declared = declared_options(plugin);
  OptionValues values;
  std::vector<std::string> names;
  for (const acu_option& option : declared) {
    values[option.name] = option.default_value;
    names.emplace_back(option.name);
  }
  for (const auto& [name, setting] : given) {
    const auto option = std::ranges::find(declared, name, [](const acu_option& each) { return folded(each.name); });
    if (option == declared.end()) {
      throw Error(fmt::format("{}: the {} plugin has no option '{}'{}", setting.origin, plugin.name, name,
                              suggestion(name, names, names.empty() ? "it has none" : "it has " + joined(names))));
    }
    const std::string what = fmt::format("{}: {}.{}", setting.origin, plugin.name, option->name);
    values[option->name] = checked_value(what, option->type, option->choices, setting.value);
  }
  return values;
}

void check_plugin_options(const Pipeline& pipeline, const Registry& registry) {
  for (const auto& [name, options] : pipeline.plugin_options) check_shared_options(name, options, registry);
  check_uses(pipeline.providers, ACU_PROVIDER, registry);
  check_uses(pipeline.exporters, ACU_EXPORTER, registry);
}

}  // namespace acu
