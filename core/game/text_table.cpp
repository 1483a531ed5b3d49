#include "game/text_table.h"

#include "game/game_text.h"
#include "game/tables.h"

namespace lupatch {

Table textTable(const Game& game) {
    Table table{.name = std::string(kTextTable), .label = "Game text", .origin = Table::Origin::Text};
    const GameText& text = game.text();
    if (text.strings().empty()) return table;
    for (const std::string& language : text.languages()) table.columns.push_back({language});
    for (const GameString& string : text.strings()) {
        TableRow row{.name = fmt::format("{:08x}", string.hash)};
        std::set<std::string> containers;
        for (const Value& value : string.values) {
            row.cells.push_back({value.copies});
            for (const Copy& copy : value.copies) containers.insert(containerOfLanguageFile(copy.file->name));
        }
        row.containers.assign(containers.begin(), containers.end());
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace lupatch
