#include "score/check.h"

#include <cmath>

#include "base/text.h"
#include "score/bear_rules.h"
#include "score/check_bears.h"
#include "score/check_cells.h"
#include "score/check_text.h"
#include "score/reachability.h"

namespace lupatch::score {
namespace {

constexpr double kExactFloatRange = 16'777'216;

using Findings = std::set<Finding>;

void checkOrder(const Ladder& ladder, Findings& findings) {
    for (size_t i = 1; i < ladder.rungs.size(); ++i) {
        const Rung& lower = ladder.rungs[i - 1];
        const Rung& upper = ladder.rungs[i];
        if (upper.threshold > lower.threshold) continue;
        const bool isError = upper.threshold < lower.threshold;
        findings.insert({isError,
                         fmt::format("{} ({}) is {} {} ({}), so {}", upper.name, plainFigure(upper.threshold),
                                     isError ? "below" : "equal to", lower.name, plainFigure(lower.threshold),
                                     isError ? "they are out of order" : "that one is skipped"),
                         {lower.name, upper.name}});
    }
}

void checkBearLadders(const BearRules& rules, const Reading& reading, Findings& findings) {
    const ComboBar bar(rules, reading);
    checkOrder(bar.ladder, findings);
    for (const Rung& step : bar.ladder.rungs) {
        if (!bar.max || step.threshold <= *bar.max) continue;
        const std::string& top = rules.comboMax->name();
        findings.insert({true,
                         fmt::format("{} ({}) is above {} ({}), so that step is never reached", step.name,
                                     plainFigure(step.threshold), top, plainFigure(*bar.max)),
                         {step.name, top}});
    }
    for (const ValueSet& set : rules.gradeSets) checkOrder(ladderOf(set.values, reading), findings);
}

void checkNumber(const Game& game, const Use& use, Number number, Findings& findings) {
    const double amount = number.asDouble();
    const auto warn = [&](std::string_view why) {
        findings.insert({false, fmt::format("{} ({}) {}", use.name, number.text(), why), {use.name}});
    };
    const bool pays = use.role == Role::Award || use.role == Role::Bonus || use.role == Role::Multiplier;
    if (use.range && (amount < use.range->low || amount > use.range->high)) {
        warn(fmt::format("is far outside what the game uses; expected {} to {}", plainFigure(use.range->low),
                         plainFigure(use.range->high)));
    }
    if (amount < 0 && pays) warn("is negative, so it takes points away");
    if (std::abs(amount) > kExactFloatRange && isScoring(use.role) && !use.isProtected() && !game.isKano()) {
        warn("is past 16777216, the exact range of the game's 32-bit floats");
    }
}

/// Checks each number that the copies have, and returns whether they differ.
bool checkCopies(const Game& game, const Value& value, const Edits& edits, Findings& findings) {
    std::map<std::string, std::vector<std::string>> filesByNumber;
    for (const Copy& copy : value.copies) {
        if (copy.use->isComputed()) continue;
        std::vector<std::string>& files = filesByNumber[edits.valueOf(copy).text()];
        if (files.empty()) checkNumber(game, *copy.use, edits.valueOf(copy), findings);
        files.push_back(copy.file->name);
    }
    if (filesByNumber.size() < 2) return false;
    std::vector<std::string> parts;
    parts.reserve(filesByNumber.size());
    for (const auto& [text, files] : filesByNumber) parts.push_back(text + " in " + listSome(files, 3));
    findings.insert(
        {false,
         fmt::format("the copies of {} differ, and the game may load any: {}", value.name(), join(parts, "; ")),
         {value.name()}});
    return true;
}

/// Every scoring value, and each other number that has been changed or is about to be.
std::set<const Value*> valuesToCheck(const Game& game, const Edits& edits) {
    std::set<const Value*> values;
    for (const Value& value : game.scoringValues()) values.insert(&value);
    for (const Change& change : edits.changes(game)) {
        if (change.value.isNumber()) values.insert(game.find(change.copy.use->name));
    }
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            const Script* original = file.originalOf(script);
            if (original && original->digest == script.digest && original->places == script.places) continue;
            const std::vector<const Use*> originals = originalUses(script, original);
            for (size_t i = 0; i < originals.size(); ++i) {
                const Use& use = script.values->uses[i];
                if (Copy{&file, &script, &use, originals[i]}.isChanged()) values.insert(game.find(use.name));
            }
        }
    }
    return values;
}

bool isRungOfLadder(const Use& use) {
    return use.role == Role::Threshold || use.role == Role::ComboMax || use.role == Role::Grade;
}

/// Where the copies of a rung differ, the ladder is checked as each of their files has it.
void checkAllBearLadders(const Game& game, const Edits& edits, Findings& findings) {
    std::set<std::string> unevenFiles;
    for (const Value& value : game.scoringValues()) {
        Findings ignored;
        if (value.copies.size() == 1 || !isRungOfLadder(value.use()) || !checkCopies(game, value, edits, ignored))
            continue;
        for (const Copy& copy : value.copies) unevenFiles.insert(copy.file->name);
    }
    const BearRules rules(game);
    if (unevenFiles.empty()) checkBearLadders(rules, Reading(game, edits), findings);
    for (const std::string& file : unevenFiles)
        checkBearLadders(rules, Reading(game, edits, {.only = {file}}), findings);
}

