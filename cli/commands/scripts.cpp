// cat, grep and put
#include <set>

#include "app/effects.h"
#include "app/put.h"
#include "base/encoding.h"
#include "base/text.h"
#include "commands/common.h"
#include "decompiler/disassembly.h"
#include "game/load.h"
#include "lua/analysis/naming.h"
#include "platform/whole_file.h"

namespace lupatch::cli {
namespace {

constexpr std::string_view kScriptHelp = "A script's name, or its path";

std::optional<decompiler::Stage> stageOf(const Call& call) {
    if (!call.has("--stage")) return std::nullopt;
    const std::map<std::string, decompiler::Stage> stages = {
        {"jumps", decompiler::Stage::Jumps}, {"tree", decompiler::Stage::Tree}, {"names", decompiler::Stage::Names}};
    if (!stages.contains(call.text("--stage"))) throw WrongCall("--stage is jumps, tree or names");
    return stages.at(call.text("--stage"));
}

decompiler::Decompiled render(const Call& call, const Game& game, const ScriptVersion& version) {
    const Payload payload = readPayload(game, *version.copies[0].file, version.script());
    if (payload.language != Language::Bytecode && (call.has("--asm") || call.has("--stage")) && call.has("SCRIPT"))
        fail("{} is stored as text, so it has no bytecode to show", payload.name);
    if (payload.language != Language::Bytecode) return {std::string(asText(payload.bytes))};
    if (call.has("--asm")) return {decompiler::disassemble(lua::readChunk(payload.bytes))};
    if (const auto stage = stageOf(call)) return {decompiler::dumpStage(lua::readChunk(payload.bytes), *stage)};
    return scriptText(payload, *version.script().values);
}

size_t inexactCount(const decompiler::Decompiled& text) {
    return static_cast<size_t>(std::ranges::count(text.exact, false));
}

Json scriptJson(const ScriptVersion& version, const decompiler::Decompiled& text) {
    return {{"script", version.script().name},
            {"containers", version.files()},
            {"functions", text.exact.size()},
            {"inexact", inexactCount(text)}};
}

void warnOfOtherVersions(Console& console, const std::vector<ScriptVersion>& versions, std::string_view consequence) {
    for (const ScriptVersion& other : std::span(versions).subspan(1)) {
        console.warn(fmt::format("the copy in {} differs from that in {}, and {}. Choose it with --only",
                                 listSome(other.files()), listSome(versions[0].files(), 2), consequence));
    }
}

int writeScripts(Call& call, const Game& game, const std::vector<ScriptVersion>& versions) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const ScriptVersion& version : versions) {
        const Language language = version.script().language;
        const std::string extension = language == Language::KanoJson ? ".json"
                                      : language == Language::Bytecode && (call.has("--asm") || call.has("--stage"))
                                          ? ".txt"
                                          : ".lua";
        std::string stem = analysis::namePart(version.script().name);
        if (taken.contains(stem)) stem += "." + analysis::namePart(stemOf(version.copies[0].file->name));
        while (!taken.insert(stem).second) stem += "_";
        names.push_back(stem + extension);
    }
    const fs::path folder = fullPath(call.path("--out"));
    makeEmptyFolder(folder);
    std::vector<Json> written(versions.size());
    forEachIndex(versions.size(), "Writing", call.console.feedback(), [&](size_t i) {
        const decompiler::Decompiled text = render(call, game, versions[i]);
        writeScratchFile(below(folder, names[i]), asBytes(text.text));
        (written[i] = scriptJson(versions[i], text))["file"] = names[i];
    });
    size_t functions = 0;
    size_t inexact = 0;
    for (const Json& one : written) {
        functions += one["functions"].get<size_t>();
        inexact += one["inexact"].get<size_t>();
        if (one["inexact"] != 0)
            call.console.warn(fmt::format("{}: {} marked INEXACT", one["file"].get<std::string>(),
                                          counted(one["inexact"], "function is", "functions are")));
    }
    const std::string exactness = functions == 0 ? ""
                                                 : fmt::format(" {} of {} compile back exactly.", functions - inexact,
                                                               counted(functions, "function"));
    call.has("--json")
        ? call.console.json(written)
        : call.console.line("Wrote {} to {}.{}", counted(names.size(), "script"), call.text("--out"), exactness);
    return game.problems().empty() ? kSuccess : kFailure;
}

