// hash: from a name to its hash, and in a game from a hash to its name and its uses.
#include "base/encoding.h"
#include "base/text.h"
#include "commands/common.h"
#include "game/script_text.h"
#include "game/vocabulary.h"
#include "table.h"
#include "tables/hash_names.h"

namespace lupatch::cli {
namespace {

struct HashUse {
    const ScriptVersion* version = nullptr;
    std::string function;
    std::string code;
};

/// A hash as code spells it, or as the eight digits of a row's name.
std::optional<uint32_t> spelledHash(const std::string& text) {
    const bool isBareHex = text.size() == 8 && !isAllDigits(text);
    const std::optional<Number> number = Number::parse(isBareHex && !text.starts_with("0x") ? "0x" + text : text);
    if (!number || number->kind() != Kind::Integer || number->bits() > UINT32_MAX) return std::nullopt;
    return static_cast<uint32_t>(number->bits());
}

/// The places that have the number, and the scripts that read a global which is set to it.
std::vector<HashUse> usesOfHash(const std::vector<ScriptVersion>& versions, uint32_t hash) {
    std::set<std::string> globals;
    for (const ScriptVersion& version : versions) {
        for (const RowKey& holder : version.script().values.outline().heldHashes) {
            if (holder.hash == hash) globals.insert(holder.text);
        }
    }
    std::vector<HashUse> uses;
    for (const ScriptVersion& version : versions) {
        const SharedValues& values = version.script().values;
        for (const Use& use : values->uses) {
            if (!use.isComputed() && use.value.kind() == Kind::Integer && use.value.bits() == hash)
                uses.push_back({&version, use.function, use.call.empty() ? use.name : use.call});
        }
        const auto isRead = [](const Mention& mention) {
            return mention.type == Mention::Type::Global && !mention.isWrite();
        };
        for (const std::string& global : globals) {
            if (std::ranges::any_of(mentionsNamed(values, global), isRead)) uses.push_back({&version, {}, global});
        }
    }
    return uses;
}

int runHash(Call& call) {
    // Every other command takes the game first, so that order is understood here too.
    const bool isGameFirst = call.has("GAME") && !pathExists(call.path("GAME")) && pathExists(call.path("TEXT"));
    const std::string text = call.text(isGameFirst ? "GAME" : "TEXT");
    const std::optional<uint32_t> spelled = call.has("GAME") ? spelledHash(text) : std::nullopt;
    const uint32_t hash = spelled.value_or(nameHash(text));
    const std::string hexadecimal = fmt::format("0x{:08X}", hash);
    Json result = {{"text", text}, {"hash", hash}, {"hex", hexadecimal}};
    if (!call.has("GAME")) {
        call.has("--json") ? call.console.json(result) : call.console.line("{} {}", hexadecimal, hash);
        return kSuccess;
    }

    const GamePointer game = openGame(call, isGameFirst ? "TEXT" : "GAME");
    const HashNames& names = game->tables().hashNames();
    const std::string name(names.anyNameOf(hash));
    const std::string words(names.textOf(hash));
    const std::vector<ScriptVersion> versions = scriptVersions(*game);
    const std::vector<HashUse> uses = usesOfHash(versions, hash);
    if (call.has("--json")) {
        result["name"] = name.empty() ? Json() : Json(name);
        result["words"] = words.empty() ? Json() : Json(words);
        result["uses"] = Json::array();
        for (const auto& [version, function, code] : uses) {
            result["uses"].push_back({{"script", version->script().name},
                                      {"containers", version->files()},
                                      {"function", function},
                                      {"code", code}});
        }
        call.console.json(result);
        return kSuccess;
    }
    call.console.line("{} {} {}", hexadecimal, hash, name.empty() ? "(no name is known)" : printable(name));
    if (!words.empty()) call.console.line("Game text: {}", printable(words));
    Table table({"SCRIPT", "FUNCTION", "USE"});
    for (const auto& [version, function, code] : uses) table.add({version->script().name, function, printable(code)});
    uses.empty() ? call.console.line("No script uses it.") : table.print(call.console);
    return kSuccess;
}

}  // namespace

Command hashCommand() {
    return {"hash",
            "Print the hash of a name; in a game, also a hash's name and uses",
            {{"TEXT", "A name in any letter case or, with GAME, also a hash such as 0x7348f82f", {}, Count::One},
             {"GAME", "A game to look it up in"},
             kCatalog,
             kJson},
            {"CallCops", "0x7348f82f sample-game"},
            runHash};
}

}  // namespace lupatch::cli
