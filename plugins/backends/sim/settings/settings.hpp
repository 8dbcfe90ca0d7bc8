// What the backend tells the runtime, through the program's environment.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/chip/chip.hpp"

namespace acu::sim {

inline constexpr const char* kChipVariable = "ACU_SIM_CHIP";
inline constexpr const char* kDevicesVariable = "ACU_SIM_DEVICES";
inline constexpr const char* kRegistersVariable = "ACU_SIM_REGISTERS";
inline constexpr const char* kAgentVariable = "ACU_SIM_AGENT";

// The user's figures for registers per thread: "64", or "gemm=128,reduce=24,32".
class RegisterOverrides {
 public:
  // Throws std::invalid_argument.
  explicit RegisterOverrides(std::string_view text = "");

  // A kernel's own figure, under its function's name or its mangled one, comes before the one for all.
  std::optional<uint32_t> find(std::string_view mangled_name) const;

 private:
  std::vector<std::pair<std::string, uint32_t>> named_;
  std::optional<uint32_t> for_all_;
};

// Throws std::invalid_argument.
uint32_t parse_device_count(std::string_view text);

struct Settings {
  Chip chip;
  uint32_t devices = 1;
  RegisterOverrides registers;
  std::string agent;  // Empty when the program runs without acu.
};

// Throws std::invalid_argument.
Settings settings_from_environment();

}  // namespace acu::sim
