#include "commands/common.h"

#include "base/text.h"
#include "game/load.h"
#include "table.h"

namespace lupatch::cli {
namespace {

void warnOfProblems(Console& console, const Game& game) {
    for (const Problem& problem : game.problems()) console.warn(problem.file + ": " + problem.cause);
}

}  // namespace

std::vector<Parameter> withShipOptions(std::vector<Parameter> parameters) {
    parameters.insert(parameters.end(),
                      {{"--dry-run", "Show what would change, and write nothing"},
                       {"--out", "Leave the game alone, and write the changed containers to this folder", "DIR"},
                       kCompress,
                       {"--skip-unreadable", "Go on where a container cannot be read, though a copy may be in it"},
                       kCatalog,
                       kJson});
    return parameters;
}

FileFilter fileFilter(const Call& call) {
    return {call.all("--only"), call.all("--except")};
}

lzx::Level lzxLevel(const Call& call) {
    const std::string level = lowerCase(call.text("--level"));
    if (level.empty() || level == "game") return lzx::Level::Game;
    if (level != "fast" && level != "best") throw WrongCall("--level is fast or best");
    return level == "fast" ? lzx::Level::Fast : lzx::Level::Best;
}

lu::Compression compression(const Call& call) {
    return call.has("--compress") || call.has("--level") ? lu::Compression(lzxLevel(call)) : std::nullopt;
}

Catalog catalogFor(const Call& call) {
    std::vector<fs::path> files;
    for (const std::string& file : call.all("--catalog")) files.push_back(toPath(file));
    return Catalog::load(files);
}

GamePointer openGame(Call& call, std::string_view parameter) {
    GamePointer game = loadGame(Scope::of(call.path(parameter)), catalogFor(call), call.console.feedback());
    warnOfProblems(call.console, *game);
    return game;
}

std::vector<Assignment> assignmentsOf(const Call& call, std::string_view parameter) {
    std::vector<Assignment> assignments;
    for (const std::string& text : call.all(parameter)) {
        try {
            assignments.push_back(Assignment::parse(text));
        } catch (const Error& error) {
            if (text.find('=') == std::string::npos) throw WrongCall(error.what());
            throw;
        }
    }
    return assignments;
}

void warnAll(Console& console, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) console.warn(note);
}

Json findingsJson(const std::vector<score::Finding>& findings) {
    Json list = Json::array();
    for (const score::Finding& finding : findings) {
        list.push_back(
            {{"severity", finding.isError ? "error" : "warning"}, {"message", finding.text}, {"names", finding.names}});
    }
    return list;
}

Json numberJson(Number number) {
    return number.kind() == Kind::Integer ? Json(number.asInteger().value()) : Json(number.asDouble());
}

Json copyJson(const Copy& copy) {
    const Use& use = *copy.use;
    const bool hasOriginal = copy.original && !copy.original->isComputed();
    return {{"name", use.name},
            {"value", use.isComputed() ? Json() : numberJson(use.value)},
            {"text", use.text},
            {"kind", use.isComputed() ? "computed" : kindName(use.value.kind())},
            {"container", copy.file->name},
            {"script", copy.script->name},
            {"original", hasOriginal ? numberJson(copy.original->value) : Json()},
            {"changed", copy.isChanged()},
            {"label", use.label},
            {"group", use.group},
            {"role", roleName(use.role)},
            {"function", use.function},
            {"call", use.call},
            {"condition", use.condition},
            {"line", use.line == 0 ? Json() : Json(use.line)},
            {"shared_with", copy.sharedWith()},
            {"hash", use.isHash},
            {"hash_of", use.hashName.empty() ? Json() : Json(use.hashName)},
            {"path", copy.script->path}};
}

std::string whereText(const std::vector<std::string>& files) {
    return files.size() == 1 ? files[0] : fmt::format("{} copies", files.size());
}

Json changesJson(const std::vector<Change>& changes) {
    Json list = Json::array();
    for (const Change& change : changes) {
        const Use& use = *change.copy.use;
        list.push_back({{"name", use.name},
                        {"container", change.copy.file->name},
                        {"script", change.copy.script->name},
                        {"old", numberJson(use.value)},
                        {"new", numberJson(change.value)},
                        {"old_text", use.text},
                        {"text", change.text()},
                        {"kind", kindName(change.value.kind())}});
    }
    return list;
}

void printChanges(Console& console, const std::vector<ChangeSummary>& rows) {
    Table table({"NAME", ">OLD", "", ">NEW", "WHERE"});
    for (const ChangeSummary& row : rows) table.add({row.name, row.before, "->", row.after, whereText(row.files)});
    table.print(console);
}

Shipment::Shipment(Call& call, lu::Compression compression, bool dryRun)
    : call_(call), compression_(compression), dryRun_(dryRun) {
    const Scope scope = Scope::of(call.path("GAME"));
    const Catalog catalog = catalogFor(call);
    if (!dryRun && !call.has("--out")) writer_.emplace(scope, call.console.feedback());
    game_ = loadGame(scope, catalog, call.console.feedback());
    warnOfProblems(call.console, *game_);
}

const HistoryView& Shipment::history() {
    if (writer_) return writer_->view();
    return view_ ? *view_ : view_.emplace(game_->scope());
}

int Shipment::finish(ShipPlan plan, const Json& extra) {
    Console& console = call_.console;
    plan.compression = compression_;
    if (!call_.has("--skip-unreadable")) game_->requireNoHiddenCopy(plan.changedScripts());

    const std::vector<std::string> files = writer_   ? ship(*writer_, *game_, plan)
                                           : dryRun_ ? rehearseShip(*game_, plan, console.feedback())
                                                     : shipTo(call_.path("--out"), *game_, plan, console.feedback());
    if (call_.has("--json")) {
        Json result = {{"changes", changesJson(plan.reportedChanges())}, {"files", files}, {"dry_run", dryRun_}};
        result.update(extra);
        console.json(result);
        return kSuccess;
    }
    printChanges(console, summarise(plan.reportedChanges()));
    const std::string written =
        counted(files.size(), "file") + (plan.scripts.empty() ? "" : " (" + listSome(files) + ")");
    if (files.empty()) {
        console.line("Nothing to change, so no file was written.");
    } else if (dryRun_) {
        console.line("Dry run: {} would be written.", written);
    } else if (writer_) {
        console.line("Shipped {}. 'lupatch undo' takes it back.", written);
    } else {
        console.line("Wrote {} to {}. The game is as it was.", written, call_.text("--out"));
    }
    return kSuccess;
}

int Shipment::finish(const Edits& edits, ShipPlan plan) {
    plan.changes = edits.changes(*game_);
    return finishWithFindings(std::move(plan), score::checkEdits(*game_, edits));
}

int Shipment::finishWithFindings(ShipPlan plan, const std::vector<score::Finding>& findings) {
    const int code = finish(std::move(plan), {{"findings", findingsJson(findings)}});
    for (const score::Finding& finding : findings) call_.console.warn(finding.text);
    return code;
}

}  // namespace lupatch::cli
