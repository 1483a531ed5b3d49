#include "rows/add_rows.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "game/game_text.h"
#include "rows/new_names.h"
#include "rows/new_text.h"
#include "tables/names.h"
#include "tables/row_names.h"
#include "tables/row_text.h"
#include "tables/tables.h"

namespace lupatch::rows {
namespace {

std::string_view withoutFinalDigits(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

std::vector<std::string> shownCellsOf(const TableRow& row) {
    std::vector<std::string> shown;
    for (const TableCell& cell : row.cells)
        shown.push_back(cell.copies.empty() ? "" : cell.copies[0].use->datum().text());
    return shown;
}

class RowAdder {
public:
    RowAdder(ScratchGame& scratch, const AddOptions& options)
        : scratch_(scratch), before_(scratch.gamePointer()), game_(*before_), options_(options), copier_(scratch) {}

    /// False if the edit is left for another game.
    bool add(const Assignment& edit) {
        const size_t dot = edit.target.find('.');
        const std::string tableName = edit.target.substr(0, dot);
        if (options_.leavesUnknown && !game_.tables().find(tableName)) return false;
        const Table& table = requireTable(game_, tableName);
        if (table.origin == Table::Origin::Text) fail("a string is added by setting it, with its container");
        const std::string key(trim(partUnderStar(shortenOf(game_, table), trim(edit.target.substr(dot + 1)))));
        const std::string modelName = edit.value.words();
        std::vector<Slot>& ladder = ladderOf(table, withoutFinalDigits(modelName));
        const bool isNumbered = !ladder.empty() && withoutFinalDigits(key) == withoutFinalDigits(modelName);
        if (isNumbered) return addNumbered(edit, table, ladder, key);

        const auto earlier = modelOfAdded_.find(table.name + "." + tableWord(modelName));
        const TableRow* model =
            earlier != modelOfAdded_.end() ? earlier->second : game_.tables().findRow(table, modelName);
        if (!model && options_.leavesUnknown) return false;
        addKeyed(edit, {&table, model ? model : &requireRow(game_, table, modelName), key});
        return true;
    }

    AddedRows finish() {
        for (const auto& [name, ladder] : ladders_) writeLadder(*name.first, name.second, ladder);
        scratch_.finishStage();
        for (const Expected& row : expected_) withinEdit(*row.edit, [&] { requireArrived(row); });
        for (const Expected& row : expected_) giveTextDespiteModel(row);
        for (const auto& [table, count] : countOfAdded_) {
            const Table* now = scratch_.game().tables().find(table->name);
            if (!now || now->rows.size() != table->rows.size() + count)
                fail("the table {} would not have just these rows more, so they cannot be added safely", table->name);
        }
        for (const auto& [table, names] : usedNowhere_) {
            result_.notes.push_back(
                fmt::format("a new {} appears in the game only where a script uses it: {}", table, listSome(names)));
        }
        return std::move(result_);
    }

private:
    /// A place among rows that have only numbers.
    struct Slot {
        /// The row that is there, or the model of a new one.
        const TableRow* row = nullptr;
        const Assignment* edit = nullptr;
    };

    struct Expected {
        const Assignment* edit = nullptr;
        NewRow row;
        std::string name;
    };

    std::vector<Slot>& ladderOf(const Table& table, std::string_view stem) {
        const auto [entry, isNew] = ladders_.try_emplace({&table, std::string(stem)});
        for (const TableRow& row : isNew ? std::span(table.rows) : std::span<const TableRow>()) {
            if (row.isNumbered() && !row.base && row.name == fmt::format("{}{}", stem, entry->second.size() + 1))
                entry->second.push_back({&row});
        }
        return entry->second;
    }

    bool addNumbered(const Assignment& edit, const Table& table, std::vector<Slot>& ladder, const std::string& key) {
        const auto numberIn = [](const std::string& name) {
            const std::string digits = name.substr(withoutFinalDigits(name).size());
            return digits.empty() || digits.size() > 9 ? 0 : std::stoul(digits);
        };
        const size_t model = numberIn(edit.value.words());
        const size_t number = numberIn(key);
        const bool isKnown = model != 0 && model <= ladder.size();
        if (options_.leavesUnknown && (!isKnown || number > ladder.size() + 1)) return false;
        if (!isKnown)
            fail("the table {} has no row '{}'. Its rows go up to {}", table.name, edit.value.words(), ladder.size());
        if (number == 0 || number > ladder.size() + 1) fail("a new row's number is from 1 to {}", ladder.size() + 1);
        ladder.insert(ladder.begin() + static_cast<ptrdiff_t>(number - 1), Slot{ladder[model - 1].row, &edit});
        return true;
    }

    void writeLadder(const Table& table, const std::string& stem, const std::vector<Slot>& ladder) {
        auto next = ladder.begin();
        for (auto slot = ladder.begin(); slot != ladder.end(); ++slot) {
            if (!slot->edit) continue;
            next = std::find_if(std::max(next, slot), ladder.end(), [](const Slot& one) { return !one.edit; });
            const NewRow row{&table, slot->row, {}, next == ladder.end() ? nullptr : next->row};
            const std::string name = fmt::format("{}{}", stem, slot - ladder.begin() + 1);
            withinEdit(*slot->edit, [&] { write(*slot->edit, row, name); });
        }
    }

    void addKeyed(const Assignment& edit, const NewRow& row) {
        const Table& table = *row.table;
        if (row.model->base)
            fail("{} holds only a level's own values. Copy {}", row.model->name, table.rows[*row.model->base].name);
        if (game_.tables().findRow(table, row.key.substr(0, row.key.find('.'))) &&
            row.key.find('.') != std::string::npos)
            fail("a level gets values of its own by setting them, as in {}.{}.COLUMN=VALUE", table.name,
                 lowerCase(row.key));
        requirePlainKey(row.key);
        if (row.model->isNumbered() && (row.model->sources.empty() || !row.model->sources[0].key))
            fail("these rows have numbers and no keys, so a new one needs a number too");
        const std::string name = tableWord(row.key);
        const TableRow* namesake = game_.tables().findRow(table, name);
        if (!namesake) namesake = game_.tables().findRow(table, row.key);
        if (namesake || !modelOfAdded_.emplace(table.name + "." + name, row.model).second)
            fail("the table {} has a row '{}' already", table.name, namesake ? namesake->name : name);
        // Merging tells two rows with one key by their statement, and this row has several.
        const Table* other =
            row.model->sources.empty() && options_.otherRows ? options_.otherRows().tables().find(table.name) : nullptr;
        if (other && options_.otherRows().tables().findRow(*other, name))
            fail("it conflicts with another mod, which adds that row too");
        const CopiedRow copied = write(edit, row, name);
        result_.typedNames[table.name + "." + tableWord(edit.target.substr(table.name.size()))] =
            table.name + "." + name;
        usedNowhere_[table.name].push_back(
            copied.variable.empty() ? name : fmt::format("{} is {} in Lua", name, copied.variable));
        if (!copied.textHash || game_.text().find(*copied.textHash)) return;
        addTextOfCopy(game_, *row.model, textHashOf(game_, table, *row.model).value(), row.key, *copied.textHash,
                      result_.texts[table.name + "." + name]);
    }

    CopiedRow write(const Assignment& edit, const NewRow& row, const std::string& name) {
        const Table& table = *row.table;
        const std::string fullName = table.name + "." + name;
        CopiedRow copied = copier_.add(row);
        for (const ScriptCopy& copy : scriptsOf(*row.model))
            scratch_.note(copy, {row.key.empty() ? fullName : table.name + "." + row.key, row.model->name});
        for (const std::string& statement : copied.leftOut)
            result_.notes.push_back(fmt::format("{} has nothing in place of its model's {}", fullName, statement));
        expected_.push_back({&edit, row, name});
        result_.names.insert(fullName);
        ++countOfAdded_[&table];
        for (size_t column = 0; column < table.columns.size() && !row.before; ++column) {
            const Cell model{&table, row.model, column};
            const bool isKey = row.model->sources.empty() || !row.model->sources[0].key
                                   ? false
                                   : model.type() && model.use().literal == row.model->sources[0].key->literal;
            std::optional<int64_t>& last = lastCountIn(table, column);
            if (last && model.type() == DatumType::Number && !isKey)
                result_.counts.push_back(
                    {fullName + "." + model.heading().name, NewValue::of(Number::integer(++*last))});
        }
        return copied;
    }

    std::optional<int64_t>& lastCountIn(const Table& table, size_t column) {
        const auto [entry, isNew] = lastCounts_.try_emplace({&table, column});
        std::optional<int64_t>& last = entry->second;
        if (isNew) last = lastCountOf(table, column);
        if (!isNew || !last || !options_.otherRows) return last;
        const Table* other = options_.otherRows().tables().find(table.name);
        const std::optional<size_t> same =
            other ? Tables::findColumn(*other, table.columns[column].name) : std::nullopt;
        if (same) last = std::max(last, lastCountOf(*other, *same));
        return last;
    }

    /// The scripts are read again as any others, so this shows that the copy is a row in its own right.
    void requireArrived(const Expected& expected) const {
        const Tables& tables = scratch_.game().tables();
        const Table* table = tables.find(expected.row.table->name);
        const TableRow* row = table ? tables.findRow(*table, expected.name) : nullptr;
        if (row && (!expected.row.key.empty() || shownCellsOf(*row) == shownCellsOf(*expected.row.model))) return;
        std::string hint;
        for (const TableRow& other : table && !row ? std::span(table->rows) : std::span<const TableRow>()) {
            if (other.name.find(expected.name) != std::string::npos &&
                !game_.tables().findRow(*expected.row.table, other.name))
                hint = fmt::format(": it would be called {}", other.name);
        }
        const ScriptCopy first = scriptsOf(*expected.row.model).at(0);
        ScratchGame untouched(before_, scratch_.computer());
        untouched.read(first).refuse(
            CodeOfTables(untouched).of(*expected.row.table, first).codeOf(*expected.row.model).elements[0],
            "a copy of this code would not be that row" + hint);
    }

    /// The text of a row that another mod has added is not at hand, so a copy of it goes by the game's rows.
    void giveTextDespiteModel(const Expected& expected) {
        const std::string name = expected.row.table->name + "." + expected.name;
        if (expected.row.key.empty() || result_.texts.contains(name) || !isAddedRow(*expected.row.model)) return;
        const Game& game = scratch_.game();
        const Table& table = requireTable(game, expected.row.table->name);
        const TableRow& row = requireRow(game, table, expected.name);
        if (const auto missing = textHashOf(game, table, row) ? std::nullopt : missingTextOf(game, table, row))
            addTextLike(game, missing->model, missing->hash, labelFromKey(expected.row.key), result_.texts[name]);
    }

    ScratchGame& scratch_;
    GamePointer before_;
    const Game& game_;
    const AddOptions& options_;
    RowCopier copier_;
    std::map<std::pair<const Table*, std::string>, std::vector<Slot>> ladders_;
    /// A copy of a new row is a copy of that row's model, as values are set only afterwards.
    std::map<std::string, const TableRow*> modelOfAdded_;
    std::map<const Table*, size_t> countOfAdded_;
    std::map<std::pair<const Table*, size_t>, std::optional<int64_t>> lastCounts_;
    std::map<std::string, std::vector<std::string>> usedNowhere_;
    std::vector<Expected> expected_;
    AddedRows result_;
};

}  // namespace

std::optional<int64_t> lastCountOf(const Table& table, size_t column) {
    // The original numbers decide whether it counts, so that no edit does. Several rows may share a number, as the
    // pieces of one outfit do, and a few may have been removed.
    std::optional<int64_t> previous;
    std::optional<int64_t> highest;
    size_t rises = 0;
    size_t risesByOne = 0;
    for (const TableRow& row : table.rows) {
        const Cell cell{&table, &row, column};
        if (row.base || cell.copies().empty()) continue;
        if (cell.type() != DatumType::Number || cell.use().value.kind() != Kind::Integer || isScoring(cell.use().role))
            return std::nullopt;
        highest = std::max(highest, cell.use().value.asInteger());
        if (!cell.copies()[0].original) continue;
        const int64_t number = cell.copies()[0].original->value.asInteger().value_or(0);
        if (previous && number < *previous) return std::nullopt;
        rises += previous && number > *previous ? 1 : 0;
        risesByOne += previous && number > *previous && number - 1 == *previous ? 1 : 0;
        previous = number;
    }
    return risesByOne >= 2 && 4 * risesByOne >= 3 * rises && highest < INT32_MAX ? highest : std::nullopt;
}

bool isAddedRow(const TableRow& row) {
    return !row.base && std::ranges::all_of(row.cells, [](const TableCell& cell) {
        return cell.copies.empty() || cell.copies[0].use->isComputed() || cell.copies[0].place().isAdded();
    });
}

void withinEdit(const Assignment& edit, const std::function<void()>& work) {
    const std::string what = printable(edit.action == Assignment::Action::Set ? edit.target : edit.line());
    within(edit.location.empty() ? what : edit.location + ": " + what, work);
}

AddedRows addRows(ScratchGame& scratch, std::vector<Assignment>& edits, const AddOptions& options) {
    RowAdder adder(scratch, options);
    std::vector<Assignment*> done;
    for (Assignment& edit : edits) {
        if (edit.action != Assignment::Action::AddRow) continue;
        withinEdit(edit, [&] {
            if (adder.add(edit)) done.push_back(&edit);
        });
    }
    AddedRows added = adder.finish();
    for (Assignment* edit : done) edit->action = Assignment::Action::Done;
    return added;
}

}  // namespace lupatch::rows
