// A value that lupatch wrote into a mod is looked for in three ways. In the very script that the mod was made on, its
// name is enough. In another edition, its row's key decides if it has one, and otherwise the fingerprints of its
// statement. Its position is never used there, since that is what added rows shift.
#include "mods/bind_mod.h"

#include "base/text.h"
#include "change/add_strings.h"
#include "change/text_changes.h"
#include "game/load.h"
#include "lu/language_file.h"
#include "mods/bind_code.h"
#include "mods/rules.h"
#include "patch/anchor.h"
#include "sheets/sheet.h"

namespace lupatch {
namespace {

class ModBinder {
public:
    ModBinder(const BindingGround& ground, const Mod& mod)
        : ground_(ground), original_(*ground.original), mod_(mod), words_(original_) {
        bound_.layer.info = {LayerKind::Mod, mod.name, mod.version, mod.author, mod.description};
    }

    BoundMod bind() {
        requireSameGame(original_, mod_);
        bindCode(ground_, mod_, bound_);
        for (const ModValue& value : mod_.values)
            within(value.place.empty() ? mod_.name : mod_.name + ", " + value.place, [&] { bindValue(value); });
        for (const ModSheet& sheet : mod_.sheets) {
            for (const Assignment& line :
                 readSheet(withOwnCode(), sheet.text, mod_.name + ", " + sheet.name, false, bound_.notes))
                within(line.place, [&] { bindWrittenLine(line, {}); });
        }
        return std::move(bound_);
    }

private:
    std::string subjectOf(const std::string& name) const { return fmt::format("{} sets {}", mod_.name, name); }

    /// Within a layer code comes first, so a line that was written by hand can name what the mod's own code adds.
    const Game& withOwnCode() {
        if (!withOwnCode_) {
            Stack own;
            own.addMod({bound_.layer.info, {.code = bound_.layer.changes.code}});
            withOwnCode_ = gameWithCodeOf(ground_.original, own, ground_.computer);
        }
        return *withOwnCode_;
    }

    void bindValue(const ModValue& value) {
        const Assignment line = Assignment::parseLine(value.name + " = " + value.value)
                                    .value_or(Assignment{value.name, NewValue(value.value)});
        if (value.adds) return bindAddedString(value, line);
        if (value.script.empty() && !value.original) return bindWrittenLine(line, value.only);

        const std::vector<Copy> copies = value.script.empty() ? copiesNamed(value.name) : copiesInAnyEdition(value);
        const std::string subject = subjectOf(value.shownName());
        if (copies.empty()) return bound_.mismatches.push_back(subject + ", which this game does not have");
        const Use* unexpected = nullptr;
        for (const Copy& copy : keepOnly(copies, value.only, subject, bound_.mismatches)) {
            const ValueChange change = changeOfLine(original_, line, copy, value.kind.has_value(), words_);
            const auto [entry, isNew] = bound_.layer.changes.values.try_emplace(keyOf(copy), change);
            if (!isNew && value.place.empty() && entry->second.value != change.value)
                fail("it gives {} two different numbers", value.name);
            entry->second = change;
            if (!unexpected && value.original && copy.use->value != *value.original) unexpected = copy.use;
        }
        if (!unexpected || !value.original) return;
        bound_.mismatches.push_back(fmt::format("{} expects the original of {} to be {}, but here it is {}", mod_.name,
                                                value.shownName(), value.original->text(), unexpected->text));
    }

    void bindAddedString(const ModValue& value, const Assignment& line) {
        const std::optional<StringName> name = StringName::parse(value.name);
        for (const std::string& given : value.only) {
            const bool isLanguageFile = !lu::languageOfFile(given).empty();
            const std::string container = isLanguageFile ? containerOfLanguageFile(given) : given;
            if (!name) {
                std::vector<Assignment> lines = {line};
                bound_.layer.changes.add(takeAddedStrings(original_, lines, container));
                continue;
            }
            const std::vector<const GameFile*> files = languageFilesOf(original_, container, name->language);
            if (files.empty())
                bound_.mismatches.push_back(fmt::format("{} adds {} to {}, which this game does not have", mod_.name,
                                                        value.name, printable(given)));
            for (const GameFile* file : files)
                bound_.layer.changes.values.insert(stringAddition(*file, name->hash, line.value.words()));
        }
    }

