#include "tables/target.h"

#include "base/encoding.h"
#include "base/text.h"
#include "tables/cell_lookup.h"

namespace lupatch {
namespace {

const TableRow* textRowNamedBy(const Game& game, const Table& text, const Use& use) {
    if (use.isComputed() || use.type == DatumType::Text || use.type == DatumType::Flag) return nullptr;
    if (use.type != DatumType::Number) return use.text.empty() ? nullptr : game.tables().findRow(text, use.text);
    if (use.value.kind() != Kind::Integer || use.value.bits() > UINT32_MAX) return nullptr;
    return game.tables().findRow(text, fmt::format("{:08x}", use.value.bits()));
}

/// The row's key can be the hash of its string, or be part of that string's name. Or the hash is in one of its cells.
const TableRow* textRowOfRow(const Game& game, const Table& text, const TableRow& row) {
    std::vector<std::string> names = row.aliases;
    for (const std::string& pattern : game.catalog().hashPatterns())
        names.push_back(replaceAll(replaceAll(pattern, "{word}", row.name), "{level}", row.name));
    for (const std::string& name : names) {
        if (const TableRow* found = game.tables().findRow(text, name)) return found;
    }
    for (const TableCell& cell : row.cells) {
        if (cell.copies.empty() || !cell.copies[0].use->isHash) continue;
        if (const TableRow* found = textRowNamedBy(game, text, *cell.copies[0].use)) return found;
    }
    return nullptr;
}

}  // namespace

std::optional<DatumType> Target::type() const {
    if (copies.empty() || copies[0].use->isComputed()) return std::nullopt;
    return copies[0].use->type;
}

std::string Target::label() const {
    if (cell && cell->table->origin == Table::Origin::Text) return cell->row->label;
    if (cell && !cell->heading().label.empty())
        return cell->heading().label + (cell->row->label.empty() ? "" : ": " + cell->row->label);
    if (copies.empty()) return {};
    const Use& use = *copies[0].use;
    if (!use.label.empty()) return use.label;
    return use.hashName.empty() ? use.function : "Hash of " + use.hashName;
}

Target targetOf(const Cell& cell) {
    return {cell.name(), cell.copies(), cell};
}

Target targetOf(const Game& game, const Value& value) {
    std::optional<Cell> cell = game.tables().cellOf(value.copies[0]);
    // One literal can have several names, and the cell then goes with only one of them.
    if (cell && cell->copies()[0].use->name != value.name()) cell.reset();
    return {cell ? cell->name() : value.name(), value.copies, cell};
}

std::optional<Target> findTarget(const Game& game, std::string_view name) {
    const std::string lower = lowerCase(trim(name));
    if (const Value* value = game.find(lower)) return targetOf(game, *value);
    const std::optional<Cell> cell = findCell(game, lower);
    return cell ? std::optional(targetOf(*cell)) : std::nullopt;
}

std::vector<std::string> choicesFor(const Game& game, const Cell& cell) {
    const std::optional<DatumType> type = targetOf(cell).type();
    const std::string& kind = cell.heading().names;
    if (type != DatumType::Symbol && (type != DatumType::String || kind.empty())) return {};
    std::set<std::string> words;
    for (const Table& table : game.tables().ofScripts()) {
        for (size_t column = 0; column < table.columns.size(); ++column) {
            const bool isItself = table.name == cell.table->name && table.columns[column].name == cell.heading().name;
            if (!isItself && (kind.empty() || table.columns[column].names != kind)) continue;
            for (const TableRow& row : table.rows) {
                for (const Copy& copy : row.cells[column].copies) {
                    for (const Use* use : {copy.use, copy.original}) {
                        if (use && use->type == type && !use->isComputed() && isUtf8(use->text))
                            words.insert(use->text);
                    }
                }
            }
        }
    }
    std::vector<std::string> choices(words.begin(), words.end());
    std::ranges::sort(choices, naturalLess);
    return choices;
}

std::optional<Cell> textBehind(const Game& game, const Target& target) {
    const Table* text = game.tables().find(kTextTable);
    if (!text || target.type() == DatumType::Text) return std::nullopt;
    const TableRow* row = target.copies.empty() ? nullptr : textRowNamedBy(game, *text, *target.copies[0].use);
    if (!row && target.cell && target.cell->table != text) {
        const TableRow& own = *target.cell->row;
        row = textRowOfRow(game, *text, own.base ? target.cell->table->rows[*own.base] : own);
    }
    for (size_t column = 0; row && column < row->cells.size(); ++column) {
        if (!row->cells[column].copies.empty()) return Cell{text, row, column};
    }
    return std::nullopt;
}

}  // namespace lupatch
