#include "resolve/resolve_rows.h"

#include <algorithm>

#include "base/text.h"
#include "change/authored_text.h"
#include "change/text_changes.h"
#include "game/derived_games.h"
#include "game/load.h"
#include "rows/reshape.h"
#include "sheets/sheet.h"

namespace lupatch {
namespace {

bool changesShape(const Assignment& line) {
    using Action = Assignment::Action;
    return line.action == Action::Set ? line.value.isNil() && !lowerCase(line.target).starts_with("text.")
                                      : line.action != Action::Done;
}

class RowResolver {
public:
    RowResolver(Originals& originals, ModsBelow& below, const Mod& mod, ChangeSet& code, Remarks& remarks)
        : originals_(originals), below_(below), mod_(mod), code_(code), remarks_(remarks), patches_{{}, code} {}

    ValueLines run() {
        std::vector<Assignment> lines = linesOfMod();
        attempt(lines, [&] { makeIn(lines, true); });
        addPatches();
        makeWhereKnown(lines);
        for (size_t i = 0; i < mod_.values.size(); ++i) {
            if (isWrittenByHand(mod_.values[i])) result_.ofValues[i] = std::move(lines[i]);
        }
        for (const ModSheet& sheet : mod_.sheets) {
            lines = linesOf(sheet);
            makeWhereKnown(lines);
            std::ranges::move(lines, std::back_inserter(result_.ofSheets));
        }
        code_ = std::move(own_.changes);
        return std::move(result_);
    }

private:
    static bool isWrittenByHand(const ModValue& value) {
        return !value.adds && value.script.empty() && !value.original && value.only.empty();
    }

    std::string locationOf(const std::string& place) const {
        return place.empty() ? mod_.name : mod_.name + ", " + place;
    }

    /// The values come first, and those that can only be plain values count as done.
    std::vector<Assignment> linesOfMod() {
        const Assignment done{.value = NewValue(""), .action = Assignment::Action::Done};
        std::vector<Assignment> lines;
        for (const ModValue& value : mod_.values) {
            Assignment& line = result_.ofValues.emplace_back(done);
            try {
                line = within(locationOf(value.location), [&] {
                    return Assignment::parseLine(value.name + " = " + value.value)
                        .value_or(Assignment{value.name, NewValue(value.value)});
                });
            } catch (const Error& error) {
                remarks_.errors.emplace_back(error.what());
            }
            line.location = locationOf(value.location);
            lines.push_back(isWrittenByHand(value) ? line : done);
        }
        for (const ModRow& row : mod_.rows) lines.emplace_back(row.line()).location = locationOf(row.location);
        return lines;
    }

    std::vector<Assignment> linesOf(const ModSheet& sheet) {
        const std::string source = locationOf(sheet.name);
        try {
            return readSheet(*game(), sheet.text, source, {.isInMod = true}, remarks_.notes);
        } catch (const Error&) {
            // It may have a row that a mod below adds.
        }
        try {
            result_.dependsOnModsBelow = true;
            return readSheet(*below_.gameWithCodeOf(own_), sheet.text, source, {.isInMod = true}, remarks_.notes);
        } catch (const Error& error) {
            remarks_.errors.emplace_back(error.what());
            return {};
        }
    }

    /// After an error, no row of these lines is made.
    void attempt(std::vector<Assignment>& lines, const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            remarks_.errors.emplace_back(error.what());
            for (Assignment& line : lines) {
                if (mayReshape(*game(), line)) line.action = Assignment::Action::Done;
            }
        }
    }

    void makeWhereKnown(std::vector<Assignment>& lines) {
        attempt(lines, [&] {
            if (!makeIn(lines, true)) return;
            if (std::ranges::none_of(lines, [&](const Assignment& line) { return mayReshape(*game(), line); })) return;
            putOnModsBelow();
            makeIn(lines, true);
        });
        for (Assignment& line : lines) {
            if (!changesShape(line)) continue;
            std::vector<Assignment> alone = {line};
            try {
                makeIn(alone, false);
            } catch (const Error& error) {
                remarks_.mismatches.emplace_back(error.what());
            }
            line.action = Assignment::Action::Done;
        }
    }

    /// False if the lines are all plain values.
    bool makeIn(std::vector<Assignment>& lines, bool leavesUnknown) {
        if (std::ranges::none_of(lines, [&](const Assignment& line) { return mayReshape(*game(), line); }))
            return false;
        ReshapeOptions options{.leavesUnknown = leavesUnknown};
        if (!isOnModsBelow_) options.fullerGame = [&]() -> const Game& { return withPatchesAndModsBelow(); };
        Reshaped reshaped = reshape(game(), lines, options, originals_.computer());
        Stack stack = scratchStack();
        for (auto& [key, script] : reshaped.scripts) {
            const Payload original = originalOf(key);
            requireNoConflict(stack, key, original);
            takeReshapedScript(stack, LayerKind::Own, key, original, std::move(script), originals_.computer(),
                               originals_.game().catalog());
        }
        for (const auto& [key, change] : reshaped.strings.values) putValue(stack.own(), key, change);
        keep(stack);
        std::ranges::move(reshaped.notes, std::back_inserter(remarks_.notes));
        return true;
    }

