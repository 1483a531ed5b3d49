#include "files/script_code.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "decompiler/decompile.h"
#include "decompiler/recompile.h"
#include "files/payload.h"
#include "lua/compiler.h"
#include "lua/source_edit.h"
#include "patch/squeeze.h"

namespace lupatch {
namespace {

/// Room for the record that wraps a script.
constexpr uint64_t kScriptRecordOverhead = 4096;

/// An editor may have saved it another way, so it gets the encoding and the line ends of the script again.
Bytes savedInFormOf(const Payload& model, ByteView saved) {
    const std::string before = decodeText(model.bytes);
    std::string text = decodeText(saved);
    if (withLineEnds(text, "\n") == withLineEnds(before, "\n")) return model.bytes;
    for (const std::string_view end : {"\n", "\r\n", "\r"}) {
        if (before.find(end) != std::string::npos && withLineEnds(before, end) == before)
            text = withLineEnds(text, end);
    }
    return encodeText(text, lua::sourceForm(model.bytes, model.fixedSize));
}

/// Room is taken from the ends of lines, then from all added code, whoever added it, and only then from the spaces of
/// the game's own code, as near to the edit as possible.
Bytes fittedToSizeOf(const Payload& model, Bytes bytes) {
    if (bytes.size() > model.bytes.size() + lua::spacesAtLineEndsIn(asText(bytes)))
        bytes = toBytes(patch::squeezeAddedCode(asText(model.firstVersion()), asText(bytes)));
    const auto firstChange = std::ranges::mismatch(bytes, model.bytes).in1;
    const auto lastChange = std::mismatch(bytes.rbegin(), bytes.rend(), model.bytes.rbegin(), model.bytes.rend()).first;
    const auto start = static_cast<size_t>(firstChange - bytes.begin());
    const auto end = static_cast<size_t>(bytes.rend() - lastChange);
    return toBytes(lua::fitSource(std::string(asText(bytes)), model.bytes.size(),
                                  {std::min(start, end), std::max(start, end)}, true));
}

Bytes compiledInFormOf(const Payload& model, ByteView saved, bool force, ScriptReader& reader) {
    const decompiler::Recompiled result =
        decompiler::recompile(*reader.chunkOf(model), *reader.decompiled(model), sourceText(saved));
    if (result.inexactEdited != 0 && !force) {
        failWith(Remedy::Force,
                 "{} marked INEXACT would be compiled from that text, which may not do what the original does",
                 counted(result.inexactEdited, "function"));
    }
    return lua::writeChunk(result.chunk);
}

}  // namespace

std::optional<std::string> textForPatches(const Payload& payload, ScriptReader& reader) {
    const auto read = reader.codeOf(payload);
    const std::optional<CodeText>& code = *read;
    if (!code) return std::nullopt;
    return payload.language == Language::Bytecode ? code->text : decodeText(payload.bytes);
}

Payload scriptFromText(const Payload& model, ByteView saved, bool force, ScriptReader& reader) {
    if (model.language != Language::JsonRules) lua::requireScriptSize(sourceText(saved));
    Bytes bytes = model.language == Language::Bytecode ? compiledInFormOf(model, saved, force, reader)
                                                       : savedInFormOf(model, saved);
    if (model.language == Language::LuaSource && bytes != model.bytes) {
        lua::checkSyntax(sourceText(bytes));
        if (model.fixedSize) bytes = fittedToSizeOf(model, std::move(bytes));
    }
    limits::require(bytes.size(), limits::kScriptBytes - kScriptRecordOverhead, "the script's size");
    return withBytes(model, std::move(bytes));
}

}  // namespace lupatch
