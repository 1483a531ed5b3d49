#include "layer_game.h"

#include "base/text.h"

namespace lupatch::test {
namespace {

using layer_model::kBearFile;

constexpr std::array kBearColumns = {"leadership", "health", "max_fear"};
constexpr std::array kScareFiles = {"armybear.lu", "copbear.lu"};

layer_model::Values bearCells(const std::string& row, double leadership, double health, double fear) {
    return {{{kBearFile, row, "leadership"}, leadership},
            {{kBearFile, row, "health"}, health},
            {{kBearFile, row, "max_fear"}, fear}};
}

/// The start of a bear's statement, up to the last of its cells. The decompiler prints it the same way.
std::string bearStart(const layer_model::Values& values, const std::string& row) {
    const auto cell = [&](const char* column) { return values.at({kBearFile, row, column}); };
    return fmt::format(R"(NPCDef("{}", 0, JOCK, 0, FACTION_COP_BEAR_HASH, {}, false, {{0.2, 0.3, 1.0}}, {}, {},)", row,
                       cell("leadership"), cell("health"), cell("max_fear"));
}

std::string bearStatement(const layer_model::Values& values, const std::string& row) {
    return fmt::format(R"({} = {} 1.5, {{0.4, 0.7, 1.0}}, COP_SOUNDSUFFIX, "revolver"))", row, bearStart(values, row));
}

std::string lineText(const layer_model::Line& line, const std::string& name) {
    const std::string old = line.isFormula() ? fmt::format("old*{}+", line.times) : "";
    const std::string condition =
        line.leadershipAbove ? fmt::format(" where leadership>{}", *line.leadershipAbove) : "";
    return fmt::format("{} = {}{}{}\n", name, old, line.plus, condition);
}

}  // namespace

LayerGame::LayerGame() {
    setVariable("LUPATCH_THREADS", "1");
    for (const layer_model::Mod& mod : allMods()) writeMod(mod);
}

const layer_model::Values& LayerGame::originalValues() {
    static const layer_model::Values kValues = [] {
        layer_model::Values values = bearCells("chubby", 50, 135, 1500);
        values.merge(bearCells("curly", 40, 201, 1800));
        for (const char* name : kScareFiles) values[{name, "scare", "points"}] = 500;
        return values;
    }();
    return kValues;
}

const std::vector<layer_model::Mod>& LayerGame::allMods() {
    // Odd numbers make the formulas round. Conditions decide only `max_fear`, and the mods that have one also set a
    // leadership, which their own condition must not see.
    static const std::vector<layer_model::Mod> kMods = {
        {"leader", 1, {{"chubby", "leadership", 0, 77}, {"chubby", "health", 0, 271}}},
        {"leader", 2, {{"curly", "leadership", 0, 78}, {"chubby", "health", 0, 273}, {"scare", "points", 0, 701}}},
        {"rival", 1, {{"chubby", "leadership", 0, 30}, {"chubby", "health", 0, 501}, {"scare", "points", 0, 901}}},
        {"rival", 2, {{"chubby", "health", 0, 271}, {"chubby", "max_fear", 0, 3001}, {"scare", "points", 0, 903}}},
        {"tough", 1, {{"*", "health", 1.5, 0}, {"scare", "points", 1.5, 0}}},
        {"tough", 2, {{"*", "health", 0.5, 100}, {"*", "leadership", 1.5, 0}}},
        {"picky", 1, {{"curly", "leadership", 0, 90}, {"*", "max_fear", 0, 9999, 60}}},
        {"picky", 2, {{"curly", "leadership", 0, 91}, {"*", "max_fear", 1.5, 1, 60}}},
        {"newbie", 1, {}, bearCells("newbie", 65, 151, 1600)},
        {"newbie", 2, {}, bearCells("newbie", 55, 171, 1600)}};
    return kMods;
}

Files LayerGame::filesOfEdition(int edition) {
    const std::string news = edition == 0 ? "" : fmt::format("Update{}(1, 2.5)\n", edition);
    const std::string bears =
        bearStatement(originalValues(), "chubby") + "\n" + news + bearStatement(originalValues(), "curly");
    Files files = {{kBearFile, containerWith({{kBearScript, bears}})}};
    for (const char* name : kScareFiles)
        files[name] = containerWith({{"finishingscare", news + award("SCORE_FINISHING_SCARE", "500.0")}});
    return files;
}

std::string LayerGame::folderOf(const layer_model::Mod& mod) const {
    return at(fmt::format("{}-{}", mod.name, mod.version));
}

std::string LayerGame::nameOf(const layer_model::Cell& cell) {
    return cell.row == "scare" ? "finishingscare" : fmt::format("bear.{}.{}", cell.row, cell.column);
}

void LayerGame::writeMod(const layer_model::Mod& mod) const {
    Files files = {{"mod.toml", toBytes(fmt::format("name = '{}'\nversion = '{}'\n", mod.name, mod.version))}};
    std::string lines;
    for (const layer_model::Line& line : mod.lines) lines += lineText(line, nameOf({{}, line.row, line.column}));
    if (!lines.empty()) files["values.txt"] = toBytes(lines);
    if (!mod.adds.empty()) {
        const std::string patch = "lupatch patch 1\n@@ statements in top\nbefore end\n+ " +
                                  bearStatement(mod.adds, mod.adds.begin()->first.row) + "\n";
        files[fmt::format("scripts/{}.patch", kBearScript)] = toBytes(patch);
    }
    putFiles(toPath(folderOf(mod)), files);
}

layer_model::Values LayerGame::valuesInTheGame() const {
    layer_model::Values values;
    for (const Json& row : succeed("table", {"bear", "--json"}).json()) {
        for (const char* column : kBearColumns) {
            const Json& value = row.at("cells").at(column);
            EXPECT_TRUE(value.is_number_integer()) << value;
            values[{kBearFile, row.at("row").get<std::string>(), column}] = value.get<double>();
        }
    }
    for (const Json& copy : succeed("list", {"finishingscare", "--json"}).json()) {
        EXPECT_EQ(copy.at("kind"), "decimal");
        values[{copy.at("container").get<std::string>(), "scare", "points"}] = copy.at("value").get<double>();
    }
    return values;
}

std::string LayerGame::withCell(const std::string& script, const layer_model::Values& values,
                                const layer_model::Cell& cell, double value) {
    layer_model::Values edited = values;
    edited[cell] = value;
    return replaceAll(script, bearStart(values, cell.row), bearStart(edited, cell.row));
}

}  // namespace lupatch::test
