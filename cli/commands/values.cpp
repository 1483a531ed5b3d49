// list and get
#include <set>

#include "base/text.h"
#include "change/table_view.h"
#include "commands/common.h"
#include "sheets/sheet.h"
#include "table.h"

namespace lupatch::cli {
namespace {

/// The flags, strings, symbols and texts that differ from the original.
std::vector<Match> changedWords(const Game& game) {
    std::vector<const lupatch::Table*> tables;
    for (const lupatch::Table& table : game.tables().ofScripts()) tables.push_back(&table);
    const auto hasOtherText = [](const GameFile& file) { return file.textDigest != file.originalTextDigest; };
    if (std::ranges::any_of(game.files(), hasOtherText)) tables = game.tables().all();
    std::vector<Match> matches;
    std::set<const Use*> seen;
    for (const lupatch::Table* table : tables) {
        for (const TableRow& row : table->rows) {
            for (size_t column = 0; column < table->columns.size(); ++column) {
                const Cell cell{table, &row, column};
                const Use* use = isChanged(cell, {}) ? cell.copies()[0].use : nullptr;
                if (use && use->type != DatumType::Number && !use->isComputed() && seen.insert(use).second)
                    matches.push_back({cell.name(), cell.copies(), cell});
            }
        }
    }
    return matches;
}

/// What the patterns match: first the numbers by their names in the scripts, in the game's order, and then the cells.
std::vector<Match> matchedValues(const Call& call, const Game& game) {
    const bool all = call.has("--all");
    const bool onlyChanged = call.has("--changed");
    const bool hasPattern = call.has("PATTERN");
    std::vector<Match> typed;
    std::set<const Copy*> wanted;
    for (const std::string& pattern : call.all("PATTERN")) {
        for (Match& match : matchNames(game, pattern, all)) {
            if (wanted.insert(match.copies.data()).second) typed.push_back(std::move(match));
        }
    }
    if (onlyChanged && !hasPattern) typed = changedWords(game);
    std::vector<Match> matches;
    const auto isOtherNumber = [](const Match& match) { return !match.cell && !isScoring(match.copies[0].use->role); };
    // A change to any number is worth seeing, scoring or not.
    const bool needsAll = hasPattern ? std::ranges::any_of(typed, isOtherNumber) : all || onlyChanged;
    for (const Value& value : needsAll ? std::span(game.values()) : game.scoringValues()) {
        if (!hasPattern || wanted.erase(value.copies.data()) != 0) matches.push_back({value.name(), value.copies});
    }
    for (Match& match : typed) {
        if (!hasPattern || wanted.contains(match.copies.data())) matches.push_back(std::move(match));
    }
    return matches;
}

/// The values that the patterns choose, each with only the copies that the options let through.
std::vector<Value> chosenValues(const Call& call, const Game& game) {
    const std::vector<Match> matches = matchesWhere(game, matchedValues(call, game), conditionsOf(call), {});
    const FileFilter filter = fileFilter(call);
    filter.requireKnown(game);
    const bool onlyChanged = call.has("--changed");
    if (onlyChanged) game.requireOriginals();
    std::vector<Value> chosen;
    for (const Match& match : matches) {
        Value kept;
        std::ranges::copy_if(match.copies, std::back_inserter(kept.copies), [&](const Copy& copy) {
            return filter.admits(copy.file->name) && (!onlyChanged || copy.isChanged());
        });
        if (!kept.copies.empty()) chosen.push_back(std::move(kept));
    }
    return chosen;
}

/// The files that have each text, in the order met.
template <class TextOf>
std::vector<std::pair<std::string, std::vector<std::string>>> filesByText(const Value& value, TextOf&& textOf) {
    std::vector<std::pair<std::string, std::vector<std::string>>> groups;
    for (const Copy& copy : value.copies) {
        const std::string text = textOf(copy);
        const auto group = std::ranges::find(groups, text, [](const auto& entry) { return entry.first; });
        (group != groups.end() ? *group : groups.emplace_back(text, std::vector<std::string>()))
            .second.push_back(copy.file->name);
    }
    return groups;
}

template <class TextOf>
std::string distinctTexts(const Value& value, TextOf&& textOf) {
    std::vector<std::string> texts;
    for (const auto& group : filesByText(value, textOf)) texts.push_back(group.first);
    return texts.size() <= 2 ? join(texts, " / ") : texts[0] + " / ...";
}

std::string listedText(const Copy& copy) {
    return copy.use->isComputed() ? "computed" : shownText(copy, {});
}

void addValueRow(Table& table, const Game& game, const Value& value, bool detailed) {
    const Use& use = value.use();
    const bool changed = std::ranges::any_of(value.copies, &Copy::isChanged);
    const auto originalText = [](const Copy& copy) {
        return copy.original ? shownText({copy.file, copy.script, copy.original}, {}) : "none";
    };
    const auto kindOfCopy = [](const Copy& copy) {
        return std::string(copy.use->isComputed() ? "-" : kindText(copy.use->datum()));
    };
    const auto files = filesByText(value, [](const Copy& /*copy*/) { return ""; })[0].second;
    std::vector<std::string> notes;
    if (value.copiesDiffer()) notes.emplace_back("copies differ");
    if (use.isHash) notes.push_back(use.hashName.empty() ? "hash" : "hash of \"" + use.hashName + "\"");
    if (use.role == Role::Identifier && !use.isHash) notes.emplace_back("identifier");
    if (use.isComputed()) notes.push_back("from " + use.text);
    if (const auto others = value.copies[0].sharedWith(); !others.empty())
        notes.push_back("one number with " + listSome(others, 3));
    const std::string cell = game.tables().cellNameOf(value.copies[0]);
    table.add({cell.empty() ? use.name : cell, distinctTexts(value, listedText),
               changed ? distinctTexts(value, originalText) : "", distinctTexts(value, kindOfCopy), whereText(files),
               join(notes, "; ")},
              changed ? Tint::Changed : Tint::Plain);
    if (value.copiesDiffer()) {
        for (const auto& [text, holders] : filesByText(value, listedText))
            table.addDetail(text + " in " + listSome(holders, detailed ? SIZE_MAX : 6));
    }
    if (!detailed) return;
    if (!cell.empty() && cell != nameOf(game, value.copies[0])) table.addDetail("also named " + use.name);
    if (!use.label.empty()) table.addDetail(use.label);
    table.addDetail(fmt::format("script {}{}{}", value.copies[0].script->name,
                                use.function.empty() ? "" : ", function " + use.function,
                                use.line == 0 ? "" : fmt::format(", line {}", use.line)));
    if (files.size() > 1 && !value.copiesDiffer()) table.addDetail("in " + join(files, ", "));
    if (!use.call.empty()) table.addDetail(use.call);
    if (!use.condition.empty()) table.addDetail("when " + use.condition);
}

int runList(Call& call) {
    if (call.has("--csv") && call.has("--json")) throw WrongCall("--csv and --json are two outputs; choose one");
    const GamePointer game = openGame(call);
    const std::vector<Value> values = chosenValues(call, *game);
    if (call.has("--csv")) {
        call.console.out() << sheetText(*game, values);
    } else if (call.has("--json")) {
        // Row by row: every number of a whole game as one JSON value would take hundreds of megabytes.
        std::string_view separator = "[\n";
        for (const Value& value : values) {
            for (const Copy& copy : value.copies) {
                call.console.out() << std::exchange(separator, ",\n")
                                   << copyJson(*game, copy).dump(-1, ' ', false, Json::error_handler_t::replace);
            }
        }
        call.console.line("{}", values.empty() ? "[]" : "\n]");
    } else {
        Table table({"NAME", ">VALUE", ">ORIGINAL", "KIND", "WHERE", "NOTE"});
        for (const Value& value : values) addValueRow(table, *game, value, call.has("--long"));
        table.print(call.console);
        if (values.empty() && game->problems().empty()) {
            call.console.err() << (call.has("--changed") ? "No value differs from its original.\n"
                                                         : "No scoring values here. --all lists every number.\n");
        }
    }
    return game->problems().empty() ? kSuccess : kFailure;
}

int runGet(Call& call) {
    const GamePointer game = openGame(call);
    const FileFilter filter = fileFilter(call);
    filter.requireKnown(*game);
    const Match match = findName(*game, call.text("NAME"), call.has("--all"));
    const std::string& name = match.name;
    Value value{{match.copies.begin(), match.copies.end()}};
    std::erase_if(value.copies, [&](const Copy& copy) { return !filter.admits(copy.file->name); });
    if (value.copies.empty()) fail("{} has no copy in the chosen containers", name);
    if (value.copiesDiffer()) {
        std::string lines;
        for (const auto& [text, files] : filesByText(value, listedText))
            lines += fmt::format("\n  {} in {}", text, join(files, ", "));
        fail("the copies of {} differ; choose some with --only:{}", name, lines);
    }
    if (call.has("--json")) {
        Json result = copyJson(*game, value.copies[0]);
        result["copies"] = value.copies.size();
        call.console.json(result);
    } else if (value.use().isComputed() && value.use().type == DatumType::Number) {
        fail("{} is computed by the script ({}), so it has no number", name, value.use().text);
    } else {
        call.console.line("{}", shownText(value.copies[0], {}));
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
          {"--csv", "Print a sheet that 'set --from' reads back"},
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
