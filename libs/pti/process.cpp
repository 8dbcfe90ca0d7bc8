#include "pti/process.hpp"

#include <algorithm>

namespace acu::pti {

Context& Process::enter(uint32_t number, Handle handle) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = contexts_.find(number); known != contexts_.end()) return known->second;
  }
  int device = 0;
  libraries.driver.get_context_device(&device);
  const std::lock_guard lock(mutex_);
  return contexts_.try_emplace(number, libraries, memory, host_budget_bytes_, handle, device).first->second;
}

Context& Process::context(uint32_t number) {
  const std::lock_guard lock(mutex_);
  return contexts_.at(number);
}

std::vector<Context*> Process::living_contexts() {
  std::vector<Context*> living;
  const std::lock_guard lock(mutex_);
  for (auto& [number, context] : contexts_) {
    if (!destroyed_.contains(&context)) living.push_back(&context);
  }
  return living;
}

bool Process::shares_device(const Context& context) {
  return std::ranges::count(living_contexts(), context.device(), &Context::device) > 1;
}

void Process::release_counters() {
  acu_error gone;
  for (Context* context : living_contexts())
    guard(&gone, [&] { within(*context, [&] { context->release_counters(); }); });
}

void Process::context_destroyed(Handle handle) {
  kernels.forget_handles();
  const std::lock_guard lock(mutex_);
  for (const auto& [number, context] : contexts_) {
    if (context.handle() == handle) destroyed_.insert(&context);
  }
}

void Process::within(Context& context, const std::function<void()>& work) {
  if (const std::lock_guard lock(mutex_); destroyed_.contains(&context)) throw Error("its context has been destroyed");
  helper.run([&] {
    libraries.driver.set_context(context.handle());
    work();
  });
}

}  // namespace acu::pti
