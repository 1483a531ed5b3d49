#include "rows/reshape.h"

#include <algorithm>

#include "base/text.h"
#include "change/table_view.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "game/derived_games.h"
#include "game/game_text.h"
#include "rows/add_rows.h"
#include "rows/cell_code.h"
#include "rows/new_text.h"
#include "rows/remove_rows.h"
#include "tables/names.h"
#include "tables/row_text.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

using Action = Assignment::Action;

bool namesOneCell(const Assignment& edit) {
    return edit.action == Action::Set && !isPattern(edit.target);
}

bool isForGameText(const Assignment& edit) {
    return lowerCase(edit.target).starts_with(std::string(kTextTable) + ".");
}

/// The row that an edit sets the label of.
std::optional<Cell> labelledRowOf(const Game& game, const Assignment& edit) {
    const std::string name = lowerCase(edit.target);
    const std::string ending = "." + std::string(kLabelColumn);
    const Table* table = namesOneCell(edit) && name.ends_with(ending) ? tableInName(game, name) : nullptr;
    if (!table || Tables::findColumn(*table, kLabelColumn) || name.size() <= table->name.size() + ending.size())
        return std::nullopt;
    const TableRow* row = game.tables().findRow(
        *table, name.substr(table->name.size() + 1, name.size() - table->name.size() - 1 - ending.size()));
    return row ? std::optional(Cell{table, row, 0}) : std::nullopt;
}

std::string nameOfRow(const Cell& cell) {
    return cell.table->name + "." + (cell.row->base ? cell.table->rows[*cell.row->base] : *cell.row).name;
}

class Reshaper {
public:
    Reshaper(const GamePointer& game, std::vector<Assignment>& edits, const ReshapeOptions& options,
             ScriptComputer& computer)
        : first_(*game), scratch_(game, computer), edits_(edits), options_(options) {}

    Reshaped run() {
        added_ = rows::addRows(scratch_, edits_, {options_.leavesUnknown, options_.fullerGame});
        result_.notes = std::move(added_.notes);
        for (Assignment& edit : edits_) {
            const size_t end = edit.target.find('.', edit.target.find('.') + 1);
            const auto row = added_.typedNames.find(lowerCase(edit.target.substr(0, end)));
            if (row != added_.typedNames.end()) edit.target.replace(0, end, row->second);
        }
        while (fillCells()) scratch_.finishStage();
        writeValues();
        giveText();
        const std::map<Assignment*, ValueKey> numbered = cellsOfNumberedRows();
        clearCells();
        if (removeRows()) renumber(numbered);
        for (auto& [key, script] : scratch_.edited()) {
            result_.scripts[key] = {.payload = std::move(script.payload),
                                    .places = std::move(script.places),
                                    .rows = std::move(script.notes)};
        }
        return std::move(result_);
    }

private:
    const Game& game() const { return scratch_.game(); }

    FileFilter filesOf(const Assignment& edit) const {
        const FileFilter& chosen = options_.assign.files;
        return edit.file.empty() || !chosen.admits(edit.file) ? chosen : FileFilter{{"./" + edit.file}};
    }

    bool isWrittenInFullerGame(const std::string& name) const {
        const std::optional<Cell> cell = options_.fullerGame ? findCell(options_.fullerGame(), name) : std::nullopt;
        return cell && cell->hasOwnValue();
    }

