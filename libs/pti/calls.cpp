#include "pti/calls.hpp"

#include <algorithm>
#include <utility>

namespace acu::pti {
namespace {

using enum Call;

// Events stay inside a window: they see pass 0, which is the program's own execution, and are never issued again.
constexpr std::string_view kPassiveBeginnings[] = {"Get",       "DeviceGet",      "CtxGet",    "FuncGet",
                                                   "KernelGet", "PointerGet",     "StreamGet", "Occupancy",
                                                   "Event",     "TensorMapEncode"};

constexpr std::pair<std::string_view, Call> kCalls[] = {
    {"Init", kPassive},
    {"DriverGetVersion", kPassive},
    {"DeviceTotalMem", kPassive},
    {"DeviceCanAccessPeer", kPassive},
    {"DeviceComputeCapability", kPassive},
    {"DevicePrimaryCtxGetState", kPassive},
    {"CtxSetCurrent", kPassive},
    {"CtxPushCurrent", kPassive},
    {"CtxPopCurrent", kPassive},
    {"StreamIsCapturing", kPassive},
    {"StreamWaitEvent", kPassive},
    {"ThreadExchangeStreamCaptureMode", kPassive},
    {"LibraryGetKernel", kPassive},
    {"ModuleGetFunction", kPassive},
    {"ModuleGetLoadingMode", kPassive},
    {"FuncIsLoaded", kPassive},
    {"LibraryGetModule", kPassive},
    {"TensorMapReplaceAddress", kPassive},
    {"MemHostGetFlags", kPassive},
    {"MemPoolGetAttribute", kPassive},
    {"MemGetAllocationGranularity", kPassive},
    {"MemGetAddressRange", kPassive},
    {"MemHostGetDevicePointer", kPassive},

    {"StreamQuery", kAskProgress},
    {"EventQuery", kAskProgress},
    {"EventSynchronize", kAskProgress},
    {"CtxSynchronize", kWait},
    {"StreamSynchronize", kWait},
    {"ProfilerStart", kProfilerStart},
    {"ProfilerStop", kProfilerStop},

    {"LaunchKernel", kLaunch},
    {"LaunchCooperativeKernel", kCooperativeLaunch},
    {"LaunchKernelEx", kConfiguredLaunch},
    {"Memcpy", kCopy},
    {"MemcpyAsync", kCopy},
    {"MemcpyDtoD", kCopy},
    {"MemcpyDtoDAsync", kCopy},
    {"MemsetD8", kFill8},
    {"MemsetD8Async", kFill8},
    {"MemsetD16", kFill16},
    {"MemsetD16Async", kFill16},
    {"MemsetD32", kFill32},
    {"MemsetD32Async", kFill32},
    {"FuncSetAttribute", kSetFunctionAttribute},
    {"KernelSetAttribute", kSetKernelAttribute},

    {"GraphLaunch", kGraphLaunch},
    {"StreamBeginCapture", kBeginCapture},
    {"StreamBeginCaptureToGraph", kBeginCapture},
    {"StreamEndCapture", kEndCapture},
    {"ModuleUnload", kUnloadCode},
    {"LibraryUnload", kUnloadCode},
    {"CtxDestroy", kEndContext},
    {"DevicePrimaryCtxReset", kEndContext},
    {"DevicePrimaryCtxRelease", kEndContext},
    {"MemAlloc", kAllocate},
    {"MemAllocAsync", kAllocate},
    {"MemAllocFromPoolAsync", kAllocate},
    {"MemAllocManaged", kAllocate},
    {"MemAllocPitch", kAllocatePitched},
    {"MemAllocHost", kAllocateHost},
    {"MemHostAlloc", kAllocateHost},
    {"MemHostRegister", kRegisterHost},
    {"ModuleGetGlobal", kFindVariable},
    {"LibraryGetGlobal", kFindVariable},
    {"LibraryGetManaged", kFindVariable},
    {"MemFree", kFree},
    {"MemFreeAsync", kFree},
    {"MemFreeHost", kFree},
    {"MemHostUnregister", kFree},
    {"IpcCloseMemHandle", kFree},
    {"MemMap", kMap},
    {"MemUnmap", kUnmap},
    {"IpcGetMemHandle", kExportAllocation},
    {"MemPoolExportPointer", kExportAllocation},
    {"IpcOpenMemHandle", kImportAllocation},
    {"MemPoolImportPointer", kImportAllocation},
    {"MemExportToShareableHandle", kExportHandle},
    {"MemImportFromShareableHandle", kImportHandle},
    {"MulticastBindMem", kBindMulticast},
    {"MulticastBindAddr", kBindMulticastAddress},
    {"MemGetHandleForAddressRange", kExportAllocation},
    {"MemCreate", kCreateHandle},
    {"MemRelease", kReleaseHandle},
    {"MemSetAccess", kSetAccess},
    {"MemPoolSetAccess", kEnablePeers},
    {"MemcpyPeer", kEnablePeers},
    {"MemcpyPeerAsync", kEnablePeers},
    {"SurfObjectCreate", kCreateSurface},
    {"SurfObjectDestroy", kDestroySurface},
    {"CtxEnablePeerAccess", kEnablePeers},
    {"ImportExternalMemory", kImportExternalMemory},
    {"GraphicsMapResources", kImportExternalMemory},
    {"GraphAddMemAllocNode", kAddGraphAllocation},
};

}  // namespace

CallMeaning classify(std::string_view name) {
  const bool per_thread = name.ends_with("_ptsz") || name.ends_with("_ptds");
  name = name.substr(0, name.find('_'));
  for (const auto& [known, call] : kCalls) {
    if (known == name) return {call, per_thread};
  }
  const bool passive =
      std::ranges::any_of(kPassiveBeginnings, [&](std::string_view start) { return name.starts_with(start); });
  return {passive ? kPassive : kOther, per_thread};
}

}  // namespace acu::pti
