// The launcher's side of the filters: their rules, and what to say when they leave nothing.
#pragma once

#include <set>
#include <string>

#include "filters/rules.hpp"
#include "pipeline/pipeline.hpp"

namespace acu {

// Throws if one is malformed.
FilterRules filter_rules(const Pipeline& pipeline);

class Drops {
 public:
  explicit Drops(FilterRules rules) : rules_(std::move(rules)) {}

  void add(const DropCounts& counts);
  void add(Verdict verdict) { ++counts_.at(static_cast<size_t>(verdict)); }
  void add_kernel(const std::string& mangled) { kernels_.insert(mangled); }

  // Which filter dropped how many, with the nearest names. Empty if none was dropped.
  std::string explain() const;

 private:
  std::string suggest_names(const std::string& pattern) const;

  FilterRules rules_;
  DropCounts counts_{};
  std::set<std::string> kernels_;
};

}  // namespace acu
