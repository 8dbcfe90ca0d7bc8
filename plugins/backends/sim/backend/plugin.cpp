// The `sim` backend: its options and tables.
#include <optional>

#include "acu/backend.h"
#include "acu/plugin.hpp"
#include "sim/backend/collection.hpp"
#include "sim/backend/launcher_side.hpp"
#include "sim/backend/program_side.hpp"
#include "snapshot/spill.hpp"

namespace acu::sim::backend {
namespace {

// The program's side exists only in the program.
struct Instance {
  explicit Instance(Host host) : launcher(host) {
    if (host.in_program()) program.emplace(host);
  }

  LauncherSide launcher;
  std::optional<ProgramSide> program;
};

void* launcher_of(void* self) { return &static_cast<Instance*>(self)->launcher; }
void* program_of(void* self) { return &*static_cast<Instance*>(self)->program; }

template <auto Member>
constexpr auto kInLauncher = through<launcher_of, method<Member>>;
template <auto Member>
constexpr auto kInProgram = through<program_of, method<Member>>;
template <auto Member>
constexpr auto kInfallibleInProgram = through<program_of, infallible<Member>>;

constexpr acu_catalogue kCatalogue{sizeof kCatalogue, kInLauncher<&LauncherSide::find>,
                                   kInLauncher<&LauncherSide::list>, kInLauncher<&LauncherSide::plan>};

constexpr acu_attach kAttach{sizeof kAttach, [](void*, acu_error*) { return ACU_SIMULATED; },
                             kInLauncher<&LauncherSide::identify>, kInLauncher<&LauncherSide::prepare>};

constexpr acu_events kEvents{sizeof kEvents, kInProgram<&ProgramSide::subscribe>,
                             kInProgram<&ProgramSide::describe_device>};

constexpr acu_measure kMeasure{sizeof kMeasure,
                               kInProgram<&ProgramSide::configure>,
                               kInProgram<&ProgramSide::drain>,
                               kInProgram<&ProgramSide::open>,
                               kInProgram<&ProgramSide::begin_pass>,
                               kInProgram<&ProgramSide::end_pass>,
                               [](void*, acu_collection* collection, uint32_t launch, bool* escaped, acu_error*) {
                                 *escaped = collection->escaped(launch);
                                 return true;
                               },
                               [](void*, acu_collection* collection, uint32_t launch, acu_value* values, acu_error*) {
                                 collection->read(launch, values);
                                 return true;
                               },
                               kInfallibleInProgram<&ProgramSide::close>};

constexpr acu_checkpoint kCheckpoint{sizeof kCheckpoint, kInProgram<&ProgramSide::save>,
                                     kInProgram<&ProgramSide::restore>,
                                     kInfallibleInProgram<&ProgramSide::discard_snapshot>};

constexpr acu_reissue kReissue{sizeof kReissue, kInProgram<&ProgramSide::record>, kInProgram<&ProgramSide::issue>,
                               kInfallibleInProgram<&ProgramSide::discard_recording>};

constexpr acu_control kControl{sizeof kControl, kInProgram<&ProgramSide::flush_caches>};

constexpr acu_doctor kDoctor{sizeof kDoctor, through<launcher_of, infallible<&LauncherSide::examine>>};

constexpr NamedTable kTables[] = {{ACU_CATALOGUE_TABLE, &kCatalogue},   {ACU_ATTACH_TABLE, &kAttach},
                                  {ACU_EVENTS_TABLE, &kEvents},         {ACU_MEASURE_TABLE, &kMeasure},
                                  {ACU_CHECKPOINT_TABLE, &kCheckpoint}, {ACU_REISSUE_TABLE, &kReissue},
                                  {ACU_CONTROL_TABLE, &kControl},       {ACU_DOCTOR_TABLE, &kDoctor}};

constexpr acu_option kOptions[] = {
    option("chip", ACU_TEXT, "zw810", "The chip to simulate: a name in config/chips, or the path of a chip file"),
    option("devices", ACU_COUNT, "1", "How many devices the program sees"),
    option("counter_slots", ACU_COUNT, "0", "Counters collected in one pass; 0 for the chip's own number"),
    snapshot::kHostMemoryOption,
    option("registers", ACU_TEXT, "", "Registers per thread in place of the estimate: N, or kernel=N,kernel=N")};

constexpr acu_plugin kPlugin =
    plugin<Instance, kTables>(ACU_BACKEND, "sim", "Runs kernels' PTX on a simulated PPU", kOptions);

}  // namespace
}  // namespace acu::sim::backend

const acu_plugin* acu_plugin_entry() { return &acu::sim::backend::kPlugin; }
