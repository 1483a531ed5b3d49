#include "score/check_bears.h"

#include "base/encoding.h"
#include "change/table_view.h"

namespace lupatch::score {
namespace {

/// Two columns whose numbers must rise from the first to the second.
struct ColumnOrder {
    std::string_view table;
    std::string_view lower;
    std::string_view upper;
    bool mayBeEqual = false;
    std::string_view consequence;
};

constexpr std::array<ColumnOrder, 3> kColumnOrders = {{
    {"bear", "scared_at", "terrified_at", false, "the fear fractions do not rise"},
    {"bear", "terrified_at", "panic_at", false, "the fear fractions do not rise"},
    {"hat", "start_health", "health", true, "the starting health is above the most"},
}};

std::optional<double> amountOfCopy(const Copy& copy, const Edits& edits) {
    if (copy.use->isComputed() || copy.use->type != DatumType::Number) return std::nullopt;
    return edits.valueOf(copy).asDouble();
}

void checkCellOrder(const Game& game, const Cell& lower, const Cell& upper, const ColumnOrder& order,
                    const Edits& edits, std::vector<Finding>& findings) {
    // A row that inherits both would only repeat what is said of its base row.
    if (upper.copies().empty() || (lower.isInherited() && upper.isInherited())) return;
    for (const Copy& copy : lower.copies()) {
        const auto beside = std::ranges::find(upper.copies(), copy.script, &Copy::script);
        const Copy& other = beside == upper.copies().end() ? upper.copies().front() : *beside;
        const auto low = amountOfCopy(copy, edits);
        const auto high = amountOfCopy(other, edits);
        if (!low || !high || *low < *high || (order.mayBeEqual && *low == *high)) continue;
        findings.push_back(warningAbout(
            game, {lower, upper},
            fmt::format("{} ({}) is {} {} ({}), so {}", lower.name(), plainFigure(*low),
                        *low > *high ? "above" : "equal to", upper.name(), plainFigure(*high), order.consequence)));
    }
}

/// A level's value that was changed too is taken to be meant.
void checkHiddenEdits(const Game& game, const Table& table, const TableRow& row, const Edits& edits,
                      std::vector<Finding>& findings) {
    for (size_t column = 0; row.base && column < table.columns.size(); ++column) {
        const Cell own{&table, &row, column};
        const Cell base{&table, &table.rows[*row.base], column};
        if (!own.hasOwnValue() || !isChanged(base, edits) || isChanged(own, edits) ||
            datumOf(own, edits) == datumOf(base, edits))
            continue;
        findings.push_back(
            warningAbout(game, {base, own},
                         fmt::format("{} ({}) is that level's own value, and hides the edit to {} ({}) there",
                                     own.name(), printable(shownText(own.copies().front(), edits)), base.name(),
                                     printable(shownText(base.copies().front(), edits)))));
    }
}

}  // namespace

std::vector<Finding> checkBears(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows) {
    std::vector<Finding> findings;
    for (const auto& [table, row] : rows) {
        checkHiddenEdits(game, *table, *row, edits, findings);
        for (const ColumnOrder& order : kColumnOrders) {
            if (table->name != order.table) continue;
            const auto lower = Tables::findColumn(*table, order.lower);
            const auto upper = Tables::findColumn(*table, order.upper);
            if (lower && upper)
                checkCellOrder(game, {table, row, *lower}, {table, row, *upper}, order, edits, findings);
        }
    }
    return findings;
}

}  // namespace lupatch::score
