// A value that lupatch wrote into a mod is looked for in three ways. In the very script that the mod was made on, its
// name is enough. In another edition, its row's key decides if it has one, and only otherwise the fingerprints of its
// statement. Its position is never used there, since that is what added rows shift. A value in another mod's code is
// looked for as in another edition, in the game as the mods below leave it.
//
// A name that was written by hand means what it does in the original game with the mod's own code. A pattern, a
// condition, and a name which that game lacks, are read in the game as the mods below leave it.
#include "resolve/resolve_values.h"

#include "base/text.h"
#include "change/add_strings.h"
#include "change/script_words.h"
#include "change/text_changes.h"
#include "game/load.h"
#include "lu/language_file.h"
#include "mods/anchors.h"
#include "resolve/resolve_code.h"

namespace lupatch {
namespace {

/// A mod has no switch for reaching beyond the scoring values, so a pattern that matches none of those reaches the
/// other numbers.
std::vector<Copy> copiesOfLine(const Game& game, const Assignment& line, const Edits& values = {}) {
    try {
        return copiesReached(game, line, {}, values);
    } catch (const Error& error) {
        if (error.remedy() != Remedy::ReachAll) throw;
        return copiesReached(game, line, {.all = true}, values);
    }
}

class ValueResolver {
public:
    ValueResolver(Originals& originals, ModsBelow& below, const Mod& mod, const Layer& withCode, Remarks& remarks)
        : originals_(originals), below_(below), mod_(mod), layer_(withCode), remarks_(remarks) {}

    ResolvedValues run(const ValueLines& lines) {
        result_.dependsOnModsBelow = lines.dependsOnModsBelow;
        for (size_t i = 0; i < mod_.values.size(); ++i)
            attempt(lines.ofValues[i], [&] { resolveValue(mod_.values[i], lines.ofValues[i]); });
        for (const Assignment& line : lines.ofSheets) attempt(line, [&] { resolveWrittenLine(line, {}); });
        return std::move(result_);
    }

private:
    std::string subjectOf(const std::string& name) const { return fmt::format("{} sets {}", mod_.name, name); }

    void attempt(const Assignment& line, const std::function<void()>& work) {
        if (line.action == Assignment::Action::Done) return;
        try {
            within(line.location, work);
        } catch (const Error& error) {
            remarks_.errors.emplace_back(error.what());
        }
    }

    const Game& withOwnCode() {
        if (!withOwnCode_) withOwnCode_ = originals_.withCode({&layer_});
        return *withOwnCode_;
    }

    const Game& withModsBelow() {
        result_.dependsOnModsBelow = true;
        if (!withModsBelow_) withModsBelow_ = below_.gameWithCodeOf(layer_);
        return *withModsBelow_;
    }

    void resolveValue(const ModValue& value, const Assignment& line) {
        if (value.adds) return resolveAddedString(value, line);
        if (value.script.empty() && !value.original) return resolveWrittenLine(line, value.only);

        const bool isAdded = !value.inCodeOf.empty();
        const Game& game = isAdded ? withModsBelow() : originals_.game();
        std::vector<Copy> copies =
            value.script.empty() ? copiesNamed(game, value.name) : copiesInAnyEdition(game, value);
        std::erase_if(copies, [&](const Copy& copy) { return isAdded && !copy.place().isAdded(); });
        const std::string subject = subjectOf(value.shownName());
        if (copies.empty()) {
            return remarks_.mismatches.push_back(
                isAdded ? fmt::format("{}, which the mod {} adds. That mod must be applied, below this one", subject,
                                      value.inCodeOf)
                        : subject + ", which this game does not have");
        }
        const Use* unexpected = nullptr;
        for (const Copy& copy : keepOnly(copies, value.only, subject, remarks_.mismatches)) {
            const ValueChange change = changeOf(game, line, copy, value.kind.has_value());
            const auto [entry, isNew] = result_.changes.try_emplace(keyOf(copy), change);
            if (!isNew && value.location.empty() && entry->second.value != change.value)
                fail("it gives {} two different numbers", change.name);
            entry->second = change;
            if (!unexpected && value.original && copy.use->value != *value.original) unexpected = copy.use;
        }
        if (!unexpected || !value.original || isAdded) return;
        remarks_.mismatches.push_back(fmt::format("{} expects the original of {} to be {}, but here it is {}",
                                                  mod_.name, value.shownName(), value.original->text(),
                                                  unexpected->text));
    }

    void resolveAddedString(const ModValue& value, const Assignment& line) {
        const Game& original = originals_.game();
        const std::optional<StringName> name = StringName::parse(value.name);
        for (const std::string& given : value.only) {
            const bool isLanguageFile = !lu::languageOfFile(given).empty();
            const std::string container = isLanguageFile ? containerOfLanguageFile(given) : given;
            if (!name) {
                std::vector<Assignment> lines = {line};
                for (const auto& [key, change] : takeAddedStrings(original, lines, container).values)
                    result_.changes[key] = change;
                continue;
            }
            const std::vector<const GameFile*> files = languageFilesOf(original, container, name->language);
            if (files.empty())
                remarks_.mismatches.push_back(fmt::format("{} adds {} to {}, which this game does not have", mod_.name,
                                                          value.name, printable(given)));
            for (const GameFile* file : files)
                result_.changes.insert(stringAddition(*file, name->hash, line.value.words()));
        }
    }