    /// False once there is nothing more to write.
    bool fillCells() {
        rows::CellWriter writer(scratch_);
        std::set<std::string> inThisStage;
        for (Assignment& edit : edits_) {
            if (!namesOneCell(edit) || edit.value.isNil() || !mayReshape(game(), edit)) continue;
            const std::optional<rows::BlankCell> cell = rows::findBlankCell(game(), edit.target);
            if (!cell || !writer.isReady(*cell) || inThisStage.contains(cell->name())) continue;
            const TableRow* levelRow = cell->levelRow(game());
            const bool isOfNewRow = added_.names.contains(cell->table->name + "." + cell->row->name);
            if (!passes(*cell->table, levelRow ? *levelRow : *cell->row, edit.where, {}) ||
                (!isOfNewRow && isWrittenInFullerGame(cell->name())))
                continue;
            rows::withinEdit(edit, [&] {
                if (!filled_.insert(cell->name()).second)
                    fail("written as other rows write it, it would not be that cell");
                requireOldKnown(*cell, edit.value);
                const std::vector<ScriptCopy> copies = writer.fill(*cell, filesOf(edit));
                if (copies.empty()) fail("its script has no copy in the chosen containers");
                for (const ScriptCopy& copy : copies) scratch_.note(copy, {cell->name(), {}});
            });
            inThisStage.insert(cell->name());
            edit.target = cell->name();
            edit.where.clear();
        }
        return !inThisStage.empty();
    }

    static void requireOldKnown(const rows::BlankCell& cell, const NewValue& value) {
        if (value.usesOriginal(DatumType::Number)) fail("it has no original value, as the script does not write it");
        const bool inherits = !cell.row->cells[cell.column].copies.empty();
        if (!inherits && value.suits(DatumType::Number) && Expression(value.text()).usesOld())
            fail("it is blank, so there is no old value to work from");
    }

    void writeValues() {
        if (added_.names.empty() && filled_.empty()) return;
        std::vector<Assignment> inNewCode = added_.counts;
        std::vector<std::pair<Assignment*, Copy>> written;
        for (Assignment& edit : edits_) {
            const std::optional<Cell> cell = namesOneCell(edit) && edit.where.empty() && !edit.value.isNil()
                                                 ? findCell(game(), edit.target)
                                                 : std::nullopt;
            if (!cell || !cell->hasOwnValue() ||
                (!added_.names.contains(nameOfRow(*cell)) && !filled_.contains(cell->name())))
                continue;
            inNewCode.push_back(edit);
            written.emplace_back(&edit, cell->copies()[0]);
        }
        Edits values;
        std::ranges::move(
            assign(game(), inNewCode, {.files = options_.assign.files, .retype = options_.assign.retype}, values),
            std::back_inserter(result_.notes));
        for (const auto& [edit, copy] : written) edit->value = NewValue::of(values.datumOf(copy));
        scratch_.writeValues(values);
    }

    void giveText() {
        std::set<std::string> labelled;
        for (Assignment& edit : edits_) {
            if (const std::optional<Cell> row = labelledRowOf(game(), edit)) {
                labelled.insert(nameOfRow(*row));
                rows::withinEdit(edit, [&] { giveLabel(edit, *row); });
            }
        }
        ChangeSet unasked;
        std::vector<std::string> names;
        for (const auto& [name, strings] : added_.texts) {
            if (labelled.contains(name)) continue;
            unasked.add(strings);
            names.push_back(name);
        }
        result_.strings.add(unasked);
        if (!unasked.empty() && rows::outgrowsItsRecords(first_, result_.strings)) {
            result_.strings.removeKeysOf(unasked);
            result_.notes.push_back(fmt::format(
                "no game text for {}: the table of text would have to grow, which is untried in the game. Setting a "
                "label, as in {}.label=WORDS, adds it all the same",
                listSome(names), names[0]));
        }
        setNewStrings();
    }

    void giveLabel(Assignment& edit, const Cell& row) {
        const std::string words = edit.value.evaluate({DatumType::Text, ""}, Datum(DatumType::Text, "")).text();
        if (const auto own = added_.texts.find(nameOfRow(row)); own != added_.texts.end()) {
            for (auto& entry : own->second.values) entry.second.value = {DatumType::Text, words};
            result_.strings.add(own->second);
        } else if (const std::optional<uint32_t> hash = textHashOf(game(), *row.table, *row.row)) {
            edit.target = fmt::format("{}.{:08x}.*", kTextTable, *hash);
            return;
        } else if (const std::optional<MissingText> missing = missingTextOf(game(), *row.table, *row.row)) {
            ChangeSet strings;
            rows::addTextLike(game(), missing->model, missing->hash, words, strings);
            result_.strings.add(strings);
        } else {
            fail("the rows of {} have no game text", row.table->name);
        }
        edit.action = Action::Done;
    }

