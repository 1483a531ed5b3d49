#include "app/put.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/authored_text.h"
#include "change/merge_edit.h"
#include "change/shown_text.h"
#include "change/take_script.h"
#include "files/payload.h"
#include "lua/hash_calls.h"
#include "lua/lexer.h"
#include "patch/line_diff.h"

namespace lupatch {
namespace {

bool isSameText(ByteView a, ByteView b) {
    return withLineEnds(decodeText(a), "\n") == withLineEnds(decodeText(b), "\n");
}

Bytes withHashesExpanded(ByteView saved) {
    return sourceBytes(lua::expandHashCalls(sourceText(saved)), saved);
}

/// What the script is to become.
MergedEdit wantedScript(const Workspace& workspace, const Payload& present, const EditedScript& edited, bool force) {
    const Catalog& catalog = workspace.game().catalog();
    ScriptReader& reader = workspace.computer().reader;
    const Bytes saved = withHashesExpanded(edited.saved);
    if (trim(decodeText(saved)).empty() && !force)
        failWith(Remedy::Force, "it is empty, which would leave the script with no code");
    // A script that could only be shown as a listing does not compile, but giving it back unedited is no error.
    if (present.language == Language::Bytecode && !*reader.codeOf(present) &&
        isSameText(saved, asBytes(scriptText(present, {}).text)))
        return {present};
    Payload anySize = present;
    anySize.fixedSize = false;
    MergedEdit wanted{scriptFromText(anySize, saved, force, reader)};
    if (edited.startedFrom) {
        const auto scriptOf = [&](ByteView text) {
            return scriptFromText(anySize, withHashesExpanded(text), true, reader);
        };
        const OutsideVersions versions{
            scriptOf(*edited.startedFrom), wanted.script,
            edited.shippedEarlier ? std::optional(scriptOf(*edited.shippedEarlier)) : std::nullopt, present};
        const LaterCode unlessReplaced = force ? LaterCode::KeptUnlessInTheWay : LaterCode::Kept;
        wanted = mergeEdit(versions, edited.replacesLaterCode ? LaterCode::Replaced : unlessReplaced,
                           workspace.computer(), catalog);
    }
    if (present.fixedSize) wanted.script = scriptFromText(present, wanted.script.bytes, force, reader);
    // What is shipped must be readable afterwards.
    if (wanted.script.bytes != present.bytes) analysePayload(wanted.script, catalog, reader);
    return wanted;
}

/// A saved text in the form of change/authored_text.h.
std::string asAuthored(ByteView saved, const Payload& model, ScriptReader& reader) {
    const std::string marked = lua::expandHashCalls(sourceText(saved), lua::HashForm::Marked);
    if (model.language == Language::Bytecode) return withLineEnds(marked.substr(lua::preambleSize(marked)), "\n");
    Payload anySize = model;
    anySize.fixedSize = false;
    return decodeText(scriptFromText(anySize, sourceBytes(marked, saved), true, reader).bytes);
}

/// The author's text, with what others have written since it was handed out where that is in other lines.
std::optional<std::string> savedText(const Game& game, const ScriptKey& key, const Payload& present,
                                     const EditedScript& edited, ScriptComputer& computer) {
    if (!computer.textOf(present) && present.language != Language::LuaSource) return std::nullopt;
    std::string text = asAuthored(edited.saved, present, computer.reader);
    const ScriptCopy copy = game.findCopy(key.file, key.script);
    if (!edited.startedFrom || edited.replacesLaterCode || !copy.script->authored || !copy.script->isReadable())
        return text;
    const std::string common =
        asAuthored(edited.shippedEarlier.value_or(*edited.startedFrom), present, computer.reader);
    return patch::mergeLines(common, text, asAuthored(asBytes(shownScript(game, copy).text), present, computer.reader))
        .value_or(text);
}

bool isAsShown(const std::string& text, const ScriptClaims& claims, const Payload& original, const Payload& present,
               ScriptComputer& computer) {
    const std::optional<std::string> shown = authoredText(
        AuthoredCode::of(claims.code, computer.blobReader()), [&] { return original; }, present, computer.reader);
    return hasSameWords(text, shown ? *shown : computer.textOf(present).value_or(""));
}

/// A line that is deleted and later typed again would count as new, and its values would lose their identity. So where
/// the script gets back the code that it has without the pending code, that is dropped.
void dropCodeThatIsTakenBack(Stack& stack, const ScriptKey& key, const Payload& original, const Payload& wanted,
                             ScriptComputer& computer) {
    auto& code = stack.layers.back().changes.code;
    auto pendingCode = code.extract(key);
    if (pendingCode.empty()) return;
    const Payload without = computer.compute(original, claimsOn(stack, key)).payload;
    if (!differsOnlyInValues(without, wanted, computer)) code.insert(std::move(pendingCode));
}

}  // namespace

std::vector<ScriptKey> keysOf(const ScriptVersion& version) {
    std::vector<ScriptKey> keys;
    for (const ScriptCopy& copy : version.copies) keys.push_back(keyOf(copy));
    return keys;
}

std::vector<std::string> putScripts(const Workspace& workspace, ChangeSet& pending,
                                    const std::vector<EditedScript>& scripts, bool force) {
    std::map<ScriptKey, const EditedScript*> editOf;
    std::vector<ScriptKey> keys;
    for (const EditedScript& script : scripts) {
        if (script.startedFrom && !script.shippedEarlier && isSameText(script.saved, *script.startedFrom)) continue;
        for (const ScriptKey& key : script.copies) {
            const auto [entry, isNew] = editOf.try_emplace(key, &script);
            if (!isNew)
                fail("{} and {} are both edits of one script. Keep one of them", entry->second->source, script.source);
            keys.push_back(key);
        }
    }

    const Catalog& catalog = workspace.game().catalog();
    Stack stack = stackWith(workspace.ledger().stack, pending);
    Memo<MergedEdit> identicalCopies;
    std::set<std::string> notes;
    forEachOriginal(workspace, keys, [&](const ScriptKey& key, const Payload& original) {
        const EditedScript& edited = *editOf.at(key);
        const Payload present = workspace.computer().compute(original, claimsOn(stack, key)).payload;
        within(edited.source, [&] {
            const auto wanted =
                identicalCopies.get(fmt::format("{} {} {}", digestOf(present.bytes), present.fixedSize, edited.source),
                                    [&] { return wantedScript(workspace, present, edited, force); });
            for (const std::string& note : wanted->notes) notes.insert(edited.source + ": " + note);
            const std::optional<std::string> text =
                savedText(workspace.game(), key, present, edited, workspace.computer());
            if (wanted->script.bytes == present.bytes &&
                (!text || isAsShown(*text, claimsOn(stack, key), original, present, workspace.computer())))
                return;
            dropCodeThatIsTakenBack(stack, key, original, wanted->script, workspace.computer());
            takeScript(stack, LayerKind::Pending, key, original, {.payload = wanted->script, .text = text},
                       workspace.computer(), catalog);
        });
    });
    pending = std::move(stack.layers.back().changes);
    return {notes.begin(), notes.end()};
}

std::vector<std::string> copiesLeftAlone(const Game& game, const std::vector<EditedScript>& scripts,
                                         const FileFilter& filter) {
    std::set<ScriptKey> edited;
    std::set<std::string> names;
    for (const EditedScript& script : scripts) {
        for (const ScriptKey& key : script.copies) {
            edited.insert(key);
            const ScriptCopy copy = game.findCopy(key.file, key.script);
            // Loose or zipped scripts that differ are different scripts, not copies.
            if (copy.file->kind == FileKind::Container) names.insert(copy.script->name);
        }
    }
    std::vector<std::string> notes;
    for (const ScriptVersion& version : names.empty() ? std::vector<ScriptVersion>() : scriptVersions(game, filter)) {
        if (!names.contains(version.script().name) || edited.contains(keyOf(version.copies[0]))) continue;
        notes.push_back(fmt::format("the copy of {} in {} differs, and is left alone", version.script().name,
                                    listSome(version.files())));
    }
    return notes;
}

std::vector<std::string> scriptNamesIn(const Game& game, const ChangeSet& changes) {
    std::set<std::string> names;
    const auto add = [&](const ScriptKey& key) {
        if (const Script* script = game.findCopy(key.file, key.script).script) names.insert(script->name);
    };
    for (const auto& entry : changes.values) add(entry.first);
    for (const auto& entry : changes.code) add(entry.first);
    return {names.begin(), names.end()};
}

}  // namespace lupatch
