// list and get
#include <set>

#include "base/text.h"
#include "commands/common.h"
#include "sheets/sheet.h"
#include "table.h"

namespace lupatch::cli {
namespace {

/// The values that the patterns choose, each with only the copies that the options let through.
std::vector<Value> chosenValues(const Call& call, const Game& game) {
    const bool all = call.has("--all");
    std::set<const Value*> matched;
    for (const std::string& pattern : call.all("PATTERN")) {
        for (const Value* value : matchValues(game, pattern, all)) matched.insert(value);
    }
    const FileFilter filter = fileFilter(call);
    filter.requireKnown(game);
    const bool onlyChanged = call.has("--changed");
    if (onlyChanged) game.requireOriginals();
    const bool byPattern = call.has("PATTERN");
    std::vector<Value> chosen;
    for (const Value& value : game.values()) {
        // A change to any number is worth seeing, scoring or not.
        if (byPattern ? !matched.contains(&value) : !(all || onlyChanged || value.isScoring())) continue;
        Value kept;
        std::ranges::copy_if(value.copies, std::back_inserter(kept.copies), [&](const Copy& copy) {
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

std::string shownText(const Copy& copy) {
    return copy.use->isComputed() ? "computed" : copy.use->text;
}

void addValueRow(Table& table, const Value& value, bool detailed) {
    const Use& use = value.use();
    const bool changed = std::ranges::any_of(value.copies, &Copy::isChanged);
    const auto originalText = [](const Copy& copy) { return copy.original ? copy.original->text : "none"; };
    const auto kindText = [](const Copy& copy) {
        return std::string(copy.use->isComputed() ? "-" : kindName(copy.use->value.kind()));
    };
    const auto files = filesByText(value, [](const Copy& /*copy*/) { return ""; })[0].second;
    std::vector<std::string> notes;
    if (value.copiesDiffer()) notes.emplace_back("copies differ");
    if (use.isHash) notes.push_back(use.hashName.empty() ? "hash" : "hash of \"" + use.hashName + "\"");
    if (use.role == Role::Identifier && !use.isHash) notes.emplace_back("identifier");
    if (use.isComputed()) notes.push_back("from " + use.text);
    if (const auto others = value.copies[0].sharedWith(); !others.empty())
        notes.push_back("one number with " + listSome(others, 3));
    table.add({use.name, distinctTexts(value, shownText), changed ? distinctTexts(value, originalText) : "",
               distinctTexts(value, kindText), whereText(files), join(notes, "; ")},
              changed ? Tint::Changed : Tint::Plain);
    if (value.copiesDiffer()) {
        for (const auto& [text, holders] : filesByText(value, shownText))
            table.addDetail(text + " in " + listSome(holders, detailed ? SIZE_MAX : 6));
    }
    if (!detailed) return;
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
                                   << copyJson(copy).dump(-1, ' ', false, Json::error_handler_t::replace);
            }
        }
        call.console.line("{}", values.empty() ? "[]" : "\n]");
    } else {
        Table table({"NAME", ">VALUE", ">ORIGINAL", "KIND", "WHERE", "NOTE"});
        for (const Value& value : values) addValueRow(table, value, call.has("--long"));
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
    Value value = findValue(*game, call.text("NAME"), call.has("--all"));
    const std::string name = value.name();
    std::erase_if(value.copies, [&](const Copy& copy) { return !filter.admits(copy.file->name); });
    if (value.copies.empty()) fail("{} has no copy in the chosen containers", name);
    if (value.copiesDiffer()) {
        std::string lines;
        for (const auto& [text, files] : filesByText(value, shownText))
            lines += fmt::format("\n  {} in {}", text, join(files, ", "));
        fail("the copies of {} differ; choose some with --only:{}", name, lines);
    }
    if (call.has("--json")) {
        Json result = copyJson(value.copies[0]);
        result["copies"] = value.copies.size();
        call.console.json(result);
    } else if (value.use().isComputed()) {
        fail("{} is computed by the script ({}), so it has no number", name, value.use().text);
    } else {
        call.console.line("{}", value.use().text);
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
          kOnly,
          kExcept,
          kCatalog,
          kJson},
         {"sample-game", R"(sample-game "insane.*" --long)", "sample-game --changed"},
         runList},
        {"get",
         "Print one value as the script writes it",
         {kGame, {"NAME", "A value's name", {}, Count::One}, kAll, kOnly, kExcept, kCatalog, kJson},
         {"sample-game insane.cop", "sample-game finishingscare --only copbear"},
         runGet},
    };
}

}  // namespace lupatch::cli
