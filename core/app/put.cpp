#include "app/put.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "decompiler/recompile.h"
#include "game/load.h"
#include "game/payload.h"
#include "lua/compiler.h"
#include "lua/hash_calls.h"
#include "lua/source_edit.h"

namespace lupatch {
namespace {

/// An editor may have saved it another way, so it gets the encoding and the line ends of the script again.
Bytes inFormOf(const Payload& payload, ByteView saved) {
    const std::string before = decodeText(payload.bytes);
    std::string text = decodeText(saved);
    if (withLineEnds(text, "\n") == withLineEnds(before, "\n")) return payload.bytes;
    for (const std::string_view end : {"\n", "\r\n", "\r"}) {
        if (before.find(end) != std::string::npos && withLineEnds(before, end) == before)
            text = withLineEnds(text, end);
    }
    TextForm form = detectTextForm(payload.bytes);
    if (payload.fixedSize && characterCount(before) == before.size() && !form.byteOrderMark)
        form.encoding = Encoding::Windows1252;
    return encodeText(text, form);
}

Bytes fitted(const Payload& payload, const Bytes& bytes) {
    lua::checkSyntax(asText(bytes));
    const auto first = static_cast<size_t>(std::ranges::mismatch(bytes, payload.bytes).in1 - bytes.begin());
    const auto last = static_cast<size_t>(
        bytes.rend() - std::mismatch(bytes.rbegin(), bytes.rend(), payload.bytes.rbegin(), payload.bytes.rend()).first);
    return toBytes(lua::fitSource(std::string(asText(bytes)), payload.bytes.size(),
                                  {std::min(first, last), std::max(first, last)}));
}

Bytes recompiled(const Payload& payload, const Script& script, ByteView saved, bool force) {
    const std::string text = sourceText(saved);
    if (withLineEnds(decodeText(saved), "\n") == scriptText(payload, *script.values).text) return payload.bytes;
    const decompiler::Recompiled result = decompiler::recompile(lua::readChunk(payload.bytes), text);
    if (result.inexactEdited != 0 && !force) {
        fail(
            "{} marked INEXACT would be compiled from that text, which may not do what the original does. Pass --force "
            "to accept that",
            counted(result.inexactEdited, "function"));
    }
    return lua::writeChunk(result.chunk);
}

}  // namespace

std::vector<ScriptChange> planPut(const Game& game, const ScriptVersion& version, ByteView given, bool force) {
    const Bytes saved = sourceBytes(lua::expandHashCalls(sourceText(given)), given);
    if (trim(decodeText(saved)).empty() && !force)
        fail("it is empty, which would leave the script with no code. Pass --force if that is meant");
    Payload payload = readPayload(game, *version.copies[0].file, version.script());
    payload.fixedSize =
        std::ranges::any_of(version.copies, [](const ScriptCopy& copy) { return copy.script->fixedSize; });
    Payload edited = payload;
    edited.bytes = payload.language == Language::Bytecode ? recompiled(payload, version.script(), saved, force)
                                                          : inFormOf(payload, saved);
    if (payload.fixedSize && payload.language == Language::LuaSource) edited.bytes = fitted(payload, edited.bytes);
    if (edited.bytes == payload.bytes) return {};

    // What is shipped must be readable afterwards.
    limits::require(edited.bytes.size(), limits::kScriptBytes - 4096, "the script's size");
    analysePayload(edited, game.catalog());
    std::vector<ScriptChange> changes;
    for (const ScriptCopy& copy : version.copies) changes.push_back({copy.file, copy.script, edited.bytes});
    return changes;
}

}  // namespace lupatch
