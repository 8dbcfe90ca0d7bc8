// The plugins on the search path.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "acu/plugin.h"

namespace acu {

struct PluginFile {
  std::string path;
  const acu_plugin* plugin = nullptr;  // Null if it did not load.
  std::string failure;
  std::string hidden_by;  // An earlier file with the same kind and name.

  bool usable() const { return plugin != nullptr && hidden_by.empty(); }
};

class Registry {
 public:
  // Loads every *.so directly in the folders. The first of a kind and name wins.
  explicit Registry(const std::vector<std::string>& folders);

  const std::vector<PluginFile>& files() const { return files_; }
  std::vector<const PluginFile*> of_kind(acu_plugin_kind kind) const;
  const PluginFile* find(acu_plugin_kind kind, std::string_view name) const;
  // Throws `absence` if there is none.
  const PluginFile& require(acu_plugin_kind kind, std::string_view name) const;
  // Says that there is no such plugin, with the nearest names and the files that did not load.
  std::string absence(acu_plugin_kind kind, std::string_view name) const;

 private:
  void add(const std::string& path);

  std::vector<PluginFile> files_;
};

std::string_view kind_name(acu_plugin_kind kind);

}  // namespace acu
