#include "change/shown_text.h"

#include "base/encoding.h"
#include "change/authored_text.h"
#include "change/restyled_text.h"
#include "decompiler/tree.h"
#include "files/payload.h"
#include "game/load.h"
#include "game/script_text.h"
#include "lua/source_edit.h"
#include "lua/string_literal.h"
#include "lua/words.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

std::vector<decompiler::Span> wordSpansIn(std::string_view text, const Payload& payload) {
    std::vector<decompiler::Span> spans;
    if (payload.language == Language::LuaSource) {
        for (const lua::Token& word : lua::findWords(text)) spans.push_back({word.at, word.text.size()});
        return spans;
    }
    const std::vector<lua::Token> tokens = lua::codeTokens(text);
    for (const std::optional<size_t>& offset : lua::wordOffsetsIn(text, lua::readChunk(payload.bytes))) {
        const auto token = offset ? std::ranges::lower_bound(tokens, *offset, {}, &lua::Token::at) : tokens.end();
        spans.push_back(token == tokens.end() ? decompiler::Span() : decompiler::Span{token->at, token->text.size()});
    }
    return spans;
}

std::string wordAsCode(const Datum& word, Language language) {
    if (word.type() != DatumType::String) return word.text();
    return language == Language::Bytecode ? decompiler::stringLiteral(word.text()) : lua::oneLineString(word.text());
}

void addWordSpans(decompiler::Decompiled& text, const Payload& payload) {
    try {
        const std::vector<decompiler::Span> words = wordSpansIn(text.text, payload);
        text.literals.resize(payload.language == Language::Bytecode
                                 ? lua::literalsOf(lua::readChunk(payload.bytes)).size()
                                 : lua::findLiterals(text.text).size());
        text.literals.insert(text.literals.end(), words.begin(), words.end());
    } catch (const Error&) {
        // Inexact text may not compile. It is still worth showing, with its numbers.
    }
}

Payload readOriginalOf(const Game& game, const GameFile& file, const Script& script) {
    GameFile original{static_cast<const SourceFile&>(file)};
    original.path = file.originalPath.value_or(file.path);
    original.scripts = file.originalScripts.empty() ? file.scripts : file.originalScripts;
    return readPayload(game, original, script);
}

decompiler::Decompiled inAuthorsWords(decompiler::Decompiled plain, const Game& game, const ScriptCopy& copy,
                                      const Payload& payload) {
    const Script* original = copy.file->originalOf(*copy.script);
    if (!copy.script->authored || !original) return plain;
    ScriptReader reader;
    const std::optional<std::string> text = authoredText(
        *copy.script->authored, [&] { return readOriginalOf(game, *copy.file, *original); }, payload, reader);
    if (!text) return plain;
    if (payload.language == Language::Bytecode) return restyled(plain, *text);
    return restyled(plain, sourceText(encodeText(*text, lua::sourceForm(payload.bytes, payload.fixedSize))));
}

decompiler::Decompiled plainTextOf(const Game& game, const ScriptCopy& copy, const Payload& payload) {
    const HashNames* names = payload.language == Language::Bytecode ? &game.tables().hashNames() : nullptr;
    return scriptText(payload, *copy.script->values, names);
}

}  // namespace

decompiler::Decompiled shownScript(const Game& game, const ScriptCopy& copy, const Payload& payload) {
    return inAuthorsWords(plainTextOf(game, copy, payload), game, copy, payload);
}

decompiler::Decompiled shownScript(const Game& game, const ScriptCopy& copy) {
    if (!copy.script->hasText()) return {"-- This script cannot be read: " + copy.script->whyUnreadable + "\n"};
    return shownScript(game, copy, readPayload(game, *copy.file, *copy.script));
}

decompiler::Decompiled textWithAllValues(const Game& game, const ScriptCopy& copy) {
    if (!copy.script->isReadable() || copy.script->language == Language::JsonRules) return shownScript(game, copy);
    const Payload payload = readPayload(game, *copy.file, *copy.script);
    decompiler::Decompiled text = plainTextOf(game, copy, payload);
    addWordSpans(text, payload);
    return inAuthorsWords(std::move(text), game, copy, payload);
}

decompiler::Decompiled withEdits(decompiler::Decompiled text, const ScriptCopy& copy, const Edits& edits) {
    const auto isShown = [&](uint32_t literal) {
        return literal < text.literals.size() && text.literals[literal].size != 0;
    };
    std::map<size_t, std::pair<uint32_t, std::string>> byPlace;
    for (const Use& use : copy.script->values->uses) {
        const Copy one{copy.file, copy.script, &use};
        if (!isShown(use.literal) || !edits.has(one)) continue;
        const decompiler::Span span = text.literals[use.literal];
        const std::string number = shownText(one, edits);
        const bool needsBrackets = edits.valueOf(one).isNegative() &&
                                   (text.text.substr(span.at + span.size, 2).find('^') != std::string::npos ||
                                    (span.at > 0 && text.text[span.at - 1] == '-'));
        byPlace[span.at] = {use.literal, needsBrackets ? "(" + number + ")" : number};
    }
    // Words have their Uses in the game's tables, which are slow to make. An edit is found by its position alone.
    for (Use word{.literal = 0}; word.literal < text.literals.size(); ++word.literal) {
        const Copy one{copy.file, copy.script, &word};
        if (!isShown(word.literal) || !edits.has(one) || edits.datumOf(one).isNumber()) continue;
        byPlace[text.literals[word.literal].at] = {word.literal, wordAsCode(edits.datumOf(one), copy.script->language)};
    }
    std::string edited;
    size_t done = 0;
    std::map<size_t, size_t> growthAfter = {{0, 0}};
    for (const auto& [at, replacement] : byPlace) {
        decompiler::Span& span = text.literals[replacement.first];
        edited.append(text.text, done, at - done).append(replacement.second);
        done = at + span.size;
        span.size = replacement.second.size();
        growthAfter[done] = edited.size() - done;
    }
    for (decompiler::Span& span : text.literals) span.at += std::prev(growthAfter.upper_bound(span.at))->second;
    text.text = edited.append(text.text, done);
    return text;
}

}  // namespace lupatch
