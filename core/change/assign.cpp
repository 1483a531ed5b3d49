#include "change/assign.h"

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
};

void addOnce(std::vector<std::string>& names, const std::string& name) {
    if (names.empty() || names.back() != name) names.push_back(name);
}

void requireOwnValue(const Cell& cell) {
    if (cell.isInherited() && cell.row->base) {
        const Cell base{cell.table, &cell.table->rows[*cell.row->base], cell.column};
        fail("{} cannot be set here, as that level has no value of its own there. It uses {}", cell.name(),
             base.name());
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

[[noreturn]] void explainNoRowPasses(const Assignment& assignment) {
    std::vector<std::string> conditions;
    for (const RowCondition& condition : assignment.where) conditions.push_back(condition.text());
    fail("'{}' matches no row where {}", assignment.target, join(conditions, " and "));
}

[[noreturn]] void explainNothingReached(const Assignment& assignment, const Reach& reach) {
    const std::string& target = assignment.target;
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
            if (assignment.value.usesOriginal(copy.use->type)) game.requireOriginals();
            if (copy.use->isComputed() || (byPattern && copy.isProtected())) {
                addOnce(reach.skipped, cell.name());
            } else if (!types.contains(copy.use->type)) {
                addOnce(reach.ofOtherTypes, cell.name());
            } else {
                reach.copies.emplace_back(cell, copy);
            }
        }
    }
    const bool isForChosenFile = assignment.file.empty() || options.files.admits(assignment.file);
    if (!reach.cells.empty() && reach.copies.empty() && isForChosenFile) explainNothingReached(assignment, reach);
    return reach;
}

class Assigner {
public:
    Assigner(const Game& game, const AssignOptions& options, const Edits& before)
        : game_(game), options_(options), before_(before), words_(game) {}

    void add(const Assignment& assignment) {
        if (assignment.action == Assignment::Action::Done) return;
        if (assignment.action != Assignment::Action::Set)
            fail("'{}' changes rows, and only values can be set here", printable(assignment.line()));
        const Reach reach = reachOf(game_, assignment, options_, before_);
        const bool byPattern = isPattern(assignment.target);
        // A sheet names many cells, one by one, and the conditions are there to leave some of them out.
        if (reach.cells.empty() && (byPattern || assignment.location.empty())) explainNoRowPasses(assignment);
        std::vector<std::string> added;
        for (const auto& reached : reach.copies) {
            const std::string name = reached.first.name();
            const Copy& copy = reached.second;
            std::optional<ValueChange> change = within(name, [&] { return changeFor(copy, assignment.value); });
            if (change) {
                change->name = name;
                wanted_[{copy.script, copy.use}] = {copy, std::move(*change)};
                continue;
            }
            // "Everything back" should not fail on a value that the user's own code added.
            if (!byPattern) fail("{}: it has no original value", name);
            addOnce(added, name);
        }
        note("left alone, as added code has no original: ", added);
        note("left alone, as computed by the script or as identifiers: ", reach.skipped);
        note("left alone, as they are of another type: ", reach.ofOtherTypes);
    }

    std::vector<std::string> finish(Edits& edits) {
        std::map<Edits::Key, const Wanted*> byLiteral;
        std::set<std::string> sharing;
        for (const auto& [place, wanted] : wanted_) {
            const auto& [copy, change] = wanted;
            const ValueChange& first = byLiteral.try_emplace(Edits::keyOf(copy), &wanted).first->second->change;
            if (first.value != change.value) {
                fail("{} and {} are one {} in the script {}, so they cannot become both {} and {}", first.name,
                     change.name, typeName(change.value.type()), copy.script->name, shownText(first.value),
                     shownText(change.value));
            }
            if (&first != &change || change.value == before_.datumOf(copy)) continue;
            const std::vector<std::string> others = game_.tables().otherCellsOf(copy);
            if (others.empty()) continue;
            sharing.insert(fmt::format("{} shares its {} with {}: they change together", change.name,
                                       typeName(change.value.type()), listSome(others)));
        }
        for (const auto& [literal, wanted] : byLiteral) {
            const auto& [copy, change] = *wanted;
            const bool isAnEdit = change.value != copy.use->datum() || change.presence == Presence::Removed ||
                                  (options_.provenance && options_.provenance->takesOver(keyOf(copy), change));
            isAnEdit ? edits.put(copy, change) : edits.set(copy, change.value);
        }
        notes_.insert(notes_.end(), sharing.begin(), sharing.end());
        return std::move(notes_);
    }

private:
    struct Wanted {
        Copy copy;
        ValueChange change;
    };

    /// The change that gives a copy its original value. None if it has none.
    std::optional<ValueChange> originalOf(const Copy& copy) const {
        if (copy.original && !copy.original->isComputed())
            return ValueChange{.value = copy.original->datum(), .formula = std::string(kOriginalFormula)};
        if (copy.use->type == DatumType::Text)
            return ValueChange{.value = {DatumType::Text, ""}, .presence = Presence::Removed};
        return options_.provenance ? options_.provenance->originalOfAdded(copy) : std::nullopt;
    }

    /// None if the new value needs an original that the copy does not have.
    std::optional<ValueChange> changeFor(const Copy& copy, const NewValue& value) {
        std::optional<Datum> original;
        if (value.usesOriginal(copy.use->type)) {
            std::optional<ValueChange> reset = originalOf(copy);
            if (!reset || lowerCase(value.text()) == kOriginalFormula) return reset;
            original = reset->value;
        }
        return ValueChange{.value = words_.fit(copy, value.evaluate(before_.datumOf(copy), original, options_.retype))};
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
        assignment.location.empty() ? add() : within(assignment.location, add);
    }
    return assigner.finish(edits);
}

}  // namespace lupatch
