#include "files/script_reader.h"

#include "base/limits.h"
#include "lua/compiler.h"
#include "lua/words.h"
#include "platform/lazy.h"

namespace lupatch {

struct ScriptReader::Version {
    Lazy<lua::Chunk> chunk;
    Lazy<decompiler::Decompiled> decompiled;
    Lazy<std::vector<Datum>> values;
    Lazy<std::optional<CodeText>> code;
};

std::shared_ptr<ScriptReader::Version> ScriptReader::versionOf(const Payload& payload) {
    // An editor that stays open meets ever more versions, and what is read of one is ten times its size.
    constexpr size_t kMostBytes = 8 * limits::kMiB;
    const std::string key = digestOf(payload.bytes) + static_cast<char>(payload.language);
    const std::lock_guard lock(mutex_);
    if (const auto known = versions_.find(key); known != versions_.end()) return known->second;
    if ((bytes_ += payload.bytes.size()) > kMostBytes) {
        versions_.clear();
        bytes_ = payload.bytes.size();
    }
    return versions_[key] = std::make_shared<Version>();
}

std::shared_ptr<const lua::Chunk> ScriptReader::chunkOf(const Payload& payload) {
    const std::shared_ptr<Version> version = versionOf(payload);
    return {version, &version->chunk.get([&] { return lua::readChunk(payload.bytes); })};
}

std::shared_ptr<const decompiler::Decompiled> ScriptReader::decompiled(const Payload& payload) {
    const std::shared_ptr<Version> version = versionOf(payload);
    return {version, &version->decompiled.get([&] { return decompiler::decompile(*chunkOf(payload)); })};
}

std::shared_ptr<const std::vector<Datum>> ScriptReader::valuesOf(const Payload& payload) {
    const std::shared_ptr<Version> version = versionOf(payload);
    const auto read = [&] {
        try {
            return payload.language == Language::Bytecode ? valuesIn(*chunkOf(payload)) : valuesIn(payload);
        } catch (const Error&) {
            return std::vector<Datum>();
        }
    };
    return {version, &version->values.get(read)};
}

CodeText ScriptReader::readCode(const Payload& payload) {
    if (payload.language == Language::LuaSource) {
        CodeText code{sourceText(payload.bytes)};
        for (const lua::SourceLiteral& literal : lua::findLiterals(code.text))
            code.offsets.emplace_back(literal.digitsAt);
        for (const lua::Token& word : lua::findWords(code.text)) code.offsets.emplace_back(word.at);
        return code;
    }
    const std::shared_ptr<const decompiler::Decompiled> plain = decompiled(payload);
    CodeText code{plain->text};
    for (const decompiler::Span& span : plain->literals) {
        const size_t digits = std::string_view(code.text).substr(span.at, span.size).find_first_of("0123456789");
        code.offsets.push_back(digits == std::string::npos ? std::nullopt : std::optional(span.at + digits));
    }
    std::ranges::copy(lua::wordOffsetsIn(code.text, *chunkOf(payload)), std::back_inserter(code.offsets));
    return code;
}

std::shared_ptr<const std::optional<CodeText>> ScriptReader::codeOf(const Payload& payload) {
    const std::shared_ptr<Version> version = versionOf(payload);
    const auto read = [&]() -> std::optional<CodeText> {
        if (payload.language != Language::Bytecode && payload.language != Language::LuaSource) return std::nullopt;
        try {
            CodeText code = readCode(payload);
            lua::checkSyntax(code.text);
            return code;
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    return {version, &version->code.get(read)};
}

}  // namespace lupatch