    void resolveWrittenLine(const Assignment& line, const std::vector<std::string>& only) {
        const std::string subject = subjectOf(line.target);
        const bool isAsWritten = !isPattern(line.target) && line.where.empty() && hasOwnName(line);
        const Game& game = isAsWritten ? withOwnCode() : withModsBelow();
        std::vector<Copy> copies;
        try {
            copies = line.where.empty() ? copiesOfLine(game, line)
                                        : copiesOfLine(game, line, below_.valuesIn(withModsBelow_));
        } catch (const Error& error) {
            return remarks_.mismatches.push_back(
                fmt::format("{} sets {}, which this game does not have: {}", line.location, line.target, error.what()));
        }
        if (copies.empty() && !line.where.empty()) {
            return remarks_.notes.push_back(fmt::format(
                "in {}, no row passes the conditions of '{}'. It applies as soon as one does", mod_.name, line.line()));
        }
        for (const Copy& copy : keepOnly(copies, only, subject, remarks_.mismatches))
            result_.changes[keyOf(copy)] = changeOf(game, line, copy, false);
    }

    bool hasOwnName(const Assignment& line) {
        try {
            copiesOfLine(withOwnCode(), line);
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    /// Arithmetic on `old` stays a formula, so that it builds on whatever lies below the mod.
    ValueChange changeOf(const Game& game, const Assignment& line, const Copy& copy, bool retype) {
        const Datum original = copy.use->datum();
        ValueChange change{game.tables().cellOf(copy).name(), original};
        try {
            if (original.isNumber() && !Number::parse(line.value.text())) {
                const Expression formula(line.value.text());
                if (formula.usesOld()) {
                    change.formula = formula.text();
                } else {
                    change.value = formula.evaluateRounding(original.number(), original.number());
                }
                return change;
            }
            change.value = line.value.evaluate(original, original, retype);
            if (change.value != original)
                change.value = words_.try_emplace(&game, game).first->second.fit(copy, change.value);
        } catch (const Error& error) {
            // No switch of the player's can mend a mod's line, so the error's remedy is dropped.
            fail("{}: {}", change.name, error.what());
        }
        return change;
    }

    /// By a number's full name or a cell's, and never as a pattern.
    static std::vector<Copy> copiesNamed(const Game& game, const std::string& name) {
        std::vector<Copy> copies;
        if (const std::optional<Cell> cell = findCell(game, name); cell && cell->hasOwnValue()) copies = cell->copies();
        std::erase_if(copies, [](const Copy& copy) { return copy.use->isComputed(); });
        return copies;
    }

    std::vector<Copy> copiesInAnyEdition(const Game& game, const ModValue& value) {
        std::vector<Copy> copies;
        const std::vector<Copy> named = copiesNamed(game, value.name);
        const auto takeFrom = [&](const std::vector<Copy>& candidates, const Script* script) {
            const size_t before = copies.size();
            std::ranges::copy_if(candidates, std::back_inserter(copies),
                                 [&](const Copy& copy) { return copy.script == script; });
            return copies.size() != before;
        };
        for (const ScriptCopy& original : originals_.scripts().find(value.script)) {
            const ScriptCopy script = game.findCopy(original.file->historyName, original.script->key);
            // A value with no anchor is in a file that is no Lua, where its name is the path of its keys.
            const bool nameHolds = (value.inCodeOf.empty() && mod_.madeOn.contains(shortDigestOf(*script.script))) ||
                                   (value.anchor.empty() && script.script->language == Language::JsonRules);
            if (nameHolds && takeFrom(named, script.script)) continue;
            if (!value.cell.empty()) {
                takeFrom(copiesNamed(game, value.cell), script.script);
            } else if (const std::optional<Copy> copy = copyAtAnchor(game, script, value.anchor)) {
                copies.push_back(*copy);
            }
        }
        return copies;
    }

    std::optional<Copy> copyAtAnchor(const Game& game, const ScriptCopy& script, const std::string& anchor) {
        const auto [positions, isNew] = anchoredPositions_.try_emplace(script.script->digest);
        if (isNew) {
            std::vector<std::string> anchors;
            for (const ModValue& value : mod_.values) {
                if (!value.anchor.empty() && stemOf(value.script + ".") == stemOf(modNameOf(game, script) + "."))
                    anchors.push_back(value.anchor);
            }
            positions->second = findAnchoredValues(readPayload(game, *script.file, *script.script), anchors);
        }
        const auto found = positions->second.find(anchor);
        if (found == positions->second.end()) return std::nullopt;
        ValuesByKey& values = values_.try_emplace(&game, game).first->second;
        return values.findCopy({keyOf(script), script.script->places.of(found->second)});
    }

    Originals& originals_;
    ModsBelow& below_;
    const Mod& mod_;
    const Layer& layer_;
    Remarks& remarks_;
    GamePointer withOwnCode_;
    GamePointer withModsBelow_;
    std::map<const Game*, ScriptWords> words_;
    std::map<const Game*, ValuesByKey> values_;
    /// By the digest of the script.
    std::map<Digest, std::map<std::string, uint32_t>> anchoredPositions_;
    ResolvedValues result_;
};

}  // namespace

ResolvedValues resolveValues(Originals& originals, ModsBelow& below, const Mod& mod, const ValueLines& lines,
                             const Layer& withCode, Remarks& remarks) {
    return ValueResolver(originals, below, mod, withCode, remarks).run(lines);
}

}  // namespace lupatch
