#include "resolve/resolve_code.h"

#include "base/sha.h"
#include "base/text.h"
#include "change/edits.h"
#include "change/take_script.h"
#include "game/load.h"
#include "game/suggest.h"
#include "game/vocabulary.h"
#include "lu/container.h"
#include "lua/hash_calls.h"
#include "lua/standard_library.h"
#include "mods/line_edit.h"
#include "patch/plain_code.h"

namespace lupatch {
namespace {

/// A mod's files for one script, by their forms.
struct CodeOfScript {
    std::string name;
    std::map<ModPatch::Form, std::vector<std::string_view>> texts;
    std::set<std::pair<std::string_view, ModPatch::Form>> foldersAndForms;
};

void addCodeFile(Originals& originals, const Mod& mod, const ModPatch& patch, std::map<ScriptKey, CodeOfScript>& code,
                 Remarks& remarks) {
    const std::string subject = fmt::format("{} changes the script {}", mod.name, patch.script);
    const std::vector<ScriptCopy> copies = originals.scripts().find(patch.script);
    if (copies.empty()) {
        std::vector<std::string_view> names;
        for (const GameFile& file : originals.game().files()) {
            for (const Script& script : file.scripts) names.push_back(script.name);
        }
        const std::string hint = mod.madeOn.empty() ? suggestFrom(patch.script, names) : "";
        return remarks.mismatches.push_back(
            fmt::format("{}, which this game does not have{}{}", subject, hint.empty() ? "" : ".", hint));
    }
    for (const ScriptCopy& copy : keepOnly(copies, patch.only, subject, remarks.mismatches)) {
        CodeOfScript& script = code[keyOf(copy)];
        script.name = copy.script->name;
        script.texts[patch.form].push_back(patch.text);
        if (!script.foldersAndForms.emplace(patch.folder, patch.form).second)
            fail("the mod {} has two patches for the script {} in {}", mod.name, patch.script, copy.file->name);
    }
}

bool isGlobalOf(const Game& game, const std::string& name) {
    const auto isGlobal = [](const Vocabulary::Entry& entry) { return entry.mention->type == Mention::Type::Global; };
    return lua::standardNames().contains({"", name}) ||
           std::ranges::any_of(game.vocabulary().mentionsOf(name), isGlobal);
}

WantedScript withLineEdit(Originals& originals, const Payload& original, const LineEdit& edit) {
    const bool isBytecode = original.language == Language::Bytecode;
    const std::optional<CodeText> code = *originals.computer().reader.codeOf(original);
    if (isBytecode && !code) fail("it cannot be decompiled");
    const char* lineEnd = !isBytecode && asText(original.bytes).find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    try {
        const std::string text =
            isBytecode && code
                ? applyLineEditToDecompiled(code->text, edit, edit.sha1 == hexOf(sha1Of(original.bytes)),
                                            [&](const std::string& name) { return isGlobalOf(originals.game(), name); })
                : applyLineEdit(decodeText(original.bytes), edit);
        return {.payload =
                    scriptFromText(original, asBytes(lua::expandHashCalls(text)), false, originals.computer().reader),
                .text = withLineEnds(lua::expandHashCalls(text, lua::HashForm::Marked), lineEnd)};
    } catch (const Error& error) {
        fail("{}{}", error.what(),
             isBytecode
                 ? "\nIt was made for Seam Ripper's decompiled text, which is not ours. Apply the patch with Seam "
                   "Ripper to a copy of the game, and make a mod of that copy with 'mod make --against'"
                 : "");
    }
}

/// The scripts of the edit's file whose records have its hash.
std::vector<ScriptCopy> scriptsWithRecordHash(const Game& game, const LineEdit& edit) {
    std::vector<ScriptCopy> copies;
    for (const GameFile& file : game.files()) {
        if (file.kind != FileKind::Container || file.scripts.empty() || !namesSameFile(edit.file, file.name)) continue;
        const lu::Container header = lu::readContainer(*file.openBytes());
        for (const Script& script : file.scripts) {
            if (header.records.at(script.slot).hash == edit.recordHash) copies.push_back({&file, &script});
        }
    }
    return copies;
}

/// The edit becomes values and a code patch like any other, so that it merges with other mods.
void resolveLineEdit(Originals& originals, const Mod& mod, const LineEdit& edit, Stack& scratch, Remarks& remarks) {
    const std::string subject = fmt::format("{} changes the script {}", mod.name, edit.script);
    const std::vector<ScriptCopy> named =
        edit.recordHash ? scriptsWithRecordHash(originals.game(), edit) : originals.scripts().find(edit.script);
    std::vector<ScriptCopy> copies = keepOnly(named, {edit.file}, subject, remarks.mismatches);
    const auto isInSlot = [&](const ScriptCopy& copy) { return copy.script->slot == edit.slot; };
    if (std::ranges::any_of(copies, isInSlot)) std::erase_if(copies, std::not_fn(isInSlot));
    if (copies.size() > 1 && copies[0].file == copies[1].file)
        fail("{}, and {} has several such scripts, none of them where the author had it", subject, edit.file);
    for (const ScriptCopy& copy : copies) {
        const Payload original = readPayload(originals.game(), *copy.file, *copy.script);
        const WantedScript edited = within(fmt::format("{} in {}", subject, copy.file->name),
                                           [&] { return withLineEdit(originals, original, edit); });
        if (!edit.sha1.empty() && edit.sha1 != hexOf(sha1Of(original.bytes)))
            remarks.notes.push_back(subject +
                                    ", which differs from the author's. Each hunk was placed by the lines around it");
        takeScript(scratch, LayerKind::Own, keyOf(copy), original, edited, originals.computer(),
                   originals.game().catalog());
    }
}

}  // namespace

ChangeSet resolveCode(Originals& originals, const Mod& mod, Remarks& remarks) {
    std::map<ScriptKey, CodeOfScript> code;
    for (const ModPatch& patch : mod.patches) addCodeFile(originals, mod, patch, code, remarks);
    ChangeSet changes;
    for (auto& [key, script] : code) {
        using enum ModPatch::Form;
        changes.code[key] = {script.name,
                             patch::joinCode(script.texts[Prepend], script.texts[Patch], script.texts[Append])};
    }
    Stack scratch;
    for (const LineEdit& edit : mod.lineEdits) resolveLineEdit(originals, mod, edit, scratch, remarks);
    changes.add(scratch.own());
    return changes;
}

}  // namespace lupatch
