#include "files/payload.h"

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "files/script_reader.h"
#include "json/number_spans.h"
#include "kano/rules.h"
#include "lua/analysis/find_values.h"
#include "lua/bytecode_edit.h"
#include "lua/compiler.h"
#include "lua/source_edit.h"
#include "patch/squeeze.h"

namespace lupatch {
namespace {

/// New values for a script. Its numbers and its words are each counted from zero.
struct ValueEdits {
    lua::NumberEdits numbers;
    lua::WordEdits words;
};

std::vector<Datum> readValues(Language language, ByteView bytes) {
    std::vector<Datum> values;
    if (language == Language::JsonRules) {
        for (const json::NumberSpan& span : json::findNumbers(decodeText(bytes))) values.emplace_back(span.value);
    } else if (language == Language::LuaSource) {
        const std::string source = sourceText(bytes);
        for (const lua::SourceLiteral& literal : lua::findLiterals(source)) values.emplace_back(literal.value);
        for (const lua::Token& token : lua::findWords(source)) values.push_back(lua::wordOf(token));
    } else {
        return valuesIn(lua::readChunk(bytes));
    }
    return values;
}

Bytes editJson(ByteView bytes, const lua::NumberEdits& edits) {
    const std::string text = decodeText(bytes);
    const std::vector<json::NumberSpan> spans = json::findNumbers(text);
    std::vector<std::string> spellings;
    spellings.reserve(spans.size());
    for (const json::NumberSpan& span : spans) spellings.push_back(text.substr(span.at, span.size));
    for (const auto& [literal, number] : edits) spellings[literal] = number.text();
    return encodeText(json::replaceNumbers(text, spans, spellings), detectTextForm(bytes));
}

/// In source, a local of the same name would take the global's place.
void requireGlobals(std::string_view edited, const lua::WordEdits& words) {
    const auto isSymbol = [](const auto& edit) { return edit.second.type() == DatumType::Symbol; };
    if (std::ranges::none_of(words, isSymbol)) return;
    const std::vector<lua::Token> tokens = lua::findWords(edited);
    const std::vector<size_t> reads = lua::globalReadsIn(edited);
    const std::set<size_t> globals(reads.begin(), reads.end());
    for (const auto& edit : words) {
        if (!isSymbol(edit) || edit.first >= tokens.size() || globals.contains(tokens[edit.first].at)) continue;
        fail("line {}: {} is not a global there", tokens[edit.first].line, printable(edit.second.text()));
    }
}

Bytes editSourceText(const Payload& payload, const ValueEdits& edits) {
    std::string text = sourceText(payload.bytes);
    if (payload.fixedSize && payload.firstBytes) {
        const std::string grown = lua::editSource(text, edits.numbers, false, edits.words);
        // Where the spare spaces are too few, added code makes the room.
        if (grown.size() > text.size() + lua::spareSpacesIn(grown))
            text = lua::fitSource(patch::squeezeAddedCode(asText(payload.firstVersion()), text), text.size(), {});
    }
    const std::string edited = lua::editSource(text, edits.numbers, payload.fixedSize, edits.words);
    lua::checkSyntax(edited);
    requireGlobals(edited, edits.words);
    return sourceBytes(edited, payload.bytes);
}

/// The constants in use that are not values: nil, keys, and the globals that are assigned.
std::vector<lua::Constant> otherConstantsOf(const lua::Chunk& chunk) {
    std::vector<lua::Constant> constants;
    lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
        for (const lua::ConstantUse& use : lua::constantUses(function)) {
            const lua::Constant& constant = function.constants[use.constant];
            const bool isName = lua::isKeyOperand(function, use) || function.code[use.pc].op() == lua::Op::SetGlobal;
            if (constant.type == lua::Constant::Type::Nil || (isName && !constant.isNumber()))
                constants.push_back(constant);
        }
    });
    return constants;
}

