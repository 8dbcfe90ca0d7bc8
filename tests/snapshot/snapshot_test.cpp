// Snapshots of a device that is an array on the host.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <random>

#include "snapshot/store.hpp"
#include "support/process.hpp"

using namespace acu::snapshot;

namespace {

constexpr uint64_t kAmple = uint64_t{1} << 30;
constexpr uint64_t kProgramBytes = 5 * kChunkBytes;
// Four chunks, of which the third and the fourth are short.
constexpr uint64_t kSavedBytes = 2 * kChunkBytes + 1001 + 3;
constexpr Region kRegions[] = {{0, 2 * kChunkBytes + 1001}, {3 * kChunkBytes + 1, 3}};
constexpr Region kLateRegion{4 * kChunkBytes, 100};

// Addresses are offsets. What it lends lies after the program's memory.
class FakeDevice : public DeviceMemory {
 public:
  explicit FakeDevice(uint64_t spare_bytes = 0) : bytes(kProgramBytes + spare_bytes, '\0') {
    for (uint64_t at = 0; at < kProgramBytes; at += 512) bytes[at + 1] = static_cast<char>(1 + at % 251);
  }

  void read(Region from, void* to) override {
    bytes_read += from.bytes;
    bytes.copy(static_cast<char*>(to), from.bytes, from.address);
  }
  void write(const void* from, Region to) override {
    bytes_written += to.bytes;
    std::memcpy(&bytes.at(to.address), from, to.bytes);
  }
  // As on a real device, these do not cross the bus.
  void digest(std::span<const Region> chunks, std::span<Digest> digests) override {
    const uint64_t before = bytes_read;
    DeviceMemory::digest(chunks, digests);
    bytes_read = before;
  }

  std::optional<uint64_t> borrow(uint64_t count) override {
    if (lent > 0 || count > bytes.size() - kProgramBytes) return std::nullopt;
    lent = count;
    return kProgramBytes;
  }
  void give_back(uint64_t) noexcept override { lent = 0; }
  void copy(Region from, uint64_t to) override {
    REQUIRE(std::max(from.address, to) + from.bytes <= kProgramBytes + lent);
    copies_.emplace_back(from, to);
  }
  void finish() override {
    for (const auto& [from, to] : std::exchange(copies_, {})) bytes.copy(&bytes[to], from.bytes, from.address);
  }

  std::string saved_part() const {
    return bytes.substr(kRegions[0].address, kRegions[0].bytes) + bytes.substr(kRegions[1].address, kRegions[1].bytes);
  }

  std::string bytes;
  uint64_t bytes_read = 0, bytes_written = 0, lent = 0;

 private:
  std::vector<std::pair<Region, uint64_t>> copies_;
};

// Points TMPDIR at a folder of its own.
class OwnDisk {
 public:
  OwnDisk() { setenv("TMPDIR", scratch.folder().c_str(), 1); }
  ~OwnDisk() { setenv("TMPDIR", usual_.c_str(), 1); }

  acu::test::Scratch scratch;

 private:
  std::string usual_ = std::filesystem::temp_directory_path();
};

// Restores after a change at the end of each region, and one outside them.
void check_restores(FakeDevice& device, const Snapshot& snapshot) {
  const std::string saved = device.saved_part();
  for (const Region& region : kRegions) ++device.bytes[region.address + region.bytes - 1];
  device.bytes[kRegions[0].bytes] = 'x';
  snapshot.restore();
  CHECK((device.saved_part() == saved));
  CHECK(device.bytes[kRegions[0].bytes] == 'x');
}

}  // namespace

TEST_CASE("a snapshot that fits stays on the device, and gives its room back") {
  FakeDevice device(3 * kChunkBytes);
  Store store(device, kAmple);
  check_restores(device, Snapshot(store, kRegions));
  CHECK(device.bytes_read + device.bytes_written == 0);
  CHECK(store.spill().host_bytes() == 0);
  CHECK(device.lent == 0);
}

TEST_CASE("otherwise it goes to the host") {
  FakeDevice device;
  Store store(device, kSavedBytes);
  check_restores(device, Snapshot(store, kRegions));
  CHECK(store.spill().host_bytes() == kSavedBytes);
  CHECK(store.spill().disk_bytes() == 0);
}

