#include "change/table_view.h"

#include "base/text.h"

namespace lupatch {
namespace {

/// What a cell, or a row's name or label, is compared by.
struct CellReading {
    /// In lower case.
    std::string text;
    std::optional<double> amount;
};

bool isRowHeading(const Table& table, const std::string& column) {
    return !Tables::findColumn(table, column) && (column == "row" || column == table.name || column == "label");
}

void requireComparable(const Table& table, const std::string& column) {
    if (!isRowHeading(table, column)) requireColumn(table, column);
}

/// One for each copy, and one more for each name that a hash has.
std::vector<CellReading> readingsOf(const Table& table, const TableRow& row, const std::string& column,
                                    const Edits& edits) {
    if (isRowHeading(table, column)) return {{lowerCase(column == "label" ? row.label : row.name)}};
    std::vector<CellReading> readings;
    for (const Copy& copy : Cell{&table, &row, requireColumn(table, column)}.copies()) {
        const Datum value = edits.datumOf(copy);
        readings.push_back({lowerCase(shownText(copy, edits))});
        if (value.isNumber() && !copy.use->isComputed()) readings.back().amount = value.number().asDouble();
        if (!copy.use->hashName.empty() && !edits.has(copy)) readings.push_back({lowerCase(copy.use->hashName)});
    }
    return readings;
}

/// Numbers come before words.
bool comesBefore(const CellReading& a, const CellReading& b) {
    if (a.amount && b.amount) return *a.amount < *b.amount;
    return a.amount || b.amount ? a.amount.has_value() : naturalLess(a.text, b.text);
}

bool passesCondition(const std::vector<CellReading>& readings, const RowCondition& condition) {
    using Test = RowCondition::Test;
    const std::optional<Number> number = Number::parse(condition.operand);
    const CellReading operand{lowerCase(condition.operand), number ? std::optional(number->asDouble()) : std::nullopt};
    if (condition.test == Test::Equals || condition.test == Test::Differs) {
        const auto equals = [&](const CellReading& one) {
            return one.amount && operand.amount ? one.amount == operand.amount : matchesPattern(operand.text, one.text);
        };
        const bool isEqual = readings.empty() ? operand.text.empty() : std::ranges::any_of(readings, equals);
        return isEqual == (condition.test == Test::Equals);
    }
    if (!number) fail("in '{}', a number must follow the sign", condition.text());
    return std::ranges::any_of(readings, [&](const CellReading& one) {
        if (!one.amount) return false;
        if (condition.test == Test::Below) return comesBefore(one, operand);
        if (condition.test == Test::Above) return comesBefore(operand, one);
        return condition.test == Test::AtMost ? !comesBefore(operand, one) : !comesBefore(one, operand);
    });
}

std::vector<size_t> chosenColumns(const Table& table, const std::vector<std::string>& names) {
    std::vector<size_t> columns;
    const auto add = [&](size_t column) {
        if (std::ranges::count(columns, column) == 0) columns.push_back(column);
    };
    for (const std::string& name : names.empty() ? std::vector<std::string>{"*"} : names) {
        bool matchesAny = names.empty() || isRowHeading(table, lowerCase(name));
        for (size_t column = 0; column < table.columns.size(); ++column) {
            if (!matchesPattern(name, table.columns[column].name)) continue;
            matchesAny = true;
            add(column);
        }
        if (!matchesAny) add(requireColumn(table, name));
    }
    return columns;
}

void sortRows(TableView& view, const RowOrder& order, const Edits& edits) {
    const std::string column = lowerCase(order.column);
    requireComparable(*view.table, column);
    std::vector<std::pair<std::vector<CellReading>, const TableRow*>> keyed;
    for (const TableRow* row : view.rows) keyed.emplace_back(readingsOf(*view.table, *row, column, edits), row);
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        if (a.first.empty() || b.first.empty()) return !a.first.empty();
        return order.descends ? comesBefore(b.first[0], a.first[0]) : comesBefore(a.first[0], b.first[0]);
    });
    for (size_t i = 0; i < keyed.size(); ++i) view.rows[i] = keyed[i].second;
}

}  // namespace

std::optional<Datum> datumOf(const Cell& cell, const Edits& edits) {
    if (!cell.type()) return std::nullopt;
    return edits.datumOf(cell.copies()[0]);
}

bool isChanged(const Cell& cell, const Edits& edits) {
    return !cell.isInherited() && std::ranges::any_of(cell.copies(), [&](const Copy& copy) {
        return edits.has(copy) ? !copy.original || copy.original->datum() != edits.datumOf(copy) : copy.isChanged();
    });
}

bool passes(const Table& table, const TableRow& row, const std::vector<RowCondition>& where, const Edits& edits) {
    return std::ranges::all_of(where, [&](const RowCondition& condition) {
        return passesCondition(readingsOf(table, row, condition.column, edits), condition);
    });
}

std::vector<Cell> cellsWhere(std::vector<Cell> cells, const std::vector<RowCondition>& where, const Edits& edits) {
    if (where.empty() || cells.empty()) return cells;
    const Table* firstTable = nullptr;
    bool anyHasColumns = false;
    std::vector<Cell> kept;
    for (const Cell& cell : cells) {
        if (cell.isLoose()) continue;
        if (!firstTable) firstTable = cell.table;
        const bool hasColumns = std::ranges::all_of(where, [&](const RowCondition& condition) {
            return isRowHeading(*cell.table, condition.column) || Tables::findColumn(*cell.table, condition.column);
        });
        anyHasColumns = anyHasColumns || hasColumns;
        if (hasColumns && passes(*cell.table, *cell.row, where, edits)) kept.push_back(cell);
    }
    if (!firstTable) fail("{} is in no table, so it has no row to test with {}", cells[0].name(), where[0].text());
    if (!anyHasColumns) {
        for (const RowCondition& condition : where) requireComparable(*firstTable, condition.column);
    }
    return kept;
}

TableView viewOf(const Table& table, const TableQuery& query, const Edits& edits) {
    for (const RowCondition& condition : query.where) requireComparable(table, condition.column);
    TableView view{&table, {}, chosenColumns(table, query.columns)};
    for (const TableRow& row : table.rows) {
        const auto isChangedColumn = [&](size_t column) { return isChanged({&table, &row, column}, edits); };
        if (query.onlyChanged && std::ranges::none_of(view.columns, isChangedColumn)) continue;
        if (passes(table, row, query.where, edits)) view.rows.push_back(&row);
    }
    for (size_t i = query.order.size(); i > 0; --i) sortRows(view, query.order[i - 1], edits);
    return view;
}

}  // namespace lupatch
