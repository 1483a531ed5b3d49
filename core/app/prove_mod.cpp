#include "app/prove_mod.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/edits.h"
#include "change/take_script.h"
#include "files/payload.h"
#include "files/text_payload.h"
#include "game/load.h"
#include "mods/mod_file.h"
#include "patch/line_diff.h"
#include "resolve/resolve.h"

namespace lupatch {
namespace {

constexpr size_t kDiffLinesShown = 12;

std::vector<Payload> payloadsOf(const Game& game, const std::vector<ScriptCopy>& copies) {
    std::vector<Payload> payloads(copies.size());
    forEachPayload(game, copies, "Reading", {}, [&](size_t i, const Payload& payload) { payloads[i] = payload; });
    return payloads;
}

/// Empty if the two are the same as far as a mod can carry them.
std::string differenceOfText(const Payload& made, const Payload& wanted) {
    const lu::Strings strings = stringsIn(made.bytes);
    for (const auto& [hash, words] : stringsIn(wanted.bytes)) {
        const auto found = strings.find(hash);
        if (found == strings.end() || found->second != words) return StringName{hash, wanted.name}.text() + " differs";
    }
    return {};
}

std::string differenceOfCode(const Payload& made, const Payload& wanted, ScriptComputer& computer) {
    // An `else if` and an `elseif` compile to other jumps, and are one statement to a patch.
    if (hasSameMeaning(made, wanted) || (*computer.reader.valuesOf(made) == *computer.reader.valuesOf(wanted) &&
                                         computer.makePatch(made, wanted) == ""))
        return {};
    const std::string diff =
        patch::unifiedDiff(computer.textOf(wanted).value_or(""), computer.textOf(made).value_or(""));
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(diff)) {
        if ((line.starts_with('+') || line.starts_with('-')) && lines.size() < kDiffLinesShown)
            lines.push_back(printable(line));
    }
    return fmt::format("the script {} differs, from yours (-) to the mod's (+):\n{}", wanted.name, join(lines, "\n"));
}

}  // namespace

void proveMod(const Mod& mod, Stack below, Originals& originals, const Game& modded, const Comparison& comparison,
              const std::set<ScriptKey>& codeLeftOut) {
    // The editor asks for a name only afterwards.
    Mod named = mod;
    if (named.name.empty()) named.name = "the new mod";
    // No mod can have the layer's name, so it is told from an applied one that the new mod is the next version of.
    const LayerInfo info{.name = named.name + "\n", .operations = Blob::of(modBytes(named))};
    std::vector<std::string> faults;
    below.addMod({info});
    Remarks remarks = resolve(below, originals)[info.id()];
    std::ranges::move(remarks.errors, std::back_inserter(faults));
    std::ranges::move(remarks.mismatches, std::back_inserter(faults));

    const Game& original = originals.game();
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(below);
    std::set<ScriptKey> keys;
    for (const auto& entry : claims) keys.insert(entry.first);
    for (const auto& entry : comparison.scripts) keys.insert(entry.first);
    std::vector<ScriptCopy> firstCopies;
    std::vector<ScriptCopy> changedCopies;
    for (const ScriptKey& key : keys) {
        const ScriptCopy copy = original.findCopy(key.file, key.script);
        if (!copy.script || codeLeftOut.contains(key)) continue;
        firstCopies.push_back(copy);
        if (comparison.scripts.contains(key)) changedCopies.push_back(comparison.scripts.at(key));
    }
    const std::vector<Payload> firsts = payloadsOf(original, firstCopies);
    const std::vector<Payload> changed = payloadsOf(modded, changedCopies);

    std::set<std::string> seen;
    for (size_t i = 0, nextChanged = 0; i < firsts.size(); ++i) {
        const ScriptKey key = keyOf(firstCopies[i]);
        const Payload& wanted = comparison.scripts.contains(key) ? changed[nextChanged++] : firsts[i];
        const ScriptClaims& onScript = claimsIn(claims, key);
        if (!seen.insert(firstCopies[i].script->digest + onScript.digest() + digestOf(wanted.bytes)).second) continue;
        within(firstCopies[i].file->name, [&] {
            const Payload made = originals.computer().compute(firsts[i], onScript).payload;
            const std::string difference = made.language == Language::Text
                                               ? differenceOfText(made, wanted)
                                               : differenceOfCode(made, wanted, originals.computer());
            if (!difference.empty()) faults.push_back(firstCopies[i].file->name + ": " + difference);
        });
    }
    std::map<RecordKey, RecordChange> records = below.mods().back().changes.records;
    for (const AssetDifference& asset : comparison.assets) {
        const auto made = records.extract({asset.before.file->historyName, asset.before.index});
        if (!made || made.mapped().bytes.digest != asset.digest) faults.push_back(asset.text() + " in another way");
    }
    for (const auto& [key, change] : records) {
        if (!key.isWholeFile()) faults.push_back(fmt::format("{}: the mod would change {} too", key.file, change.name));
    }
    if (!faults.empty())
        fail("this mod would not give a player your game, so it was not written:\n{}", join(faults, "\n"));
}

}  // namespace lupatch
