#include "rig.hpp"

namespace acu::sim::test {

std::string module_text(const std::string& body, const std::string& declarations) {
  return ".version 8.0 .target sm_80 .address_size 64 " + declarations +
         "\n.visible .entry k(.param .u64 data) { .reg .pred %p<32>; .reg .b16 %h<32>; .reg .b32 %r<32>, %t; "
         ".reg .b64 %d<32>, %data, %mine; ld.param.u64 %data, [data]; mov.u32 %t, %tid.x; mov.u32 %r0, %ctaid.x; "
         "mov.u32 %r1, %ntid.x; mad.lo.u32 %t, %r0, %r1, %t; mad.wide.u32 %mine, %t, 4, %data;\n" +
         body + "\nret; }";
}

Rig::Rig(const Chip& chip, size_t buffer_words) : device(chip), data(device.allocate(4 * buffer_words).value()) {}

KernelId Rig::load(const std::string& body, const std::string& declarations) {
  return device.find_kernel(device.load_module(module_text(body, declarations)), "k").value();
}

GridId Rig::start(KernelId kernel, const LaunchConfig& config) {
  return device.start(kernel, config, std::as_bytes(std::span(&data, 1)));
}

LaunchResult Rig::launch(KernelId kernel, const LaunchConfig& config) {
  REQUIRE_FALSE(device.check_launch(kernel, config).has_value());
  return device.run(kernel, config, std::as_bytes(std::span(&data, 1)));
}

LaunchResult Rig::run(const std::string& body, uint32_t threads, uint32_t blocks, const std::string& declarations) {
  LaunchResult result = launch(load(body, declarations), {.grid = {blocks}, .block = {threads}});
  REQUIRE_EQ(result.fault ? result.fault->message : "", "");
  return result;
}

Fault Rig::fault_of(const std::string& body, uint32_t threads, uint32_t blocks, const std::string& declarations) {
  const LaunchResult result = launch(load(body, declarations), {.grid = {blocks}, .block = {threads}});
  REQUIRE(result.fault.has_value());
  return *result.fault;
}

void Rig::write(const Words& words, size_t first) {
  REQUIRE(device.write(data + 4 * first, std::as_bytes(std::span(words))));
}

Words Rig::read(size_t count, size_t first) {
  Words words(count);
  REQUIRE(device.read(data + 4 * first, std::as_writable_bytes(std::span(words))));
  return words;
}

}  // namespace acu::sim::test