    /// An edit of a string that this batch adds, such as its French, changes what is added.
    void setNewStrings() {
        if (result_.strings.empty() || std::ranges::none_of(edits_, isForGameText)) return;
        std::vector<AddedString> strings;
        for (const auto& entry : result_.strings.values)
            strings.push_back({game().findFile(entry.first.file), entry.first.place.index});
        const GamePointer withStrings = gameWithScripts(game(), {}, scratch_.computer().reader, strings);
        const auto isNew = [&](const Copy& copy) { return result_.strings.values.contains(keyOf(copy)); };
        for (Assignment& edit : edits_) {
            if (edit.action != Action::Set || !isForGameText(edit)) continue;
            std::vector<Copy> copies;
            try {
                copies = copiesReached(*withStrings, edit, {.files = options_.assign.files});
            } catch (const Error&) {
                continue;  // It is no string of these, and `assign` says what it is.
            }
            if (copies.empty() || !std::ranges::all_of(copies, isNew)) continue;
            for (const Copy& copy : copies) {
                Datum& words = result_.strings.values.at(keyOf(copy)).value;
                rows::withinEdit(edit, [&] { words = edit.value.evaluate(words, std::nullopt); });
            }
            edit.action = Action::Done;
        }
    }

    void clearCells() {
        rows::CellWriter writer(scratch_);
        std::set<Cell> seen;
        for (Assignment& edit : edits_) {
            if (edit.action != Action::Set || !edit.value.isNil() || isForGameText(edit)) continue;
            rows::withinEdit(edit, [&] {
                for (const Cell& cell : cellsToClear(edit)) {
                    if (!seen.insert(cell).second) continue;
                    if (cell.isLoose()) fail("it is in no table, so it cannot be taken out");
                    for (const ScriptCopy& copy : writer.clear(cell, filesOf(edit)))
                        scratch_.note(copy, {cell.name(), {}});
                }
            });
        }
        finishRemoving();
    }

    /// Marks the edit as done, unless it is left for a fuller game.
    std::vector<Cell> cellsToClear(Assignment& edit) {
        const bool isBlank = !isPattern(edit.target) && rows::findBlankCell(game(), edit.target);
        if (options_.leavesUnknown && (isPattern(edit.target) || isBlank || !findCell(game(), edit.target))) return {};
        edit.action = Action::Done;
        if (isBlank) return {};
        return cellsWhere(isPattern(edit.target) ? matchCells(game(), edit.target, options_.assign.all)
                                                 : std::vector{requireCell(game(), edit.target, options_.assign.all)},
                          edit.where, {});
    }

    /// False if no row is removed.
    bool removeRows() {
        rows::RowRemover remover(scratch_);
        std::set<const TableRow*> seen;
        for (Assignment& edit : edits_) {
            if (edit.action != Action::RemoveRow) continue;
            const std::string tableName = edit.target.substr(0, edit.target.find('.'));
            const std::string rowName = edit.target.substr(tableName.size() + 1);
            const Table* known = game().tables().find(tableName);
            if (options_.leavesUnknown && (!known || !game().tables().findRow(*known, rowName))) continue;
            rows::withinEdit(edit, [&] {
                const Table& table = requireTable(game(), tableName);
                if (table.origin == Table::Origin::Text) fail("an added string is removed by setting it to original");
                const TableRow& row = requireRow(game(), table, rowName);
                if (!seen.insert(&row).second) return;
                remover.remove(table, row);
                for (const ScriptCopy& copy : rows::scriptsOf(row))
                    scratch_.note(copy, {table.name + "." + row.name, {}});
                removeAddedText(table, row);
            });
            edit.action = Action::Done;
        }
        remover.finish();
        finishRemoving();
        return !seen.empty();
    }

