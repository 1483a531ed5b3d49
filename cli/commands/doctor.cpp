#include "doctor/doctor.h"

#include "app/lua_mods.h"
#include "base/encoding.h"
#include "base/text.h"
#include "commands/common.h"
#include "commands/doctor_survey.h"
#include "doctor/published.h"
#include "game/load.h"
#include "table.h"

namespace lupatch::cli {
namespace {

#ifdef _WIN32
constexpr std::string_view kSystem = "Windows";
#else
constexpr std::string_view kSystem = "POSIX";
#endif

struct NamedTally {
    const char* key;
    const char* label;
    Tally Diagnosis::*tally;
};

constexpr std::array<NamedTally, 10> kTallies = {{
    {"files_rebuilt", "files decoded and rebuilt", &Diagnosis::filesRebuilt},
    {"scripts_rebuilt", "distinct scripts read and rebuilt", &Diagnosis::scriptsRebuilt},
    {"functions_exact", "functions decompiled exactly", &Diagnosis::functionsExact},
    {"values_edited", "scoring values edited and read back", &Diagnosis::valuesEdited},
    {"scripts_edited", "scripts edited as by a ship and read back", &Diagnosis::scriptsEdited},
    {"files_edited", "files rebuilt with those edits", &Diagnosis::filesEdited},
    {"strings_edited", "strings of game text edited and read back", &Diagnosis::stringsEdited},
    {"language_files_edited", "language files rebuilt with those edits", &Diagnosis::languageFilesEdited},
    {"word_cells_edited", "flags, strings and symbols in tables edited", &Diagnosis::wordCellsEdited},
    {"textures_rebuilt", "textures rebuilt from their levels", &Diagnosis::texturesRebuilt},
}};

struct Report {
    Diagnosis diagnosis;
    PublishedComparison published;
    std::vector<ScriptOverride> overrides;
    size_t computed = 0;
    size_t changed = 0;
};

Json reportJson(const Report& report) {
    Json json = {{"version", LUPATCH_VERSION},
                 {"system", kSystem},
                 {"ok", report.diagnosis.faults.empty()},
                 {"formats", report.diagnosis.formats},
                 {"computed", report.computed},
                 {"changed", report.changed},
                 {"compared_with", report.published.game.empty() ? Json() : Json(report.published.game)},
                 {"figures", Json::array()},
                 {"lua_mods", Json::array()},
                 {"faults", Json::array()}};
    for (const auto& [key, label, member] : kTallies) {
        const Tally& tally = report.diagnosis.*member;
        json["trials"][key] = {{"passed", tally.passed}, {"tried", tally.tried}};
    }
    const BytecodeSearch& search = report.diagnosis.bytecodeSearch;
    json["bytecode_search"] = {
        {"records", search.records}, {"of_other_types", search.ofOtherTypes}, {"unlisted", search.unlisted}};
    json["textures_not_understood"] = report.diagnosis.otherTextureRecords;
    json["tables"] = tablesSurveyJson(report.diagnosis.tables);
    json["text"] = textSurveyJson(report.diagnosis);
    for (const Figure& figure : report.published.figures) {
        json["figures"].push_back({{"what", figure.what},
                                   {"published", figure.published},
                                   {"found", figure.found},
                                   {"agrees", figure.agrees()}});
    }
    for (const ScriptOverride& found : report.overrides)
        json["lua_mods"].push_back(
            {{"file", found.shortName}, {"script", found.script}, {"changed", found.hidesChange}});
    for (const Problem& fault : report.diagnosis.faults)
        json["faults"].push_back({{"file", fault.file}, {"cause", fault.cause}});
    return json;
}

void printBytecodeSearch(Console& console, const BytecodeSearch& search) {
    if (search.records == 0) return;
    console.line("\nLooked for bytecode in all {}, of every type: {} outside the scripts' type, {} not listed.",
                 counted(search.records, "record"), search.ofOtherTypes, search.unlisted);
}

void printFigures(Console& console, const PublishedComparison& published) {
    if (published.game.empty()) return;
    console.line("\nBeside the published figures of {}. A sample, a part or another edition will differ:",
                 published.game);
    Table table({"COUNT OF", ">FOUND", ">PUBLISHED", ""});
    for (const Figure& figure : published.figures) {
        table.add({figure.what, std::to_string(figure.found),
                   fmt::format("{}{}", figure.published, figure.isMinimum ? "+" : ""),
                   figure.agrees() ? "" : "differs"});
    }
    table.print(console);
}

void printOverrides(Console& console, const std::vector<ScriptOverride>& overrides) {
    if (overrides.empty()) return;
    console.line("\nReStuff runs these files in place of the game's scripts, so changes to those do not show there:");
    for (const ScriptOverride& found : overrides)
        console.line("  {}{}", printable(found.shortName), found.hidesChange ? ", which hides a shipped change" : "");
}

/// Each cause once, so that a fault that every file has still gives a short report.
void printFaults(Console& console, const std::vector<Problem>& faults) {
    constexpr size_t kCausesShown = 12;
    std::map<std::string, std::vector<std::string>> filesByCause;
    for (const Problem& fault : faults) filesByCause[fault.cause].push_back(fault.file);
    console.line("\n{}", faults.empty() ? "No faults." : counted(faults.size(), "fault") + ":");
    size_t shown = 0;
    for (const auto& [cause, files] : filesByCause) {
        if (++shown <= kCausesShown) console.line("  {}: {}", printable(listSome(files, 3)), printable(cause));
    }
    if (shown > kCausesShown) console.line("  and {}, which --json lists", counted(shown - kCausesShown, "more cause"));
}

void printReport(Console& console, const Report& report) {
    std::vector<std::string> formats;
    for (const auto& [format, count] : report.diagnosis.formats) formats.push_back(fmt::format("{} {}", count, format));
    console.line("lupatch {} on {}", LUPATCH_VERSION, kSystem);
    console.line("Files: {}. Scoring values: {} computed by their script, {} changed by lupatch.\n",
                 join(formats, ", "), report.computed, report.changed);
    Table table({"TRIED IN MEMORY", ">PASSED", ">OF"});
    for (const auto& [key, label, member] : kTallies) {
        const Tally& tally = report.diagnosis.*member;
        table.add({label, std::to_string(tally.passed), std::to_string(tally.tried)},
                  tally.passed == tally.tried ? Tint::Plain : Tint::Bad);
    }
    table.print(console);
    if (const size_t others = report.diagnosis.otherTextureRecords; others != 0)
        console.line("\nLeft alone, as not understood: {} with the type of textures.", counted(others, "record"));
    printBytecodeSearch(console, report.diagnosis.bytecodeSearch);
    printTablesSurvey(console, report.diagnosis.tables);
    printTextSurvey(console, report.diagnosis);
    printFigures(console, report.published);
    printOverrides(console, report.overrides);
    printFaults(console, report.diagnosis.faults);
}

int runDoctor(Call& call) {
    // Warnings name paths, and people paste all that they see.
    const Feedback quiet{.progress = call.console.feedback().progress};
    const auto workspace = std::make_shared<const Workspace>(Scope::of(call.path("GAME")), catalogFor(call), quiet);
    const GamePointer game = workspace->gamePointer();
    Report report{diagnose(workspace, quiet), compareWithPublished(*game),
                  findOverrides(findLuaMods(game->scope()), *game)};
    for (const Cell& number : game->tables().numbers().scoring()) {
        report.computed += number.use().isComputed() ? 1 : 0;
        report.changed += std::ranges::any_of(number.copies(), &Copy::isChanged) ? 1 : 0;
    }
    call.has("--json") ? call.console.json(reportJson(report)) : printReport(call.console, report);
    return report.diagnosis.faults.empty() ? kSuccess : kFailure;
}

}  // namespace

Commands doctorCommands() {
    return {{"doctor",
             "Try everything in memory, and print a report that is fit to share",
             {kGame, kCatalog, kJson},
             {"sample-game"},
             runDoctor}};
}

}  // namespace lupatch::cli
