// The kernel that digests chunks on a device, run on the simulator.
#include <doctest/doctest.h>

#include <random>

#include "mock_vendor/digest_model.hpp"
#include "sim/device/device.hpp"
#include "support/scratch.hpp"

using namespace acu;
using namespace acu::sim;

namespace {

using Chunk = std::vector<uint64_t>;
using Entry = std::array<uint64_t, 2>;

std::vector<Entry> digest_on_simulator(const std::vector<Chunk>& chunks) {
  Device device(default_chip());
  const ModuleId module = device.load_module(test::read_file(test::source("libs/pti/digest.ptx")));
  std::vector<Entry> table;
  for (const Chunk& chunk : chunks) {
    table.push_back({device.allocate(8 * chunk.size()).value(), chunk.size()});
    REQUIRE(device.write(table.back()[0], std::as_bytes(std::span(chunk))));
  }
  const Entry* const argument = table.data();
  REQUIRE(device.map_host(table.data(), table.size() * sizeof(Entry)));
  const LaunchResult result = device.run(device.find_kernel(module, "acu_digest").value(),
                                         {.grid = {static_cast<uint32_t>(chunks.size())}, .block = {512}},
                                         std::as_bytes(std::span(&argument, 1)));
  REQUIRE_EQ(result.fault ? result.fault->message : "", "");
  return table;
}

}  // namespace

TEST_CASE("each block gives its chunk's two sums") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::vector<Chunk> chunks;
  for (const size_t words : {1, 511, 512, 513, 8192, 10'001}) {
    for (uint64_t& word : chunks.emplace_back(words)) word = random();
  }
  const std::vector<Entry> digests = digest_on_simulator(chunks);
  for (size_t index = 0; index < chunks.size(); ++index) CHECK(digests[index] == mock::digest_model(chunks[index]));
}

TEST_CASE("both sums change when a bit flips or two words change places") {
  std::vector<Chunk> chunks(3, Chunk(2000));
  chunks[0][3] = chunks[1][3] = chunks[2][3 + 512] = 1;
  chunks[1][1999] = uint64_t{1} << 63;
  const std::vector<Entry> digests = digest_on_simulator(chunks);
  for (const size_t other : {1, 2}) {
    CHECK(digests[other][0] != digests[0][0]);
    CHECK(digests[other][1] != digests[0][1]);
  }
}
