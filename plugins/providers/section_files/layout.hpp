// Turns a section file into the report's Section.
#pragma once

#include "report/message.hpp"
#include "section_file.hpp"

namespace acu::section_files {

void lay_out(const SectionFile& file, schema::Section::Builder section);

}  // namespace acu::section_files
