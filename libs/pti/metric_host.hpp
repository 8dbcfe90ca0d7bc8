// A chip's metrics: their names, the passes that they take, and their values from collected counters. Needs no device.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pti/tools.hpp"

namespace acu::pti {

using Names = std::vector<const char*>;

struct PassConfig {
  std::vector<uint8_t> image;
  uint32_t passes = 0;
};

class MetricHost {
 public:
  MetricHost(const Tools& tools, const std::string& chip);
  MetricHost(const MetricHost&) = delete;
  MetricHost& operator=(const MetricHost&) = delete;
  ~MetricHost();

  Names base_names(MetricType type) const;
  Names suffixes(const char* base, MetricType type) const;
  // Also answers for a base name, which has no value of its own.
  std::optional<GetProperties> properties(const char* name) const;

  // Each group gets passes of its own, in order. Within one the metrics share passes. Called once.
  PassConfig configure(std::span<const Names> groups);
  std::vector<double> evaluate(std::span<const uint8_t> counters, size_t range, const Names& names) const;

 private:
  const Tools& tools_;
  Handle host_ = nullptr;
};

}  // namespace acu::pti
