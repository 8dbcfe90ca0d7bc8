// What each of the driver's calls means to a window. This is the allow-list: a call that is not named closes one.
#pragma once

#include <cstdint>
#include <string_view>

namespace acu::pti {

enum class Call : uint8_t {
  kOther = 1,
  kPassive,
  kWait,
  kAskProgress,  // Passive, unless the program has memory that no snapshot holds.
  kProfilerStart,
  kProfilerStop,

  kLaunch,
  kCooperativeLaunch,
  kConfiguredLaunch,
  kCopy,
  kFill8,
  kFill16,
  kFill32,

  // These close a window unless they leave its launches as they were.
  kSetFunctionAttribute,
  kSetKernelAttribute,

  // These close a window, and the backend follows what they do.
  kGraphLaunch,
  kBeginCapture,
  kEndCapture,
  kUnloadCode,
  kEndContext,
  kAllocate,
  kAllocatePitched,
  kAllocateHost,
  kRegisterHost,
  kFindVariable,
  kFree,
  kMap,
  kUnmap,
  kExportAllocation,
  kImportAllocation,
  kExportHandle,
  kImportHandle,
  kBindMulticast,
  kBindMulticastAddress,
  kCreateHandle,
  kReleaseHandle,
  kSetAccess,
  kCreateSurface,
  kDestroySurface,
  kEnablePeers,
  kImportExternalMemory,
  kAddGraphAllocation,
};

struct CallMeaning {
  Call call;
  bool per_thread_stream;  // Whether a null stream is the thread's own.
};

// `name` lacks the vendor's prefix: "MemcpyDtoDAsync_v2_ptsz".
CallMeaning classify(std::string_view name);

}  // namespace acu::pti
