// The driver's calls and types that we use, declared here so that no vendor's header is needed.
// The cuda backend checks them against NVIDIA's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pti/library.hpp"

namespace acu::pti {

using Handle = void*;  // A context, stream, module, library, kernel or function.
using Address = uint64_t;

enum DeviceAttribute {
  kWarpSize = 10,
  kUnitCount = 16,
  kCacheBytes = 38,
  kMaxThreadsPerUnit = 39,
  kCapabilityMajor = 75,
  kCapabilityMinor = 76,
  kSharedBytesPerUnit = 81,
  kRegistersPerUnit = 82,
  kMaxBlocksPerUnit = 106,
  kSharedReservedBytes = 111,
};
enum FunctionAttribute { kStaticSharedBytes = 1, kLocalBytes = 3, kRegisterCount = 4, kMaxDynamicSharedBytes = 8 };
enum PointerAttribute { kMemoryType = 2, kIsManaged = 8, kDeviceOrdinal = 9 };
enum LaunchAttributeId {
  kEarlyStart = 6,
  kProgrammaticEvent = 7,
  kCompletionEvent = 12,
  kUpdatableNode = 13,
  kCooperative = 2
};

inline constexpr unsigned kDeviceMemoryType = 2;
inline constexpr unsigned kNonBlockingStream = 1;
inline constexpr unsigned kMappedHostMemory = 2;
inline constexpr uint64_t kReadWriteAccess = 3;
inline constexpr uintptr_t kExtraBuffer = 1, kExtraBufferSize = 2;

struct LaunchAttribute {
  int id;
  alignas(8) unsigned char value[64];
};

struct LaunchConfig {
  unsigned grid[3];
  unsigned block[3];
  unsigned shared_bytes;
  Handle stream;
  LaunchAttribute* attributes;
  unsigned attribute_count;
};

struct MemoryLocation {
  int type = 1;  // A device.
  int id = 0;
};

class Driver : public Library {
 public:
  using Library::Library;

  Function<int, const char**> get_error_name{*this, "GetErrorName"};
  Function<unsigned> init{*this, "Init"};
  Function<int*> get_version{*this, "DriverGetVersion"};

  Function<int*, int> get_device{*this, "DeviceGet"};
  Function<int*, int, int> get_device_attribute{*this, "DeviceGetAttribute"};
  Function<char*, int, int> get_device_name{*this, "DeviceGetName"};
  Function<unsigned char*, int> get_device_uuid{*this, "DeviceGetUuid"};
  Function<size_t*, int> get_device_memory{*this, "DeviceTotalMem_v2"};

  Function<Handle*, int> retain_primary_context{*this, "DevicePrimaryCtxRetain"};
  Function<Handle> set_context{*this, "CtxSetCurrent"};
  Function<int*> get_context_device{*this, "CtxGetDevice"};
  Function<> synchronize{*this, "CtxSynchronize"};
  Function<Handle*, unsigned> create_stream{*this, "StreamCreate"};
  Function<Handle> synchronize_stream{*this, "StreamSynchronize"};

  Function<size_t*, size_t*> get_memory_info{*this, "MemGetInfo_v2"};
  Function<Address*, size_t> allocate{*this, "MemAlloc_v2"};
  Function<Address> free{*this, "MemFree_v2"};
  Function<void**, size_t, unsigned> allocate_host{*this, "MemHostAlloc"};
  Function<Address*, size_t*, Address> get_address_range{*this, "MemGetAddressRange_v2"};
  Function<void*, int, Address> get_pointer_attribute{*this, "PointerGetAttribute"};
  Function<uint64_t*, const MemoryLocation*, Address> get_access{*this, "MemGetAccess"};
  Function<Address, Address, size_t, Handle> copy{*this, "MemcpyDtoDAsync_v2"};
  Function<void*, Address, size_t, Handle> copy_to_host{*this, "MemcpyDtoHAsync_v2"};
  Function<Address, const void*, size_t, Handle> copy_to_device{*this, "MemcpyHtoDAsync_v2"};
  Function<Address, uint8_t, size_t, Handle> fill_8{*this, "MemsetD8Async"};
  Function<Address, uint16_t, size_t, Handle> fill_16{*this, "MemsetD16Async"};
  Function<Address, uint32_t, size_t, Handle> fill_32{*this, "MemsetD32Async"};

  Function<Handle*, const void*> load_module{*this, "ModuleLoadData"};
  Function<Handle*, Handle, const char*> get_module_function{*this, "ModuleGetFunction"};
  Function<Address*, size_t*, Handle, const char*> get_module_variable{*this, "ModuleGetGlobal_v2"};
  Function<Handle*, Handle> get_kernel_function{*this, "KernelGetFunction"};
  Function<int*, int, Handle, int> get_kernel_attribute{*this, "KernelGetAttribute"};
  Function<Handle> load_function{*this, "FuncLoad"};
  Function<Handle*, Handle> get_function_module{*this, "FuncGetModule"};
  Function<int*, int, Handle> get_function_attribute{*this, "FuncGetAttribute"};
  Function<Handle, size_t, size_t*, size_t*> get_parameter{*this, "FuncGetParamInfo"};
  Function<const LaunchConfig*, Handle, void**, void**> launch{*this, "LaunchKernelEx"};

  uint32_t device_attribute(DeviceAttribute attribute, int device) const {
    int value = 0;
    get_device_attribute(&value, attribute, device);
    return value;
  }

 private:
  const char* error_name(int code) const override {
    const char* name = nullptr;
    return get_error_name.succeeds(code, &name) ? name : nullptr;
  }
};

}  // namespace acu::pti
