#include "sim/runtime/tools.hpp"

#include <cstring>

#include "acu/plugin.hpp"
#include "sim/runtime/call.hpp"

// Streams and events are not in it: work that is issued again passes through neither.
struct acu_snapshot {
  std::shared_ptr<acu::sim::runtime::Context> context;
  acu::snapshot::Snapshot memory;
  std::shared_ptr<const acu::sim::ModelState> model;
};

struct acu_recording {
  acu::sim::runtime::CallDetail original;
};

namespace acu::sim::runtime {
namespace {

class RuntimeTools final : public Tools {
 public:
  const Chip& chip() noexcept override { return runtime_.settings->chip; }
  uint32_t device_count() noexcept override { return runtime_.settings->devices; }
  void subscribe(const acu_listener* listener) noexcept override { runtime_.listener = listener; }

  bool drain(uint32_t id, acu_error* error) noexcept override {
    return locked(error, [&] {
      const std::shared_ptr<Context> context = runtime_.context_numbered(id);
      if (!context) return;
      settle(*context);
      // The runtime prints the fault itself.
      if (context->fault) throw Error("the device faulted");
      if (const auto fault = std::exchange(context->replay_fault, std::nullopt)) throw Error(fault->message);
    });
  }

  void observe(uint32_t id, LaunchObserver* observer) noexcept override {
    const std::lock_guard lock(runtime_.mutex);
    if (const std::shared_ptr<Context> context = runtime_.context_numbered(id)) {
      context->observer = observer;
      context->observed_launches = 0;
    }
  }

  bool flush_caches(uint32_t id, acu_error* error) noexcept override {
    return locked(error, [&] {
      const std::shared_ptr<Context> context = runtime_.context_numbered(id);
      if (!context) return;
      settle(*context);
      context->device.flush_caches();
    });
  }

  bool save(uint32_t id, uint64_t host_mebibytes, acu_snapshot** snapshot, acu_error* error) noexcept override {
    return locked(error, [&] {
      const std::shared_ptr<Context> context = runtime_.context_numbered(id);
      if (!context) throw Error("the device has been reset, so its memory cannot be saved");
      settle(*context);
      if (!context->saved_memory) context->saved_memory.emplace(context->device, host_mebibytes);
      *snapshot = std::make_unique<acu_snapshot>(context, context->saved_memory->save(), context->device.save_model())
                      .release();
    });
  }

  bool restore(acu_snapshot* snapshot, acu_error* error) noexcept override {
    return locked(error, [&] {
      settle(*snapshot->context);
      snapshot->memory.restore();
      snapshot->context->device.restore_model(*snapshot->model);
    });
  }

  void discard(acu_snapshot* snapshot) noexcept override { delete snapshot; }

  bool record(const acu_call* call, acu_recording** recording, acu_error* error) noexcept override {
    return guard(error, [&] {
      if (call->kind != ACU_CALL_LAUNCH && call->kind != ACU_CALL_DEVICE_WORK) {
        throw Error(std::string(call->name) + " is neither a launch nor device work, so it cannot be recorded");
      }
      *recording = std::make_unique<acu_recording>(*static_cast<const CallDetail*>(call->detail)).release();
    });
  }

  bool issue(acu_recording* const* recordings, size_t count, acu_error* error) noexcept override {
    return locked(error, [&] {
      for (const acu_recording* recording : std::span(recordings, count)) issue_again(*recording->original);
    });
  }

  void discard(acu_recording* recording) noexcept override { delete recording; }

 private:
  bool locked(acu_error* error, const std::function<void()>& work) noexcept {
    return guard(error, [&] {
      const std::lock_guard lock(runtime_.mutex);
      work();
    });
  }

  // Unlike the program's own waits, it leaves the program's simulated clock alone.
  void settle(const Context& context) {
    runtime_.scheduler.wait_until([&] { return runtime_.scheduler.is_idle(context); });
  }

  void issue_again(const Operation& original) {
    if (original.context->replay_fault) return;
    const auto again = std::make_shared<Operation>(Operation{original.context, original.work});
    again->replayed = true;
    again->timing->start_ns = original.timing->start_ns;
    runtime_.scheduler.submit(again);
    settle(*original.context);
  }

  Runtime& runtime_ = Runtime::instance();
};

}  // namespace
}  // namespace acu::sim::runtime

acu::sim::Tools* acu_sim_tools(const char* version) {
  static acu::sim::runtime::RuntimeTools tools;
  return std::strcmp(version, ACU_VERSION) == 0 ? &tools : nullptr;
}
