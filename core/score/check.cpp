#include "score/check.h"

#include <cmath>

#include "base/text.h"
#include "kano/check.h"
#include "score/bear_rules.h"
#include "score/check_bears.h"
#include "score/check_cells.h"
#include "score/check_text.h"

namespace lupatch::score {
namespace {

constexpr double kExactFloatRange = 16'777'216;

using Findings = std::set<Finding>;

void addAll(Findings& findings, std::vector<Finding> more) {
    for (Finding& finding : more) findings.insert(std::move(finding));
}

void checkBearLadders(const BearRules& rules, const Reading& reading, Findings& findings) {
    const ComboBar bar(rules, reading);
    addAll(findings, checkOrder(reading.game(), bar.ladder));
    for (const Rung& step : bar.ladder.rungs) {
        if (!rules.comboMax || !bar.max || step.threshold <= *bar.max) continue;
        Finding finding =
            warningAbout(reading.game(), {step.cell, *rules.comboMax},
                         fmt::format("{} ({}) is above {} ({}), so that step is never reached", step.cell.name(),
                                     plainFigure(step.threshold), rules.comboMax->name(), plainFigure(*bar.max)));
        finding.isError = true;
        findings.insert(std::move(finding));
    }
    for (const CellSet& set : rules.gradeSets)
        addAll(findings, checkOrder(reading.game(), ladderOf(set.cells, reading)));
}

void checkNumber(const Game& game, const Cell& cell, const Copy& copy, Number number, Findings& findings) {
    const Use& use = *copy.use;
    const double amount = number.asDouble();
    const auto warn = [&](std::string_view why) {
        findings.insert(warningAbout(game, {cell}, fmt::format("{} ({}) {}", cell.name(), number.text(), why)));
    };
    const bool pays = use.role == Role::Award || use.role == Role::Bonus || use.role == Role::Multiplier;
    if (use.range && (amount < use.range->low || amount > use.range->high)) {
        warn(fmt::format("is far outside what the game uses; expected {} to {}", plainFigure(use.range->low),
                         plainFigure(use.range->high)));
    }
    if (amount < 0 && pays) warn("is negative, so it takes points away");
    if (std::abs(amount) > kExactFloatRange && isScoring(use.role) && !copy.isProtected() && !game.isKano()) {
        warn("is past 16777216, the exact range of the game's 32-bit floats");
    }
}

/// Checks each number that the copies have, and returns whether they differ.
bool checkCopies(const Game& game, const Cell& cell, const Edits& edits, Findings& findings) {
    std::map<std::string, std::vector<std::string>> filesByNumber;
    for (const Copy& copy : cell.copies()) {
        if (copy.use->isComputed() || copy.use->type != DatumType::Number) continue;
        std::vector<std::string>& files = filesByNumber[edits.valueOf(copy).text()];
        if (files.empty()) checkNumber(game, cell, copy, edits.valueOf(copy), findings);
        files.push_back(copy.file->name);
    }
    if (filesByNumber.size() < 2) return false;
    std::vector<std::string> parts;
    parts.reserve(filesByNumber.size());
    for (const auto& [text, files] : filesByNumber) parts.push_back(text + " in " + listSome(files, 3));
    findings.insert(warningAbout(
        game, {cell},
        fmt::format("the copies of {} differ, and the game may load any: {}", cell.name(), join(parts, "; "))));
    return true;
}

/// Every scoring value, and each other number that has been changed or is about to be.
std::set<Cell> numbersToCheck(const Game& game, const Edits& edits) {
    const Tables& tables = game.tables();
    std::set<Cell> cells;
    for (const Cell& number : tables.numbers().scoring()) {
        for (const Copy& copy : number.copies()) cells.insert(tables.cellOf(copy));
    }
    for (const Copy& copy : edits.copies(game)) {
        if (copy.use->type == DatumType::Number) cells.insert(tables.cellOf(copy));
    }
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            const Script* original = file.originalOf(script);
            if (original && original->digest == script.digest && original->places == script.places) continue;
            const std::vector<const Use*> originals = originalUses(script, original);
            for (size_t i = 0; i < originals.size(); ++i) {
                const Copy copy{&file, &script, &script.values->uses[i], originals[i]};
                if (copy.isChanged()) cells.insert(tables.cellOf(copy));
            }
        }
    }
    return cells;
}

bool isRungOfLadder(const Use& use) {
    return use.role == Role::Threshold || use.role == Role::ComboMax || use.role == Role::Grade;
}

/// Where the copies of a rung differ, the ladder is checked as each of their files has it.
void checkAllBearLadders(const Game& game, const Edits& edits, Findings& findings) {
    std::set<std::string> unevenFiles;
    for (const Cell& cell : game.tables().numbers().scoring()) {
        Findings ignored;
        if (cell.copies().size() == 1 || !isRungOfLadder(cell.use()) || !checkCopies(game, cell, edits, ignored))
            continue;
        for (const Copy& copy : cell.copies()) unevenFiles.insert(copy.file->name);
    }
    const BearRules rules(game);
    if (unevenFiles.empty()) checkBearLadders(rules, Reading(game, edits), findings);
    for (const std::string& file : unevenFiles)
        checkBearLadders(rules, Reading(game, edits, {.only = {file}}), findings);
}

void checkRows(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows, Findings& findings) {
    addAll(findings, checkCells(game, edits, rows));
    addAll(findings, checkBears(game, edits, rows));
}

