// A provider's built plugin, loaded as the launcher loads it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "acu/provider.h"
#include "loader/instance.hpp"
#include "metrics/catalogue.hpp"
#include "report/message.hpp"

namespace acu::test {

class LoadedProvider {
 public:
  explicit LoadedProvider(const std::string& name);

  const Instance& instance() const { return instance_; }
  std::vector<std::string> warnings() const { return messages_.warnings(); }
  CatalogueSource catalogue() const;
  // They last as long as this object.
  std::vector<schema::Section::Reader> load_sections(const std::vector<acu_section_folder>& folders);

 private:
  Registry registry_;
  Messages messages_;
  Instance instance_;
  std::vector<std::unique_ptr<report::Kept>> kept_;
};

}  // namespace acu::test
