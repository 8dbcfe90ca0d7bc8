#include "providers/loaded_provider.hpp"

#include "acu/plugin.hpp"
#include "support/scratch.hpp"

namespace acu::test {

LoadedProvider::LoadedProvider(const std::string& name)
    : registry_({built("lib/acu/plugins")}),
      instance_(registry_.require(ACU_PROVIDER, name), {}, built("share/acu"), messages_) {}

CatalogueSource LoadedProvider::catalogue() const {
  return {&instance_.table<acu_catalogue>(ACU_CATALOGUE_TABLE), instance_.self(), false};
}

std::vector<schema::Section::Reader> LoadedProvider::load_sections(const std::vector<acu_section_folder>& folders) {
  const auto keep = [](void* self, acu_message section) {
    static_cast<LoadedProvider*>(self)->kept_.push_back(std::make_unique<report::Kept>(section));
  };
  call(instance_.table<acu_sections>(ACU_SECTIONS_TABLE).load, instance_.self(), folders.data(), folders.size(), +keep,
       this);
  std::vector<schema::Section::Reader> sections;
  sections.reserve(kept_.size());
  for (const auto& kept : kept_) sections.push_back(kept->root<schema::Section>());
  return sections;
}

}  // namespace acu::test
