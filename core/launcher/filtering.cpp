#include "launcher/filtering.hpp"

#include <fmt/core.h>

#include "acu/plugin.hpp"
#include "filters/launch_filter.hpp"
#include "messages/messages.hpp"
#include "messages/spelling.hpp"
#include "names/pattern.hpp"
#include "pipeline/keys.hpp"

namespace acu {
namespace {

constexpr const char* kDroppedBy[] = {"the profiler being off (--profile-from-start, or the program's own stop)",
                                      "--launch-skip-before-match",
                                      "--devices",
                                      "--kernel-name",
                                      "--kernel-id",
                                      "--launch-skip",
                                      "--launch-count"};
static_assert(std::size(kDroppedBy) == DropCounts().size());

constexpr size_t kMaxListedKernels = 8;

}  // namespace

FilterRules filter_rules(const Pipeline& pipeline) {
  FilterRules rules{.starts_on = pipeline.enabled("filter.profile_from_start"),
                    .obeys_start_and_stop = !pipeline.enabled("filter.disable_profiler_start_stop"),
                    .name_base = pipeline.text("filter.kernel_name_base"),
                    .kernel_name = pipeline.text("filter.kernel_name"),
                    .kernel_id = pipeline.text("filter.kernel_id"),
                    .skip_before_match = pipeline.count("filter.launch_skip_before_match"),
                    .skip = pipeline.count("filter.launch_skip"),
                    .count = pipeline.count("filter.launch_count")};
  for (const std::string& device : pipeline.list("filter.devices")) {
    rules.devices.push_back(std::stoul(checked_value("--devices", ACU_COUNT, "", device)));
  }
  if (pipeline.text("filter.launch_count") == "0")
    throw Error("--launch-count 0 would take nothing; leave it out to take all");
  const LaunchFilter checked(rules);
  return rules;
}

void Drops::add(const DropCounts& counts) {
  for (size_t filter = 0; filter < counts.size(); ++filter) counts_[filter] += counts[filter];
}

std::string Drops::explain() const {
  std::vector<std::string> parts;
  for (size_t filter = 0; filter < counts_.size(); ++filter) {
    if (counts_[filter] > 0)
      parts.push_back(fmt::format("{} dropped {}", kDroppedBy[filter], counted(counts_[filter], "launch", "launches")));
  }
  if (counts_[static_cast<size_t>(Verdict::kOtherName)] > 0) return joined(parts) + suggest_names(rules_.kernel_name);
  if (counts_[static_cast<size_t>(Verdict::kOtherId)] > 0)
    return joined(parts) + suggest_names(parse_kernel_id(rules_.kernel_id).name);
  return joined(parts);
}

std::string Drops::suggest_names(const std::string& pattern) const {
  std::set<std::string> spelled;
  for (const std::string& kernel : kernels_) spelled.insert(spelled_name(kernel, rules_.name_base, pattern));
  if (pattern.empty() || spelled.contains(pattern)) return "";
  const std::vector<std::string> all(spelled.begin(), spelled.end());
  std::vector<std::string> listed = all;
  if (listed.size() > kMaxListedKernels) {
    listed.resize(kMaxListedKernels);
    listed.push_back(fmt::format("and {} more", all.size() - kMaxListedKernels));
  }
  return suggestion(pattern.substr(is_regex(pattern) ? kRegexPrefix.size() : 0), all,
                    "the kernels are " + joined(listed));
}

}  // namespace acu
