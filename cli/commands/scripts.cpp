// cat, grep and put
#include "app/script_folder.h"
#include "base/encoding.h"
#include "base/text.h"
#include "change/script_search.h"
#include "change/shown_text.h"
#include "checks/language_server.h"
#include "commands/shipment.h"
#include "decompiler/disassembly.h"
#include "files/payload.h"
#include "game/load.h"
#include "game/script_export.h"
#include "game/text_search.h"
#include "platform/whole_file.h"
#include "tables/hash_names.h"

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

decompiler::Decompiled render(const Call& call, const Game& game, const ScriptCopy& copy, const Payload& payload) {
    if (payload.language != Language::Bytecode && (call.has("--asm") || call.has("--stage")) && call.has("SCRIPT"))
        fail("{} is stored as text, so it has no bytecode to show", payload.name);
    if (payload.language != Language::Bytecode && !copy.script->authored) return {std::string(asText(payload.bytes))};
    if (payload.language != Language::Bytecode)
        return {std::string(asText(sourceBytes(shownScript(game, copy, payload).text, payload.bytes)))};
    if (call.has("--asm")) return {decompiler::disassemble(lua::readChunk(payload.bytes))};
    if (const auto stage = stageOf(call)) return {decompiler::dumpStage(lua::readChunk(payload.bytes), *stage)};
    return shownScript(game, copy, payload);
}

size_t inexactCount(const decompiler::Decompiled& text) {
    return static_cast<size_t>(std::ranges::count(text.exact, false));
}

Json scriptJson(const ScriptVersion& version, const decompiler::Decompiled& text) {
    return {{"script", version.script().name},
            {"path", version.script().path},
            {"containers", version.files()},
            {"functions", text.exact.size()},
            {"inexact", inexactCount(text)},
            {"unreadable", version.script().isReadable() ? Json() : Json(version.script().whyUnreadable)}};
}

/// False if the text of some script is out of reach, so that a search or an export is incomplete.
bool hasAllText(const Game& game) {
    return game.folderProblems().empty() && std::ranges::all_of(game.files(), [](const GameFile& file) {
               return file.isReadable() && std::ranges::all_of(file.scripts, &Script::hasText);
           });
}

void warnOfOtherVersions(Console& console, const std::vector<ScriptVersion>& versions, std::string_view consequence) {
    for (const ScriptVersion& other : std::span(versions).subspan(1)) {
        console.warn(fmt::format("the copy in {} differs from that in {}, and {}. Choose it with --only",
                                 listSome(other.files()), listSome(versions[0].files(), 2), consequence));
    }
}

int writeScripts(Call& call, const Game& game, const std::vector<ScriptVersion>& versions) {
    const std::vector<ExportedScript> scripts = ScriptExport(game).filesFor(versions);
    std::vector<ScriptCopy> copies;
    for (const ExportedScript& script : scripts) copies.push_back(script.version.copies[0]);
    const fs::path folder = fullPath(call.path("--out"));
    makeEmptyFolder(folder);
    std::vector<Json> written(scripts.size());
    std::vector<Bytes> texts(scripts.size());
    forEachPayload(game, copies, "Writing", call.console.feedback(), [&](size_t i, const Payload& payload) {
        const bool isListing = payload.language == Language::Bytecode && (call.has("--asm") || call.has("--stage"));
        const std::string name = isListing ? std::string(stemOf(scripts[i].fileName)) + ".txt" : scripts[i].fileName;
        const decompiler::Decompiled text = render(call, game, copies[i], payload);
        writeScratchFile(below(folder, name), asBytes(text.text));
        texts[i] = toBytes(text.text);
        written[i] = scriptJson(scripts[i].version, text);
        written[i]["file"] = name;
    });
    std::map<std::string, Bytes> textsByName;
    for (size_t i = 0; i < scripts.size(); ++i) textsByName[written[i]["file"]] = std::move(texts[i]);
    rememberWrittenScripts(folder, std::move(textsByName));
    if (!game.isKano() && !call.has("--asm") && !call.has("--stage")) {
        for (const auto& [name, text] : checks::languageServerFiles(game.vocabulary()))
            writeFile(below(folder, name), asBytes(text));
    }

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
        : call.console.line("Wrote {} to {}.{}", counted(scripts.size(), "script"), call.text("--out"), exactness);
    return hasAllText(game) ? kSuccess : kFailure;
}