Bytes editBytecode(const Payload& payload, const ValueEdits& edits, ScriptReader& reader) {
    lua::Chunk chunk = *reader.chunkOf(payload);
    const std::vector<lua::Constant> others = otherConstantsOf(chunk);
    lua::editLiterals(chunk, edits.numbers, edits.words);
    Payload edited = withBytes(payload, lua::writeChunk(chunk));
    if (otherConstantsOf(*reader.chunkOf(edited)) != others) fail("the edit would change more than values");
    return std::move(edited.bytes);
}

Bytes editValues(const Payload& payload, const ValueEdits& edits, ScriptReader& reader) {
    if (payload.language == Language::JsonRules) return editJson(payload.bytes, edits.numbers);
    return payload.language == Language::LuaSource ? editSourceText(payload, edits)
                                                   : editBytecode(payload, edits, reader);
}

}  // namespace

std::string sourceText(ByteView bytes) {
    return unitSize(detectTextForm(bytes).encoding) == 1 ? std::string(asText(bytes)) : decodeText(bytes);
}

Bytes sourceBytes(std::string_view text, ByteView model) {
    const TextForm form = detectTextForm(model);
    return unitSize(form.encoding) == 1 ? toBytes(text) : encodeText(text, form);
}

ScriptValues analysePayload(const Payload& payload, const Catalog& catalog) {
    if (!payload.whyUnreadable.empty()) fail("{}", payload.whyUnreadable);
    if (payload.language == Language::Bytecode) return findValues(payload.bytes, payload.name, catalog);
    if (payload.language == Language::LuaSource)
        return findValues(asBytes(sourceText(payload.bytes)), payload.name, catalog);
    kano::Rules unused;
    return kano::readRuleFile(payload.name, payload.bytes, unused);
}

ScriptValues analysePayload(const Payload& payload, const Catalog& catalog, ScriptReader& reader) {
    if (payload.language != Language::Bytecode || !payload.whyUnreadable.empty())
        return analysePayload(payload, catalog);
    return findValues(*reader.chunkOf(payload), payload.name, catalog);
}

std::vector<Datum> valuesIn(const Payload& payload) {
    try {
        return readValues(payload.language, payload.bytes);
    } catch (const Error&) {
        return {};
    }
}

std::vector<Datum> valuesIn(const lua::Chunk& chunk) {
    std::vector<Datum> values;
    for (const Number number : lua::literalsOf(chunk)) values.emplace_back(number);
    std::ranges::move(lua::wordsOf(chunk), std::back_inserter(values));
    return values;
}

Bytes withValues(const Payload& payload, const std::vector<Datum>& values) {
    ScriptReader reader;
    return withValues(payload, values, reader);
}

Bytes withValues(const Payload& payload, const std::vector<Datum>& values, ScriptReader& reader) {
    const auto read = reader.valuesOf(payload);
    const std::vector<Datum>& present = *read;
    if (present.size() != values.size()) fail("the script has {} values, not {}", present.size(), values.size());
    const auto firstWord = static_cast<uint32_t>(std::ranges::count_if(present, &Datum::isNumber));
    ValueEdits edits;
    for (uint32_t i = 0; i < values.size(); ++i) {
        if (present[i] == values[i]) continue;
        if (present[i].type() != values[i].type())
            fail("a {} cannot become a {}", typeName(present[i].type()), typeName(values[i].type()));
        if (i < firstWord) {
            edits.numbers[i] = values[i].number();
        } else {
            edits.words[i - firstWord] = values[i];
        }
    }
    if (edits.numbers.empty() && edits.words.empty()) return payload.bytes;
    Payload edited = withBytes(payload, editValues(payload, edits, reader));
    if (*reader.valuesOf(edited) != values) fail("the edited script does not read back as planned");
    return std::move(edited.bytes);
}

Bytes editPayload(const Payload& payload, const lua::NumberEdits& edits) {
    std::vector<Datum> values = valuesIn(payload);
    for (const auto& [literal, number] : edits) values.at(literal) = number;
    return withValues(payload, values);
}

}  // namespace lupatch
