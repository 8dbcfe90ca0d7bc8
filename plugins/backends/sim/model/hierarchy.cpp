#include "sim/model/hierarchy.hpp"

namespace acu::sim {
namespace {

constexpr uint32_t kWholeLine = 0xf;

[[gnu::always_inline]] inline void count_lookup(const Tally& tally, Counter hits, Counter misses, uint32_t sectors,
                                                uint32_t missing) {
  if (missing != sectors) tally[hits] += count_sectors(sectors & ~missing);
  if (missing != 0) tally[misses] += count_sectors(missing);
}

}  // namespace

Hierarchy::Hierarchy(const Chip& chip)
    : chip_(chip),
      kvd_(chip.cu_count, SectorCache(chip.kvd_bytes)),
      ksd_(chip.cu_count, SectorCache(chip.ksd_bytes)),
      l2_(instance_count(HardwareUnit::kL2, chip), SectorCache(chip.l2_bytes)),
      llc_(chip.llc_bytes) {}

[[gnu::flatten]] uint32_t Hierarchy::read(Ledger& ledger, uint32_t cu, Lines lines, bool skips_kvd) {
  const Tally l1 = ledger.of(HardwareUnit::kL1, cu);
  uint32_t latency = chip_.kvd_latency;
  uint32_t hits = 0;
  for (const LineRequest& request : lines) {
    llc_.prefetch(request.line);
    const uint32_t missing = skips_kvd ? request.sectors : kvd_[cu].touch(request.line, request.sectors).missing;
    hits += count_sectors(request.sectors & ~missing);
    if (missing == 0) continue;
    l1[Counter::kKvdMisses] += count_sectors(missing);
    l1[Counter::kKvdFillSectors] += count_sectors(missing);
    latency = std::max(latency, read_below_l1(ledger, cu, request.line, missing, skips_kvd));
  }
  l1[Counter::kKvdHits] += hits;
  return latency;
}

[[gnu::flatten]] void Hierarchy::write(Ledger& ledger, uint32_t cu, Lines lines) {
  const Tally l1 = ledger.of(HardwareUnit::kL1, cu);
  for (const LineRequest& request : lines) llc_.prefetch(request.line);
  for (const LineRequest& request : lines) {
    const uint32_t missing = kvd_[cu].touch(request.line, request.sectors).missing;
    count_lookup(l1, Counter::kKvdHits, Counter::kKvdMisses, request.sectors, missing);
    l1[Counter::kKvdWriteSectors] += count_sectors(request.sectors);
    if (!l2_.empty()) touch_l2(ledger, cu, request.line, request.sectors, Counter::kL2WriteSectors);
    touch_llc(ledger, request.line, request.sectors, Counter::kLlcWriteSectors);
  }
}

uint32_t Hierarchy::operate(Ledger& ledger, uint32_t cu, Lines lines) {
  const Tally l1 = ledger.of(HardwareUnit::kL1, cu);
  uint32_t latency = 0;
  for (const LineRequest& request : lines) {
    l1[Counter::kKvdMisses] += count_sectors(request.sectors);
    l1[Counter::kKvdWriteSectors] += count_sectors(request.sectors);
    ledger.of(HardwareUnit::kLlc, spread(request.line, chip_.llc_slices))[Counter::kLlcAtomicCycles] +=
        request.atomic_passes * chip_.llc_atomic_cycles;
    latency = std::max(latency, touch_llc(ledger, request.line, request.sectors, Counter::kLlcAtomicSectors));
  }
  return latency;
}

uint32_t Hierarchy::read_scalar(Ledger& ledger, uint32_t cu, uint64_t address) {
  const uint64_t line = address / kLineBytes;
  const uint32_t sector = 1U << (address % kLineBytes / kSectorBytes);
  const bool misses = ksd_[cu].touch(line, sector).missing != 0;
  const Tally l1 = ledger.of(HardwareUnit::kL1, cu);
  ++l1[Counter::kKsdRequests];
  ++l1[misses ? Counter::kKsdMisses : Counter::kKsdHits];
  return misses ? read_below_l1(ledger, cu, line, sector, false) : chip_.ksd_latency;
}

void Hierarchy::note_transfer(uint64_t address, uint64_t bytes) {
  if (bytes == 0) return;
  const uint64_t end = (address + bytes - 1) / kLineBytes + 1;
  // Earlier lines would be evicted by these.
  const uint64_t count = std::min(end - address / kLineBytes, llc_.lines());
  for (uint64_t line = end - count; line < end; ++line) llc_.touch(line, kWholeLine);
}

void Hierarchy::clear_private_caches() {
  for (auto* level : {&kvd_, &ksd_, &l2_}) {
    for (SectorCache& cache : *level) cache.clear();
  }
}

uint32_t Hierarchy::read_below_l1(Ledger& ledger, uint32_t cu, uint64_t line, uint32_t sectors, bool skips_l2) {
  if (!l2_.empty() && !skips_l2) sectors = touch_l2(ledger, cu, line, sectors, Counter::kL2ReadSectors);
  return sectors == 0 ? chip_.l2_latency : touch_llc(ledger, line, sectors, Counter::kLlcReadSectors);
}

uint32_t Hierarchy::touch_l2(Ledger& ledger, uint32_t cu, uint64_t line, uint32_t sectors, Counter operation) {
  const uint32_t ce = cu / chip_.cu_per_ce;
  const uint32_t missing = l2_[ce].touch(line, sectors).missing;
  const Tally l2 = ledger.of(HardwareUnit::kL2, ce);
  ++l2[Counter::kL2Requests];
  l2[Counter::kL2Sectors] += count_sectors(sectors);
  l2[operation] += count_sectors(sectors);
  count_lookup(l2, Counter::kL2Hits, Counter::kL2Misses, sectors, missing);
  return missing;
}

uint32_t Hierarchy::touch_llc(Ledger& ledger, uint64_t line, uint32_t sectors, Counter operation) {
  const SectorCache::Outcome outcome = llc_.touch(line, sectors, operation != Counter::kLlcReadSectors);
  const uint32_t fetched = operation == Counter::kLlcWriteSectors ? 0 : outcome.missing;
  const Tally slice = ledger.of(HardwareUnit::kLlc, spread(line, chip_.llc_slices));
  ++slice[Counter::kLlcRequests];
  slice[Counter::kLlcSectors] += count_sectors(sectors);
  slice[operation] += count_sectors(sectors);
  count_lookup(slice, Counter::kLlcHits, Counter::kLlcMisses, sectors, fetched);
  move_dram(ledger, line, fetched, Counter::kDramBytesRead);
  move_dram(ledger, outcome.evicted_line, outcome.evicted_dirty, Counter::kDramBytesWritten);
  return fetched != 0 ? chip_.dram_latency : chip_.llc_latency;
}

void Hierarchy::move_dram(Ledger& ledger, uint64_t line, uint32_t sectors, Counter direction) const {
  if (sectors == 0) return;
  const Tally channel = ledger.of(HardwareUnit::kDram, spread(line, chip_.dram_channels));
  channel[Counter::kDramBytes] += count_sectors(sectors) * kSectorBytes;
  channel[direction] += count_sectors(sectors) * kSectorBytes;
}

}  // namespace acu::sim
