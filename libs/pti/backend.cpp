#include "pti/backend.hpp"

namespace acu::pti {
namespace {

void* launcher_of(void* self) { return &static_cast<Backend*>(self)->launcher; }
void* program_of(void* self) { return static_cast<Backend*>(self)->program.get(); }

template <auto Member>
constexpr auto kInLauncher = through<launcher_of, method<Member>>;
template <auto Member>
constexpr auto kInfallibleInLauncher = through<launcher_of, infallible<Member>>;
template <auto Member>
constexpr auto kInProgram = through<program_of, method<Member>>;
template <auto Member>
constexpr auto kInfallibleInProgram = through<program_of, infallible<Member>>;

constexpr acu_catalogue kCatalogue{sizeof kCatalogue, kInLauncher<&LauncherSide::find>,
                                   kInLauncher<&LauncherSide::list>, kInLauncher<&LauncherSide::plan>};
constexpr acu_attach kAttach{sizeof kAttach, kInfallibleInLauncher<&LauncherSide::probe>,
                             kInLauncher<&LauncherSide::identify>, kInLauncher<&LauncherSide::prepare>,
                             kInfallibleInLauncher<&LauncherSide::device_in_use>};
constexpr acu_doctor kDoctor{sizeof kDoctor, kInfallibleInLauncher<&LauncherSide::examine>};
constexpr acu_events kEvents{sizeof kEvents, kInProgram<&ProgramSide::subscribe>,
                             kInProgram<&ProgramSide::describe_device>};
constexpr acu_measure kMeasure{sizeof kMeasure,
                               kInProgram<&ProgramSide::configure>,
                               kInProgram<&ProgramSide::drain>,
                               kInProgram<&ProgramSide::open>,
                               kInProgram<&ProgramSide::begin_pass>,
                               kInProgram<&ProgramSide::end_pass>,
                               kInProgram<&ProgramSide::escaped>,
                               kInProgram<&ProgramSide::read>,
                               kInfallibleInProgram<&ProgramSide::close>};
constexpr acu_checkpoint kCheckpoint{sizeof kCheckpoint, kInProgram<&ProgramSide::save>,
                                     kInProgram<&ProgramSide::restore>,
                                     kInfallibleInProgram<&ProgramSide::discard_snapshot>};
constexpr acu_reissue kReissue{sizeof kReissue, kInProgram<&ProgramSide::record>, kInProgram<&ProgramSide::issue>,
                               kInfallibleInProgram<&ProgramSide::discard_recording>};
constexpr acu_timing kTiming{sizeof kTiming, kInProgram<&ProgramSide::start_timer>, kInProgram<&ProgramSide::poll>,
                             kInfallibleInProgram<&ProgramSide::read_timer>,
                             kInfallibleInProgram<&ProgramSide::discard_timer>};
constexpr acu_control kControl{sizeof kControl, kInProgram<&ProgramSide::flush_caches>,
                               kInLauncher<&LauncherSide::hold_base_clock>, kInLauncher<&LauncherSide::release_clock>};

constexpr NamedTable kTables[] = {
    {ACU_CATALOGUE_TABLE, &kCatalogue}, {ACU_ATTACH_TABLE, &kAttach},   {ACU_DOCTOR_TABLE, &kDoctor},
    {ACU_EVENTS_TABLE, &kEvents},       {ACU_MEASURE_TABLE, &kMeasure}, {ACU_CHECKPOINT_TABLE, &kCheckpoint},
    {ACU_REISSUE_TABLE, &kReissue},     {ACU_TIMING_TABLE, &kTiming},   {ACU_CONTROL_TABLE, &kControl}};

}  // namespace

const void* backend_table(const char* name) { return named_table<kTables>(name); }

}  // namespace acu::pti