    void bindWrittenLine(const Assignment& line, const std::vector<std::string>& only) {
        const bool canBeRule = only.empty() && line.file.empty();
        std::vector<Copy> copies;
        try {
            copies = copiesOfLine(withOwnCode(), line);
        } catch (const Error& error) {
            if (!canBeRule)
                return bound_.mismatches.push_back(
                    fmt::format("{}, which this game does not have: {}", subjectOf(line.target), error.what()));
        }
        // A name that the game lacks may be a row that a mod below adds.
        if (canBeRule && (copies.empty() || isPattern(line.target) || !line.where.empty())) {
            for (const Copy& copy : copies) bound_.layer.changes.values.erase(keyOf(copy));
            return bound_.layer.info.rules.push_back(line.line());
        }
        for (const Copy& copy : keepOnly(copies, only, subjectOf(line.target), bound_.mismatches))
            bound_.layer.changes.values[keyOf(copy)] = changeOfLine(withOwnCode(), line, copy, false, words_);
    }

    /// By a number's full name or a cell's, and never as a pattern.
    std::vector<Copy> copiesNamed(const std::string& name) const {
        std::vector<Copy> copies;
        if (const std::optional<Cell> cell = findCell(original_, name); cell && cell->hasOwnValue())
            copies = cell->copies();
        std::erase_if(copies, [](const Copy& copy) { return copy.use->isComputed(); });
        return copies;
    }

    std::vector<Copy> copiesInAnyEdition(const ModValue& value) {
        std::vector<Copy> copies;
        const std::vector<Copy> named = copiesNamed(value.name);
        const auto takeFrom = [&](const std::vector<Copy>& candidates, const Script* script) {
            const size_t before = copies.size();
            std::ranges::copy_if(candidates, std::back_inserter(copies),
                                 [&](const Copy& copy) { return copy.script == script; });
            return copies.size() != before;
        };
        for (const ScriptCopy& script : ground_.scripts.find(value.script)) {
            // A value with no anchor is in a file that is no Lua, where its name is the path of its keys.
            const bool nameHolds = mod_.madeOn.contains(shortDigestOf(*script.script)) ||
                                   (value.anchor.empty() && script.script->language == Language::Json);
            if (nameHolds && takeFrom(named, script.script)) continue;
            if (!value.cell.empty() && takeFrom(copiesNamed(value.cell), script.script)) continue;
            if (const std::optional<Copy> copy = copyAtAnchor(script, value.anchor)) copies.push_back(*copy);
        }
        return copies;
    }

    std::optional<Copy> copyAtAnchor(const ScriptCopy& script, const std::string& anchor) {
        const auto [positions, isNew] = anchoredPositions_.try_emplace(script.script->digest);
        if (isNew) positions->second = findAnchorsIn(script);
        const auto found = positions->second.find(anchor);
        if (found == positions->second.end()) return std::nullopt;
        return values_.findCopy({keyOf(script), {Place::kOriginal, found->second}});
    }

    /// All of the mod's anchors for this script at once, since each search reads the whole script.
    std::map<std::string, uint32_t> findAnchorsIn(const ScriptCopy& script) const {
        const std::optional<CodeText> code = codeTextOf(readPayload(original_, *script.file, *script.script));
        if (!code) return {};
        std::unordered_map<size_t, uint32_t> positionAt;
        for (uint32_t i = 0; i < code->offsets.size(); ++i) {
            if (const auto offset = code->offsets[i]) positionAt.emplace(*offset, i);
        }
        std::vector<std::string> anchors;
        for (const ModValue& value : mod_.values) {
            if (!value.anchor.empty() && stemOf(value.script + ".") == stemOf(modNameOf(original_, script) + "."))
                anchors.push_back(value.anchor);
        }
        const std::vector<std::optional<size_t>> offsets = patch::findAnchors(code->text, anchors);
        std::map<std::string, uint32_t> positions;
        for (size_t i = 0; i < anchors.size(); ++i) {
            if (const auto offset = offsets[i]; offset && positionAt.contains(*offset))
                positions[anchors[i]] = positionAt.at(*offset);
        }
        return positions;
    }

    const BindingGround& ground_;
    const Game& original_;
    const Mod& mod_;
    ScriptWords words_;
    ValuesByKey values_{original_};
    GamePointer withOwnCode_;
    /// By the digest of the script.
    std::map<Digest, std::map<std::string, uint32_t>> anchoredPositions_;
    BoundMod bound_;
};

}  // namespace

BoundMod bindMod(const BindingGround& ground, const Mod& mod) {
    return ModBinder(ground, mod).bind();
}

}  // namespace lupatch
