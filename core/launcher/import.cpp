// Gives a stored report to the exporters.
#include <fmt/core.h>

#include "acu/plugin.hpp"
#include "launcher/commands.hpp"
#include "launcher/exporters.hpp"
#include "report/stream.hpp"

namespace acu {
namespace {

class Importer {
 public:
  Importer(const Setup& setup, std::string path)
      : messages_(setup.messages), path_(std::move(path)), exporters_(setup, false) {}

  void take(acu_message message) {
    const auto record = stream_.take(message);
    // Refused here, once, rather than by each exporter.
    if (record.isWorkload()) stream_.join(record.getWorkload());
    if (record.isEnd() && record.getEnd().getCutShort().size() > 0) {
      messages_.warn(fmt::format("{} is cut short: {}", path_, record.getEnd().getCutShort().cStr()));
    }
    exporters_.take(message, record.isWorkload());
  }

  bool close() { return exporters_.close(); }

 private:
  Messages& messages_;
  std::string path_;
  report::Stream stream_;
  Exporters exporters_;
};

}  // namespace

int import_report(const Setup& setup, const std::string& path) {
  const auto reader = setup.create(ACU_EXPORTER, {setup.pipeline.text("output.roles.report")});
  Importer importer(setup, path);
  call(reader->table<acu_import>(ACU_IMPORT_TABLE).read, reader->self(), path.c_str(), method<&Importer::take>,
       &importer);
  return importer.close() ? 0 : kAcuFailed;
}

}  // namespace acu
