#include "cli/doctor.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "acu/doctor.hpp"
#include "launcher/collection.hpp"

namespace acu {
namespace {

void add_line(void* text, const char* thing, const char* found, const char* cure) {
  *static_cast<std::string*>(text) += cure == nullptr ? fmt::format("  ok  {}: {}\n", thing, found)
                                                      : fmt::format("  no  {}: {}\n      {}\n", thing, found, cure);
}

}  // namespace

std::string doctor(const Setup& setup) {
  std::string text = "acu " ACU_VERSION "\n";
  const auto check = [&](const char* thing, const char* cure, const std::function<std::string()>& look) {
    examine_one(add_line, &text, thing, cure, look);
  };
  check("agent", "Build or install acu again.",
        [&] { return std::filesystem::canonical(setup.installation.agent_library).string(); });
  for (const PluginFile& file : setup.registry.files()) {
    if (file.plugin == nullptr)
      add_line(&text, file.path.c_str(), file.failure.c_str(), "Build it again for this acu, or remove it.");
  }
  check("backend for a run", "See each backend below.", [&] { return choose_backend(setup)->name(); });

  for (const PluginFile* file : setup.registry.of_kind(ACU_BACKEND)) {
    text += fmt::format("backend {}\n", file->plugin->name);
    std::unique_ptr<Instance> backend;
    const acu_doctor* table = nullptr;
    check("plugin", "Build it again for this acu, or remove it.", [&] {
      backend = setup.create(ACU_BACKEND, {file->plugin->name});
      table = backend->optional_table<acu_doctor>(ACU_DOCTOR_TABLE);
      return file->path;
    });
    if (table != nullptr) table->examine(backend->self(), add_line, &text);
  }
  return text + "If a killed acu has left a clock locked, `acu --clock-control reset` gives it back.\n";
}

}  // namespace acu
