// Runs operations on the program's own threads, each as soon as those that it comes after are done.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "sim/runtime/operation.hpp"

namespace acu::sim::runtime {

// Every function is called with `mutex` held, and may release it for a while.
class Scheduler {
 public:
  explicit Scheduler(std::mutex& mutex) : mutex_(mutex) {}

  // Takes the operation, then proceeds.
  void submit(const std::shared_ptr<Operation>& operation);
  // Works until all is done, or only waits.
  Progress proceed();
  // Kernels that would keep it waiting for ever get a deadlock fault.
  void wait_until(const std::function<bool()>& satisfied);

  bool is_idle(const Context& context) const;

 private:
  using Position = std::list<std::shared_ptr<Operation>>::iterator;

  bool start_one();
  void start(Position position);
  void finish(Position position, uint64_t duration_ns);
  void finish_launches(Context& context);
  std::vector<std::shared_ptr<Context>> busy_contexts() const;

  std::mutex& mutex_;
  std::list<std::shared_ptr<Operation>> pending_;  // In the order of submission.
  uint64_t finished_ = 0;
};

}  // namespace acu::sim::runtime
