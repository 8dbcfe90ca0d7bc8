// The arguments of the driver's calls, as a callback gets them. Each struct is the beginning that its calls share.
#pragma once

#include "pti/driver.hpp"

namespace acu::pti::parameters {

struct Launch {
  Handle function;
  unsigned grid[3];
  unsigned block[3];
  unsigned shared_bytes;
  Handle stream;
  void** arguments;
  void** extra;  // Not in a cooperative launch.
};

struct ConfiguredLaunch {
  const LaunchConfig* config;
  Handle function;
  void** arguments;
  void** extra;
};

struct Copy {
  Address to;
  Address from;
  size_t bytes;
};

template <class Element>
struct Fill {
  Address to;
  Element value;
  size_t count;
};

struct SetFunctionAttribute {
  Handle function;
  int attribute;
  int value;
};

struct SetKernelAttribute {
  int attribute;
  int value;
  Handle kernel;
  int device;
};

struct Allocate {
  const Address* address;
  size_t bytes;
};

struct AllocatePitched {
  const Address* address;
  const size_t* pitch;
  size_t width;
  size_t height;
};

// Freeing, unmapping and registering. Freeing has no `bytes`.
struct Range {
  Address address;
  size_t bytes;
};

struct Map {
  Address address;
  size_t bytes;
  size_t offset;
  uint64_t handle;
};

// Exporting an allocation by its address, or a handle.
struct Export {
  void* shared_form;
  uint64_t exported;
};

// Importing an allocation or a handle, and finding a variable.
struct Obtain {
  const uint64_t* obtained;
};

struct BindMulticast {
  uint64_t group;
  size_t offset;
  uint64_t bound;  // A handle or an address.
};

struct ReleaseHandle {
  uint64_t handle;
};

struct Access {
  MemoryLocation location;
  int flags;
};

struct SetAccess {
  Address address;
  size_t bytes;
  const Access* grants;
  size_t count;
};

}  // namespace acu::pti::parameters