void checkRows(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows, Findings& findings) {
    for (Finding& finding : checkCells(game, edits, rows)) findings.insert(std::move(finding));
    for (Finding& finding : checkBears(game, edits, rows)) findings.insert(std::move(finding));
}

/// The catalog's rows that hold these changes, and the levels' rows that are based on those.
std::vector<RowOfTable> rowsAround(const Game& game, const std::vector<Change>& changes) {
    std::map<const Table*, std::set<const TableRow*>> changedRows;
    for (const Change& change : changes) {
        const std::optional<Cell> cell = game.tables().cellOf(change.copy);
        if (cell && cell->table->origin == Table::Origin::Catalog) changedRows[cell->table].insert(cell->row);
    }
    std::vector<RowOfTable> rows;
    for (const auto& [table, changed] : changedRows) {
        for (const TableRow& row : table->rows) {
            if (changed.contains(&row) || (row.base && changed.contains(&table->rows[*row.base])))
                rows.emplace_back(table, &row);
        }
    }
    return rows;
}

bool comesFirst(const Finding& a, const Finding& b) {
    if (a.isError != b.isError) return a.isError;
    const auto mayHang = [](const Finding& finding) { return finding.text.find(kMayHang) != std::string::npos; };
    return mayHang(a) != mayHang(b) ? mayHang(a) : a < b;
}

bool namesAnyOf(const Finding& finding, const std::set<std::string_view>& names) {
    return std::ranges::any_of(finding.names, [&](const std::string& name) { return names.contains(name); });
}

}  // namespace

std::vector<Finding> check(const Game& game, const Edits& edits, const kano::Rules& kanoRules) {
    Findings findings;
    for (const Value* value : valuesToCheck(game, edits)) checkCopies(game, *value, edits, findings);
    checkAllBearLadders(game, edits, findings);
    const Reading reading(game, edits);
    checkOrder(levelLadder(kanoRules, reading), findings);
    for (Finding& finding : findUnreachable(kanoRules, reading)) findings.insert(std::move(finding));
    std::vector<RowOfTable> rows;
    for (const Table* table : game.tables().ofCatalog()) {
        for (const TableRow& row : table->rows) rows.emplace_back(table, &row);
    }
    checkRows(game, edits, rows, findings);
    for (Finding& finding : checkText(game, edits)) findings.insert(std::move(finding));

    std::vector<Finding> sorted(findings.begin(), findings.end());
    std::ranges::sort(sorted, comesFirst);
    return sorted;
}

std::vector<Finding> checkAgain(const Game& game, const Edits& edits, const kano::Rules& kanoRules,
                                std::vector<Finding> before, const std::vector<Change>& differences) {
    // Any of Kano's values can put any unlock out of reach. All other findings name each value that they rest on.
    if (game.isKano()) return check(game, edits, kanoRules);
    std::set<std::string_view> names;
    bool touchesLadder = false;
    bool touchesText = false;
    Findings found;
    for (const Change& change : differences) {
        touchesLadder = touchesLadder || isRungOfLadder(*change.copy.use);
        touchesText = touchesText || change.value.type() == DatumType::Text;
        if (!names.insert(change.name).second || !change.value.isNumber()) continue;
        const Value& value = *game.find(change.name);
        const auto isChanged = [&](const Copy& copy) { return copy.isChanged() || edits.has(copy); };
        if (value.isScoring() || std::ranges::any_of(value.copies, isChanged)) checkCopies(game, value, edits, found);
    }
    if (touchesLadder) checkAllBearLadders(game, edits, found);
    checkRows(game, edits, rowsAround(game, differences), found);
    if (touchesText) {
        for (Finding& finding : checkText(game, edits)) found.insert(std::move(finding));
    }

    std::erase_if(before, [&](const Finding& finding) { return namesAnyOf(finding, names); });
    const auto kept = static_cast<ptrdiff_t>(before.size());
    std::ranges::copy_if(found, std::back_inserter(before), [&](const Finding& one) { return namesAnyOf(one, names); });
    std::sort(before.begin() + kept, before.end(), comesFirst);
    std::inplace_merge(before.begin(), before.begin() + kept, before.end(), comesFirst);
    return before;
}

std::vector<Finding> checkEdits(const Game& game, const Edits& edits) {
    if (edits.empty()) return {};
    std::set<std::string> touched;
    for (const Change& change : edits.changes(game)) touched.insert(change.name);
    std::vector<Finding> findings = check(game, edits, readKanoRules(game));
    std::erase_if(findings, [&](const Finding& finding) {
        return std::ranges::none_of(finding.names, [&](const std::string& name) { return touched.contains(name); });
    });
    return findings;
}

}  // namespace lupatch::score
