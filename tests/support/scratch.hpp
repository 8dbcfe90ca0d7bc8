// Files for tests: the project's own, and a folder that lasts as long as one test.
#pragma once

#include <string>

namespace acu::test {

// `relative` under the build folder, such as built("bin/acu"), or under the source tree.
std::string built(const std::string& relative);
std::string source(const std::string& relative);

std::string read_file(const std::string& path);

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& folder() const { return folder_; }
  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  // Creates the folders above it too. Returns its path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::string folder_;
};

}  // namespace acu::test
