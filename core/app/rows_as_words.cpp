// The layers' notes say which rows and cells to look at, and the game as it is says what became of them. The rows alone
// are then made again, as a player's lupatch would, and each cell that comes out otherwise gets a line.
#include "app/rows_as_words.h"

#include <algorithm>

#include "base/text.h"
#include "change/edits.h"
#include "game/game_text.h"
#include "lua/tables/records.h"
#include "mods/mod_file.h"
#include "resolve/resolve.h"
#include "tables/names.h"
#include "tables/row_text.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

std::optional<Datum> ownValueOf(const std::optional<Cell>& cell) {
    return cell && cell->hasOwnValue() && cell->type() ? std::optional(cell->use().datum()) : std::nullopt;
}

/// The first literal of a row, which tells who wrote it.
const Copy* firstLiteralOf(const TableRow& row) {
    for (const TableCell& cell : row.cells) {
        if (!cell.copies.empty() && !cell.copies[0].use->isComputed()) return cell.copies.data();
    }
    return nullptr;
}

bool isLadder(const Table& table) {
    return std::ranges::all_of(table.rows, [](const TableRow& row) {
        return row.isNumbered() && isAllDigits(row.name) && firstLiteralOf(row);
    });
}

class RowWordFinder {
public:
    RowWordFinder(const Workspace& workspace, Originals& originals, const Stack& below, const OtherMods* others)
        : stack_(workspace.ledger().stack),
          game_(workspace.game()),
          originals_(originals),
          below_(below),
          others_(others),
          base_(originals.withCode(below.enabledMods())) {}

    std::optional<RowWords> find() {
        for (const Layer& layer : stack_.layers) {
            if (!layer.info.enabled || (others_ && layer.info.kind == LayerKind::Mod)) continue;
            for (const auto& entry : layer.changes.code) {
                for (const RowNote& note : entry.second.rows) take(note);
            }
        }
        if (mod_.rows.empty() && cells_.empty()) return std::nullopt;
        Mod additions = mod_;
        std::erase_if(additions.rows, [](const ModRow& row) { return row.model.empty(); });
        const std::optional<Stack> withAdditions = resolved(additions);
        if (!withAdditions) return std::nullopt;
        const GamePointer made = originals_.withCode(withAdditions->enabledMods());
        for (const auto& [name, cell] : cells_) addLineFor(name, cell, findCell(*made, name));
        for (const auto& [name, row] : newRows_) addLabel(name, row, withAdditions->mods().back().changes);
        std::optional<Stack> stack = resolved(mod_);
        if (!stack) return std::nullopt;
        return RowWords{mod_.rows, mod_.values, std::move(*stack), std::move(carried_)};
    }

private:
    std::optional<Stack> resolved(const Mod& mod) {
        Stack stack = below_;
        // No mod can have the layer's name, so it is told from every applied one.
        const LayerInfo info{.name = mod.name + "\n", .operations = Blob::of(modBytes(mod))};
        stack.addMod({info});
        const Remarks remarks = resolve(stack, originals_)[info.id()];
        return remarks.errors.empty() && remarks.mismatches.empty() ? std::optional(std::move(stack)) : std::nullopt;
    }

    void take(const RowNote& note) {
        const Table* table = tableInName(game_, note.name);
        const Table* before = tableInName(*base_, note.name);
        if (!before || !seen_.insert(note.name).second) return;
        const Table* original = originals_.game().tables().find(before->name);
        if (table && original && isLadder(*table) && isLadder(*original)) {
            if (seen_.insert(table->name).second) takeLadder(*original, *table);
            return;
        }
        const std::string key = note.model.empty() ? note.key() : tableWord(note.key());
        const TableRow* row = table ? game_.tables().findRow(*table, key) : nullptr;
        const TableRow* was = base_->tables().findRow(*before, key);
        if (!note.model.empty()) {
            if (row && !was && row->hasKey) takeNewRow(note, *table, *row, *before);
        } else if (was && !row) {
            if (was->hasKey) mod_.rows.push_back({note.name});
        } else if (!was && !row) {
            const std::optional<Cell> cell = findCell(game_, note.name);
            const bool isOwn = ownValueOf(cell).has_value();
            const bool wasOwn = ownValueOf(findCell(*base_, note.name)).has_value();
            if (isOwn != wasOwn) cells_.emplace_back(note.name, cell);
        }
    }

