#include "pti/code_image.hpp"

#include <elf.h>

#include <cstring>

#include "acu/plugin.hpp"

namespace acu::pti {
namespace {

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t count) {
  if (offset > bytes.size() || count > bytes.size() - offset) throw Error("a module's image is cut short");
  return bytes.substr(offset, count);
}

template <class Plain>
Plain element(std::string_view bytes, uint64_t index) {
  Plain plain;
  slice(bytes, index * sizeof plain, sizeof plain).copy(reinterpret_cast<char*>(&plain), sizeof plain);
  return plain;
}

// The compiler's own: string literals, assertions' texts, and sections' markers.
bool is_literal(std::string_view name) {
  return name.empty() || name.starts_with("$str") || name.starts_with('.') || name.starts_with("__unnamed_");
}

void read_symbols(std::string_view symbols, std::string_view names, CodeImage& code) {
  for (uint64_t index = 0; index < symbols.size() / sizeof(Elf64_Sym); ++index) {
    const auto symbol = element<Elf64_Sym>(symbols, index);
    std::string_view name = names.substr(std::min<size_t>(symbol.st_name, names.size()));
    name = name.substr(0, name.find('\0'));
    const int type = ELF64_ST_TYPE(symbol.st_info);
    if (symbol.st_shndx == SHN_UNDEF) {
      code.uses_heap |= name == "malloc";
    } else if (type == STT_FUNC) {
      code.kernels.emplace_back(name);
    } else if (type != STT_SECTION && symbol.st_size > 0 && !is_literal(name)) {
      code.variables.emplace_back(name);
    }
  }
}

}  // namespace

CodeImage read_code_image(std::string_view image) {
  const auto header = element<Elf64_Ehdr>(image, 0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) {
    throw Error("a module's image is not 64-bit ELF");
  }
  // With very many sections, the first one holds their number.
  const uint64_t count = header.e_shnum != 0
                             ? header.e_shnum
                             : element<Elf64_Shdr>(slice(image, header.e_shoff, sizeof(Elf64_Shdr)), 0).sh_size;
  const std::string_view sections =
      slice(image, header.e_shoff, std::min<uint64_t>(count, image.size()) * sizeof(Elf64_Shdr));
  CodeImage code;
  for (uint64_t index = 0; index < count; ++index) {
    const auto section = element<Elf64_Shdr>(sections, index);
    if (section.sh_type != SHT_SYMTAB) continue;
    const auto names = element<Elf64_Shdr>(sections, section.sh_link);
    read_symbols(slice(image, section.sh_offset, section.sh_size), slice(image, names.sh_offset, names.sh_size), code);
  }
  return code;
}

}  // namespace acu::pti
