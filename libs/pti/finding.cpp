#include "pti/finding.hpp"

#include <dlfcn.h>

#include "pti/tools.hpp"

namespace acu::pti {

int driver_version(const Vendor& vendor) {
  int version = 0;
  acu_error absent;
  guard(&absent, [&] { Driver(vendor.driver.prefix, vendor.driver.files).get_version(&version); });
  return version;
}

std::vector<std::string> tools_files(const Vendor& vendor, const Host& host) {
  if (const std::string chosen = host.text("library"); !chosen.empty()) return {chosen};
  std::vector<std::string> files = vendor.tools_files(driver_version(vendor));
  for (const std::string& file : files) {
    const std::string name = file.substr(file.rfind('/') + 1);
    if (dlopen(name.c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr &&
        Tools(vendor.tools_prefix, {name}).missing().empty()) {
      return {name};
    }
  }
  return files;
}

}  // namespace acu::pti
