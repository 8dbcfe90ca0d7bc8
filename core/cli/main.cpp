#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "cli/configuration.hpp"
#include "cli/doctor.hpp"
#include "cli/listings.hpp"
#include "launcher/commands.hpp"
#include "launcher/program.hpp"

namespace acu {
namespace {

struct Listing {
  const char* option;
  std::string (*text)(Collection&);
};

constexpr Listing kListings[] = {{"list-sets", list_sets},
                                 {"list-sections", list_sections},
                                 {"list-metrics", list_metrics},
                                 {"query-metrics", query_metrics}};

int print(std::FILE* stream, const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0) {
    throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
  }
  return 0;
}

// Where results go. Messages go there too, unless they would land among CSV rows.
std::FILE* open_log(const Pipeline& pipeline, Messages& messages) {
  const std::string path = pipeline.text("output.log_file");
  if (path.empty()) return stdout;
  std::FILE* log = std::fopen(path.c_str(), "we");
  if (log == nullptr) throw Error(fmt::format("cannot write the log file {}: {}", path, std::strerror(errno)));
  const bool prints_data =
      pipeline.enabled("output.csv") ||
      std::ranges::any_of(pipeline.exporters, [](const PluginUse& use) { return use.file.empty(); });
  if (!prints_data) messages.redirect(log);
  return log;
}

int dispatch(const Setup& setup, const Arguments& arguments) {
  std::optional<Collection> collection;
  for (const Listing& listing : kListings) {
    if (!arguments.has(listing.option)) continue;
    if (!collection) collection.emplace(setup);
    print(setup.results, listing.text(*collection));
  }
  if (collection) return 0;
  if (arguments.has("doctor")) return print(setup.results, doctor(setup));

  const std::vector<std::string> reports = arguments.values("import");
  if (reports.empty()) {
    if (arguments.command.empty() && setup.pipeline.text("measure.clock_control") == "reset")
      return reset_clocks(setup);
    if (arguments.command.empty()) throw Error("no program to profile: acu [options] program [arguments]; see --help");
    return profile(setup, arguments.command);
  }
  if (reports.size() > 1) throw Error("--import takes one report");
  if (!arguments.command.empty()) {
    throw Error(
        fmt::format("--import reads a report and runs nothing, but '{}' is given too", arguments.command.front()));
  }
  return import_report(setup, reports.front());
}

int run(const std::vector<std::string>& words, Messages& messages) {
  const Arguments arguments = parse_arguments(words);
  if (arguments.has("version")) return print(stdout, "acu " ACU_VERSION "\n");

  const Installation installation = find_installation();
  const Pipeline pipeline = configure(arguments, installation, messages);
  const Registry registry(plugin_folders(pipeline, installation));
  if (arguments.has("help")) return print(stdout, help(registry));
  if (arguments.has("list-plugins")) return print(stdout, list_plugins(registry));

  check_plugin_options(pipeline, registry);
  if (arguments.has("print-config")) return print(stdout, to_yaml(pipeline));
  return dispatch({installation, pipeline, registry, messages, open_log(pipeline, messages)}, arguments);
}

}  // namespace
}  // namespace acu

int main(int argc, char** argv) {
  acu::Messages messages(stderr);
  try {
    return acu::run({argv + 1, argv + argc}, messages);
  } catch (const acu::StartError& failure) {
    messages.error(failure.what());
    return failure.status;
  } catch (const std::exception& failure) {
    messages.error(failure.what());
    return acu::kAcuFailed;
  }
}
