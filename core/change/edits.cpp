#include "change/edits.h"

#include <set>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/source_edit.h"

namespace lupatch {
namespace {

class Assigner {
public:
    Assigner(const Game& game, const AssignOptions& options, const Edits& before)
        : game_(game), options_(options), before_(before) {}

    void add(const Assignment& assignment) {
        if (assignment.value.usesOriginal()) game_.requireOriginals();
        const bool byPattern = isPattern(assignment.target);
        const std::vector<const Value*> values = byPattern
                                                     ? matchValues(game_, assignment.target, options_.all)
                                                     : std::vector{&findValue(game_, assignment.target, options_.all)};
        std::vector<std::string> skipped;
        std::set<std::string> added;
        size_t reached = 0;
        for (const Value* value : values) {
            for (const Copy& copy : value->copies) {
                if (!options_.files.admits(copy.file->name) ||
                    (!assignment.file.empty() && assignment.file != copy.file->name))
                    continue;
                if (copy.use->isComputed() || (byPattern && copy.use->isProtected())) {
                    if (skipped.empty() || skipped.back() != value->name()) skipped.push_back(value->name());
                    continue;
                }
                // A value that code added has no original, and "everything back" should not fail on it.
                if (byPattern && !copy.original && assignment.value.usesOriginal()) {
                    added.insert(value->name());
                    ++reached;
                    continue;
                }
                const auto original =
                    copy.original && !copy.original->isComputed() ? std::optional(copy.original->value) : std::nullopt;
                wanted_[{copy.script, copy.use}] = {copy, within(value->name(), [&] {
                                                        return assignment.value.evaluate(before_.valueOf(copy),
                                                                                         original, options_.retype);
                                                    })};
                ++reached;
            }
        }
        if (reached == 0 && (assignment.file.empty() || options_.files.admits(assignment.file)))
            explainNothingReached(assignment.target, *values[0], skipped);
        if (!added.empty())
            notes_.push_back("left alone, as added code has no original: " + listSome({added.begin(), added.end()}));
        if (!skipped.empty())
            notes_.push_back("left alone, as computed by the script or as identifiers: " + listSome(skipped));
    }

    std::vector<std::string> finish(Edits& edits) {
        std::map<Edits::Key, const Change*> byLiteral;
        std::set<std::string> sharing;
        for (const auto& [place, change] : wanted_) {
            const Change& first = *byLiteral.try_emplace(Edits::keyOf(change.copy), &change).first->second;
            if (first.value != change.value) {
                fail("{} and {} are one number in the script {}, so they cannot become both {} and {}",
                     first.copy.use->name, change.copy.use->name, change.copy.script->name, first.value.text(),
                     change.value.text());
            }
            const std::vector<std::string> others =
                &first == &change ? change.copy.sharedWith() : std::vector<std::string>();
            if (others.empty() || change.value == before_.datumOf(change.copy)) continue;
            sharing.insert(fmt::format("{} shares its number with {}: they change together", change.copy.use->name,
                                       listSome(others)));
        }
        for (const auto& [literal, change] : byLiteral) edits.set(change->copy, change->value);
        notes_.insert(notes_.end(), sharing.begin(), sharing.end());
        return std::move(notes_);
    }

private:
    [[noreturn]] static void explainNothingReached(const std::string& target, const Value& first,
                                                   const std::vector<std::string>& skipped) {
        if (skipped.empty()) {
            std::vector<std::string> files;
            for (const Copy& copy : first.copies) files.push_back(copy.file->name);
            fail("'{}' has no copy in the chosen containers; {} is in {}", target, first.name(), listSome(files));
        }
        if (!isPattern(target))
            fail("{} is computed by the script ({}), so it has no number to set", first.name(), first.use().text);
        fail("'{}' matches only computed values, hashes and identifiers: {}. A pattern never changes those", target,
             listSome(skipped));
    }

    const Game& game_;
    const AssignOptions& options_;
    const Edits& before_;
    std::map<std::pair<const Script*, const Use*>, Change> wanted_;
    std::vector<std::string> notes_;
};

}  // namespace

std::string Change::text() const {
    const bool isSpelled = value.isNumber() && copy.script->language == Language::LuaSource;
    return isSpelled ? lua::spellLike(copy.use->text, value.number()) : value.text();
}

void Edits::set(const Copy& copy, const Datum& value) {
    if (value == copy.use->datum()) {
        values_.erase(keyOf(copy));
    } else {
        values_[keyOf(copy)] = value;
    }
}

Datum Edits::datumOf(const Copy& copy) const {
    const auto edit = values_.find(keyOf(copy));
    return edit == values_.end() ? copy.use->datum() : edit->second;
}

ScriptKey keyOf(const ScriptCopy& copy) {
    return {copy.file->historyName, copy.script->key};
}

ValueKey keyOf(const Copy& copy) {
    return {keyOf(ScriptCopy{copy.file, copy.script}), copy.place()};
}

ChangeSet changeSetOf(const std::vector<Change>& changes) {
    ChangeSet set;
    for (const auto& [copy, value] : changes) set.values.try_emplace(keyOf(copy), ValueChange{copy.use->name, value});
    return set;
}

std::optional<Copy> ValuesByKey::findCopy(const ValueKey& key) {
    const auto [file, script] = game_.findCopy(key.file, key.script);
    if (!script) return std::nullopt;
    const auto [uses, isNew] = uses_.try_emplace(script);
    if (isNew) {
        for (const Use& use : script->values->uses) uses->second.emplace(script->places.of(use.literal), &use);
    }
    const auto use = uses->second.find(key.place);
    return use == uses->second.end() ? std::nullopt : std::optional(Copy{file, script, use->second});
}

std::optional<Datum> ValuesByKey::find(const ValueKey& key) {
    const std::optional<Copy> copy = findCopy(key);
    return copy ? std::optional(copy->use->datum()) : std::nullopt;
}

Edits editsOf(const Game& game, const ChangeSet& changes, ChangeSet& unplaced) {
    Edits edits;
    ValuesByKey values(game);
    for (const auto& [key, change] : changes.values) {
        const std::optional<Copy> copy = values.findCopy(key);
        if (copy && copy->use->type == change.value.type()) {
            edits.set(*copy, change.value);
        } else {
            unplaced.values[key] = change;
        }
    }
    return edits;
}

std::vector<Change> Edits::changes(const Game& game) const {
    std::set<const Value*> touched;
    for (auto edit = values_.begin(); edit != values_.end();) {
        const Script* script = edit->first.first;
        for (const Use& use : script->values->uses) {
            if (values_.contains({script, use.literal})) touched.insert(game.find(use.name));
        }
        edit = values_.upper_bound({script, Use::kComputed});
    }
    std::vector<Change> changes;
    for (const Value* value : touched) {
        for (const Copy& copy : value->copies) {
            if (has(copy)) changes.push_back({copy, datumOf(copy)});
        }
    }
    return changes;
}

Assignment Assignment::parse(std::string_view text) {
    const size_t equals = text.find('=');
    const std::string_view target = trim(text.substr(0, equals));
    if (equals == std::string_view::npos || target.empty()) {
        fail("expected NAME=VALUE, such as insane.cop=2500, but got '{}'", printable(text));
    }
    return {std::string(target), within(printable(target), [&] { return Expression(text.substr(equals + 1)); })};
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
