// list and get
#include <set>

#include "base/text.h"
#include "change/record_claims.h"
#include "change/table_view.h"
#include "commands/common.h"
#include "commands/sheet_output.h"
#include "sheets/sheet.h"
#include "table.h"

namespace lupatch::cli {
namespace {

/// The flags, strings, symbols and texts that differ from the original.
std::vector<Cell> changedWords(const Game& game) {
    const auto hasOtherText = [](const GameFile& file) { return file.textDigest != file.originalTextDigest; };
    const bool withText = std::ranges::any_of(game.files(), hasOtherText);
    std::vector<Cell> cells;
    std::set<const Use*> seen;
    for (const lupatch::Table* table : withText ? game.tables().all() : game.tables().ofScripts()) {
        for (const Cell& cell : cellsOf(*table)) {
            if (cell.type() && cell.type() != DatumType::Number && isChanged(cell, {}) &&
                seen.insert(&cell.use()).second)
                cells.push_back(cell);
        }
    }
    return cells;
}

std::vector<Cell> cellsAskedFor(const Call& call, const Game& game) {
    std::vector<Cell> cells;
    std::set<Cell> seen;
    for (const std::string& pattern : call.all("PATTERN")) {
        for (const Cell& cell : matchCells(game, pattern, call.has("--all"))) {
            if (seen.insert(cell).second) cells.push_back(cell);
        }
    }
    if (call.has("PATTERN")) return cells;
    const Numbers& numbers = game.tables().numbers();
    // A change to any number is worth seeing, scoring or not.
    const bool onlyChanged = call.has("--changed");
    for (const Cell& number : call.has("--all") || onlyChanged ? numbers.all() : numbers.scoring())
        cells.push_back(number.home());
    if (onlyChanged) std::ranges::copy(changedWords(game), std::back_inserter(cells));
    return cells;
}

using Copies = std::vector<Copy>;

/// For each cell that is asked for, the copies that the options let through, if there are any.
std::vector<Copies> chosenCopies(const Call& call, const Game& game) {
    const std::vector<Cell> cells = cellsWhere(cellsAskedFor(call, game), conditionsOf(call), {});
    const FileFilter filter = fileFilter(call);
    filter.requireKnown(game);
    const bool onlyChanged = call.has("--changed");
    if (onlyChanged) game.requireOriginals();
    std::vector<Copies> chosen;
    for (const Cell& cell : cells) {
        Copies kept;
        std::ranges::copy_if(cell.copies(), std::back_inserter(kept), [&](const Copy& copy) {
            return filter.admits(copy.file->name) && (!onlyChanged || copy.isChanged());
        });
        if (!kept.empty()) chosen.push_back(std::move(kept));
    }
    return chosen;
}

/// The files that have each text, in the order met.
template <class TextOf>
std::vector<std::pair<std::string, std::vector<std::string>>> filesByText(const Copies& copies, TextOf&& textOf) {
    std::vector<std::pair<std::string, std::vector<std::string>>> groups;
    for (const Copy& copy : copies) {
        const std::string text = textOf(copy);
        const auto group = std::ranges::find(groups, text, [](const auto& entry) { return entry.first; });
        (group != groups.end() ? *group : groups.emplace_back(text, std::vector<std::string>()))
            .second.push_back(copy.file->name);
    }
    return groups;
}

template <class TextOf>
std::string distinctTexts(const Copies& copies, TextOf&& textOf) {
    std::vector<std::string> texts;
    for (const auto& group : filesByText(copies, textOf)) texts.push_back(group.first);
    return texts.size() <= 2 ? join(texts, " / ") : texts[0] + " / ...";
}

std::string listedText(const Copy& copy) {
    return copy.use->isComputed() ? "computed" : shownText(copy, {});
}

void addValueRow(Table& table, const Game& game, const Copies& copies, bool detailed) {
    const Use& use = *copies[0].use;
    const bool changed = std::ranges::any_of(copies, &Copy::isChanged);
    const auto originalText = [](const Copy& copy) {
        return copy.original ? shownText({copy.file, copy.script, copy.original}, {}) : "none";
    };
    const auto kindOfCopy = [](const Copy& copy) {
        return std::string(copy.use->isComputed() ? "-" : kindText(copy.use->datum()));
    };
    const auto files = filesByText(copies, [](const Copy& /*copy*/) { return ""; })[0].second;
    std::vector<std::string> notes;
    if (copiesDiffer(copies)) notes.emplace_back("copies differ");
    if (copies[0].isHash()) notes.push_back(use.hashName.empty() ? "hash" : "hash of \"" + use.hashName + "\"");
    if (use.role == Role::Identifier && !copies[0].isHash()) notes.emplace_back("identifier");
    if (use.isComputed()) notes.push_back("from " + use.text);
    if (const auto others = game.tables().otherCellsOf(copies[0]); !others.empty())
        notes.push_back(fmt::format("one {} with {}", typeName(use.type), listSome(others, 3)));
    const Cell cell = game.tables().cellOf(copies[0]);
    const std::string name = cell.name();
    table.add({name, distinctTexts(copies, listedText), changed ? distinctTexts(copies, originalText) : "",
               distinctTexts(copies, kindOfCopy), whereText(files), join(notes, "; ")},
              changed ? Tint::Changed : Tint::Plain);
    if (copiesDiffer(copies)) {
        for (const auto& [text, holders] : filesByText(copies, listedText))
            table.addDetail(text + " in " + listSome(holders, detailed ? SIZE_MAX : 6));
    }
    if (!detailed) return;
    if (const std::string inScript = game.tables().scriptNameOf(copies[0]); inScript != name)
        table.addDetail("also named " + inScript);
    if (const std::string label = use.label.empty() ? cell.label() : use.label; !label.empty()) table.addDetail(label);
    table.addDetail(fmt::format("script {}{}{}", copies[0].script->name,
                                use.function.empty() ? "" : ", function " + use.function,
                                use.line == 0 ? "" : fmt::format(", line {}", use.line)));
    if (files.size() > 1 && !copiesDiffer(copies)) table.addDetail("in " + join(files, ", "));
    if (!use.call.empty()) table.addDetail(use.call);
    if (!use.condition.empty()) table.addDetail("when " + use.condition);
}

/// These are no values, but whoever asks what has changed wants to hear of them.
void mentionChangedArt(Console& console, const Workspace& workspace) {
    std::set<std::string> names;
    for (const auto& [key, winner] : recordWinnersOf(workspace.ledger().stack)) {
        if (!winner.change->isOriginal() && workspace.history()->inScope(key.file)) names.insert(winner.change->name);
    }
    if (!names.empty())
        console.err() << "Replaced or added: " << printable(listSome({names.begin(), names.end()})) << ".\n";
}

int runList(Call& call) {
    const bool asSheet = wantsSheet(call);
    const WorkspacePointer workspace = openWorkspace(call);
    const GamePointer& game = workspace->gamePointer();
    const std::vector<Copies> values = chosenCopies(call, *game);
    if (asSheet) {
        outputSheet(call, sheetText(*game, values));
    } else if (call.has("--json")) {
        // Row by row: every number of a whole game as one JSON value would take hundreds of megabytes.
        std::string_view separator = "[\n";
        for (const Copies& copies : values) {
            for (const Copy& copy : copies) {
                call.console.out() << std::exchange(separator, ",\n")
                                   << copyJson(*game, copy).dump(-1, ' ', false, Json::error_handler_t::replace);
            }
        }
        call.console.line("{}", values.empty() ? "[]" : "\n]");
    } else {
        Table table({"NAME", ">VALUE", ">ORIGINAL", "KIND", "WHERE", "NOTE"});
        for (const Copies& copies : values) addValueRow(table, *game, copies, call.has("--long"));
        table.print(call.console);
        if (values.empty() && game->problems().empty()) {
            call.console.err() << (call.has("--changed") ? "No value differs from its original.\n"
                                                         : "No scoring values here. --all lists every number.\n");
        }
        if (call.has("--changed") && !call.has("PATTERN")) mentionChangedArt(call.console, *workspace);
    }
    return game->problems().empty() ? kSuccess : kFailure;
}

int runGet(Call& call) {
    const GamePointer game = openGame(call);
    const FileFilter filter = fileFilter(call);
    filter.requireKnown(*game);
    const Cell cell = requireCell(*game, call.text("NAME"), call.has("--all"));
    const std::string name = cell.name();
    Copies copies = cell.copies();
    std::erase_if(copies, [&](const Copy& copy) { return !filter.admits(copy.file->name); });
    if (copies.empty()) fail("{} has no copy in the chosen containers", name);
    if (copiesDiffer(copies)) {
        std::string lines;
        for (const auto& [text, files] : filesByText(copies, listedText))
            lines += fmt::format("\n  {} in {}", text, join(files, ", "));
        fail("the copies of {} differ; choose some with --only:{}", name, lines);
    }
    if (call.has("--json")) {
        Json result = copyJson(*game, copies[0]);
        result["copies"] = copies.size();
        call.console.json(result);
    } else if (copies[0].use->isComputed() && copies[0].use->type == DatumType::Number) {
        fail("{} is computed by the script ({}), so it has no number", name, copies[0].use->text);
    } else {
        call.console.line("{}", shownText(copies[0], {}));
    }
    return kSuccess;
}

}  // namespace

Commands valueCommands() {
    return {
        {"list",
         "List the scoring values",
         {kGame,
          {"PATTERN", "Names, or patterns in which * matches anything", {}, Count::Any},
          {"--all", "Every number in every script"},
          {"--changed", "Only values that differ from the original"},
          kCsv,
          kSheetOut,
          {"--long", "Also show each value's script, function, call and condition"},
          kWhere,
          kOnly,
          kExcept,
          kCatalog,
          kJson},
         {"sample-game", R"(sample-game "insane.*" --long)", "sample-game --changed"},
         runList},
        {"get",
         "Print one value as the script writes it",
         {kGame, {"NAME", "A value's or a cell's name", {}, Count::One}, kAll, kOnly, kExcept, kCatalog, kJson},
         {"sample-game insane.cop", "sample-game finishingscare --only copbear"},
         runGet},
    };
}

}  // namespace lupatch::cli
