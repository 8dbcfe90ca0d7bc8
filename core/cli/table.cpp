#include "cli/table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace acu {
namespace {

std::string format_row(const TableRow& row, const std::vector<size_t>& widths) {
  std::string line;
  for (size_t column = 0; column < row.size(); ++column) line += fmt::format("{:<{}}  ", row[column], widths[column]);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
  line.erase(line.find_last_not_of(' ') + 1);
  return line + "\n";
}

}  // namespace

std::string format_table(const TableRow& heading, const std::vector<TableRow>& rows) {
  std::vector<size_t> widths;
  TableRow rule;
  for (size_t column = 0; column < heading.size(); ++column) {
    size_t width = heading[column].size();
    for (const TableRow& row : rows) width = std::max(width, row[column].size());
    widths.push_back(width);
    rule.emplace_back(column + 1 < heading.size() ? width : heading[column].size(), '-');
  }
  std::string text = format_row(heading, widths) + format_row(rule, widths);
  for (const TableRow& row : rows) text += format_row(row, widths);
  return text;
}

}  // namespace acu
