#include "commands/mod_report.h"

#include "base/encoding.h"
#include "base/text.h"
#include "commands/shipment.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr size_t kContestsShown = 40;

Json modValueReport(const ModValue& value) {
    const std::optional<Number> number = Number::parse(value.value);
    return {{"name", value.name},
            {"original", value.original ? numberJson(*value.original) : Json()},
            {"value", number ? numberJson(*number) : Json(value.value)},
            {"text", value.value},
            {"kind", number ? Json(kindName(value.kind.value_or(number->kind()))) : Json()},
            {"only", value.only},
            {"cell", value.cell.empty() ? Json() : Json(value.cell)},
            {"adds", value.adds}};
}

std::string hunksOf(const LineEdit& edit) {
    std::string text;
    for (const LineEdit::Hunk& hunk : edit.hunks) text += hunk.text();
    return text;
}

}  // namespace

ChosenOptions typedOptions(const Call& call, std::string_view parameter) {
    ChosenOptions typed;
    for (const std::string& text : call.all(parameter)) {
        const size_t sign = text.find('=');
        if (sign == std::string::npos) throw WrongCall("an option is set with NAME=VALUE");
        typed[lowerCase(trim(text.substr(0, sign)))] = text.substr(sign + 1);
    }
    return typed;
}

Json optionsJson(const std::vector<ModOption>& options, const ChosenOptions& chosen) {
    Json list = Json::array();
    for (const ModOption& option : options) {
        Json entry = {{"name", option.name},
                      {"value", datumJson(valueOfOption(option, chosen))},
                      {"default", datumJson(option.initial)},
                      {"help", option.help}};
        if (option.range)
            entry["range"] = Json::array({numberJson(option.range->first), numberJson(option.range->second)});
        if (!option.choices.empty()) entry["choices"] = option.choices;
        list.push_back(std::move(entry));
    }
    return list;
}

void printOptions(Console& console, const std::vector<ModOption>& options, const ChosenOptions& chosen) {
    Table table({"OPTION", "VALUE", "DEFAULT", "TAKES", "HELP"});
    for (const ModOption& option : options)
        table.add({option.name, printable(valueOfOption(option, chosen).text()), printable(option.initial.text()),
                   valuesTakenBy(option), option.help});
    table.print(console);
}

Json modJson(const Mod& mod) {
    Json json = {{"name", mod.name},
                 {"version", mod.version},
                 {"author", mod.author},
                 {"description", mod.description},
                 {"game", mod.game}};
    for (const char* list : {"requires", "values", "rows", "sheets", "code", "records", "files"})
        json[list] = Json::array();
    for (const ModRequirement& requirement : mod.requirements) json["requires"].push_back(requirement.text());
    json["options"] = optionsJson(optionsOf(mod), {});
    for (const ModValue& value : mod.values) json["values"].push_back(modValueReport(value));
    for (const ModRow& row : mod.rows)
        json["rows"].push_back({{"name", row.name}, {"like", row.model.empty() ? Json() : Json(row.model)}});
    for (const ModSheet& sheet : mod.sheets) json["sheets"].push_back({{"name", sheet.name}, {"text", sheet.text}});
    for (const ModPatch& patch : mod.patches)
        json["code"].push_back({{"script", patch.script},
                                {"only", patch.only},
                                {"patch", patch.text},
                                {"form", split(patch.ending(), '.')[1]},
                                {"lua", patch.asLua()}});
    for (const LineEdit& edit : mod.lineEdits)
        json["code"].push_back({{"script", edit.script}, {"only", Json::array({edit.file})}, {"patch", hunksOf(edit)}});
    for (const ModAsset& asset : mod.assets)
        json["records"].push_back({{"name", asset.id.name()}, {"file", printable(asset.file)}, {"only", asset.only}});
    for (const ModFile& file : mod.files) json["files"].push_back(printable(file.file));
    return json;
}

