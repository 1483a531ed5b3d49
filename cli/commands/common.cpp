#include "commands/common.h"

#include "base/text.h"
#include "change/table_view.h"

namespace lupatch::cli {

void warnOfProblems(Console& console, const Game& game) {
    for (const Problem& problem : game.problems()) console.warn(problem.file + ": " + problem.cause);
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

WorkspacePointer openWorkspace(Call& call, std::string_view parameter) {
    auto workspace =
        std::make_shared<const Workspace>(Scope::of(call.path(parameter)), catalogFor(call), call.console.feedback());
    warnOfProblems(call.console, workspace->game());
    call.console.heldToTheEnd.push_back(workspace);
    return workspace;
}

GamePointer openGame(Call& call, std::string_view parameter) {
    return openWorkspace(call, parameter)->gamePointer();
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

std::vector<RowCondition> conditionsOf(const Call& call) {
    std::vector<RowCondition> conditions;
    for (const std::string& text : call.all("--where")) {
        try {
            conditions.push_back(RowCondition::parse(text));
        } catch (const Error& error) {
            throw WrongCall(fmt::format("--where: {}", error.what()));
        }
    }
    return conditions;
}

void warnAll(Console& console, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) console.warn(note);
}

Json findingsJson(const std::vector<score::Finding>& findings) {
    Json list = Json::array();
    for (const score::Finding& finding : findings) {
        list.push_back({{"severity", finding.isError ? "error" : "warning"},
                        {"message", finding.text},
                        {"names", finding.names},
                        {"hang", finding.isHang}});
        if (const std::optional<checks::CodeLocation>& code = finding.code) {
            list.back().update({{"script", code->script},
                                {"line", code->line},
                                {"file", code->file.empty() ? Json() : Json(code->file)},
                                {"layer", code->layer.empty() ? Json() : Json(code->layer)}});
        }
    }
    return list;
}

Json numberJson(Number number) {
    return number.kind() == Kind::Integer ? Json(number.asInteger().value()) : Json(number.asDouble());
}

Json datumJson(const Datum& value) {
    if (value.isNumber()) return numberJson(value.number());
    return value.type() == DatumType::Flag ? Json(value.text() == "true") : Json(shownText(value));
}

std::string_view kindText(const Datum& value) {
    return value.isNumber() ? kindName(value.number().kind()) : typeName(value.type());
}

Json copyJson(const Game& game, const Copy& copy) {
    const Use& use = *copy.use;
    const bool hasOriginal = copy.original && !copy.original->isComputed();
    const Cell cell = game.tables().cellOf(copy);
    const std::string nameInTable = cell.nameInTable();
    return {{"name", game.tables().scriptNameOf(copy)},
            {"value", use.isComputed() ? Json() : datumJson(use.datum())},
            {"text", shownText(copy, {})},
            {"kind", use.isComputed() ? "computed" : kindText(use.datum())},
            {"container", copy.file->name},
            {"script", copy.script->name},
            {"original", hasOriginal ? datumJson(copy.original->datum()) : Json()},
            {"changed", copy.isChanged()},
            {"label", use.label.empty() ? cell.label() : use.label},
            {"group", use.group},
            {"role", roleName(use.role)},
            {"function", use.function},
            {"call", use.call},
            {"condition", use.condition},
            {"line", use.line == 0 ? Json() : Json(use.line)},
            {"shared_with", copy.sharedWith()},
            {"hash", copy.isHash()},
            {"hash_of", use.hashName.empty() ? Json() : Json(use.hashName)},
            {"path", copy.script->path},
            {"cell", nameInTable.empty() ? Json() : Json(nameInTable)}};
}

std::string whereText(const std::vector<std::string>& files) {
    return files.size() == 1 ? files[0] : fmt::format("{} copies", files.size());
}

}  // namespace lupatch::cli