    /// A layer has one code change for each script, so a patch for a script that has got rows becomes one with them.
    void addPatches() {
        std::vector<ScriptKey> withRows;
        for (const auto& [key, patch] : code_.code) {
            if (!own_.changes.code.try_emplace(key, patch).second) withRows.push_back(key);
        }
        own_.changes.values.merge(code_.values);
        if (!code_.code.empty()) game_.reset();
        for (const ScriptKey& key : withRows) {
            if (addPatch(key)) continue;
            putOnModsBelow();
            if (!addPatch(key))
                remarks_.mismatches.push_back(
                    fmt::format("the code of {} does not fit the script {}", mod_.name, code_.code.at(key).name));
        }
    }

    bool addPatch(const ScriptKey& key) {
        ScriptComputer& computer = originals_.computer();
        Stack stack = scratchStack();
        Payload original = originalOf(key);
        try {
            requireNoConflict(stack, key, original);
            const PlacedScript patched =
                computer.applyOne(computer.applyCode(original, claimsOn(stack, key).code), code_.code.at(key));
            AuthoredCode code = AuthoredCode::of(codeClaimsOn(stack, key).code, computer.blobReader());
            code.pieces.push_back({.change = code_.code.at(key)});
            const std::optional<std::string> text = authoredText(
                code, [&] { return original; }, patched.payload, computer.reader);
            takeScript(stack, LayerKind::Own, key, original,
                       {.payload = patched.payload, .places = patched.places, .text = text}, computer,
                       originals_.game().catalog());
        } catch (const Error&) {
            return false;
        }
        keep(stack);
        return true;
    }

    /// Code that is made again from the merged script would hide that the mod has won a conflict there.
    void requireNoConflict(const Stack& stack, const ScriptKey& key, const Payload& original) const {
        for (const LeftOutCode& code : originals_.computer().applyCode(original, claimsOn(stack, key).code).leftOut) {
            const bool isOwn = code.layer.kind == LayerKind::Own;
            if (isOwn || (code.rival && code.rival->kind == LayerKind::Own))
                fail("{}: its rows cannot be made in the script {}, where {}", mod_.name, original.name,
                     code.explanation());
        }
    }

    void putOnModsBelow() {
        if (!isOnModsBelow_ && !below_.mods().empty()) game_.reset();
        isOnModsBelow_ = result_.dependsOnModsBelow = true;
    }

    /// The mod's code is the stack's own layer.
    Stack scratchStack() const {
        Stack stack;
        for (const Layer* mod : isOnModsBelow_ ? std::span(below_.mods()) : std::span<const Layer* const>())
            stack.addMod({mod->info, {.code = mod->changes.code}});
        stack.own() = own_.changes;
        return stack;
    }

    void keep(const Stack& stack) {
        if (stack.own() != own_.changes) game_.reset();
        own_.changes = stack.own();
    }

    Payload originalOf(const ScriptKey& key) const {
        const ScriptCopy copy = originals_.game().findCopy(key.file, key.script);
        return readPayload(originals_.game(), *copy.file, *copy.script);
    }

    /// With the code that the mod has so far, and the numbers that its patches change.
    const GamePointer& game() {
        if (game_) return game_;
        game_ = isOnModsBelow_ ? below_.gameWithCodeOf(own_) : originals_.withCode({&own_});
        std::vector<ScriptReplacement> replacements;
        for (const auto& entry : own_.changes.code) {
            if (own_.changes.valuesOf(entry.first).empty()) continue;
            const Stack stack = scratchStack();
            const ScriptCopy copy = game_->findCopy(entry.first.file, entry.first.script);
            replacements.push_back(
                {copy, originals_.computer().compute(originalOf(entry.first), claimsOn(stack, entry.first)).payload,
                 copy.script->places, copy.script->givenNames});
        }
        if (!replacements.empty()) game_ = gameWithScripts(*game_, replacements, originals_.computer().reader);
        return game_;
    }

    const Game& withPatchesAndModsBelow() {
        result_.dependsOnModsBelow = true;
        if (!fullerGame_) fullerGame_ = below_.gameWithCodeOf(patches_);
        return *fullerGame_;
    }

    Originals& originals_;
    ModsBelow& below_;
    const Mod& mod_;
    ChangeSet& code_;
    Remarks& remarks_;
    const Layer patches_;
    Layer own_{{LayerKind::Own}};
    bool isOnModsBelow_ = false;
    GamePointer game_;
    GamePointer fullerGame_;
    ValueLines result_;
};

}  // namespace

ValueLines resolveRows(Originals& originals, ModsBelow& below, const Mod& mod, ChangeSet& code, Remarks& remarks) {
    return RowResolver(originals, below, mod, code, remarks).run();
}

}  // namespace lupatch
