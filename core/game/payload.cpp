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

Bytes editNumbers(const Payload& payload, const lua::NumberEdits& edits) {
    if (payload.language == Language::KanoJson) return editJson(payload.bytes, edits);
    return payload.language == Language::LuaSource ? editSourceText(payload, edits)
                                                   : editBytecode(payload.bytes, edits);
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

std::vector<Datum> valuesIn(const Payload& payload) {
    try {
        const std::vector<Number> numbers = numbersIn(payload.language, payload.bytes);
        return {numbers.begin(), numbers.end()};
    } catch (const Error&) {
        return {};
    }
}

Bytes withValues(const Payload& payload, const std::vector<Datum>& values) {
    const std::vector<Datum> present = valuesIn(payload);
    if (present.size() != values.size()) fail("the script has {} values, not {}", present.size(), values.size());
    lua::NumberEdits edits;
    for (uint32_t i = 0; i < values.size(); ++i) {
        if (present[i] != values[i]) edits[i] = values[i].number();
    }
    if (edits.empty()) return payload.bytes;
    Payload edited = withBytes(payload, editNumbers(payload, edits));
    if (valuesIn(edited) != values) fail("the edited script does not read back as planned");
    return std::move(edited.bytes);
}

Bytes editPayload(const Payload& payload, const lua::NumberEdits& edits) {
    std::vector<Datum> values = valuesIn(payload);
    for (const auto& [literal, number] : edits) values.at(literal) = number;
    return withValues(payload, values);
}

}  // namespace lupatch
