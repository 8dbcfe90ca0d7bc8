#include "agent/guest_plugin.hpp"

#include <dlfcn.h>

#include "acu/plugin.hpp"

namespace acu::agent {
namespace {

const acu_plugin* load(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "acu_plugin_entry");
  if (entry == nullptr) throw Error(dlerror());
  return reinterpret_cast<decltype(&acu_plugin_entry)>(entry)();
}

}  // namespace

GuestPlugin::GuestPlugin(const wire::PluginSettings& settings, const std::string& data_folder, Link& link)
    : settings_(settings),
      link_(link),
      folder_(settings.path.substr(0, settings.path.rfind('/'))),
      host_(sized<acu_host>()),
      plugin_(load(settings.path)) {
  host_.context = this;
  host_.in_program = true;
  host_.plugin_folder = folder_.c_str();
  host_.data_folder = data_folder.c_str();
  host_.option = [](void* context, const char* name) -> const char* {
    const auto& options = static_cast<GuestPlugin*>(context)->settings_.options;
    const auto found = options.find(name);
    return found == options.end() ? nullptr : found->second.c_str();
  };
  host_.say = [](void* context, acu_severity severity, const char* text) {
    static_cast<GuestPlugin*>(context)->link_.send(wire::Message{severity, text});
  };
  call(plugin_->create, &host_, &self_);
}

}  // namespace acu::agent