    void takeNewRow(const RowNote& note, const Table& table, const TableRow& row, const Table& before) {
        // A copy of a copy is made from the first model. A row that is like one from written code travels as code.
        const auto earlier = modelOf_.find(table.name + "." + note.model);
        const std::string model = earlier == modelOf_.end() ? note.model : earlier->second;
        if (!base_->tables().findRow(before, model)) return;
        const std::string name = table.name + "." + row.name;
        modelOf_[name] = model;
        mod_.rows.push_back({note.name, model});
        newRows_.emplace_back(name, Cell{&table, &row, 0});
        takeCells(name, table, row);
    }

    void takeCells(const std::string& name, const Table& table, const TableRow& row) {
        std::vector<Cell> cells;
        for (size_t column = 0; column < table.columns.size(); ++column) cells.push_back({&table, &row, column});
        // Blank cells are written in the order of their lines.
        std::ranges::stable_sort(cells, {},
                                 [](const Cell& cell) { return cell.copies().empty() ? 0 : cell.use().literal; });
        for (const Cell& cell : cells) {
            const std::string cellName = name + "." + cell.heading().name;
            seen_.insert(cellName);
            cells_.emplace_back(cellName, cell);
        }
    }

    /// A mod numbers the steps of the original ladder together with its own, so all its values for them go by those.
    void takeLadder(const Table& original, const Table& table) {
        std::map<ValueKey, size_t> positionOf;
        for (const TableRow& row : original.rows) positionOf.emplace(keyOf(*firstLiteralOf(row)), positionOf.size());
        ValuesByKey below(*base_);
        size_t nextOriginal = 0;
        size_t number = 0;
        const auto nameOf = [&](size_t step) { return fmt::format("{}.{}", table.name, step); };
        const auto removeUpTo = [&](size_t end) {
            for (; nextOriginal < end; ++nextOriginal) {
                ++number;
                if (below.findCopy(keyOf(*firstLiteralOf(original.rows[nextOriginal]))))
                    mod_.rows.push_back({nameOf(number)});
            }
        };
        for (const TableRow& row : table.rows) {
            const Copy& first = *firstLiteralOf(row);
            const auto known = positionOf.find(keyOf(first));
            const LayerInfo* writer = codeClaimsOn(stack_, keyOf(first)).writerOf(first.place());
            if (others_ && writer && writer->kind == LayerKind::Mod) continue;
            if (known != positionOf.end()) {
                removeUpTo(known->second);
                ++nextOriginal;
            } else {
                mod_.rows.push_back({nameOf(number + 1), std::to_string(std::max<size_t>(number, 1))});
            }
            takeCells(nameOf(++number), table, row);
        }
        removeUpTo(original.rows.size());
    }

    void addLineFor(const std::string& name, const std::optional<Cell>& cell, const std::optional<Cell>& made) {
        const std::optional<Datum> value = ownValueOf(cell);
        if (value && (copiesDiffer(cell->copies()) || (others_ && others_->hold(keyOf(cell->copies()[0]))))) return;
        for (const Copy& copy : value ? std::span(cell->copies()) : std::span<const Copy>())
            carried_.insert(keyOf(copy));
        if (value != ownValueOf(made)) mod_.values.push_back({name, value ? NewValue::of(*value).text() : "nil"});
    }

    /// Words that differ between languages travel as added strings.
    void addLabel(const std::string& name, const Cell& row, const ChangeSet& made) {
        const std::optional<uint32_t> hash = textHashOf(game_, *row.table, *row.row);
        if (!hash || game_.text().originalWordsOf(*hash)) return;
        std::set<std::string> words;
        bool isAsMade = true;
        for (const std::vector<Copy>& copies : game_.text().find(*hash)->copiesByLanguage) {
            for (const Copy& copy : copies) {
                words.insert(copy.use->text);
                const auto same = made.values.find(keyOf(copy));
                isAsMade = isAsMade && same != made.values.end() && same->second.value == copy.use->datum();
            }
        }
        if (!isAsMade && words.size() == 1)
            mod_.values.push_back(
                {fmt::format("{}.{}", name, kLabelColumn), NewValue::of({DatumType::Text, *words.begin()}).text()});
    }

    const Stack& stack_;
    const Game& game_;
    Originals& originals_;
    const Stack& below_;
    const OtherMods* others_;
    GamePointer base_;
    Mod mod_{"the new rows"};
    std::set<std::string> seen_;
    std::map<std::string, std::string> modelOf_;
    /// By the names that they have in the mod.
    std::vector<std::pair<std::string, std::optional<Cell>>> cells_;
    std::vector<std::pair<std::string, Cell>> newRows_;
    std::set<ValueKey> carried_;
};

}  // namespace

std::optional<RowWords> rowsAsWords(const Workspace& workspace, Originals& originals, const Stack& below,
                                    const OtherMods* others) {
    return RowWordFinder(workspace, originals, below, others).find();
}

}  // namespace lupatch
