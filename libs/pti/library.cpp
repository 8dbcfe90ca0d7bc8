#include "pti/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

namespace acu::pti {

Library::Library(std::string prefix, const std::vector<std::string>& files) : prefix_(std::move(prefix)) {
  std::string first_failure = "there is no file to try";
  for (const std::string& file : files) {
    handle_ = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) break;
    if (&file == files.data()) first_failure = dlerror();
  }
  if (handle_ == nullptr) throw Error(first_failure);
  const link_map* loaded = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  path_ = loaded->l_name;
}

void* Library::bind(const char* name) {
  void* address = dlsym(handle_, (prefix_ + name).c_str());
  if (address == nullptr) missing_.push_back(prefix_ + name);
  return address;
}

void Library::fail(const char* name, int code) const {
  if (code == kMissingFunction)
    throw CallError(fmt::format("{} has no {}{}; it may be too old", path_, prefix_, name), code);
  const char* meaning = error_name(code);
  throw CallError(
      fmt::format("{}{} gave {}", prefix_, name, meaning != nullptr ? meaning : fmt::format("error {}", code)), code);
}

}  // namespace acu::pti
