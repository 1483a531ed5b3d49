#include "change/script_words.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/new_value.h"
#include "files/payload.h"
#include "game/load.h"
#include "game/suggest.h"
#include "lua/compiler.h"
#include "lua/source_edit.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

/// The symbols that the cells of the copy's column hold now, or held at first.
std::set<std::string> symbolsBeside(const Game& game, const Copy& copy) {
    std::set<std::string> symbols;
    const Cell cell = game.tables().cellOf(copy);
    for (const TableRow& row : cell.table->rows) {
        for (const Copy& other : row.cells[cell.column].copies) {
            for (const Use* use : {other.use, other.original}) {
                if (use && use->type == DatumType::Symbol) symbols.insert(use->text);
            }
        }
    }
    return symbols;
}

/// The globals that are set or read in one copy of each script for which `isWanted` holds.
template <class IsWanted>
std::set<std::string> globalsOf(const Game& game, const IsWanted& isWanted) {
    std::set<std::string_view> digests;
    std::vector<ScriptCopy> scripts;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (digests.insert(script.digest).second && isWanted(script)) scripts.push_back({&file, &script});
        }
    }
    std::vector<std::vector<std::string>> found(scripts.size());
    forEachPayload(game, scripts, "Reading", {}, [&](size_t i, const Payload& payload) {
        const lua::Chunk chunk = payload.language == Language::Bytecode ? lua::readChunk(payload.bytes)
                                                                        : lua::compile(sourceText(payload.bytes));
        lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
            for (const lua::ConstantUse& use : lua::constantUses(function)) {
                const lua::Op op = function.code[use.pc].op();
                if (op == lua::Op::GetGlobal || op == lua::Op::SetGlobal)
                    found[i].push_back(function.constants[use.constant].string);
            }
        });
    });
    std::set<std::string> globals;
    for (const std::vector<std::string>& names : found) globals.insert(names.begin(), names.end());
    return globals;
}

/// The name itself, or else the only one that differs from it in letter case alone.
std::optional<std::string> spellingAmong(const std::set<std::string>& names, const std::string& typed) {
    if (names.contains(typed)) return typed;
    const auto isAlike = [&](const std::string& name) { return lowerCase(name) == lowerCase(typed); };
    if (std::ranges::count_if(names, isAlike) != 1) return std::nullopt;
    return *std::ranges::find_if(names, isAlike);
}

}  // namespace

Datum ScriptWords::fit(const Copy& copy, const Datum& typed) {
    if (typed.type() != DatumType::String && typed.type() != DatumType::Symbol) return typed;
    for (const Use* use : {copy.use, copy.original}) {
        if (use && use->type == typed.type() && shownText(use->datum()) == shownText(typed)) return use->datum();
    }
    const std::string words = typed.text();
    return {typed.type(), typed.type() == DatumType::String ? encode(copy, words) : knownSymbol(copy, words)};
}

std::string ScriptWords::encode(const Copy& copy, const std::string& words) {
    if (characterCount(words) == words.size()) return words;
    const auto [isLatin1, isNew] = isLatin1_.try_emplace(copy.script, false);
    if (isNew && copy.script->language == Language::LuaSource) {
        const Payload payload = readPayload(game_, *copy.file, *copy.script);
        isLatin1->second = lua::sourceForm(payload.bytes, payload.fixedSize).encoding == Encoding::Windows1252;
    }
    if (!isLatin1->second && isUtf8(copy.use->text)) return words;
    return std::string(asText(encodeText(words, {Encoding::Windows1252})));
}

std::string ScriptWords::knownSymbol(const Copy& copy, const std::string& typed) {
    if (const auto known = symbols_.find(typed); known != symbols_.end()) return known->second;
    const std::set<std::string> beside = symbolsBeside(game_, copy);
    const std::string lower = lowerCase(typed);
    const auto mentionsIt = [&](const Script& script) {
        return std::ranges::any_of(script.values->words, [&](const std::string& word) {
            return word.size() == lower.size() && lowerCase(word) == lower;
        });
    };
    std::optional<std::string> spelling = spellingAmong(beside, typed);
    if (!spelling) spelling = spellingAmong(globalsOf(game_, mentionsIt), typed);
    if (spelling) return symbols_[typed] = *spelling;

    std::string hint = suggestFrom(typed, {beside.begin(), beside.end()});
    if (hint.empty()) {
        const std::set<std::string> all =
            globalsOf(game_, [](const Script& script) { return !script.values->words.empty(); });
        hint = suggestFrom(typed, {all.begin(), all.end()});
    }
    if (!beside.empty()) hint += " This column has " + listSome({beside.begin(), beside.end()}, 8) + ".";
    fail("the game has no symbol {}.{}", printable(typed), hint);
}

}  // namespace lupatch
