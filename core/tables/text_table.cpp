#include "tables/text_table.h"

#include "base/text.h"
#include "game/game_text.h"
#include "lua/tables/records.h"
#include "tables/hash_names.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

std::string titleOfLanguage(const std::string& code) {
    static const std::map<std::string, std::string> kTitles = {
        {"en_us", "English"}, {"de_de", "German"}, {"es_es", "Spanish"}, {"fr_fr", "French"}, {"it_it", "Italian"}};
    return kTitles.contains(code) ? kTitles.at(code) : code;
}

/// What the scripts have to do with the game's strings.
class StringUsers {
public:
    explicit StringUsers(const Game& game) {
        std::map<const ScriptValues*, std::string_view> scripts;
        for (const GameFile& file : game.files()) {
            for (const Script& script : file.scripts) scripts.emplace(&*script.values, script.name);
        }
        std::unordered_map<std::string_view, uint32_t> hashOfGlobal;
        for (const auto& [values, name] : scripts) {
            for (const RowKey& holder : values->records().heldHashes) {
                globals[holder.hash].insert(lowerCase(holder.text));
                hashOfGlobal.emplace(holder.text, holder.hash);
            }
        }
        for (const auto& [values, name] : scripts) {
            for (const Use& use : values->uses) {
                const bool isLiteralHash =
                    !use.isComputed() && use.value.kind() == Kind::Integer && use.value.bits() <= UINT32_MAX;
                const auto hash = static_cast<uint32_t>(use.value.bits());
                if (isLiteralHash && game.text().find(hash)) scriptNames[hash].emplace(name);
            }
            for (const std::string& word : values->words) {
                if (const auto held = hashOfGlobal.find(word); held != hashOfGlobal.end())
                    scriptNames[held->second].emplace(name);
            }
        }
    }

    /// The globals that are set to a hash.
    std::unordered_map<uint32_t, std::set<std::string>> globals;
    /// The scripts that have a hash, or one of those globals.
    std::unordered_map<uint32_t, std::set<std::string>> scriptNames;
};

}  // namespace

Table textTable(const Game& game) {
    Table table{.name = std::string(kTextTable), .label = "Game text", .origin = Table::Origin::Text};
    const GameText& text = game.text();
    if (text.strings().empty()) return table;
    for (const std::string& language : text.languages()) table.columns.push_back({language, titleOfLanguage(language)});
    table.first = {"en_us"};
    const HashNames& names = game.tables().hashNames();
    StringUsers users(game);
    for (const GameString& string : text.strings()) {
        TableRow row{.name = fmt::format("{:08x}", string.hash), .label = lowerCase(names.anyNameOf(string.hash))};
        std::set<std::string> aliases = std::move(users.globals[string.hash]);
        if (!row.label.empty()) aliases.insert(row.label);
        row.aliases.assign(aliases.begin(), aliases.end());
        std::set<std::string> containers;
        for (const std::vector<Copy>& copies : string.copiesByLanguage) {
            row.cells.push_back({copies});
            for (const Copy& copy : copies) containers.insert(containerOfLanguageFile(copy.file->name));
        }
        row.containers.assign(containers.begin(), containers.end());
        const std::set<std::string>& scripts = users.scriptNames[string.hash];
        row.scripts.assign(scripts.begin(), scripts.end());
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace lupatch