    void removeAddedText(const Table& table, const TableRow& row) {
        const std::optional<uint32_t> hash = rows::isAddedRow(row) ? textHashOf(game(), table, row) : std::nullopt;
        if (!hash || game().text().originalWordsOf(*hash)) return;
        for (const std::vector<Copy>& copies : game().text().find(*hash)->copiesByLanguage) {
            for (const Copy& copy : copies)
                result_.strings.values[keyOf(copy)] = {
                    .name = copy.use->name, .value = {DatumType::Text, ""}, .presence = Presence::Removed};
        }
    }

    void finishRemoving() {
        scratch_.finishStage();
        scratch_.settle();
    }

    /// The edits whose cells get other names when a row before them goes.
    std::map<Assignment*, ValueKey> cellsOfNumberedRows() {
        std::map<Assignment*, ValueKey> cells;
        if (std::ranges::count(edits_, Action::RemoveRow, &Assignment::action) == 0) return cells;
        for (Assignment& edit : edits_) {
            const std::optional<Cell> cell =
                namesOneCell(edit) && !edit.value.isNil() ? findCell(game(), edit.target) : std::nullopt;
            if (cell && cell->hasOwnValue() && cell->type() && cell->row->isNumbered())
                cells.emplace(&edit, keyOf(cell->copies()[0]));
        }
        return cells;
    }

    void renumber(const std::map<Assignment*, ValueKey>& cells) {
        ValuesByKey values(game());
        for (const auto& entry : cells) {
            Assignment& edit = *entry.first;
            const std::optional<Copy> copy = values.findCopy(entry.second);
            if (!copy) rows::withinEdit(edit, [] { fail("its row is removed"); });
            edit.target = game().tables().cellOf(copy.value()).name();
        }
    }

    const Game& first_;
    rows::ScratchGame scratch_;
    std::vector<Assignment>& edits_;
    const ReshapeOptions& options_;
    rows::AddedRows added_;
    /// The names of the cells that have been written.
    std::set<std::string> filled_;
    Reshaped result_;
};

}  // namespace

bool mayReshape(const Game& game, const Assignment& edit) {
    if (edit.action != Action::Set) return edit.action != Action::Done;
    if (isForGameText(edit)) return false;
    if (edit.value.isNil()) return true;
    if (isPattern(edit.target)) return false;
    if (lowerCase(edit.target).ends_with("." + std::string(kLabelColumn))) return true;
    // An error lists the names that are near, which takes long, so it is not waited for where the table is known.
    const std::string table = lowerCase(edit.target.substr(0, edit.target.find('.')));
    if (std::ranges::count(game.catalog().tables(), table, &TableDefinition::name) != 0) {
        const std::optional<Cell> cell = findCell(game, edit.target);
        return !cell || !cell->hasOwnValue();
    }
    try {
        // A short name is tried as a script's name first, which spares building the tables.
        return !requireCell(game, edit.target, true).hasOwnValue();
    } catch (const Error&) {
        return true;
    }
}

Reshaped reshape(const GamePointer& game, std::vector<Assignment>& edits, const ReshapeOptions& options,
                 ScriptComputer& computer) {
    return Reshaper(game, edits, options, computer).run();
}

void takeReshapedScript(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                        WantedScript wanted, ScriptComputer& computer, const Catalog& catalog) {
    within(fmt::format("the script {} in {}", original.name, key.file), [&] {
        const Payload present = computer.compute(original, claimsOn(stack, key)).payload;
        if (present.fixedSize) wanted.payload = scriptFromText(present, wanted.payload.bytes, false, computer.reader);
        takeScript(stack, kind, key, original, wanted, computer, catalog);
    });
}

}  // namespace lupatch
