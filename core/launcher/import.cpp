// Gives a stored report to the exporters.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "acu/plugin.hpp"
#include "launcher/commands.hpp"
#include "launcher/exporters.hpp"
#include "report/stream.hpp"

namespace acu {
namespace {

constexpr const char* kSelectionKeys[] = {"collect.set", "collect.sections", "collect.metrics"};

class Importer {
 public:
  Importer(const Setup& setup, std::string path)
      : messages_(setup.messages), path_(std::move(path)), exporters_(setup, path_) {}

  void take(acu_message message) {
    const auto record = stream_.take(message);
    // Refused here, once, rather than by each exporter.
    if (record.isWorkload()) stream_.join(record.getWorkload());
    if (record.isEnd()) tell(record.getEnd());
    any_workload_ |= record.isWorkload();
    exporters_.take(message, record.isWorkload());
  }

  bool close() {
    if (!any_workload_) messages_.warn(path_ + " holds no workload");
    return exporters_.close();
  }

 private:
  void tell(schema::End::Reader end) {
    for (const auto warning : end.getWarnings())
      messages_.warn(fmt::format("when it was recorded: {}", warning.cStr()));
    if (end.getCutShort().size() > 0)
      messages_.warn(fmt::format("{} is cut short: {}", path_, end.getCutShort().cStr()));
  }

  Messages& messages_;
  std::string path_;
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