TEST_CASE_FIXTURE(OwnDisk, "and past the budget to a file that leaves nothing behind") {
  FakeDevice device;
  Store store(device, kChunkBytes);
  check_restores(device, Snapshot(store, kRegions));
  CHECK(store.spill().host_bytes() == kChunkBytes);
  CHECK(store.spill().disk_bytes() == 3 * kChunkBytes);
  CHECK(std::filesystem::is_empty(scratch.folder()));
}

TEST_CASE("only chunks that have changed cross the bus, and old ones are let go") {
  FakeDevice device;
  Store store(device, kAmple);
  std::optional<Snapshot> first(std::in_place, store, kRegions);
  CHECK(std::exchange(device.bytes_read, 0) == kSavedBytes);
  first->restore();
  CHECK(device.bytes_written == 0);

  ++device.bytes[kChunkBytes + 7];
  std::optional<Snapshot> second(std::in_place, store, kRegions);
  CHECK(std::exchange(device.bytes_read, 0) == kChunkBytes);
  first->restore();
  CHECK(device.bytes_written == kChunkBytes);
  second->restore();

  first.reset();
  second.reset();
  const Snapshot third(store, kRegions);
  CHECK(device.bytes_read == 0);
  CHECK(store.spill().host_bytes() == kSavedBytes);
}

TEST_CASE("equal chunks are kept once") {
  FakeDevice device;
  device.bytes.assign(kProgramBytes, 'a');
  Store store(device, kAmple);
  const Region all[] = {{0, kProgramBytes}};
  const Snapshot snapshot(store, all);
  CHECK(store.spill().host_bytes() == kChunkBytes);
}

TEST_CASE("a region that is included later is saved as it is then") {
  for (const uint64_t spare : {uint64_t{0}, 3 * kChunkBytes}) {
    FakeDevice device(spare);
    Store store(device, kAmple);
    Snapshot snapshot(store, kRegions);
    device.bytes[0] = device.bytes[kLateRegion.address] = 'a';
    snapshot.include({&kLateRegion, 1});
    device.bytes[kLateRegion.address] = 'b';
    snapshot.restore();
    CHECK(device.bytes[0] == '\0');
    CHECK(device.bytes[kLateRegion.address] == 'a');
  }
}

TEST_CASE_FIXTURE(OwnDisk, "a full disk is an error that names the folder and the cure, and loses nothing") {
  FakeDevice device;
  Store store(device, 0);
  const Snapshot first(store, kRegions);
  const std::string saved = device.saved_part();
  ++device.bytes[0];

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{4 * kChunkBytes + 100, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  acu_error error{};
  const bool fitted = acu::guard(&error, [&] { const Snapshot second(store, kRegions); });
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK_FALSE(fitted);
  CHECK(acu::test::contains(error.message, scratch.folder()));
  CHECK(acu::test::contains(error.message, "set TMPDIR"));

  check_restores(device, Snapshot(store, kRegions));
  first.restore();
  CHECK((device.saved_part() == saved));
}

TEST_CASE_FIXTURE(OwnDisk, "after random edits, snapshots in any tier restore exactly") {
  for (const uint64_t budget : {uint64_t{0}, 3 * kChunkBytes, kAmple}) {
    std::mt19937_64 random(budget);
    FakeDevice device(3 * kChunkBytes);
    Store store(device, budget);
    std::optional<Snapshot> snapshots[3];
    std::string contents[3];
    for (int step = 0; step < 80; ++step) {
      for (uint64_t edits = random() % 4; edits > 0; --edits) {
        const Region chunk = chunks_of(kRegions)[random() % 4];
        device.bytes[chunk.address + random() % chunk.bytes] ^= 1;
      }
      const size_t which = random() % 3;
      if (!snapshots[which] || random() % 2 == 0) {
        snapshots[which].emplace(store, kRegions);
        contents[which] = device.saved_part();
      } else {
        snapshots[which]->restore();
        REQUIRE_MESSAGE((device.saved_part() == contents[which]), "budget ", budget, ", step ", step);
      }
      REQUIRE(store.spill().host_bytes() <= budget);
    }
  }
}

TEST_CASE("the host's budget is the option, or else part of what is free") {
  CHECK(host_budget_bytes(3) == 3 * 1024 * 1024);
  CHECK(host_budget_bytes(0) > 0);
  CHECK(host_budget_bytes(0) <= static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2);
}
