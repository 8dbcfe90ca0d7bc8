#include "sim/compiler/wide_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <regex>

namespace acu::cc {
namespace {

constexpr size_t kWidest = 16;
constexpr size_t kLargestUnrolled = 1024;
// The standard library's matcher recurses once for each character.
constexpr size_t kLongestLine = 4096;

struct Transfer {
  std::string destination;
  std::string source;  // Empty to clear.
  size_t bytes;
  size_t width;  // Of each access.
  std::string location;
};

std::optional<Transfer> read_transfer(const std::string& line) {
  static const std::regex kCall(
      R"(  call void @llvm\.mem(?:cpy\.p0|set)\.p0\.i64\(ptr align (\d+) (.+), (?:ptr align (\d+) (.+)|i8 0), )"
      R"(i64 (\d{1,9}), i1 false\)(?: #\d+)?(, !dbg !\d+)?.*)");
  std::smatch parts;
  if (!line.starts_with("  call void @llvm.mem") || line.size() > kLongestLine || !std::regex_match(line, parts, kCall))
    return std::nullopt;
  const size_t bytes = std::stoul(parts[5]);
  const size_t width = std::min(bytes, kWidest);
  const bool aligned = std::stoul(parts[1]) >= width && (!parts[3].matched || std::stoul(parts[3]) >= width);
  if (!aligned || !std::has_single_bit(width) || bytes % width != 0 || bytes > kLargestUnrolled) return std::nullopt;
  return Transfer{parts[2], parts[4], bytes, width, parts[6]};
}

// `number` keeps the names of its values apart from those of other transfers.
std::string as_accesses(const Transfer& transfer, size_t number) {
  const std::string type = transfer.width == kWidest ? "<4 x i32>" : fmt::format("i{}", 8 * transfer.width);
  std::string loads;
  std::string stores;
  for (size_t at = 0; at < transfer.bytes; at += transfer.width) {
    const std::string name = fmt::format("%wide.{}.{}", number, at);
    if (!transfer.source.empty()) {
      loads += fmt::format(
          "  {0}.from = getelementptr inbounds i8, ptr {1}, i64 {2}{3}\n"
          "  {0} = load {4}, ptr {0}.from, align {5}{3}\n",
          name, transfer.source, at, transfer.location, type, transfer.width);
    }
    stores += fmt::format(
        "  {0}.to = getelementptr inbounds i8, ptr {1}, i64 {2}{3}\n"
        "  store {4} {6}, ptr {0}.to, align {5}{3}\n",
        name, transfer.destination, at, transfer.location, type, transfer.width,
        transfer.source.empty() ? "zeroinitializer" : name);
  }
  return loads + stores;
}

}  // namespace

std::string widen_copies(std::istream& module) {
  std::string text;
  size_t transfers = 0;
  for (std::string line; std::getline(module, line);) {
    const std::optional<Transfer> transfer = read_transfer(line);
    text += transfer ? as_accesses(*transfer, ++transfers) : line + '\n';
  }
  return text;
}

}  // namespace acu::cc
