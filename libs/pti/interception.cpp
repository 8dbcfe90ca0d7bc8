#include "pti/interception.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>

namespace acu::pti {
namespace {

constexpr auto kUnreported = static_cast<acu_call_kind>(0);

// Null in the child of a fork, where the driver cannot be used.
const acu_listener* exit_listener = nullptr;

void report_exit() {
  if (exit_listener == nullptr) return;
  const acu_call event{.size = sizeof event, .kind = ACU_CALL_EXIT, .name = "exit"};
  exit_listener->before(exit_listener->context, &event);
  exit_listener->after(exit_listener->context, &event, true);
}

class OurCalls {
 public:
  OurCalls() { calls_are_ours = true; }
  ~OurCalls() { calls_are_ours = false; }
};

}  // namespace

// One thread's call, from its entry to its exit.
struct Interception::Pending {
  acu_call event = sized<acu_call>();
  acu_launch launch = sized<acu_launch>();
  CallDetail detail;
  bool reaches_unsaved = false;
  uint64_t began_at = 0;
};

void Interception::subscribe(const acu_listener* listener) {
  listener_ = exit_listener = listener;
  pthread_atfork(nullptr, nullptr, [] { exit_listener = nullptr; });
  const Tools& tools = process_.libraries.tools;
  Handle subscriber = nullptr;
  tools.subscribe(&subscriber, infallible<&Interception::on_callback>, this);
  tools.enable_domain(1, subscriber, kResourceDomain);
  tools.enable_domain(1, subscriber, kDriverDomain);
  renew_exit_handler();
}

void Interception::renew_exit_handler() { std::atexit(report_exit); }

void Interception::on_callback(int domain, uint32_t id, const void* data) {
  if (exit_listener == nullptr) return;
  if (domain == kResourceDomain) return on_resource(id, *static_cast<const ResourceData*>(data));
  if (domain != kDriverDomain || calls_are_ours) return;

  const auto& call = *static_cast<const CallbackData*>(data);
  const CallMeaning meaning = meaning_of(id, call.function_name);
  if (meaning.call == Call::kPassive) return;

  // Plain, since calls also come from threads and programs that are running their destructors.
  thread_local int depth = 0;
  thread_local Pending* pending = nullptr;
  const OurCalls ours;
  if (call.site == kCallEntry) {
    if (depth++ > 0) return;
    pending = new Pending;
    on_entry(meaning, call, *pending);
  } else if (depth > 0) {
    if (--depth == 0) on_exit(meaning.call, call, *std::unique_ptr<Pending>(pending));
  }
}

void Interception::on_resource(uint32_t id, const ResourceData& resource) {
  if (id == kContextDestroyed) process_.context_destroyed(resource.context);
  if (id != kModuleLoaded) return;
  const auto& module = *static_cast<const ModuleData*>(resource.descriptor);
  process_.kernels.module_loaded({module.image, module.image_bytes});
}

CallMeaning Interception::meaning_of(uint32_t id, const char* name) {
  const auto classified = [&] {
    const std::string_view whole = name;
    return classify(whole.substr(std::min(whole.size(), process_.libraries.vendor.driver.prefix.size())));
  };
  if (id >= meanings_.size()) return classified();
  CallMeaning meaning = meanings_[id].load(std::memory_order_relaxed);
  if (meaning.call == Call{}) meanings_[id].store(meaning = classified(), std::memory_order_relaxed);
  return meaning;
}

void Interception::on_entry(CallMeaning meaning, const CallbackData& data, Pending& pending) {
  if (meaning.call == Call::kBeginCapture) ++process_.captures;
  pending.event.name = data.function_name;
  try {
    pending.event.kind = describe(meaning, data, pending);
  } catch (const std::exception& failure) {
    pending.event.kind = ACU_CALL_OTHER;
    host_.warn(std::string("a launch or copy is not being measured: ") + failure.what());
  }
  if (pending.event.kind != kUnreported) listener_->before(listener_->context, &pending.event);
  if (meaning.call == Call::kEndContext || needs_our_memory(meaning.call, data.parameters)) process_.release_counters();
  pending.began_at = process_.memory.now();
}

void Interception::on_exit(Call call, const CallbackData& data, Pending& pending) {
  const bool succeeded = *data.result == 0;
  // A free that is captured has not happened yet.
  if (succeeded && (call != Call::kFree || process_.captures == 0))
    process_.memory.after_success(call, data.parameters, pending.began_at);
  if (succeeded && pending.event.kind == ACU_CALL_LAUNCH) pending.detail.context->count_launch(pending.reaches_unsaved);
  if (call == Call::kUnloadCode) process_.kernels.forget_handles();
  // Ending a capture that has been spoilt fails, and still ends it.
  if ((call == Call::kBeginCapture && !succeeded) || (call == Call::kEndCapture && process_.captures > 0))
    --process_.captures;
  if ((call == Call::kGraphLaunch || call == Call::kBeginCapture) && !graphs_noted_.exchange(true)) {
    host_.warn("graph launches are run, but not measured; nor is any launch while a stream is being captured");
  }
  if (pending.event.kind != kUnreported) listener_->after(listener_->context, &pending.event, succeeded);
}

acu_call_kind Interception::describe(CallMeaning meaning, const CallbackData& data, Pending& pending) {
  switch (meaning.call) {
    // The host may now change what a kernel wrote there, and so hide the write.
    case Call::kWait:
      return process_.memory.has_unsaved() ? ACU_CALL_OTHER : ACU_CALL_WAIT;
    case Call::kAskProgress:
      return process_.memory.has_unsaved() ? ACU_CALL_OTHER : kUnreported;
    case Call::kProfilerStart:
      return ACU_CALL_PROFILER_START;
    case Call::kProfilerStop:
      return ACU_CALL_PROFILER_STOP;
    case Call::kLaunch:
    case Call::kCooperativeLaunch:
    case Call::kConfiguredLaunch:
      return describe_launch(meaning, data, pending);
    case Call::kCopy:
    case Call::kFill8:
    case Call::kFill16:
    case Call::kFill32:
      return describe_transfer(meaning.call, data, pending);
    case Call::kSetFunctionAttribute:
    case Call::kSetKernelAttribute:
      return keeps_recordings_valid(meaning.call, data.parameters) ? kUnreported : ACU_CALL_OTHER;
    default:
      return ACU_CALL_OTHER;
  }
}

acu_call_kind Interception::describe_launch(CallMeaning meaning, const CallbackData& data, Pending& pending) {
  std::optional<LaunchView> view = view_launch(meaning.call, data.parameters);
  if (!view || data.context == nullptr || data.kernel_name == nullptr || process_.captures > 0) return ACU_CALL_OTHER;
  Context& context = process_.enter(data.context_number, data.context);
  view->kernel = process_.kernels.find(data.context_number, view->function);
  if (!view->kernel) {
    process_.within(context, [&] {
      std::vector<Region> appeared;
      view->kernel = process_.kernels.learn(data.context_number, view->function, data.kernel_name, appeared);
      context.include_in_snapshots(appeared);
    });
  }
  MemoryMap::Reach reach;
  for (const auto bytes : view->argument_bytes()) process_.memory.add_reach(bytes, reach);
  pending.reaches_unsaved = reach.unsaved;

  acu_launch& launch = pending.launch;
  launch.kernel = view->kernel->name.c_str();
  std::ranges::copy(view->config.grid, launch.grid);
  std::ranges::copy(view->config.block, launch.block);
  launch.registers_per_thread = std::max(view->kernel->registers, process_.libraries.vendor.fewest_registers);
  launch.registers_kind = ACU_MEASURED;
  launch.static_shared_bytes = view->kernel->static_shared_bytes;
  launch.dynamic_shared_bytes = view->config.shared_bytes;
  launch.local_bytes_per_thread = view->kernel->local_bytes;
  launch.may_escape = reach.host || reach.unsaved;

  acu_call& event = pending.event;
  process_.libraries.tools.get_stream_number.attempt(data.context, view->config.stream,
                                                     meaning.per_thread_stream ? 1 : 0, &event.stream);
  event.device = context.device();
  event.context = data.context_number;
  event.launch = &launch;
  event.detail = &(pending.detail = {std::move(*view), &context, data.correlation});
  return ACU_CALL_LAUNCH;
}

acu_call_kind Interception::describe_transfer(Call call, const CallbackData& data, Pending& pending) {
  if (data.context == nullptr || process_.captures > 0) return ACU_CALL_OTHER;
  Context& context = process_.enter(data.context_number, data.context);
  const Transfer transfer = view_transfer(call, data.parameters);
  const bool source_is_own =
      call != Call::kCopy || process_.memory.is_own({transfer.source, transfer.to.bytes}, context.device());
  if (!source_is_own || !process_.memory.is_own(transfer.to, context.device())) return ACU_CALL_OTHER;
  pending.event.device = context.device();
  pending.event.context = data.context_number;
  pending.event.detail = &(pending.detail = {transfer, &context, data.correlation});
  return ACU_CALL_DEVICE_WORK;
}

// The counters' buffers stay on the device between windows.
bool Interception::needs_our_memory(Call call, const void* arguments) const {
  constexpr size_t kMarginBytes = size_t{1} << 30;
  size_t free = 0;
  size_t total = 0;
  return (call == Call::kAllocate || call == Call::kCreateHandle) &&
         process_.libraries.driver.get_memory_info.succeeds(&free, &total) &&
         free < static_cast<const parameters::Allocate*>(arguments)->bytes + kMarginBytes;
}

// Libraries set a kernel's attributes before each launch, mostly to what they are.
bool Interception::keeps_recordings_valid(Call call, const void* arguments) const {
  const Driver& driver = process_.libraries.driver;
  const auto keeps = [](int attribute, int now, int next) {
    return next == now || (attribute == kMaxDynamicSharedBytes && next > now);
  };
  int now = 0;
  if (call == Call::kSetKernelAttribute) {
    const auto& set = *static_cast<const parameters::SetKernelAttribute*>(arguments);
    return driver.get_kernel_attribute.succeeds(&now, set.attribute, set.kernel, set.device) &&
           keeps(set.attribute, now, set.value);
  }
  const auto& set = *static_cast<const parameters::SetFunctionAttribute*>(arguments);
  return driver.get_function_attribute.succeeds(&now, set.attribute, set.function) &&
         keeps(set.attribute, now, set.value);
}

}  // namespace acu::pti