void printMod(Console& console, const Mod& mod, const ChosenOptions& chosen) {
    console.line("{}{}{}", mod.name, mod.version.empty() ? "" : " " + mod.version,
                 mod.author.empty() ? "" : ", by " + mod.author);
    if (!mod.description.empty()) console.line("{}", mod.description);
    for (const ModRequirement& requirement : mod.requirements) console.line("Requires {}", requirement.text());
    printOptions(console, optionsOf(mod), chosen);
    for (const ModRow& row : mod.rows)
        console.line("{}{}", row.line().line(), row.folder.empty() ? "" : "  # " + printable(row.folder));
    Table table({"NAME", ">ORIGINAL", "", "NEW", "KIND", "ONLY IN"});
    for (const ModValue& value : mod.values) {
        table.add({value.shownName(),
                   value.adds       ? "added"
                   : value.original ? value.original->text()
                                    : "",
                   "->", printable(value.value), std::string(value.kind ? kindName(*value.kind) : ""),
                   printable(value.folder + listSome(value.only))});
    }
    for (const ModAsset& asset : mod.assets)
        table.add({asset.id.name(), "", "->", printable(asset.file), "", printable(listSome(asset.only))});
    for (const ModFile& file : mod.files) table.add({file.bareName(), "added", "->", printable(file.file), "", ""});
    table.print(console);
    for (const ModSheet& sheet : mod.sheets) {
        console.line("{}", console.tinted("--- the sheet " + sheet.name, Tint::Heading));
        for (const std::string_view line : splitLines(sheet.text)) console.line("{}", printable(line));
    }
    for (const ModPatch& patch : mod.patches) {
        const std::string where = patch.only.empty() ? "" : ", only in " + listSome(patch.only);
        if (!patch.folder.empty()) console.line("In {}:", printable(patch.folder));
        printDiff(console, "--- code for the script " + patch.script + where, patch.asLua());
    }
    for (const LineEdit& edit : mod.lineEdits)
        printDiff(console, fmt::format("--- code for the script {} in {}", edit.script, edit.file), hunksOf(edit));
}

Json installedModsJson(const std::vector<InstalledMod>& mods) {
    Json list = Json::array();
    for (const InstalledMod& mod : mods) {
        Json conflicts = Json::array();
        for (const Contest& contest : mod.contests)
            conflicts.push_back({{"name", contest.scriptName},
                                 {"winner", contest.winner},
                                 {"losers", contest.losers},
                                 {"cell", contest.name},
                                 {"builds_on_it", contest.builders},
                                 {"left_out", contest.leftOut.empty() ? Json() : Json(contest.leftOut)}});
        list.push_back({{"name", mod.info.name},
                        {"author", mod.info.author},
                        {"description", mod.info.description},
                        {"values", mod.values},
                        {"overridden", mod.overridden},
                        {"version", mod.info.version},
                        {"enabled", mod.info.enabled},
                        {"scripts", mod.scripts},
                        {"records", mod.art},
                        {"conflicts", conflicts},
                        {"gone", mod.gone},
                        {"restored", mod.restored}});
    }
    return list;
}

void printInstalledMods(Console& console, const std::vector<InstalledMod>& mods) {
    if (mods.empty()) return console.line("No mod is applied.");
    Table table({"MOD", "VERSION", "AUTHOR", ">VALUES", ">SCRIPTS", ">ART", "NOTE"});
    std::set<Contest> contests;
    for (const InstalledMod& mod : mods) {
        table.add({mod.info.name, mod.info.version, mod.info.author, std::to_string(mod.values),
                   std::to_string(mod.scripts.size()), std::to_string(mod.art.size()), mod.note()});
        contests.insert(mod.contests.begin(), mod.contests.end());
    }
    table.print(console);
    if (contests.empty()) return;
    console.line("");
    Table conflicts({"CONFLICT", "WINNER", "OVER", ""});
    size_t rows = 0;
    for (const Contest& contest : contests) {
        if (++rows <= kContestsShown)
            conflicts.add({contest.name, contest.winner, listSome(contest.losers), contest.remark()});
    }
    conflicts.print(console);
    if (contests.size() > kContestsShown)
        console.line("And {} more, which --json lists.", contests.size() - kContestsShown);
    rows = 0;
    for (const Contest& contest : contests) {
        if (++rows > kContestsShown || contest.leftOut.empty()) continue;
        console.line("");
        console.line("Code of {} is left out of {}: {}", listSome(contest.losers), contest.name, contest.leftOut);
    }
}

}  // namespace lupatch::cli
