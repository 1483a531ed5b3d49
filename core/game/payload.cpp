#include "game/payload.h"

#include "base/encoding.h"
#include "json/number_spans.h"
#include "kano/rules.h"
#include "lua/analysis/find_values.h"
#include "lua/bytecode_edit.h"
#include "lua/compiler.h"
#include "lua/source_edit.h"

namespace lupatch {
namespace {

template <class Literals>
std::vector<Number> valuesOf(const Literals& literals) {
    std::vector<Number> numbers;
    numbers.reserve(literals.size());
    for (const auto& literal : literals) numbers.push_back(literal.value);
    return numbers;
}

std::vector<Number> numbersIn(Language language, ByteView bytes) {
    if (language == Language::KanoJson) return valuesOf(json::findNumbers(decodeText(bytes)));
    if (language == Language::LuaSource) return valuesOf(lua::findLiterals(sourceText(bytes)));
    return lua::literalsOf(lua::readChunk(bytes));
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

Bytes editSourceText(const Payload& payload, const lua::NumberEdits& edits) {
    const std::string edited = lua::editSource(sourceText(payload.bytes), edits, payload.fixedSize);
    lua::checkSyntax(edited);
    return sourceBytes(edited, payload.bytes);
}

std::vector<lua::Constant> otherConstantsOf(const lua::Chunk& chunk) {
    std::vector<lua::Constant> constants;
    lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
        for (const lua::ConstantUse& use : lua::constantUses(function)) {
            if (!function.constants[use.constant].isNumber()) constants.push_back(function.constants[use.constant]);
        }
    });
    return constants;
}

Bytes editBytecode(ByteView bytes, const lua::NumberEdits& edits) {
    lua::Chunk chunk = lua::readChunk(bytes);
    const std::vector<lua::Constant> others = otherConstantsOf(chunk);
    lua::editLiterals(chunk, edits);
    Bytes edited = lua::writeChunk(chunk);
    if (otherConstantsOf(lua::readChunk(edited)) != others) fail("the edit would change more than numbers");
    return edited;
}

/// None where the script has another count of numbers.
std::optional<Bytes> withNumbers(const Payload& payload, const std::vector<Number>& wanted) {
    const std::vector<Number> present = numbersIn(payload.language, payload.bytes);
    if (present.size() != wanted.size()) return std::nullopt;
    lua::NumberEdits edits;
    for (uint32_t i = 0; i < wanted.size(); ++i) {
        if (present[i] != wanted[i]) edits[i] = wanted[i];
    }
    if (edits.empty()) return payload.bytes;
    Bytes edited = payload.language == Language::KanoJson    ? editJson(payload.bytes, edits)
                   : payload.language == Language::LuaSource ? editSourceText(payload, edits)
                                                             : editBytecode(payload.bytes, edits);
    if (numbersIn(payload.language, edited) != wanted) fail("the edited script does not read back as planned");
    return edited;
}

/// The original with the payload's numbers, where it can hold them.
std::optional<Bytes> originalWithNumbersOf(const Payload& original, const Payload& payload) {
    try {
        if (original.language == payload.language)
            return withNumbers(original, numbersIn(payload.language, payload.bytes));
    } catch (const Error&) {
        // Then the payload was not made from it.
    }
    return std::nullopt;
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

Bytes editPayload(const Payload& payload, const lua::NumberEdits& edits, const Payload* original) {
    std::vector<Number> wanted = numbersIn(payload.language, payload.bytes);
    for (const auto& [literal, number] : edits) wanted.at(literal) = number;
    const bool derived = original && originalWithNumbersOf(*original, payload) == payload.bytes;
    return withNumbers(derived ? *original : payload, wanted).value();
}

bool differOnlyInNumbers(const Payload& original, const Payload& payload) {
    return originalWithNumbersOf(original, payload) == payload.bytes;
}

}  // namespace lupatch
