#include "sim/runtime/call.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <pthread.h>

#include <cstdlib>
#include <cstring>

#include "acu/plugin.hpp"

namespace acu::sim::runtime {
namespace {

acu_call describe(acu_call_kind kind, const char* name) {
  auto call = sized<acu_call>();
  call.kind = kind;
  call.name = name;
  call.device = this_thread().device;
  return call;
}

cudaError_t with_listener(const acu_call& call, const std::function<cudaError_t()>& act) {
  const acu_listener* listener = Runtime::instance().listener;
  bool& inside = this_thread().in_reported_call;
  if (listener == nullptr || inside || Runtime::instance().forked) return act();
  inside = true;
  listener->before(listener->context, &call);
  const cudaError_t result = act();
  listener->after(listener->context, &call, result == cudaSuccess);
  inside = false;
  return result;
}

void report_exit() {
  with_listener(describe(ACU_CALL_EXIT, "exit"), [] { return cudaSuccess; });
}

void start_agent(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* start = library == nullptr ? nullptr : dlsym(library, "acu_agent_start");
  if (start == nullptr) return explain(fmt::format("this process is not profiled: {}", dlerror()));
  reinterpret_cast<void (*)()>(start)();
  std::atexit(report_exit);
}

bool start(Runtime& runtime) {
  try {
    runtime.settings = settings_from_environment();
  } catch (const std::exception& failure) {
    explain(fmt::format("the simulator's settings in the environment are wrong: {}", failure.what()));
    return false;
  }
  runtime.contexts.resize(runtime.settings->devices);
  // As on hardware, the child of a process that has used the device cannot use it.
  pthread_atfork(nullptr, nullptr, [] { Runtime::instance().forked = true; });
  if (!runtime.settings->agent.empty()) start_agent(runtime.settings->agent);
  return true;
}

bool is_usable() {
  static const bool started = start(Runtime::instance());
  return started && !Runtime::instance().forked;
}

bool points_into_host(const Runtime& runtime, const std::vector<std::byte>& parameters) {
  for (size_t at = 0; at + sizeof(Address) <= parameters.size(); at += sizeof(Address)) {
    Address word = 0;
    std::memcpy(&word, &parameters[at], sizeof word);
    if (runtime.mapped.holding(word) != nullptr) return true;
  }
  return false;
}

acu_launch describe(const Runtime& runtime, const Context& context, const Launch& launch) {
  const KernelInfo& kernel = context.device.kernel_info(launch.kernel);
  const LaunchConfig& config = launch.config;
  return {.size = sizeof(acu_launch),
          .kernel = kernel.name.c_str(),
          .grid = {config.grid.x, config.grid.y, config.grid.z},
          .block = {config.block.x, config.block.y, config.block.z},
          .registers_per_thread = kernel.registers_per_thread,
          .registers_kind = ACU_MODELLED,
          .static_shared_bytes = kernel.static_shared_bytes,
          .dynamic_shared_bytes = config.dynamic_shared_bytes,
          .local_bytes_per_thread = kernel.local_bytes,
          .may_escape = kernel.may_print || points_into_host(runtime, launch.parameters)};
}

acu_call_kind kind_of(const Operation& operation) {
  if (std::holds_alternative<Launch>(operation.work)) return ACU_CALL_LAUNCH;
  const auto* copy = std::get_if<Copy>(&operation.work);
  const auto* fill = std::get_if<Fill>(&operation.work);
  const auto is_own = [&](const Rows& rows) { return rows.context == operation.context; };
  const bool within = copy != nullptr ? is_own(copy->to) && is_own(copy->from) : fill != nullptr && is_own(fill->to);
  return within ? ACU_CALL_DEVICE_WORK : ACU_CALL_OTHER;
}

}  // namespace

cudaError_t quiet_call(const Body& body) {
  cudaError_t result = cudaErrorUnknown;
  try {
    require(is_usable(), cudaErrorInitializationError);
    Runtime& runtime = Runtime::instance();
    const std::lock_guard lock(runtime.mutex);
    body(runtime);
    return cudaSuccess;
  } catch (const Failure& failure) {
    result = failure.code;
  } catch (const std::bad_alloc&) {
    result = cudaErrorMemoryAllocation;
  } catch (const std::exception& failure) {
    explain(fmt::format("the simulator failed: {}", failure.what()));
  }
  return this_thread().last_error = result;
}

cudaError_t reported_call(acu_call_kind kind, const char* name, const Body& body) {
  if (!is_usable()) return quiet_call(body);
  return with_listener(describe(kind, name), [&] { return quiet_call(body); });
}

cudaError_t submit_call(const char* name, cudaStream_t stream,
                        const std::function<Submission(Runtime&, Context&)>& prepare) {
  CallDetail operation;
  bool wait = false;
  acu_call call{};
  acu_launch launch{};
  const cudaError_t prepared = quiet_call([&](Runtime& runtime) {
    stream = runtime.resolve(stream);
    const Stream& target = runtime.streams.stream(stream);
    Submission submission = prepare(runtime, *target.context);
    wait = submission.wait;
    operation = std::make_shared<Operation>(Operation{target.context, std::move(submission.work)});
    call = describe(kind_of(*operation), name);
    call.device = target.context->ordinal;
    call.context = target.context->id;
    call.stream = target.number;
    call.detail = &operation;
    if (call.kind == ACU_CALL_LAUNCH) {
      launch = describe(runtime, *target.context, std::get<Launch>(operation->work));
      call.launch = &launch;
    }
  });
  if (prepared != cudaSuccess) return prepared;
  return with_listener(call, [&] {
    return quiet_call([&](Runtime& runtime) {
      operation->context->require_healthy();
      runtime.enqueue(stream, operation);
      if (!wait) return;
      runtime.wait_for(*operation->timing);
      operation->context->require_healthy();
    });
  });
}

cudaError_t load_module_of(const void* host_symbol) {
  const Image* missing = nullptr;
  const cudaError_t result = quiet_call([&](Runtime& runtime) {
    for (const auto* symbols : {&runtime.registry.kernels, &runtime.registry.variables}) {
      const auto found = symbols->find(host_symbol);
      if (found == symbols->end() || runtime.current_context()->has_loaded(*found->second.image)) continue;
      missing = found->second.image;
    }
  });
  if (missing == nullptr) return result;
  return reported_call(ACU_CALL_OTHER, "loading a module",
                       [&](Runtime& runtime) { runtime.current_context()->load(*missing); });
}

}  // namespace acu::sim::runtime
