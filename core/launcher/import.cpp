// Gives a stored report to the exporters.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "acu/plugin.hpp"
#include "filters/launch_filter.hpp"
#include "launcher/commands.hpp"
#include "launcher/exporters.hpp"
#include "launcher/filtering.hpp"
#include "report/stream.hpp"

namespace acu {
namespace {

constexpr const char* kSelectionKeys[] = {"collect.set", "collect.sections", "collect.metrics"};

class Importer {
 public:
  Importer(const Setup& setup, std::string path)
      : messages_(setup.messages),
        path_(std::move(path)),
        rules_(filter_rules(setup.pipeline)),
        drops_(rules_),
        exporters_(setup, path_) {}

  void take(acu_message message) {
    const auto record = stream_.take(message);
    if (record.isWorkload() && !is_taken(stream_.join(record.getWorkload()))) return;
    if (record.isEnd()) tell(record.getEnd());
    any_workload_ |= record.isWorkload();
    exporters_.take(message, record.isWorkload());
  }

  bool close() {
    const std::string dropped = any_workload_ ? "" : drops_.explain();
    if (!any_workload_) messages_.warn(dropped.empty() ? path_ + " holds no workload" : "nothing is shown: " + dropped);
    return exporters_.close();
  }

 private:
  bool is_taken(const report::WorkloadView& it) {
    LaunchFilter& filter = filters_.try_emplace(it.process.getId(), rules_).first->second;
    filter.switch_profiler(true);
    const std::string kernel = it.kernel.getMangledName();
    const Verdict verdict =
        filter.decide(kernel, {it.device.getIndex(), it.workload.getContext(), it.workload.getStream()});
    if (verdict == Verdict::kTaken) return true;
    drops_.add(verdict);
    drops_.add_kernel(kernel);
    return false;
  }

  void tell(schema::End::Reader end) {
    for (const auto warning : end.getWarnings())
      messages_.warn(fmt::format("when it was recorded: {}", warning.cStr()));
    if (end.getCutShort().size() > 0)
      messages_.warn(fmt::format("{} is cut short: {}", path_, end.getCutShort().cStr()));
  }

  Messages& messages_;
  std::string path_;
  FilterRules rules_;
  Drops drops_;
  std::map<uint32_t, LaunchFilter> filters_;  // By process.
  report::Stream stream_;
  Exporters exporters_;
  bool any_workload_ = false;
};

}  // namespace

int import_report(const Setup& setup, const std::string& path) {
  // A reader that goes away must not cost the files that are being written.
  std::signal(SIGPIPE, SIG_IGN);
  if (std::ranges::any_of(kSelectionKeys, [&](const char* key) { return !setup.pipeline.list(key).empty(); })) {
    setup.messages.warn(
        "--set, --section and --metrics choose what is collected; --import shows all that the report holds");
  }
  const auto reader = setup.create(ACU_EXPORTER, {setup.pipeline.text("output.roles.report")});
  Importer importer(setup, path);
  call(reader->table<acu_import>(ACU_IMPORT_TABLE).read, reader->self(), path.c_str(), method<&Importer::take>,
       &importer);
  return importer.close() ? 0 : kAcuFailed;
}

}  // namespace acu
