#include "pti/work.hpp"

#include <cstring>

namespace acu::pti {
namespace {

std::span<const std::byte> packed_arguments(void** extra) {
  const void* buffer = nullptr;
  size_t bytes = 0;
  for (; extra[0] != nullptr; extra += 2) {
    if (reinterpret_cast<uintptr_t>(extra[0]) == kExtraBuffer) buffer = extra[1];
    if (reinterpret_cast<uintptr_t>(extra[0]) == kExtraBufferSize) bytes = *static_cast<const size_t*>(extra[1]);
  }
  return {static_cast<const std::byte*>(buffer), buffer == nullptr ? 0 : bytes};
}

template <class Element>
Transfer view_fill(Call call, const void* arguments) {
  const auto& fill = *static_cast<const parameters::Fill<Element>*>(arguments);
  return {call, {fill.to, fill.count * sizeof(Element)}, fill.value};
}

// These signal events, or let a launch start before its predecessor has ended.
bool concerns_other_work(const LaunchAttribute& attribute) {
  return attribute.id == kEarlyStart || attribute.id == kProgrammaticEvent || attribute.id == kCompletionEvent ||
         attribute.id == kUpdatableNode;
}

}  // namespace

std::vector<std::span<const std::byte>> LaunchView::argument_bytes() const {
  if (arguments == nullptr)
    return extra == nullptr ? decltype(argument_bytes()){} : std::vector{packed_arguments(extra)};
  std::vector<std::span<const std::byte>> each;
  each.reserve(kernel->parameters.size());
  for (const Kernel::Parameter& parameter : kernel->parameters) {
    const auto* bytes = static_cast<const std::byte*>(arguments[each.size()]);
    each.emplace_back(bytes, bytes == nullptr ? 0 : parameter.bytes);
  }
  return each;
}

std::optional<LaunchView> view_launch(Call call, const void* arguments) {
  if (call == Call::kConfiguredLaunch) {
    const auto& launch = *static_cast<const parameters::ConfiguredLaunch*>(arguments);
    if (launch.config == nullptr || launch.function == nullptr) return std::nullopt;
    return LaunchView{launch.function, *launch.config, false, launch.arguments, launch.extra};
  }
  const auto& launch = *static_cast<const parameters::Launch*>(arguments);
  if (launch.function == nullptr) return std::nullopt;
  const bool cooperative = call == Call::kCooperativeLaunch;
  const LaunchConfig config{{launch.grid[0], launch.grid[1], launch.grid[2]},
                            {launch.block[0], launch.block[1], launch.block[2]},
                            launch.shared_bytes,
                            launch.stream};
  return LaunchView{launch.function, config, cooperative, launch.arguments, cooperative ? nullptr : launch.extra};
}

Transfer view_transfer(Call call, const void* arguments) {
  if (call == Call::kFill8) return view_fill<uint8_t>(call, arguments);
  if (call == Call::kFill16) return view_fill<uint16_t>(call, arguments);
  if (call == Call::kFill32) return view_fill<uint32_t>(call, arguments);
  const auto& copy = *static_cast<const parameters::Copy*>(arguments);
  return {call, {copy.to, copy.bytes}, copy.from};
}

Recording::Recording(const WorkView& work) {
  const auto* launch = std::get_if<LaunchView>(&work);
  if (launch == nullptr) {
    transfer_ = std::get<Transfer>(work);
    return;
  }
  function_ = launch->function;
  config_ = launch->config;
  if (config_.attributes != nullptr)
    attributes_.assign(config_.attributes, config_.attributes + config_.attribute_count);
  std::erase_if(attributes_, concerns_other_work);
  if (launch->cooperative) {
    const int enabled = 1;
    std::memcpy(attributes_.emplace_back(LaunchAttribute{kCooperative, {}}).value, &enabled, sizeof enabled);
  }
  packed_ = launch->arguments == nullptr && launch->extra != nullptr;
  for (const auto bytes : launch->argument_bytes()) arguments_.emplace_back(bytes.begin(), bytes.end());
}

void Recording::issue(const Driver& driver, Handle stream) {
  if (transfer_) {
    const auto [call, to, source] = *transfer_;
    if (call == Call::kCopy) driver.copy(to.address, source, to.bytes, stream);
    if (call == Call::kFill8) driver.fill_8(to.address, source, to.bytes, stream);
    if (call == Call::kFill16) driver.fill_16(to.address, source, to.bytes / 2, stream);
    if (call == Call::kFill32) driver.fill_32(to.address, source, to.bytes / 4, stream);
    return;
  }
  config_.stream = stream;
  config_.attributes = attributes_.data();
  config_.attribute_count = attributes_.size();
  std::vector<void*> pointers;
  pointers.reserve(arguments_.size());
  for (auto& bytes : arguments_) pointers.push_back(bytes.data());
  if (!packed_) return driver.launch(&config_, function_, pointers.data(), nullptr);

  size_t bytes = arguments_.front().size();
  void* extra[] = {reinterpret_cast<void*>(kExtraBuffer), pointers.front(), reinterpret_cast<void*>(kExtraBufferSize),
                   &bytes, nullptr};
  driver.launch(&config_, function_, nullptr, extra);
}

}  // namespace acu::pti
