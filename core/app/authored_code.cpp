#include "app/authored_code.h"

#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "files/script_code.h"
#include "lua/hash_calls.h"
#include "mods/mod_file.h"
#include "patch/line_diff.h"

namespace lupatch {
namespace {

std::vector<AuthoredCode::File> codeFilesOf(const Mod& mod, const std::string& script) {
    std::vector<AuthoredCode::File> files;
    const std::vector<std::string> names = patchFileNames(mod);
    for (size_t i = 0; i < names.size(); ++i) {
        const std::string path = "/" + lowerCase(mod.patches[i].script);
        if (path.ends_with("/" + script)) files.push_back({names[i], mod.patches[i].text});
    }
    return files;
}

}  // namespace

std::string textOfScript(const Payload& original, const ScriptClaims& claims, ScriptComputer& computer) {
    const Payload script = computer.compute(original, claims).payload;
    std::optional<std::string> text = authoredText(
        AuthoredCode::of(claims.code, computer.blobReader()), [&] { return original; }, script, computer.reader);
    if (!text) text = computer.textOf(script);
    return withLineEnds(ensureUtf8(trim(lua::restoreHashCalls(text.value_or("")))), "\n") + "\n";
}

std::shared_ptr<const AuthoredCode> authoredCodeOf(const ScriptClaims& claims, const ReadBlob& readBlob) {
    if (claims.code.empty()) return nullptr;
    AuthoredCode code = AuthoredCode::of(claims.code, readBlob);
    for (size_t i = 0; i < code.pieces.size(); ++i) {
        const LayerInfo& layer = *claims.code[i].layer;
        if (!layer.hasOperations()) continue;
        code.pieces[i].readFiles = [readBlob, mod = layer.operations, name = layer.name,
                                    script = claims.code[i].change->name] {
            return codeFilesOf(parseMod(mod.bytes ? *mod.bytes : readBlob(mod), name), script);
        };
    }
    return std::make_shared<const AuthoredCode>(std::move(code));
}

std::vector<Change> codeOfInstalledMod(const Workspace& workspace, const Layer& mod) {
    std::vector<ScriptKey> scripts;
    for (const auto& entry : mod.changes.code) {
        if (workspace.game().findCopy(entry.first.file, entry.first.script).script) scripts.push_back(entry.first);
    }
    std::vector<Change> changes;
    Memo<std::string> identicalCopies;
    forEachOriginal(workspace, scripts, [&](const ScriptKey& key, const Payload& original) {
        ScriptClaims claims = codeClaimsOn(workspace.ledger().stack, key);
        // The layers lie in one array, so their addresses are in the order of the stack.
        std::erase_if(claims.code, [&](const Claim<CodeChange>& claim) { return claim.layer >= &mod.info; });
        const CodeChange& change = mod.changes.code.at(key);
        claims.code.push_back({&mod.info, &change});
        const auto diff = identicalCopies.get(digestOf(original.bytes) + claims.digest(), [&] {
            const ScriptClaims below{{claims.code.begin(), claims.code.end() - 1}};
            return patch::unifiedDiff(textOfScript(original, below, workspace.computer()),
                                      textOfScript(original, claims, workspace.computer()));
        });
        changes.push_back({.scriptName = change.name,
                           .diff = diff->empty() ? patch::patchAsLua(change.patch.value_or("")) : *diff,
                           .copies = {{key.file}}});
    });
    return changes;
}

}  // namespace lupatch
