// One of the program's contexts, with its counters and its snapshots. It is used on the helper thread, with the
// context current.
#pragma once

#include <list>
#include <memory>
#include <optional>

#include "acu/backend.h"
#include "pti/context_memory.hpp"
#include "pti/profiler.hpp"
#include "pti/work.hpp"
#include "snapshot/store.hpp"

namespace acu::pti {

struct Libraries {
  const Vendor& vendor;
  const Driver& driver;
  const Tools& tools;
};

class Context {
 public:
  struct Saved {
    snapshot::Snapshot own;
    std::vector<snapshot::Digest> unsaved;  // Of shared and managed memory, which is watched and never written.
  };

  Context(Libraries libraries, MemoryMap& memory, uint64_t host_budget_bytes, Handle handle, int device);

  Handle handle() const { return handle_; }
  int device() const { return device_; }

  uint32_t configure(const Names& metrics);
  void drain() const;

  void open(uint32_t max_launches);
  void begin_pass(uint32_t pass);
  // Also from a callback, since the replay plugin lets only one launch in at a time.
  void count_launch(bool reaches_unsaved);
  void flush_caches();
  uint32_t end_pass();
  bool escaped(uint32_t launch);
  void read(uint32_t launch, acu_value* values) const;
  void close() noexcept;
  // Outside any collection.
  void release_counters() noexcept;

  // A second snapshot fails if memory that cannot be saved has changed since the first, so that nothing is replayed.
  Saved& save();
  void discard(const Saved& saved) noexcept;
  void include_in_snapshots(std::span<const Region> regions);
  void issue(Recording& recording);

 private:
  struct Launch {
    size_t range;
    bool reaches_unsaved;
    uint32_t passes = 0;
  };

  ContextMemory& device_memory();
  std::vector<snapshot::Digest> digest_unsaved(const MemoryMap::Survey& survey);

  Libraries libraries_;
  MemoryMap& memory_;
  uint64_t host_budget_bytes_;
  Handle handle_;
  int device_;
  std::optional<ContextMemory> device_memory_;
  std::optional<snapshot::Store> store_;
  std::list<Saved> saved_;

  std::optional<Profiler> profiler_;
  std::optional<uint32_t> pass_;
  std::vector<Launch> launches_;
  uint32_t launches_in_pass_ = 0;
  size_t ranges_in_pass_ = 0;
  bool spoilt_ = false;
  Region sweep_buffer_;
};

}  // namespace acu::pti
