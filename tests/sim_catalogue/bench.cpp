#include "sim_catalogue/bench.hpp"

#include "pipeline/yaml_file.hpp"
#include "support/scratch.hpp"

namespace acu::test {

sim::Chip small_chip() {
  sim::Chip chip = sim::default_chip();
  chip.name = "Small";
  chip.cu_count = 8;
  chip.cu_per_ce = 4;
  chip.cu_schedulers = 4;
  chip.cu_max_warps = 64;
  chip.rate_fp32 = 64;
  chip.rate_fp64 = 16;
  chip.tensor_fp16 = 1024;
  chip.l2_sectors_per_cycle = 4;
  chip.dram_channels = 2;
  chip.dram_clock_mhz = 2000;
  chip.dram_gb_per_second = 200;
  return chip;
}

Equivalents shipped_equivalents() {
  Equivalents equivalents;
  equivalents.add_folder(source("config/equivalents"));
  return equivalents;
}

acu_host yaml_host(const std::string& plugin_folder) {
  auto host = sized<acu_host>();
  host.plugin_folder = plugin_folder.c_str();
  host.read_yaml = [](void* /*context*/, const char* path, acu_yaml_visitor visit, void* user, acu_error* error) {
    return guard(error, [&] {
      visit_leaves(read_yaml_file(path), [&](const std::string& key, const YamlNode& leaf) {
        call(visit, user, key.c_str(), leaf.scalar.c_str());
      });
    });
  };
  return host;
}

Bench::Bench(const sim::Chip& chip)
    : plugin_folder_(built("lib/acu/plugins")),
      host_(yaml_host(plugin_folder_)),
      simulator_(Host(&host_), chip),
      sections_(section_files_.load_sections({{source("sections").c_str(), false}})),
      catalogue_({section_files_.catalogue(), launch_.catalogue(), backend()}, shipped_equivalents()) {}

CatalogueSource Bench::backend() {
  static constexpr acu_catalogue kTable{
      sizeof kTable,
      [](void* self, const char* name, acu_metric_visitor visit, void* user, acu_error* error) {
        return guard(error, [&] { static_cast<sim::Catalogue*>(self)->find(name, visit, user); });
      },
      [](void* self, acu_metric_visitor visit, void* user, acu_error* error) {
        return guard(error, [&] { static_cast<sim::Catalogue*>(self)->list(visit, user); });
      }};
  return {&kTable, &simulator_, true};
}

const Metric& Bench::metric(const std::string& name) {
  const Metric* found = catalogue_.find(name);
  if (found == nullptr) throw Error("unknown metric " + name);
  return *found;
}

Value Bench::value(const std::string& name) {
  const Evaluation evaluation({name}, catalogue_, messages_);
  std::vector<Value> collected;
  for (const std::string& counter : evaluation.collected()) collected.push_back({raw[counter], ACU_COUNTED});
  Slots slots = evaluation.seed(collected);
  evaluation.compute(slots, ACU_MODELLED);
  return slots[*evaluation.slot_of(name)];
}

double Bench::number(const std::string& name) {
  const Value found = value(name);
  if (found.kind == ACU_NOT_AVAILABLE) throw Error(name + " is not available: " + found.reason);
  return found.number;
}

}  // namespace acu::test
