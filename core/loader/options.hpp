// Checks what users give a plugin against what it declares.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loader/registry.hpp"
#include "pipeline/pipeline.hpp"

namespace acu {

using OptionValues = std::map<std::string, std::string>;

// With no null in them.
std::vector<acu_option> declared_options(const acu_plugin& plugin);

// Every declared option, with its default where none is given. Throws on an unknown name or a wrong type.
OptionValues option_values(const acu_plugin& plugin, const PluginOptions& given);

// Throws on any plugin or option in the pipeline that does not exist, whether or not this run would use it.
void check_plugin_options(const Pipeline& pipeline, const Registry& registry);

}  // namespace acu
