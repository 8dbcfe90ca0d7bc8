#pragma once

#include <string>

#include "acu/exporter.h"
#include "format.hpp"

namespace acu::acurep {

// Each record reaches the file as it comes, so the file opens whenever the writing stops.
class Writer {
 public:
  explicit Writer(const acu_destination& destination) : destination_(destination) {}

  void add(acu_message record);
  void add_index();

 private:
  void add_frame(FrameType type, std::string_view payload);

  const acu_destination& destination_;
  uint64_t offset_ = sizeof(Header);
  std::string index_;
};

}  // namespace acu::acurep
