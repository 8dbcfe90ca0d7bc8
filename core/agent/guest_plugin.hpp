// A plugin at work inside the program. The launcher has already checked its file and its options.
#pragma once

#include <string>

#include "agent/link.hpp"

namespace acu::agent {

// Never destroyed: the program's threads may call into it until the very end.
class GuestPlugin {
 public:
  GuestPlugin(const wire::PluginSettings& settings, const std::string& data_folder, Link& link);
  GuestPlugin(const GuestPlugin&) = delete;
  GuestPlugin& operator=(const GuestPlugin&) = delete;

  const acu_plugin& plugin() const { return *plugin_; }
  void* self() const { return self_; }

  template <class Table>
  const Table& table(const char* name) const {
    return *static_cast<const Table*>(plugin_->table(name));
  }

 private:
  const wire::PluginSettings& settings_;
  Link& link_;
  std::string folder_;
  acu_host host_;
  const acu_plugin* plugin_;
  void* self_ = nullptr;
};

}  // namespace acu::agent
