#include "sim/settings/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <stdexcept>

#include "sim/device/device.hpp"

namespace acu::sim {
namespace {

uint32_t parse_count(std::string_view text, uint32_t most, const char* option) {
  uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error == std::errc() && end == text.end() && count >= 1 && count <= most) return count;
  throw std::invalid_argument(fmt::format("sim.{}: '{}' is not a number from 1 to {}", option, text, most));
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// A mangled name spells each identifier after its length.
bool names_kernel(const std::string& name, std::string_view mangled_name) {
  return name == mangled_name || mangled_name.find(std::to_string(name.size()) + name) != std::string_view::npos;
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

RegisterOverrides::RegisterOverrides(std::string_view text) {
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    const size_t equals = item.find('=');
    const uint32_t count = parse_count(trimmed(item.substr(equals + 1)), kMaxRegistersPerThread, "registers");
    if (equals == std::string_view::npos) {
      for_all_ = count;
      continue;
    }
    named_.emplace_back(trimmed(item.substr(0, equals)), count);
    if (named_.back().first.empty()) {
      throw std::invalid_argument(fmt::format("sim.registers: '{}' names no kernel. Write kernel=N", item));
    }
  }
}

std::optional<uint32_t> RegisterOverrides::find(std::string_view mangled_name) const {
  for (const auto& [name, count] : named_) {
    if (names_kernel(name, mangled_name)) return count;
  }
  return for_all_;
}

uint32_t parse_device_count(std::string_view text) { return parse_count(text, kMaxDevices, "devices"); }

Settings settings_from_environment() {
  const std::string_view chip = variable(kChipVariable);
  const std::string_view devices = variable(kDevicesVariable);
  return {chip.empty() ? default_chip() : deserialise_chip(chip), devices.empty() ? 1 : parse_device_count(devices),
          RegisterOverrides(variable(kRegistersVariable)), std::string(variable(kAgentVariable))};
}

}  // namespace acu::sim
