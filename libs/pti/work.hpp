// A launch, copy or fill: first as a view of the program's own arguments, and then as a recording that owns them.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "pti/kernels.hpp"
#include "pti/parameters.hpp"

namespace acu::pti {

struct LaunchView {
  Handle function;
  LaunchConfig config;
  bool cooperative;
  void** arguments;
  void** extra;
  std::shared_ptr<const Kernel> kernel;

  // The bytes of each parameter, or of the one buffer that packs them all.
  std::vector<std::span<const std::byte>> argument_bytes() const;
};

struct Transfer {
  Call call;
  Region to;
  uint64_t source;  // A copy's address or a fill's value.
};

using WorkView = std::variant<LaunchView, Transfer>;

// Nothing if the call's arguments are such that it will fail.
std::optional<LaunchView> view_launch(Call call, const void* arguments);
Transfer view_transfer(Call call, const void* arguments);

class Recording {
 public:
  explicit Recording(const WorkView& work);

  bool is_launch() const { return !transfer_; }
  // One stream takes them all, which gives them the order that the program's events gave them.
  void issue(const Driver& driver, Handle stream);

 private:
  std::optional<Transfer> transfer_;
  Handle function_ = nullptr;
  LaunchConfig config_{};
  std::vector<LaunchAttribute> attributes_;
  std::vector<std::vector<std::byte>> arguments_;
  bool packed_ = false;
};

}  // namespace acu::pti
