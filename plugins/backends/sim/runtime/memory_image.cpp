#include "sim/runtime/memory_image.hpp"

#include <algorithm>
#include <cstring>

namespace acu::sim::runtime {
namespace {

constexpr size_t kPieceBytes = size_t{64} << 10;

std::span<std::byte> piece_at(std::span<std::byte> bytes, size_t offset) {
  return bytes.subspan(offset, std::min(kPieceBytes, bytes.size() - offset));
}

bool is_zero(std::span<const std::byte> piece) {
  return piece[0] == std::byte{0} && std::memcmp(piece.data(), piece.data() + 1, piece.size() - 1) == 0;
}

}  // namespace

MemoryImage::MemoryImage(Device& device) {
  for (const Region& region : device.regions()) {
    Saved& saved = regions_.emplace_back(Saved{region, {}});
    const std::span<std::byte> bytes = device.bytes_of(region);
    for (size_t offset = 0; offset < bytes.size(); offset += kPieceBytes) {
      const std::span<std::byte> piece = piece_at(bytes, offset);
      saved.pieces.emplace_back(piece.begin(), is_zero(piece) ? piece.begin() : piece.end());
    }
  }
}

void MemoryImage::restore(Device& device) const {
  for (const Saved& saved : regions_) {
    const std::span<std::byte> bytes = device.bytes_of(saved.region);
    for (size_t offset = 0; offset < bytes.size(); offset += kPieceBytes) {
      const std::span<std::byte> piece = piece_at(bytes, offset);
      const std::vector<std::byte>& old = saved.pieces[offset / kPieceBytes];
      if (!old.empty()) {
        std::ranges::copy(old, piece.begin());
      } else if (!is_zero(piece)) {
        std::memset(piece.data(), 0, piece.size());
      }
    }
  }
}

}  // namespace acu::sim::runtime
