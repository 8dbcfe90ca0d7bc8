#include "support/acu.hpp"

#include <filesystem>

namespace acu::test {

namespace fs = std::filesystem;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string workload(const std::string& name) { return built("tests/workloads/" + name); }

Profiled Desk::raw(const Words& arguments) const {
  const std::string file = scratch.path("raw-page.csv");
  fs::remove(file);
  Profiled result{acu(Words{"--page", "raw", "--csv-file", file} + arguments), {}};
  if (fs::exists(file)) result.rows = parse_csv(read_file(file));
  return result;
}

std::string Desk::use_copy() {
  const fs::path root = scratch.path("moved copy");
  fs::create_directory(root);
  for (const char* part : {"bin", "lib", "share"}) {
    fs::copy(built(part), root / part, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  executable = root / "bin/acu";
  return root / "lib/acu/plugins";
}

std::string metric_list(const std::string& path) {
  std::string list;
  for (const std::string& line : lines(read_file(path))) list += (list.empty() ? "" : ",") + line;
  return list;
}

}  // namespace acu::test
