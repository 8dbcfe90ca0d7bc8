// Writing an exporter's *export* table in C++.
#pragma once

#include "acu/exporter.h"
#include "acu/plugin.hpp"

namespace acu {

// For a class with the methods `open`, `take` and `close`.
template <class Class>
constexpr acu_export export_table(const char* required_suffix = nullptr) {
  return {sizeof(acu_export), required_suffix, method<&Class::open>, method<&Class::take>, method<&Class::close>};
}

}  // namespace acu
