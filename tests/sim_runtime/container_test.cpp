#include "sim/container/container.hpp"

#include <doctest/doctest.h>
#include <lz4.h>
#include <zstd.h>

#include <cstring>
#include <stdexcept>

namespace acu::sim {
namespace {

template <class T>
void put(std::string& bytes, size_t offset, T value) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
}

std::string entry(uint16_t kind, uint32_t architecture, const std::string& text, uint64_t flags = 0) {
  std::string payload = text;
  if (flags != 0) {
    payload.resize(1000);
    payload.resize(flags == 0x2000 ? LZ4_compress_default(text.data(), payload.data(), text.size(), 1000)
                                   : ZSTD_compress(payload.data(), 1000, text.data(), text.size(), 1));
  }
  std::string header(80, '\0');
  put(header, 0, kind);
  put<uint32_t>(header, 4, header.size());
  put<uint64_t>(header, 8, payload.size() + 3);
  put<uint32_t>(header, 16, payload.size());
  put(header, 28, architecture);
  put(header, 40, flags);
  put<uint64_t>(header, 56, text.size());
  return header + payload + std::string(3, '\0');
}

std::string container(const std::string& entries) {
  std::string header(16, '\0');
  put<uint32_t>(header, 0, 0xBA55ED50);
  put<uint16_t>(header, 6, 16);
  put<uint64_t>(header, 8, entries.size());
  return header + entries;
}

std::string ptx(const std::string& bytes, uint32_t capability = 80) {
  return ptx_in_container(std::as_bytes(std::span(bytes)), capability).value_or("none");
}

TEST_CASE("a container gives its PTX, plain or compressed") {
  const std::string text = ".version 8.0 " + std::string(200, ' ') + ".target sm_80";
  for (const uint64_t flags : {0, 0x2000, 0x8000})
    CHECK(ptx(container(entry(2, 80, "code") + entry(1, 80, text, flags))) == text);
  CHECK(ptx(container(entry(2, 80, "code"))) == "none");
}

TEST_CASE("of several entries, the newest that the chip could run is taken") {
  const std::string several =
      container(entry(1, 90, "90") + entry(1, 75, "75") + entry(1, 80, "80") + entry(1, 100, "100"));
  CHECK(ptx(several, 89) == "80");
  CHECK(ptx(several, 90) == "90");
  CHECK(ptx(several, 70) == "75");
}

TEST_CASE("a malformed container is refused with the place") {
  const std::string good = container(entry(1, 80, "text", 0x8000));
  for (size_t size = 0; size < good.size(); ++size) CHECK_THROWS_AS(ptx(good.substr(0, size)), std::runtime_error);
  const auto with = [&](size_t offset, uint64_t value) {
    std::string bad = good;
    put(bad, offset, value);
    return bad;
  };
  CHECK_THROWS_WITH(ptx(with(16 + 8, ~0ull)), doctest::Contains("byte 16: an entry runs past the end"));
  CHECK_THROWS_WITH(ptx(with(16 + 16, 5000)), doctest::Contains("runs past its entry"));
  CHECK_THROWS_WITH(ptx(with(16 + 56, 1ull << 40)), doctest::Contains("over 1 GiB"));
  CHECK_THROWS_WITH(ptx(with(16 + 80, 0)), doctest::Contains("cannot be decompressed"));
}

}  // namespace
}  // namespace acu::sim
