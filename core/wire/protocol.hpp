// What the agent and the launcher say to each other. Both come from one build, so it is private and has no versions.
//
// The agent sends Hello, and gets Settings. Every frame stands alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "acu/backend.h"
#include "filters/rules.hpp"

namespace acu::wire {

struct Hello {
  uint32_t pid = 0;
  std::string process_name;
};

struct PluginSettings {
  std::string path;
  std::map<std::string, std::string> options;
};

struct Settings {
  PluginSettings backend;
  PluginSettings replay;
  std::string data_folder;
  std::vector<std::string> metrics;
  bool flush_caches = false;
  FilterRules filter;
};

// A process's first launch of a kernel, taken or not.
struct NewKernel {
  std::string mangled;
};

// Since the last one.
struct Dropped {
  DropCounts counts{};
};

// All its workloads have been sent. The agent waits for Proceed.
struct CountReached {};

// Made by the launcher when a process's connection closes.
struct Gone {};

// Before the first launch on a device is measured. The agent waits for Proceed.
struct DeviceInUse {
  uint32_t index = 0;
  std::string uuid;
};
struct Proceed {};

struct Progress {
  uint32_t launches = 0;
  uint32_t pass = 0;
  uint32_t passes = 0;
};

// A chosen launch has reached the device. One that no Workload follows is counted as lost.
struct Launched {};

struct Value {
  double number = 0;
  acu_value_kind kind = ACU_NOT_AVAILABLE;
  std::string reason;
};

// The pointers inside `device` and `launch` mean nothing here.
struct Workload {
  uint32_t device_index = 0;
  std::string device_name;
  acu_device device{};
  uint32_t context = 0;
  uint32_t stream = 0;
  std::string kernel;
  acu_launch launch{};
  uint32_t passes = 0;
  std::vector<Value> values;
};

struct Message {
  acu_severity severity = ACU_NOTICE;
  std::string text;
};

struct Failure {
  std::string cause;
  bool ends_run = false;  // Otherwise that process runs on, unprofiled.
};

using Frame = std::variant<Hello, Settings, Launched, Workload, Message, Failure, DeviceInUse, Proceed, Progress,
                           NewKernel, Dropped, CountReached, Gone>;

std::string encode(const Frame& frame);

// Takes one frame off the front of `bytes`, if a whole one is there. Throws if it is malformed.
std::optional<Frame> decode(std::string_view& bytes);

}  // namespace acu::wire
