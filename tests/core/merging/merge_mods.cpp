#include "core/merging/merge_mods.h"

#include <algorithm>

#include "base/error.h"
#include "change/take_script.h"
#include "lua/catalog/catalog.h"
#include "lua/compiler.h"
#include "support/run_lua.h"

namespace lupatch::test {
namespace {

constexpr const char* kStandIns = R"(
local names, results, meta = {}, 0, {}
local function standIn(name)
    local object = setmetatable({}, meta)
    names[object] = name
    return object
end
local function show(value)
    if type(value) == "number" then return emit(value) end
    if type(value) == "table" and not names[value] then
        for _, item in ipairs(value) do show(item) end
        return emit(-1)
    end
    emit(string.byte(names[value] or tostring(value), 1, -1))
end
function meta.__index(object, key) return standIn((names[object] or "") .. "." .. key) end
function meta.__call(object, ...)
    show(object)
    show({...})
    results = results + 1
    return standIn(results .. "a"), standIn(results .. "b"), standIn(results .. "c")
end
T = standIn("T")
setmetatable(_G, meta)
)";

}  // namespace

Payload scriptIn(Language language, const std::string& source) {
    return {.name = "script",
            .language = language,
            .bytes = language == Language::Bytecode ? lua::writeChunk(lua::compile(source)) : toBytes(source)};
}

std::optional<Payload> mergeMods(const Payload& original, const std::vector<std::string>& editedTexts) {
    const ScriptKey key{"file", "script"};
    const Catalog catalog;
    ScriptComputer computer({});
    Stack stack;
    for (const std::string& text : editedTexts) {
        Stack authors;
        takeScript(authors, LayerKind::Own, key, original, {scriptIn(original.language, text)}, computer, catalog);
        Layer mod{{.name = fmt::format("mod{}", stack.modCount())}, authors.own()};
        // A mod's file carries the patch, and not the author's very bytes.
        for (auto& [script, code] : mod.changes.code) code.exact.reset();
        stack.addMod(std::move(mod));
    }
    const ScriptClaims claims = claimsOn(stack, key);
    const ComputedScript merged = computer.compute(original, claims);
    const bool hasEveryValue = std::ranges::all_of(
        claims.values, [&](const auto& claim) { return std::ranges::count(merged.places, claim.first) != 0; });
    return merged.leftOut.empty() && hasEveryValue ? std::optional(merged.payload) : std::nullopt;
}

std::vector<double> callsMadeBy(const Payload& script) {
    return numbersEmittedBy(script.bytes, kStandIns);
}

}  // namespace lupatch::test
