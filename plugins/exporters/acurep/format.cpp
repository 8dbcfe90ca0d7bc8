#include "format.hpp"

#include <zlib.h>

namespace acu::acurep {

uint32_t checksum(const FrameHeader& header, std::string_view payload) {
  uLong sum = 0;
  for (const std::string_view part : {bytes_of(header).substr(sizeof header.checksum), payload}) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return sum;
}

}  // namespace acu::acurep
