#include "app/find_requirements.h"

#include "base/text.h"
#include "game/load.h"
#include "game/vocabulary.h"
#include "lua/lexer.h"
#include "mods/mod_file.h"
#include "patch/code_runs.h"
#include "resolve/resolve.h"

namespace lupatch {
namespace {

/// The names that a patch's own code has and, in `set`, those of them that it defines.
void addNamesIn(std::string_view code, std::set<std::string>& all, std::set<std::string>& set) {
    patch::rewriteWrittenCode(code, [&](const patch::CodeRun& run) {
        const std::vector<lua::Token> tokens = lua::codeTokens(run.code);
        bool isInFunctionsName = false;
        for (size_t i = 0; i < tokens.size(); ++i) {
            isInFunctionsName = tokens[i].text == "function" || (isInFunctionsName && tokens[i].text != "(");
            if (tokens[i].type != lua::Token::Type::Name) continue;
            all.emplace(tokens[i].text);
            const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
            if (next == "=" || (isInFunctionsName && next == "(")) set.emplace(tokens[i].text);
        }
        return run.code;
    });
}

bool usesNamesOf(const Layer& other, const Mod& mod, const Game& game) {
    std::set<std::string> used;
    std::set<std::string> own;
    for (const ModPatch& code : mod.patches) addNamesIn(code.text, used, own);
    for (const ModValue& value : mod.values) used.insert(value.value);
    std::set<std::string> all;
    std::set<std::string> theirs;
    for (const auto& entry : other.changes.code) addNamesIn(entry.second.patch.value_or(""), all, theirs);
    return std::ranges::any_of(theirs, [&](const std::string& name) {
        if (!used.contains(name)) return false;
        const std::vector<Vocabulary::Entry> entries = game.vocabulary().mentionsOf(name);
        const auto isGames = [](const Vocabulary::Entry& entry) { return entry.source->isOriginal; };
        const auto isGlobal = [](const Vocabulary::Entry& entry) {
            return entry.mention->type == Mention::Type::Global;
        };
        return !entries.empty() && std::ranges::none_of(entries, isGames) &&
               (!own.contains(name) || std::ranges::any_of(entries, isGlobal));
    });
}

/// Whether all of the mod finds its place with these mods below it.
bool fitsOn(Stack below, const Mod& mod, Originals& originals) {
    Mod named = mod;
    named.name += " (new)";
    const LayerInfo info{.name = named.name, .operations = Blob::of(modBytes(named))};
    below.addMod({info});
    const Remarks remarks = resolve(below, originals)[info.id()];
    const auto fits = [&](const auto& entry) {
        const ScriptCopy copy = originals.game().findCopy(entry.first.file, entry.first.script);
        const Payload original = readPayload(originals.game(), *copy.file, *copy.script);
        const ComputedScript script = originals.computer().applyCode(original, codeClaimsOn(below, entry.first).code);
        return std::ranges::none_of(script.leftOut,
                                    [&](const LeftOutCode& code) { return code.layer.id() == info.id(); });
    };
    return remarks.errors.empty() && remarks.mismatches.empty() &&
           std::ranges::all_of(below.mods().back().changes.code, fits);
}

/// Whether something is changed in these files that has no copy in any other.
bool changesWhatOnlyTheyHave(const std::set<std::string>& files, ChangeSet edits) {
    std::set<std::string> inThem;
    std::set<std::string> elsewhere;
    edits.forEachMap([&](const auto& changes) {
        for (const auto& [key, change] : changes) (files.contains(key.file) ? inThem : elsewhere).insert(change.name);
    });
    return !std::ranges::includes(elsewhere, inThem);
}

/// The names and strings of its code, and its values.
std::set<std::string> wordsOfMod(const Mod& mod) {
    std::set<std::string> words;
    const auto add = [&](std::string_view word) {
        words.insert(replaceAll(replaceAll(std::string(word), "\"", ""), "'", ""));
    };
    for (const ModValue& value : mod.values) add(value.value);
    for (const ModPatch& code : mod.patches) {
        patch::rewriteWrittenCode(code.text, [&](const patch::CodeRun& run) {
            for (const lua::Token& token : lua::codeTokens(run.code)) add(token.text);
            return run.code;
        });
    }
    return words;
}

bool isGlobalOnlyOf(const std::set<std::string>& files, const std::string& name, const Game& game) {
    bool isSet = false;
    for (const auto& [mention, source] : game.vocabulary().mentionsOf(name)) {
        if (mention->type != Mention::Type::Global || !mention->isWrite() || !source->isOriginal) continue;
        if (!files.contains(source->copy.file->historyName)) return false;
        isSet = true;
    }
    return isSet;
}

bool usesContainersOf(const Layer& other, const Mod& mod, const Workspace& workspace) {
    std::set<std::string> files;
    std::set<std::string> stems;
    for (const auto& [key, change] : other.changes.records) {
        if (!key.isWholeFile()) continue;
        files.insert(key.file);
        stems.insert(lowerCase(stemOf(change.name)));
    }
    if (files.empty()) return false;
    const auto isTheirs = [&](const std::string& word) {
        return stems.contains(lowerCase(word)) || isGlobalOnlyOf(files, word, workspace.game());
    };
    return changesWhatOnlyTheyHave(files, workspace.ledger().stack.own()) ||
           std::ranges::any_of(wordsOfMod(mod), isTheirs);
}

}  // namespace

std::vector<ModRequirement> findRequirements(const Mod& mod, const Stack& below, const Workspace& workspace,
                                             Originals& originals) {
    const auto hasCode = [](const Layer& other) { return !other.changes.code.empty(); };
    const bool fitsAlone = std::ranges::none_of(below.mods(), hasCode) || fitsOn({}, mod, originals);
    const auto usesCodeOf = [&](const Layer& other) {
        if (usesNamesOf(other, mod, workspace.game())) return true;
        if (fitsAlone) return false;
        Stack without = below;
        without.removeMod(other.info.id());
        return !fitsOn(std::move(without), mod, originals);
    };
    std::vector<ModRequirement> requirements;
    for (const Layer& other : below.mods()) {
        if (lowerCase(other.info.name) == lowerCase(mod.name)) continue;
        if (!usesContainersOf(other, mod, workspace) && !(hasCode(other) && usesCodeOf(other))) continue;
        const bool hasVersion = std::ranges::any_of(other.info.version, isDigit);
        requirements.push_back({other.info.name, hasVersion ? other.info.version : ""});
    }
    return requirements;
}

}  // namespace lupatch
