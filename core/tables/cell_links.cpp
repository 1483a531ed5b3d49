#include "tables/cell_links.h"

#include "base/encoding.h"
#include "base/text.h"
#include "tables/row_text.h"

namespace lupatch {
namespace {

const TableRow* textRowNamedBy(const Game& game, const Table& text, const Use& use) {
    if (use.isComputed() || use.type == DatumType::Text || use.type == DatumType::Flag) return nullptr;
    if (use.type != DatumType::Number) return use.text.empty() ? nullptr : game.tables().findRow(text, use.text);
    if (use.value.kind() != Kind::Integer || use.value.bits() > UINT32_MAX) return nullptr;
    return game.tables().findRow(text, fmt::format("{:08x}", use.value.bits()));
}

/// The text that names the row, or else the first that one of its cells has the hash of.
const TableRow* textRowOfRow(const Game& game, const Table& text, const Table& table, const TableRow& row) {
    if (const std::optional<uint32_t> hash = textHashOf(game, table, row))
        return game.tables().findRow(text, fmt::format("{:08x}", *hash));
    for (const TableCell& cell : row.cells) {
        if (cell.copies.empty() || !cell.copies[0].use->isHash) continue;
        if (const TableRow* found = textRowNamedBy(game, text, *cell.copies[0].use)) return found;
    }
    return nullptr;
}

}  // namespace

std::vector<std::string> choicesFor(const Game& game, const Cell& cell) {
    const std::optional<DatumType> type = cell.type();
    const std::string& kind = cell.heading().names;
    if (type != DatumType::Symbol && (type != DatumType::String || kind.empty())) return {};
    std::set<std::string> words;
    for (const Table* table : game.tables().ofScripts()) {
        for (size_t column = 0; column < table->columns.size(); ++column) {
            const bool isItself = table == cell.table && column == cell.column;
            if (!isItself && (kind.empty() || table->columns[column].names != kind)) continue;
            for (const TableRow& row : table->rows) {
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

std::optional<Cell> textBehind(const Game& game, const Cell& cell) {
    const Table* text = game.tables().find(kTextTable);
    if (!text || cell.type() == DatumType::Text) return std::nullopt;
    const TableRow* row = cell.copies().empty() ? nullptr : textRowNamedBy(game, *text, cell.use());
    if (!row && !cell.isLoose() && cell.table != text) {
        const TableRow& own = *cell.row;
        row = textRowOfRow(game, *text, *cell.table, own.base ? cell.table->rows[*own.base] : own);
    }
    for (size_t column = 0; row && column < row->cells.size(); ++column) {
        if (!row->cells[column].copies.empty()) return Cell{text, row, column};
    }
    return std::nullopt;
}

}  // namespace lupatch
