#include "sim/backend/linkage.hpp"

#include <elf.h>

#include <cstring>
#include <fstream>
#include <vector>

namespace acu::sim::backend {
namespace {

// A part that does not lie within the file reads as empty.
class ElfFile {
 public:
  explicit ElfFile(const std::string& path) : file_(path, std::ios::binary | std::ios::ate) {
    size_ = file_ ? static_cast<uint64_t>(file_.tellg()) : 0;
    const auto header = read<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr));
    if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) return;
    if (header[0].e_ident[EI_CLASS] != ELFCLASS64) return;
    sections_ = read<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
    section_names_ = strings(header[0].e_shstrndx);
  }

  const std::vector<Elf64_Shdr>& sections() const { return sections_; }
  std::string name_of(const Elf64_Shdr& section) const { return string_at(section_names_, section.sh_name); }

  template <class T>
  std::vector<T> contents(const Elf64_Shdr& section) {
    return read<T>(section.sh_offset, section.sh_size);
  }

  std::string strings(size_t section) {
    if (section >= sections_.size()) return "";
    const std::vector<char> text = contents<char>(sections_[section]);
    return {text.begin(), text.end()};
  }

  static std::string string_at(const std::string& strings, uint64_t offset) {
    return offset < strings.size() ? strings.c_str() + offset : "";
  }

 private:
  template <class T>
  std::vector<T> read(uint64_t offset, uint64_t bytes) {
    if (offset > size_ || bytes > size_ - offset || !file_.seekg(offset)) return {};
    std::vector<T> items(bytes / sizeof(T));
    if (!file_.read(reinterpret_cast<char*>(items.data()), items.size() * sizeof(T))) return {};
    return items;
  }

  std::ifstream file_;
  uint64_t size_ = 0;
  std::vector<Elf64_Shdr> sections_;
  std::string section_names_;
};

}  // namespace

Linkage read_linkage(const std::string& path) {
  ElfFile elf(path);
  Linkage linkage;
  bool has_device_code = false;
  bool imports_registration = false;
  for (const Elf64_Shdr& section : elf.sections()) {
    has_device_code |= elf.name_of(section) == ".nvFatBinSegment";
    if (section.sh_type != SHT_DYNAMIC) continue;
    const std::string strings = elf.strings(section.sh_link);
    imports_registration = strings.find("__cudaRegisterFatBinary") != std::string::npos;
    for (const Elf64_Dyn& entry : elf.contents<Elf64_Dyn>(section)) {
      linkage.has_rpath |= entry.d_tag == DT_RPATH;
      const std::string needed = entry.d_tag == DT_NEEDED ? ElfFile::string_at(strings, entry.d_un.d_val) : "";
      if (needed.starts_with("libcudart.so")) linkage.shared_runtime = needed;
    }
  }
  linkage.has_static_runtime = has_device_code && !imports_registration;
  return linkage;
}

}  // namespace acu::sim::backend
