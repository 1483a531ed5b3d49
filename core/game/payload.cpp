#include "game/payload.h"

#include "analysis/find_values.h"
#include "lua/bytecode_edit.h"

namespace lupatch {
namespace {

std::vector<Number> numbersIn(Language /*language*/, ByteView bytes) {
    return lua::literalsOf(lua::readChunk(bytes));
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
    Bytes edited = editBytecode(payload.bytes, edits);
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

ScriptValues analysePayload(const Payload& payload, const Catalog& catalog) {
    return findValues(payload.bytes, payload.name, catalog);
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
