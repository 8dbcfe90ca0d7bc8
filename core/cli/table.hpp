#pragma once

#include <string>
#include <vector>

namespace acu {

using TableRow = std::vector<std::string>;

// Aligned columns under a ruled heading. A row is always one line, so that it can be searched.
std::string format_table(const TableRow& heading, const std::vector<TableRow>& rows);

}  // namespace acu
