// The metrics that follow from a launch's configuration and its device alone.
#pragma once

#include <span>

#include "acu/catalogue.h"
#include "occupancy/occupancy.hpp"
#include "report/message.hpp"

namespace acu::launch {

struct Facts {
  Facts(schema::Launch::Reader launch_record, schema::Device::Reader device_record);

  schema::Launch::Reader launch;
  schema::Device::Reader device;
  double blocks = 0;
  uint32_t warps_per_block = 0;
  occupancy::BlockNeeds block;
  occupancy::BlockLimits limits;
};

// What a value rests on, beyond the launch's own arguments.
enum Needs : uint8_t { kNothing = 0, kRegisters = 1, kUnitLimits = 2, kBoth = kRegisters | kUnitLimits };

struct Metric {
  const char* name;
  const char* unit;
  const char* description;
  Needs needs;
  double (*compute)(const Facts& facts);

  acu_value value(const Facts& facts) const;
};

std::span<const Metric> metrics();

}  // namespace acu::launch
