#include "sim/runtime/registry.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

#include "sim/container/container.hpp"
#include "sim/runtime/failure.hpp"
#include "sim/runtime/host_memory.hpp"

namespace acu::sim::runtime {
namespace {

constexpr uint32_t kWrapperMagic = 0x466243B1;

struct Wrapper {
  uint32_t magic;
  uint32_t version;
  const std::byte* data;
};

std::optional<std::string> unwrap(const Wrapper& wrapper, uint32_t capability) {
  const auto require_bytes = [&](uint64_t bytes) {
    if (!host_can_access(address_of(wrapper.data), bytes, Access::kRead)) {
      throw std::runtime_error("the container runs past the end of the file");
    }
  };
  if (wrapper.magic != kWrapperMagic) throw std::runtime_error("it is in a form that the simulator does not know");
  require_bytes(kContainerHeaderBytes);
  const auto bytes =
      container_bytes(std::span<const std::byte, kContainerHeaderBytes>(wrapper.data, kContainerHeaderBytes));
  if (!bytes) return reinterpret_cast<const char*>(wrapper.data);
  require_bytes(*bytes);
  return ptx_in_container({wrapper.data, *bytes}, capability);
}

}  // namespace

std::string file_of(const Image& image) {
  Dl_info place;
  return dladdr(image.wrapper, &place) != 0 ? place.dli_fname : "the program";
}

std::string ptx_of(const Image& image, uint32_t capability) {
  try {
    if (auto ptx = unwrap(*static_cast<const Wrapper*>(image.wrapper), capability)) return std::move(*ptx);
  } catch (const std::runtime_error& failure) {
    explain(fmt::format("cannot read the device code in {}: {}. Build it again.", file_of(image), failure.what()));
    throw Failure{cudaErrorInvalidKernelImage};
  }
  explain(fmt::format(
      "{} has kernels as machine code only, and the simulator runs PTX. Build it with acu-cc, or with nvcc -arch=sm_80 "
      "or -gencode arch=compute_80,code=compute_80, and without -rdc.",
      file_of(image)));
  throw Failure{cudaErrorNoKernelImageForDevice};
}

}  // namespace acu::sim::runtime