int runCat(Call& call) {
    if (!call.has("SCRIPT") && !call.has("--out")) throw WrongCall("name a SCRIPT, or give --out DIR for all of them");
    const GamePointer game = openGame(call);
    const std::vector<ScriptVersion> versions = call.has("SCRIPT")
                                                    ? findScript(*game, call.text("SCRIPT"), fileFilter(call))
                                                    : scriptVersions(*game, fileFilter(call));
    if (call.has("--out")) return writeScripts(call, *game, versions);

    const auto [file, script] = versions[0].copies[0];
    if (!script->hasText()) fail("{}: script {} cannot be shown: {}", file->name, script->name, script->whyUnreadable);
    const decompiler::Decompiled text = render(call, *game, {file, script}, readPayload(*game, *file, *script));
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

/// Where a script is. All scripts of a zip are in one file, so there the path tells namesakes apart.
std::string placeOfScript(const ScriptVersion& version) {
    const GameFile& file = *version.copies[0].file;
    if (version.copies.size() > 1) return counted(version.copies.size(), "copy", "copies");
    return file.kind == FileKind::Archive ? version.script().path : printable(file.name);
}

/// Prints the strings that match, or adds them to the JSON list. Returns how many there are.
size_t grepGameText(Call& call, const Game& game, Json& list) {
    fileFilter(call).requireKnown(game);
    const std::vector<StringMatch> matches = searchText(game, call.text("TEXT"), fileFilter(call));
    for (const Problem& problem : game.text().problems()) call.console.warn(problem.file + ": " + problem.cause);
    if (matches.empty()) return 0;
    const HashNames& names = game.tables().hashNames();
    for (const StringMatch& match : matches) {
        const std::string key = lowerCase(names.anyNameOf(match.name.hash));
        const std::string cell = key.empty() ? match.name.text() : fmt::format("text.{}.{}", key, match.name.language);
        if (call.has("--json")) {
            list.push_back({{"script", "text"},
                            {"path", ""},
                            {"containers", match.files},
                            {"line", match.line},
                            {"text", match.words},
                            {"name", match.name.text()},
                            {"cell", cell},
                            {"language", match.name.language}});
        } else {
            const std::string place = fmt::format("{} ({}):", cell, printable(whereText(match.files)));
            call.console.line("{} {}", call.console.tinted(place, Tint::Faint),
                              printable(replaceAll(std::string(match.words), "\n", "\\n")));
        }
    }
    return matches.size();
}

int runGrep(Call& call) {
    const GamePointer game = openGame(call);
    const std::vector<ScriptVersion> versions =
        call.has("--text") ? std::vector<ScriptVersion>() : scriptVersions(*game, fileFilter(call));
    const std::vector<ScriptMatch> matches = searchScripts(*game, versions, call.text("TEXT"), call.console.feedback());
    Json list = Json::array();
    for (const ScriptMatch& match : matches) {
        const ScriptVersion& version = versions[match.version];
        if (call.has("--json")) {
            list.push_back({{"script", version.script().name},
                            {"path", version.script().path},
                            {"containers", version.files()},
                            {"line", match.line},
                            {"text", match.text}});
        } else {
            const std::string place =
                fmt::format("{}:{} ({}):", version.script().name, match.line, placeOfScript(version));
            call.console.line("{} {}", call.console.tinted(place, Tint::Faint), match.text);
        }
    }
    const bool isFound = grepGameText(call, *game, list) + matches.size() != 0;
    if (call.has("--json")) call.console.json(list);
    if (!isFound)
        call.console.err() << (call.has("--text") ? "No string holds that text.\n"
                                                  : "No script holds that text, and no string does.\n");
    return isFound && hasAllText(*game) && game->text().problems().empty() ? kSuccess : kFailure;
}

int runPut(Call& call) {
    const bool fromFolder = call.has("--from");
    if (fromFolder ? call.has("SCRIPT") : !call.has("FILE"))
        throw WrongCall("name a SCRIPT and its FILE, or give --from DIR");
    // Read before the game is locked, since standard input may wait.
    Bytes saved = fromFolder ? Bytes() : readFile(call.path("FILE"), limits::kScriptBytes);
    Shipment shipment(call);
    std::vector<EditedScript> scripts;
    if (fromFolder) {
        scripts = readScriptFolder(shipment.game(), fullPath(call.path("--from")), fileFilter(call));
    } else {
        const std::vector<ScriptVersion> versions = findScript(shipment.game(), call.text("SCRIPT"), fileFilter(call));
        scripts.push_back({inputName(call.path("FILE")), keysOf(versions[0]), std::move(saved)});
    }
    ChangeSet pending;
    warnAll(call.console, putScripts(*shipment.workspace(), pending, scripts, call.has("--force")));
    warnAll(call.console, copiesLeftAlone(shipment.game(), scripts, fileFilter(call)));
    const int code = shipment.finish(pending, "put " + listSome(scriptNamesIn(shipment.game(), pending)));
    if (!fromFolder || !deliveryOf(call).writesIntoGame()) return code;
    try {
        rememberShippedScripts(fullPath(call.path("--from")), scripts);
    } catch (const Error& error) {
        call.console.warn(
            fmt::format("the folder could not note this ship, so changing a file back will not count as an edit: {}",
                        error.what()));
    }
    return code;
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
         "Search every script and the game's text, in any letter case",
         {kGame,
          {"TEXT", "Plain text to find", {}, Count::One},
          {"--text", "Search only the game's text"},
          kOnly,
          kExcept,
          kCatalog,
          kJson},
         {"sample-game AddCombo"},
         runGrep},
        {"put",
         "Ship edited scripts to every identical copy",
         withShipOptions(
             {kGame,
              {"SCRIPT", kScriptHelp},
              {"FILE", "The edited source, or - for standard input"},
              {"--from", "Ship each script that was edited in this folder, which cat --out wrote", "DIR"},
              {"--force", "Go on where that may hang the game, replaces later code, or edits an INEXACT function"},
              kOnly,
              kExcept,
              kLevel}),
         {"sample-game scoremanager sources/scoremanager.lua", "sample-game --from sources"},
         runPut},
    };
}

}  // namespace lupatch::cli