/// The catalog's rows that hold these copies, and the levels' rows that are based on those.
std::vector<RowOfTable> rowsAround(const Game& game, const std::vector<Copy>& copies) {
    std::map<const Table*, std::set<const TableRow*>> changedRows;
    for (const Copy& copy : copies) {
        const Cell cell = game.tables().cellOf(copy);
        if (cell.table->origin == Table::Origin::Catalog) changedRows[cell.table].insert(cell.row);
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
    if (a.isHang != b.isHang) return a.isHang;
    return a.isError != b.isError ? a.isError : a < b;
}

bool namesAnyOf(const Finding& finding, const std::set<std::string>& names) {
    return std::ranges::any_of(finding.names, [&](const std::string& name) { return names.contains(name); });
}

}  // namespace

Finding warningAbout(const Game& game, std::initializer_list<Cell> cells, std::string text) {
    Finding finding{.text = std::move(text)};
    for (const Cell& cell : cells) {
        for (const Copy& copy : cell.copies()) {
            std::string name = game.tables().scriptNameOf(copy);
            if (std::ranges::count(finding.names, name) != 0) continue;
            finding.names.push_back(std::move(name));
            finding.cells.push_back(game.tables().cellOf(copy).name());
        }
    }
    return finding;
}

std::vector<Finding> checkOrder(const Game& game, const Ladder& ladder) {
    std::vector<Finding> findings;
    for (size_t i = 1; i < ladder.rungs.size(); ++i) {
        const Rung& lower = ladder.rungs[i - 1];
        const Rung& upper = ladder.rungs[i];
        if (upper.threshold > lower.threshold) continue;
        const bool isError = upper.threshold < lower.threshold;
        Finding finding =
            warningAbout(game, {lower.cell, upper.cell},
                         fmt::format("{} ({}) is {} {} ({}), so {}", upper.cell.name(), plainFigure(upper.threshold),
                                     isError ? "below" : "equal to", lower.cell.name(), plainFigure(lower.threshold),
                                     isError ? "they are out of order" : "that one is skipped"));
        finding.isError = isError;
        findings.push_back(std::move(finding));
    }
    return findings;
}

std::vector<Finding> check(const Game& game, const Edits& edits, const Game* before) {
    Findings findings;
    for (const Cell& cell : numbersToCheck(game, edits)) checkCopies(game, cell, edits, findings);
    checkAllBearLadders(game, edits, findings);
    if (game.isKano()) addAll(findings, kano::check(Reading(game, edits)));
    std::vector<RowOfTable> rows;
    for (const Table* table : game.tables().ofCatalog()) {
        for (const TableRow& row : table->rows) rows.emplace_back(table, &row);
    }
    checkRows(game, edits, rows, findings);
    addAll(findings, checkText(game, edits));
    for (auto& [location, isHang, text] : checks::checkCode(game, before))
        findings.insert({.isError = isHang, .text = std::move(text), .isHang = isHang, .code = std::move(location)});

    std::vector<Finding> sorted(findings.begin(), findings.end());
    std::ranges::sort(sorted, comesFirst);
    return sorted;
}

std::vector<Finding> checkAgain(const Game& game, const Edits& edits, std::vector<Finding> before,
                                const std::vector<Copy>& differing) {
    // Any of Kano's values can put any unlock out of reach. All other findings name each value that they rest on.
    if (game.isKano()) return check(game, edits);
    std::set<std::string> names;
    std::set<Cell> numbers;
    bool touchesLadder = false;
    bool touchesText = false;
    Findings found;
    for (const Copy& copy : differing) {
        touchesLadder = touchesLadder || isRungOfLadder(*copy.use);
        touchesText = touchesText || copy.use->type == DatumType::Text;
        names.insert(game.tables().scriptNameOf(copy));
        if (copy.use->type == DatumType::Number) numbers.insert(game.tables().cellOf(copy));
    }
    const auto isChanged = [&](const Copy& copy) { return copy.isChanged() || edits.has(copy); };
    for (const Cell& cell : numbers) {
        if (isScoring(cell.use().role) || std::ranges::any_of(cell.copies(), isChanged))
            checkCopies(game, cell, edits, found);
    }
    if (touchesLadder) checkAllBearLadders(game, edits, found);
    checkRows(game, edits, rowsAround(game, differing), found);
    if (touchesText) addAll(found, checkText(game, edits));

    std::erase_if(before, [&](const Finding& finding) { return namesAnyOf(finding, names); });
    const auto kept = static_cast<ptrdiff_t>(before.size());
    std::ranges::copy_if(found, std::back_inserter(before), [&](const Finding& one) { return namesAnyOf(one, names); });
    std::sort(before.begin() + kept, before.end(), comesFirst);
    std::inplace_merge(before.begin(), before.begin() + kept, before.end(), comesFirst);
    return before;
}

std::vector<Finding> checkEdits(const Game& game, const Edits& edits) {
    if (edits.empty()) return {};
    const std::vector<Copy> copies = edits.copies(game);
    std::set<std::string> touched;
    for (const Copy& copy : copies) touched.insert(game.tables().scriptNameOf(copy));
    std::vector<Finding> findings = checkAgain(game, edits, {}, copies);
    std::erase_if(findings, [&](const Finding& finding) { return !namesAnyOf(finding, touched); });
    return findings;
}

}  // namespace lupatch::score
