// Works out which copies an assignment reaches, and what each of them becomes.
#include <set>

#include "base/encoding.h"
#include "base/text.h"
#include "change/script_words.h"
#include "change/table_view.h"

namespace lupatch {
namespace {

/// The copies that one assignment reaches, and the names of what it matches but leaves alone.
struct Reach {
    std::vector<std::pair<Cell, Copy>> copies;
    std::vector<Cell> cells;
    std::vector<std::string> skipped;
    std::vector<std::string> ofOtherTypes;
    std::vector<std::string> added;
};

void addOnce(std::vector<std::string>& names, const std::string& name) {
    if (names.empty() || names.back() != name) names.push_back(name);
}

void requireOwnValue(const Cell& cell) {
    if (cell.isInherited() && cell.row->base) {
        const Cell base{cell.table, &cell.table->rows[*cell.row->base], cell.column};
        fail("{} cannot be set, as that level has no value of its own there. It uses {}", cell.name(), base.name());
    }
}

/// Any words suit a string, so `bear.curly.*=old*2` would rename the bear. Where a pattern matches values of several
/// types, it therefore reaches only those that the new value is plainly meant for.
std::set<DatumType> typesMeant(const std::vector<Cell>& cells, const Assignment& assignment) {
    std::set<DatumType> types;
    for (const Cell& cell : cells) {
        for (const Copy& copy : cell.copies()) {
            if (!copy.use->isComputed()) types.insert(copy.use->type);
        }
    }
    const NewValue& value = assignment.value;
    if (types.size() < 2 || value.usesOriginal(DatumType::Flag)) return types;
    if (value.isQuoted()) return {DatumType::String, DatumType::Text};
    if (value.suits(DatumType::Number)) return {DatumType::Number};
    if (value.suits(DatumType::Flag)) return {DatumType::Flag};
    fail(
        "'{}' matches values of several types, and '{}' is no number or flag. Put a string in double quotes, or name "
        "the cells",
        assignment.target, printable(value.text()));
}

[[noreturn]] void explainNothingReached(const Assignment& assignment, const Reach& reach) {
    const std::string& target = assignment.target;
    if (reach.cells.empty()) {
        std::vector<std::string> conditions;
        for (const RowCondition& condition : assignment.where) conditions.push_back(condition.text());
        fail("'{}' matches no row where {}", target, join(conditions, " and "));
    }
    const Cell& first = reach.cells[0];
    if (!reach.ofOtherTypes.empty())
        fail("'{}' matches no value that can become {}", target, printable(assignment.value.text()));
    if (reach.skipped.empty()) {
        std::vector<std::string> files;
        for (const Copy& copy : first.copies()) files.push_back(copy.file->name);
        fail("'{}' has no copy in the chosen containers; {} is in {}", target, first.name(), listSome(files));
    }
    if (!isPattern(target))
        fail("{} is computed by the script ({}), so it has no number to set", first.name(), first.use().text);
    fail("'{}' matches only computed values, hashes and identifiers: {}. A pattern never changes those", target,
         listSome(reach.skipped));
}

Reach reachOf(const Game& game, const Assignment& assignment, const AssignOptions& options, const Edits& edits) {
    const bool byPattern = isPattern(assignment.target);
    std::vector<Cell> cells = byPattern ? matchCells(game, assignment.target, options.all)
                                        : std::vector{requireCell(game, assignment.target, options.all)};
    requireOwnValue(cells[0]);
    Reach reach;
    reach.cells = cellsWhere(std::move(cells), assignment.where, edits);
    const std::set<DatumType> types = typesMeant(reach.cells, assignment);
    for (const Cell& cell : reach.cells) {
        for (const Copy& copy : cell.copies()) {
            if (!options.files.admits(copy.file->name) ||
                (!assignment.file.empty() && assignment.file != copy.file->name))
                continue;
            const bool usesOriginal = assignment.value.usesOriginal(copy.use->type);
            if (usesOriginal) game.requireOriginals();
            if (copy.use->isComputed() || (byPattern && copy.isProtected())) {
                addOnce(reach.skipped, cell.name());
            } else if (!types.contains(copy.use->type)) {
                addOnce(reach.ofOtherTypes, cell.name());
            } else if (byPattern && usesOriginal && !copy.original) {
                // A value that code added has no original, and "everything back" should not fail on it.
                addOnce(reach.added, cell.name());
            } else {
                reach.copies.emplace_back(cell, copy);
            }
        }
    }
    // The conditions are there to leave out some of the many cells that a sheet names.
    if (reach.cells.empty() && !byPattern && !assignment.place.empty()) return reach;
    if (reach.copies.empty() && reach.added.empty() &&
        (assignment.file.empty() || options.files.admits(assignment.file)))
        explainNothingReached(assignment, reach);
    return reach;
}

class Assigner {
public:
    Assigner(const Game& game, const AssignOptions& options, const Edits& before)
        : game_(game), options_(options), before_(before), words_(game) {}

