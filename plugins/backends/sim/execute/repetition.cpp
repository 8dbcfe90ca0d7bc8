#include "sim/execute/repetition.hpp"

#include <functional>
#include <string_view>

namespace acu::sim {
namespace {

// Hashing every turn of a kernel that only computes would slow it.
constexpr uint64_t kTurnsPerSample = 16;

class Digest {
 public:
  void add(uint64_t value) { hash_ = (std::rotl(hash_, 23) ^ value) * 0x9e3779b97f4a7c15; }
  void add(const Path& path) {
    add(path.rank());
    add(uint64_t{path.lanes} << 32 | static_cast<uint32_t>(path.state));
  }
  void add(const BarrierCount& count) {
    for (const uint32_t part : {count.warps, count.threads, count.yes_votes}) add(part);
  }
  template <class Range>
  void add_bytes(const Range& range) {
    const auto bytes = std::as_bytes(std::span(range));
    add(std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
  }
  uint64_t value() const { return hash_; }

 private:
  uint64_t hash_ = 1;
};

// Of everything that decides what the block does next. Times are not among that, unless it reads the clock.
uint64_t digest_of(const ThreadBlock& block) {
  Digest digest;
  digest.add_bytes(block.shared);
  for (const BarrierCount& count : block.barriers) digest.add(count);
  for (const Warp& warp : block.warps) {
    digest.add(static_cast<uint64_t>(warp.state));
    digest.add(warp.path);
    digest.add(warp.last_barrier);
    for (const Path& path : warp.parked) digest.add(path);
    for (const auto* rows : {&warp.rows, &warp.local, &warp.stack}) digest.add_bytes(*rows);
    for (const auto* rows : {&warp.offered, &warp.gathered}) digest.add_bytes(*rows);
  }
  return digest.value();
}

}  // namespace

// Brent's method: remembering the state at each power of two finds a cycle of any length.
bool RepetitionWatch::repeats(const ThreadBlock& block, uint64_t memory_version, bool suspect) {
  if (memory_version != memory_version_) {
    *this = {};
    memory_version_ = memory_version;
  } else if (!proven_ && (suspect || ++quiet_turns_ % kTurnsPerSample == 0)) {
    const uint64_t digest = digest_of(block);
    proven_ = samples_ > 0 && digest == remembered_;
    if (std::has_single_bit(++samples_)) remembered_ = digest;
  }
  return proven_;
}

}  // namespace acu::sim