int runCat(Call& call) {
    if (!call.has("SCRIPT") && !call.has("--out")) throw WrongCall("name a SCRIPT, or give --out DIR for all of them");
    const GamePointer game = openGame(call);
    const std::vector<ScriptVersion> versions = call.has("SCRIPT")
                                                    ? findScript(*game, call.text("SCRIPT"), fileFilter(call))
                                                    : scriptVersions(*game, fileFilter(call));
    if (call.has("--out")) return writeScripts(call, *game, versions);

    const decompiler::Decompiled text = render(call, *game, versions[0]);
    if (call.has("--json")) {
        Json result = scriptJson(versions[0], text);
        result["text"] = decodeText(asBytes(text.text));
        call.console.json(result);
    } else {
        call.console.document(text.text);
    }
    warnOfOtherVersions(call.console, versions, "is not shown");
    if (inexactCount(text) != 0)
        call.console.warn(fmt::format("{} of {} marked INEXACT", inexactCount(text),
                                      counted(text.exact.size(), "function is", "functions are")));
    return kSuccess;
}

int runGrep(Call& call) {
    const GamePointer game = openGame(call);
    const std::vector<ScriptVersion> versions = scriptVersions(*game, fileFilter(call));
    Json list = Json::array();
    for (const ScriptMatch& match : searchScripts(*game, versions, call.text("TEXT"), call.console.feedback())) {
        const ScriptVersion& version = versions[match.version];
        list.push_back({{"script", version.script().name},
                        {"containers", version.files()},
                        {"line", match.line},
                        {"text", match.text}});
        if (call.has("--json")) continue;
        const std::string place =
            fmt::format("{}:{} ({}):", version.script().name, match.line, printable(whereText(version.files())));
        call.console.line("{} {}", call.console.tinted(place, Tint::Faint), match.text);
    }
    if (call.has("--json")) call.console.json(list);
    if (list.empty()) call.console.err() << "No script holds that text.\n";
    return !list.empty() && game->problems().empty() ? kSuccess : kFailure;
}

int runPut(Call& call) {
    const Bytes saved = readFile(call.path("FILE"), limits::kScriptBytes);
    Shipment shipment(call);
    const std::vector<ScriptVersion> versions = findScript(shipment.game(), call.text("SCRIPT"), fileFilter(call));
    ShipPlan plan{.title = "put " + versions[0].script().name};
    plan.scripts = within(inputName(call.path("FILE")),
                          [&] { return planPut(shipment.game(), versions[0], saved, call.has("--force")); });
    warnOfOtherVersions(call.console, versions, "is left alone");
    const ScriptEffects effects = effectsOf(shipment.game(), plan.scripts);
    plan.implied = effects.changes;
    return shipment.finishWithFindings(std::move(plan), effects.findings);
}

}  // namespace

Commands scriptCommands() {
    return {
        {"cat",
         "Print a script as Lua source",
         {kGame,
          {"SCRIPT", kScriptHelp},
          {"--out", "Write every script into this new or empty folder", "DIR"},
          {"--asm", "Show the instructions"},
          {"--stage", "Show a stage of the decompiler: jumps, tree or names", "STAGE"},
          kOnly,
          kExcept,
          kCatalog,
          kJson},
         {"sample-game scoremanager", "sample-game --out sources"},
         runCat},
        {"grep",
         "Search every script, in any letter case",
         {kGame, {"TEXT", "Plain text to find", {}, Count::One}, kOnly, kExcept, kCatalog, kJson},
         {"sample-game AddCombo"},
         runGrep},
        {"put",
         "Ship an edited script to every identical copy",
         withShipOptions({kGame,
                          {"SCRIPT", kScriptHelp, {}, Count::One},
                          {"FILE", "The edited source, or - for standard input", {}, Count::One},
                          {"--force", "Also compile functions marked INEXACT from the text"},
                          kOnly,
                          kExcept,
                          kLevel}),
         {"sample-game scoremanager sources/scoremanager.lua"},
         runPut},
    };
}

}  // namespace lupatch::cli
