#include "table.h"

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch::cli {

Table::Table(std::vector<std::string> headings) {
    for (std::string& heading : headings) {
        alignsRight_.push_back(heading.starts_with('>'));
        if (alignsRight_.back()) heading.erase(0, 1);
    }
    add(std::move(headings), Tint::Heading);
}

void Table::add(std::vector<std::string> cells, Tint tint) {
    cells.resize(alignsRight_.size());
    for (std::string& cell : cells) cell = printable(replaceAll(replaceAll(cell, "\n", "\\n"), "\t", "\\t"));
    rows_.push_back({std::move(cells), tint});
}

void Table::addDetail(std::string text) {
    rows_.back().details.push_back(std::move(text));
}

void Table::print(Console& console) const {
    std::vector<size_t> widths(alignsRight_.size());
    for (size_t column = 0; column < widths.size(); ++column) {
        for (size_t row = 1; row < rows_.size(); ++row)
            widths[column] = std::max(widths[column], characterCount(rows_[row].cells[column]));
        if (widths[column] != 0) widths[column] = std::max(widths[column], characterCount(rows_[0].cells[column]));
    }
    for (const Row& row : rows_) {
        std::string line;
        for (size_t column = 0; column < widths.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string padding(widths[column] - characterCount(row.cells[column]), ' ');
            line += (alignsRight_[column] ? padding + row.cells[column] : row.cells[column] + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (!line.empty()) console.line("{}", console.tinted(line, row.tint));
        for (const std::string& detail : row.details)
            console.line("    {}", console.tinted(printable(detail), Tint::Faint));
    }
}

}  // namespace lupatch::cli