    void add(const Assignment& assignment) {
        const Reach reach = reachOf(game_, assignment, options_, before_);
        for (const auto& reached : reach.copies) {
            const Cell& cell = reached.first;
            const Copy& copy = reached.second;
            const Datum value = within(cell.name(), [&] { return newValueOf(copy, assignment.value); });
            wanted_[{copy.script, copy.use}] = {copy, value, cell.name()};
        }
        note("left alone, as added code has no original: ", reach.added);
        note("left alone, as computed by the script or as identifiers: ", reach.skipped);
        note("left alone, as they are of another type: ", reach.ofOtherTypes);
    }

    std::vector<std::string> finish(Edits& edits) {
        std::map<Edits::Key, const Wanted*> byLiteral;
        std::set<std::string> sharing;
        for (const auto& [place, change] : wanted_) {
            const Wanted& first = *byLiteral.try_emplace(Edits::keyOf(change.copy), &change).first->second;
            if (first.value != change.value) {
                fail("{} and {} are one {} in the script {}, so they cannot become both {} and {}", first.name,
                     change.name, typeName(change.value.type()), change.copy.script->name, shownText(first.value),
                     shownText(change.value));
            }
            if (&first != &change || change.value == before_.datumOf(change.copy)) continue;
            const std::vector<std::string> others = game_.tables().otherCellsOf(change.copy);
            if (others.empty()) continue;
            sharing.insert(fmt::format("{} shares its {} with {}: they change together", change.name,
                                       typeName(change.value.type()), listSome(others)));
        }
        for (const auto& [literal, change] : byLiteral) edits.set(change->copy, change->value);
        notes_.insert(notes_.end(), sharing.begin(), sharing.end());
        return std::move(notes_);
    }

private:
    struct Wanted {
        Copy copy;
        Datum value;
        std::string name;
    };

    Datum newValueOf(const Copy& copy, const NewValue& value) {
        const bool hasOriginal = copy.original && !copy.original->isComputed();
        const std::optional<Datum> original = hasOriginal ? std::optional(copy.original->datum()) : std::nullopt;
        return words_.fit(copy, value.evaluate(before_.datumOf(copy), original, options_.retype));
    }

    void note(const std::string& why, const std::vector<std::string>& names) {
        if (!names.empty()) notes_.push_back(why + listSome(names));
    }

    const Game& game_;
    const AssignOptions& options_;
    const Edits& before_;
    ScriptWords words_;
    std::map<std::pair<const Script*, const Use*>, Wanted> wanted_;
    std::vector<std::string> notes_;
};

}  // namespace

std::vector<Copy> copiesReached(const Game& game, const Assignment& assignment, const AssignOptions& options,
                                const Edits& edits) {
    std::set<Edits::Key> seen;
    std::vector<Copy> copies;
    for (const auto& [cell, copy] : reachOf(game, assignment, options, edits).copies) {
        if (seen.insert(Edits::keyOf(copy)).second) copies.push_back(copy);
    }
    return copies;
}

std::vector<std::string> assign(const Game& game, const std::vector<Assignment>& assignments,
                                const AssignOptions& options, Edits& edits) {
    options.files.requireKnown(game);
    Assigner assigner(game, options, edits);
    for (const Assignment& assignment : assignments) {
        const auto add = [&] { assigner.add(assignment); };
        assignment.place.empty() ? add() : within(assignment.place, add);
    }
    return assigner.finish(edits);
}

}  // namespace lupatch
