// A plugin at work in the launcher, with the host that serves it.
#pragma once

#include <string>

#include "loader/options.hpp"
#include "messages/messages.hpp"

namespace acu {

class Instance {
 public:
  Instance(const PluginFile& file, const PluginOptions& options, std::string data_folder, Messages& messages);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() { plugin().destroy(self_); }

  const acu_plugin& plugin() const { return *file_.plugin; }
  std::string name() const { return plugin().name; }
  const std::string& path() const { return file_.path; }
  const OptionValues& options() const { return options_; }
  void* self() const { return self_; }
  // Where the plugin's own chips, sections and equivalents ship: a folder of its name, beside its file.
  std::string own_folder() const { return folder_ + "/" + name(); }

  // Null if the plugin has none of that name.
  template <class Table>
  const Table* optional_table(const char* table_name) const {
    return static_cast<const Table*>(checked_table(table_name, sizeof(Table), false));
  }
  template <class Table>
  const Table& table(const char* table_name) const {
    return *static_cast<const Table*>(checked_table(table_name, sizeof(Table), true));
  }

 private:
  const void* checked_table(const char* table_name, size_t size, bool required) const;

  const PluginFile& file_;
  OptionValues options_;
  std::string folder_;
  std::string data_folder_;
  Messages& messages_;
  acu_host host_;
  void* self_ = nullptr;
};

}  // namespace acu
