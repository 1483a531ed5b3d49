#pragma once

#include <string>
#include <vector>

#include "console.h"

namespace lupatch::cli {

/// Aligned columns. A heading that starts with `>` is aligned to the right, and a column with no text is left out.
class Table {
public:
    explicit Table(std::vector<std::string> headings);

    void add(std::vector<std::string> cells, Tint tint = Tint::Plain);
    /// A line below the last row that takes no part in the columns.
    void addDetail(std::string text);
    void print(Console& console) const;

private:
    struct Row {
        std::vector<std::string> cells;
        Tint tint = Tint::Plain;
        std::vector<std::string> details;
    };

    std::vector<Row> rows_;
    std::vector<bool> alignsRight_;
};

}  // namespace lupatch::cli
