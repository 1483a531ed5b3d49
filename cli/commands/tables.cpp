// table
#include "base/text.h"
#include "change/record_claims.h"
#include "commands/common.h"
#include "commands/sheet_output.h"
#include "game/game_text.h"
#include "sheets/wide_sheet.h"
#include "table.h"
#include "tables/row_text.h"
#include "tables/texture_table.h"

namespace lupatch::cli {
namespace {

std::vector<std::string> commaSeparated(const Call& call, std::string_view option) {
    std::vector<std::string> items;
    for (const std::string& list : call.all(option)) {
        for (const std::string_view item : split(list, ',')) {
            if (!trim(item).empty()) items.emplace_back(trim(item));
        }
    }
    return items;
}

TableQuery queryOf(const Call& call) {
    TableQuery query{conditionsOf(call), commaSeparated(call, "--columns"), {}, call.has("--changed")};
    for (const std::string& item : commaSeparated(call, "--sort")) {
        const bool descends = item.starts_with('-');
        query.order.push_back({item.substr(descends ? 1 : 0), descends});
    }
    return query;
}

bool hasContainers(const Game& game) {
    return game.files().front().kind == FileKind::Container;
}

void listTables(Call& call, const Game& game) {
    Json list = Json::array();
    Table shown({"TABLE", ">ROWS", ">COLUMNS", "ABOUT"});
    for (const lupatch::Table* table : game.tables().all()) {
        list.push_back({{"name", table->name},
                        {"rows", table->rows.size()},
                        {"columns", table->columns.size()},
                        {"label", table->label}});
        shown.add(
            {table->name, std::to_string(table->rows.size()), std::to_string(table->columns.size()), table->label});
    }
    call.has("--json") ? call.console.json(list) : shown.print(call.console);
    if (list.empty() && !call.has("--json")) call.console.err() << "No tables here. 'list --all' lists every number.\n";
    if (hasContainers(game) && !call.has("--json"))
        call.console.line("The table texture lists any textures. It is read only when it is named.");
}

bool isText(const TableView& view) {
    return view.table->origin == lupatch::Table::Origin::Text;
}

Json tableRowJson(const Game& game, const TableView& view, const TableRow& row) {
    Json json = {{"row", row.name}, {"label", shownLabelOf(game, *view.table, row)}, {"cells", Json::object()}};
    if (view.table->origin == lupatch::Table::Origin::Textures) json["containers"] = row.containers;
    if (isText(view)) json.update({{"containers", row.containers}, {"scripts", row.scripts}});
    for (const size_t column : view.columns) {
        const Cell cell{view.table, &row, column};
        if (cell.copies().empty()) continue;
        const std::string& name = cell.heading().name;
        const std::optional<Datum> value = datumOf(cell, {});
        json["cells"][name] = value ? datumJson(*value) : Json(shownText(cell.copies()[0], {}));
        if (cell.isInherited()) json["inherited"].push_back(name);
        if (!value) json["computed"].push_back(name);
        if (isChanged(cell, {})) json["changed"].push_back(name);
        if (copiesDiffer(cell.copies())) json["copies_differ"].push_back(name);
    }
    return json;
}

/// An inherited value is in brackets, and a changed one has a star.
std::string tableCellText(const Cell& cell) {
    if (cell.copies().empty()) return {};
    const Use& use = cell.use();
    std::string text = use.hashName.empty() ? shownText(cell.copies()[0], {}) : "#" + use.hashName;
    if (copiesDiffer(cell.copies())) text += " / ...";
    if (cell.isInherited()) return text.empty() ? text : "(" + text + ")";
    return isChanged(cell, {}) ? text + "*" : text;
}

void printTableView(Console& console, const Game& game, const TableView& view) {
    std::vector<std::string> headings = {upperCase(view.table->name), "LABEL"};
    for (const size_t column : view.columns) {
        const bool hasNumbers = std::ranges::any_of(view.rows, [&](const TableRow* row) {
            const std::optional<Datum> value = datumOf({view.table, row, column}, {});
            return value && value->isNumber();
        });
        headings.push_back((hasNumbers ? ">" : "") + upperCase(view.table->columns[column].name));
    }
    if (isText(view)) headings.insert(headings.end(), {"CONTAINERS", "SCRIPTS"});
    Table shown(headings);
    for (const TableRow* row : view.rows) {
        std::vector<std::string> cells = {row->name, shownLabelOf(game, *view.table, *row)};
        Tint tint = Tint::Plain;
        for (const size_t column : view.columns) {
            cells.push_back(tableCellText({view.table, row, column}));
            if (isChanged({view.table, row, column}, {})) tint = Tint::Changed;
        }
        if (isText(view)) cells.insert(cells.end(), {listSome(row->containers, 3), listSome(row->scripts, 3)});
        shown.add(std::move(cells), tint);
    }
    shown.print(console);
    if (view.rows.empty()) console.err() << "No row matches.\n";
}

void showTable(Call& call, const Game& game, const lupatch::Table& table, const TableQuery& query, bool asSheet) {
    if (query.onlyChanged) game.requireOriginals();
    const TableView view = viewOf(table, query);
    if (asSheet) {
        outputSheet(call, wideSheetText(game, view));
    } else if (call.has("--json")) {
        Json rows = Json::array();
        for (const TableRow* row : view.rows) rows.push_back(tableRowJson(game, view, *row));
        call.console.json(rows);
    } else {
        printTableView(call.console, game, view);
    }
}

int runTable(Call& call) {
    const bool asSheet = wantsSheet(call);
    for (const char* option : {"--where", "--columns", "--sort", "--changed", "--csv", "--out"}) {
        if (call.has(option) && !call.has("TABLE")) throw WrongCall(fmt::format("{} needs a table's name", option));
    }
    const TableQuery query = queryOf(call);
    const WorkspacePointer workspace = openWorkspace(call);
    const GamePointer& game = workspace->gamePointer();
    const std::string name = lowerCase(trim(call.text("TABLE")));
    std::vector<Problem> damaged;
    if (!call.has("TABLE")) {
        listTables(call, *game);
    } else if (name == kTextureTable && hasContainers(*game)) {
        const TextureList list = listTextures(*game, call.console.feedback());
        showTable(call, *game, textureTable(list, changedTexturesOf(workspace->ledger().stack)), query, asSheet);
        damaged = list.problems;
    } else {
        showTable(call, *game, requireTable(*game, call.text("TABLE")), query, asSheet);
        if (name == kTextTable) damaged = game->text().problems();
    }
    for (const Problem& problem : damaged) call.console.warn(problem.file + ": " + problem.cause);
    return game->problems().empty() && damaged.empty() ? kSuccess : kFailure;
}

}  // namespace

Commands tableCommands() {
    return {{"table",
             "List the tables, or print one as rows and columns",
             {kGame,
              {"TABLE", "A table's name, such as bear"},
              kWhere,
              {"--columns", "Only these columns, in this order; names or patterns, with commas", "COLUMNS", Count::Any},
              {"--sort", "Sort by these columns; a - in front sorts downwards", "COLUMNS", Count::Any},
              {"--changed", "Only rows with a cell that differs from the original"},
              kCsv,
              kSheetOut,
              kCatalog,
              kJson},
             {"sample-game", "sample-game combo --sort=-threshold"},
             runTable}};
}

}  // namespace lupatch::cli
