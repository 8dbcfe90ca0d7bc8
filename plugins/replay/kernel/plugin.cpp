#include "kernel_replay.hpp"

namespace acu::replay {
namespace {

constexpr acu_option kOptions[] = {
    option("window", ACU_COUNT, "256", "The most launches that are replayed together; 1 replays each alone"),
    option("timeout", ACU_COUNT, "60", "Seconds to wait for the device before giving up the run; 0 waits for ever"),
    option("span_waits", ACU_SWITCH, "false",
           "Keep a window open when the program waits for the device: faster, but a crash loses more"),
    option("collectives", ACU_TEXT, "nccl,pccl", "How the names begin of kernels that are never replayed"),
};

constexpr acu_replay kReplay{sizeof kReplay, method<&KernelReplay::check>, method<&KernelReplay::start>,
                             infallible<&KernelReplay::before>, infallible<&KernelReplay::after>};
constexpr NamedTable kTables[] = {{ACU_REPLAY_TABLE, &kReplay}};
constexpr acu_plugin kPlugin = plugin<KernelReplay, kTables>(
    ACU_REPLAY, "kernel", "Runs launches again from saved device memory, in one run of the program", kOptions);

}  // namespace
}  // namespace acu::replay

const acu_plugin* acu_plugin_entry() { return &acu::replay::kPlugin; }
