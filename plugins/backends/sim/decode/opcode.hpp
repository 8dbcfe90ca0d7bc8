// An opcode's modifiers. A translator takes those that it understands; any left over make the instruction unsupported.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "sim/ptx/type.hpp"

namespace acu::sim::decode {

// What is wrong with the statement being translated. The translator adds its place.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* reason) {
  if (!condition) throw Refusal(reason);
}

class Opcode {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Opcode(std::string_view text);

  std::string_view name() const { return name_; }
  bool take(std::string_view word) { return take_index({word}).has_value(); }
  // Takes the first modifier that is among `words`, and gives its index there.
  std::optional<size_t> take_index(Words words);
  // `words` are in the order of the enumeration.
  template <class Enum>
  Enum take_choice(Words words) {
    const std::optional<size_t> index = take_index(words);
    require(index.has_value(), "its mode is missing or not supported");
    return static_cast<Enum>(*index);
  }
  std::optional<std::string_view> take_starting_with(std::string_view prefix);
  std::optional<ptx::Type> take_optional_type();
  ptx::Type take_type();
  // Takes every one of `words` that is there.
  void ignore(Words words);
  void require_all_taken() const;

 private:
  std::string_view name_;
  std::vector<std::string_view> modifiers_;
};

}  // namespace acu::sim::decode
