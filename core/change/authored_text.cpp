#include "change/authored_text.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/take_script.h"
#include "decompiler/decompile.h"
#include "files/payload.h"
#include "files/script_code.h"
#include "lua/chunk.h"
#include "lua/compare.h"
#include "lua/source_edit.h"
#include "patch/patch_hashes.h"

namespace lupatch {
namespace {

/// A text as a script of its own, in the encoding that the strings of `script` have.
Payload sourceLike(const Payload& script, std::string_view text) {
    Payload source{.name = script.name, .language = Language::LuaSource};
    source.bytes = script.language == Language::Bytecode
                       ? toBytes(text)
                       : encodeText(text, lua::sourceForm(script.bytes, script.fixedSize));
    return source;
}

std::string withValuesOf(const Payload& script, std::string_view text, ScriptReader& reader) {
    const Payload source = sourceLike(script, text);
    const Origins origins = followValues(script, source, reader);
    const std::vector<Datum> wanted = *reader.valuesOf(script);
    std::vector<Datum> values = *reader.valuesOf(source);
    for (size_t i = 0; i < values.size(); ++i) {
        const std::optional<uint32_t> origin = origins[i];
        if (origin && wanted[*origin].type() == values[i].type()) values[i] = wanted[*origin];
    }
    const Bytes bytes = withValuesIfTheyFit(source, values, reader).bytes;
    return script.language == Language::Bytecode ? std::string(asText(bytes)) : decodeText(bytes);
}

bool meansTheSame(std::string_view text, const Payload& script, ScriptReader& reader) {
    if (script.language != Language::Bytecode) return hasSameMeaning(sourceLike(script, text), script);
    const lua::Chunk compiled = decompiler::compileLike(*reader.chunkOf(script), text);
    return hasSameMeaning(withBytes(script, lua::writeChunk(compiled)), script);
}

/// A patch that does not fit this text is passed over, and its code comes from the computed script later.
std::string withPatches(std::string text, const AuthoredCode& code) {
    const std::string original = text;
    for (const AuthoredCode::Piece& piece : code.pieces) {
        const std::string marked = patch::expandHashCalls(piece.change.patch.value_or(""), text, lua::HashForm::Marked);
        patch::Patched patched = patch::applyPatch(marked, text, original);
        if (patched.misfits.empty()) text = std::move(patched.text);
    }
    return text;
}

bool isCommentOfAMod(std::string_view comment, const AuthoredCode& code) {
    return std::ranges::any_of(code.pieces, [&](const AuthoredCode::Piece& piece) {
        return piece.isMod && holdsComment(piece.change, comment);
    });
}

std::string wordsToCompare(std::string_view text) {
    std::string words;
    const std::vector<lua::Token> tokens = lua::tokenize(text);
    for (size_t i = 0; i < tokens.size(); ++i) {
        const bool isMark = i + 1 < tokens.size() && lua::callMarkedBy(tokens[i], tokens[i + 1]);
        if (isMark || !lua::describesHash(tokens[i]))
            words += tokens[i].type == lua::Token::Type::Number ? "0" : tokens[i].text;
    }
    return words.erase(words.find_last_not_of(" \r\n") + 1);
}

}  // namespace

AuthoredCode AuthoredCode::of(std::span<const Claim<CodeChange>> code, ReadBlob readBlob) {
    AuthoredCode authored{.readBlob = std::move(readBlob)};
    for (const auto& [layer, change] : code)
        authored.pieces.push_back({layer->title(), layer->kind == LayerKind::Mod, *change});
    return authored;
}

std::vector<std::string> AuthoredCode::commentsOfModsIn(std::string_view text) const {
    std::set<std::string> comments;
    for (const lua::Token& token : lua::tokenize(text)) {
        if (token.type == lua::Token::Type::Comment && !lua::describesHash(token) && isCommentOfAMod(token.text, *this))
            comments.emplace(token.text);
    }
    return {comments.begin(), comments.end()};
}

Digest AuthoredCode::digest() const {
    std::string digests;
    for (const Piece& piece : pieces) digests += piece.change.id() + piece.change.text.value_or(Blob()).digest;
    return digestOf(asBytes(digests));
}

std::optional<std::string> updatedText(std::string_view written, const Payload& script, std::string_view plain,
                                       ScriptReader& reader) {
    try {
        std::string text = withValuesOf(script, written, reader);
        if (meansTheSame(text, script, reader)) return text;
        // A patch is checked to give the statements of `plain` as it is made.
        patch::Patched patched = patch::applyPatch(patch::makePatch(text, plain), text);
        if (patched.misfits.empty()) return withValuesOf(script, patched.text, reader);
    } catch (const Error&) {
        // The plain text is always to be had.
    }
    return std::nullopt;
}

std::optional<std::string> authoredText(const AuthoredCode& code, const std::function<Payload()>& original,
                                        const Payload& script, ScriptReader& reader) {
    const std::optional<std::string> plain = code.pieces.empty() ? std::nullopt : textForPatches(script, reader);
    if (!plain) return std::nullopt;
    const CodeChange* saved = nullptr;
    // What another program has made of a source has that program's comments, which no patch holds.
    bool isItsOwnText = false;
    for (const AuthoredCode::Piece& piece : code.pieces) {
        if (piece.change.text) saved = &piece.change;
        isItsOwnText =
            isItsOwnText || (piece.change.exact && !piece.change.text && script.language == Language::LuaSource);
    }
    std::optional<std::string> text;
    if (!isItsOwnText && (!saved || code.pieces.size() > 1)) {
        if (const std::optional<std::string> first = textForPatches(original(), reader))
            text = updatedText(withPatches(*first, code), script, *plain, reader);
    }
    if (saved && saved->text) {
        const Bytes bytes = saved->text->bytes ? *saved->text->bytes : code.readBlob(*saved->text);
        const std::string written = withoutComments(asText(bytes), [&](std::string_view comment) {
            return std::ranges::count(saved->modsComments, comment) != 0 && !isCommentOfAMod(comment, code);
        });
        if (auto updated = updatedText(written, script, text.value_or(*plain), reader)) text = std::move(updated);
    }
    // A source that has only given up spare blanks is shown as it is.
    const bool isAsInGame = text && script.language == Language::LuaSource && lua::sameButForSpaces(*text, *plain);
    return isAsInGame ? std::nullopt : text;
}

bool holdsComment(const CodeChange& change, std::string_view comment) {
    // Its first line stands for it, since a patch has a mark in front of each line.
    return change.patch &&
           change.patch->find(trim(comment.substr(0, comment.find_first_of("\r\n")))) != std::string::npos;
}

std::string withoutComments(std::string_view text, const std::function<bool(std::string_view)>& goes) {
    std::string kept;
    bool dropsLineEnd = false;
    for (const lua::Token& token : lua::tokenize(text)) {
        if (token.type == lua::Token::Type::Comment && goes(token.text)) {
            kept.erase(kept.find_last_not_of(" \t") + 1);
            dropsLineEnd = kept.empty() || kept.back() == '\n';
            continue;
        }
        const bool skips = std::exchange(dropsLineEnd, false) && token.type == lua::Token::Type::Space;
        kept += token.text.substr(skips ? token.text.find('\n') + 1 : 0);
    }
    return kept;
}

bool hasSameWords(std::string_view one, std::string_view other) {
    return wordsToCompare(one) == wordsToCompare(other);
}

}  // namespace lupatch
