// Writing a backend's *doctor* table in C++.
#pragma once

#include "acu/backend.h"
#include "acu/plugin.hpp"

namespace acu {

// Visits one thing. `look` gives what it found, or throws what is wrong. Returns whether the thing works.
inline bool examine_one(acu_check_visitor visit, void* user, const char* thing, const std::string& cure,
                        const std::function<std::string()>& look) {
  std::string found;
  acu_error failure{};
  const bool works = guard(&failure, [&] { found = look(); });
  visit(user, thing, works ? found.c_str() : failure.message, works ? nullptr : cure.c_str());
  return works;
}

}  // namespace acu
