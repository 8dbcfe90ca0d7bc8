// The caches and DRAM: where each request is served, and how long that takes.
#pragma once

#include <span>
#include <vector>

#include "sim/model/cache.hpp"
#include "sim/model/ledger.hpp"

namespace acu::sim {

struct LineRequest {
  uint64_t line;
  uint32_t sectors;
  uint32_t atomic_passes;  // How many times the atomic unit works on a sector of it.
};

// KVD and L2 write through and allocate on writes. The LLC writes back, and takes writes without fetching.
// Accesses that a warp waits for return their latency.
class Hierarchy {
 public:
  using Lines = std::span<const LineRequest>;  // From one to a warp's size.

  explicit Hierarchy(const Chip& chip);

  uint32_t read(Ledger& ledger, uint32_t cu, Lines lines, bool skips_kvd);
  void write(Ledger& ledger, uint32_t cu, Lines lines);
  uint32_t operate(Ledger& ledger, uint32_t cu, Lines lines);
  uint32_t read_scalar(Ledger& ledger, uint32_t cu, uint64_t address);

  // Starts to bring the tags of the lines `step` after these into the host's cache. It changes no value.
  void prefetch(uint32_t cu, Lines lines, uint64_t step) const;

  // Bytes that a copy or a fill has written.
  void note_transfer(uint64_t address, uint64_t bytes);
  // Only the LLC is coherent, so every launch starts with the others empty.
  void clear_private_caches();
  SectorCache& llc() { return llc_; }
  const SectorCache& llc() const { return llc_; }

 private:
  class Route;

  uint32_t fill(Ledger& ledger, uint32_t cu, Lines lines, bool skips_l2);
  uint32_t touch_llc(Ledger& ledger, uint64_t line, uint32_t sectors, Counter operation);
  void move_dram(Ledger& ledger, uint64_t line, uint32_t sectors, Counter direction) const;

  const Chip& chip_;
  std::vector<SectorCache> kvd_;
  std::vector<SectorCache> ksd_;
  std::vector<SectorCache> l2_;
  SectorCache llc_;
};

}  // namespace acu::sim
