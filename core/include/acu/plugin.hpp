// Writing a plugin in C++: a class that takes a Host, whose methods throw when they fail.
//
//   constexpr acu_export kExport{sizeof kExport, nullptr, acu::method<&Lines::open>, ...};
//   constexpr acu::NamedTable kTables[] = {{ACU_EXPORT_TABLE, &kExport}};
//   constexpr acu_plugin kPlugin = acu::plugin<Lines, kTables>(ACU_EXPORTER, "lines", "One line a workload");
//   const acu_plugin* acu_plugin_entry() { return &kPlugin; }
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "acu/plugin.h"

namespace acu {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs `work`, and turns what it throws into the interface's way of failing.
template <class Work>
bool guard(acu_error* error, Work&& work) noexcept {
  try {
    std::forward<Work>(work)();
    return true;
  } catch (const std::exception& failure) {
    std::snprintf(error->message, sizeof error->message, "%s", failure.what());
  } catch (...) {
    std::snprintf(error->message, sizeof error->message, "an unknown failure");
  }
  return false;
}

// The reverse: calls a function of the interface, whose last parameter is an acu_error, and throws if it fails.
template <class Function, class... Arguments>
void call(Function function, Arguments&&... arguments) {
  acu_error error;
  error.message[0] = '\0';
  if (function(std::forward<Arguments>(arguments)..., &error)) return;
  error.message[sizeof error.message - 1] = '\0';
  throw Error(error.message);
}

// One of the interface's structs, zeroed, with its size set.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

// A copy of a struct that came across the interface, where it may be older, and so shorter, than this header's.
template <class Struct>
Struct widened(const Struct& given) {
  Struct copy{};
  std::memcpy(&copy, &given, given.size < sizeof copy ? given.size : sizeof copy);
  copy.size = sizeof copy;
  return copy;
}

namespace detail {

template <auto Member, class Class, class Result, class... Arguments>
struct Thunk {
  static bool guarded(void* self, Arguments... arguments, acu_error* error) noexcept {
    return guard(error, [&] { (static_cast<Class*>(self)->*Member)(arguments...); });
  }
  static Result direct(void* self, Arguments... arguments) noexcept {
    return (static_cast<Class*>(self)->*Member)(arguments...);
  }
};

template <auto Member, class Class, class Result, class... Arguments>
Thunk<Member, Class, Result, Arguments...> thunk_for(Result (Class::*)(Arguments...));
template <auto Member, class Class, class Result, class... Arguments>
Thunk<Member, Class, Result, Arguments...> thunk_for(Result (Class::*)(Arguments...) const);

template <auto Member>
using ThunkFor = decltype(thunk_for<Member>(Member));

}  // namespace detail

// A table's entry for `void Class::f(A...)`, which may throw: `bool (*)(void* self, A..., acu_error*)`.
template <auto Member>
inline constexpr auto method = &detail::ThunkFor<Member>::guarded;

// A table's entry for `R Class::f(A...)`, which must not throw: `R (*)(void* self, A...)`.
template <auto Member>
inline constexpr auto infallible = &detail::ThunkFor<Member>::direct;

// A table's entry that gives `Entry` a part of the instance: the `void*` that `Part` returns for it.
template <auto Part, auto Entry>
inline constexpr auto through = [](void* self, auto... arguments) { return Entry(Part(self), arguments...); };

class Host {
 public:
  // `value` is null for a YAML null. What the visitor throws gets the file and the line put before it.
  using YamlVisitor = std::function<void(std::string_view key, const char* value)>;

  explicit Host(const acu_host* host) : host_(host) {}

  bool in_program() const { return host_->in_program; }
  std::string plugin_folder() const { return host_->plugin_folder; }
  std::string data_folder() const { return host_->data_folder; }

  std::string text(const char* option) const {
    const char* value = host_->option(host_->context, option);
    if (value == nullptr) throw Error(std::string("the plugin reads an option that it does not declare: ") + option);
    return value;
  }
  uint64_t count(const char* option) const { return std::strtoull(text(option).c_str(), nullptr, 10); }
  bool enabled(const char* option) const { return text(option) == "true"; }

  void notice(const std::string& message) const { host_->say(host_->context, ACU_NOTICE, message.c_str()); }
  void warn(const std::string& message) const { host_->say(host_->context, ACU_WARNING, message.c_str()); }

  void read_yaml(const std::string& path, YamlVisitor visit) const {
    const auto forward = [](void* user, const char* key, const char* value, acu_error* error) {
      return guard(error, [&] { (*static_cast<YamlVisitor*>(user))(key, value); });
    };
    call(host_->read_yaml, host_->context, path.c_str(), +forward, &visit);
  }

 private:
  const acu_host* host_;
};

constexpr acu_option option(const char* name, acu_option_type type, const char* default_value, const char* description,
                            const char* choices = nullptr) {
  return {sizeof(acu_option), name, type, default_value, description, choices};
}

struct NamedTable {
  std::string_view name;
  const void* table;
};

template <const auto& Tables>
const void* named_table(const char* wanted) {
  for (const NamedTable& named : Tables) {
    if (named.name == wanted) return named.table;
  }
  return nullptr;
}

// The description of a plugin whose instances are `Class(Host)`, and whose tables are the array `Tables`.
template <class Class, const auto& Tables>
constexpr acu_plugin plugin(acu_plugin_kind kind, const char* name, const char* description,
                            std::span<const acu_option> options = {}) {
  const auto create = [](const acu_host* host, void** self, acu_error* error) {
    return guard(error, [&] { *self = new Class(Host(host)); });
  };
  const auto destroy = [](void* self) { delete static_cast<Class*>(self); };
  return {sizeof(acu_plugin), ACU_INTERFACE_VERSION, kind,   name,    description,
          options.data(),     options.size(),        create, destroy, named_table<Tables>};
}

}  // namespace acu
