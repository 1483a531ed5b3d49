// Seeded sequences of row commands, `put`, mods with rows and plain Lua, and undo. The model is a map of rows, and the
// game is run under Lua.
#include <random>

#include "base/text.h"
#include "game/load.h"
#include "seeds.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

/// A row's health, and its optional armour, which is 0 where the cell is blank.
using Foe = std::pair<int, int>;
using Foes = std::map<int, Foe>;

constexpr const char* kFoesScript =
    "make_foe('f1', 110, 5)\nmake_foe('f2', 130)\nmake_foe('f3', 170, 9)\nmake_foe('f4', 190)\n";
constexpr const char* kFoesPrelude =
    "function make_foe(name, health, armour) emit(tonumber(name:sub(2))) emit(health) emit(armour or 0) end";

struct FoeMod {
    /// 0 or 1. Each adds a row of its own, like the first.
    int number = 0;
    int health = 0;
    bool doubles = false;
    bool enabled = true;

    /// Whether it also makes a row in plain Lua, with a comment.
    bool appends = false;
    /// Its option, by which it multiplies if it `doubles`.
    int factor = 2;

    int row() const { return 100 + number; }
};

struct FoeModel {
    std::vector<FoeMod> mods;
    /// The user's rows, which no mod reaches; the user's cells in the game's rows; and the rows that are gone.
    Foes ownRows;
    std::map<int, int> ownHealth;
    std::map<int, int> ownArmour;
    std::set<int> removed;

    /// Those that the user has written in the script.
    std::vector<std::string> comments;

    Foes foes() const {
        Foes foes = {{1, {110, 5}}, {2, {130, 0}}, {3, {170, 9}}, {4, {190, 0}}};
        for (const FoeMod& mod : mods) {
            if (!mod.enabled) continue;
            if (mod.appends) foes[mod.row() + 10] = {mod.health, 0};
            for (auto& entry : foes) entry.second.first *= mod.doubles ? mod.factor : 1;
            foes[mod.row()] = {mod.health, 5};
        }
        for (const auto& [row, health] : ownHealth) foes.at(row).first = health;
        for (const auto& [row, armour] : ownArmour) foes.at(row).second = armour;
        for (const int row : removed) foes.erase(row);
        foes.insert(ownRows.begin(), ownRows.end());
        return foes;
    }
};

class RowSequences : public Sandbox, public testing::WithParamInterface<int> {
protected:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    Foes foesOfGame() const {
        const GamePointer loaded = load();
        const GameFile& only = loaded->files().at(0);
        const std::vector<double> numbers =
            numbersEmittedBy(readPayload(*loaded, only, only.scripts.at(0)).bytes, kFoesPrelude);
        Foes foes;
        for (size_t i = 0; i + 2 < numbers.size(); i += 3) {
            const auto whole = [&](size_t at) { return static_cast<int>(numbers[at]); };
            EXPECT_TRUE(foes.emplace(whole(i), Foe(whole(i + 1), whole(i + 2))).second) << "a row is there twice";
        }
        return foes;
    }

    /// One of the game's or the user's. The first two always stay, so that the table and its columns do.
    int someRow(int first) {
        std::vector<int> rows;
        for (const auto& entry : model_.foes()) {
            if (entry.first >= first && entry.first < 100) rows.push_back(entry.first);
        }
        return rows.empty() ? 0 : rows[below(static_cast<int>(rows.size()))];
    }

    void ship(const std::string& command, const std::vector<std::string>& arguments) {
        log_ += fmt::format("{} {}\n", command, join(arguments, " "));
        succeed(command, arguments);
        earlier_.push_back(model_);
    }

    void editRows() {
        const int fresh = 1000 + ++counter_;
        const int row = someRow(below(2) == 0 ? 1 : 3);
        if (row == 0) return;
        const std::string name = fmt::format("f{}", row);
        const Foe foe = model_.foes().at(row);
        const bool isOwn = model_.ownRows.contains(row);
        const int kind = below(row < 3 ? 3 : 5);
        if (kind == 0) {
            ship("row add",
                 {"make_foe", fmt::format("f{}", 10 + counter_), "--like", name, fmt::format("arg2={}", fresh)});
            model_.ownRows[10 + counter_] = {fresh, foe.second};
        } else if (kind == 1) {
            ship("set", {fmt::format("make_foe.{}.arg2={}", name, fresh)});
            (isOwn ? model_.ownRows[row].first : model_.ownHealth[row]) = fresh;
        } else if (kind == 2) {
            const std::string added = fmt::format("make_foe('f{}', {})\n", 10 + counter_, fresh);
            const std::string comment = fmt::format("-- note {}\n", counter_);
            ship("put", {"foes", file("foes.lua", comment + "\n" + added + succeed("cat", {"foes"}).out)});
            model_.comments.push_back(comment);
            model_.ownRows[10 + counter_] = {fresh, 0};
        } else if (kind == 3) {
            const int armour = foe.second == 0 ? fresh : 0;
            ship("set", {fmt::format("make_foe.{}.arg3={}", name, armour == 0 ? "nil" : std::to_string(armour))});
            (isOwn ? model_.ownRows[row].second : model_.ownArmour[row]) = armour;
        } else {
            ship("row remove", {"make_foe", name});
            if (model_.ownRows.erase(row) == 0) model_.removed.insert(row);
        }
    }

    void changeMods() {
        const FoeMod wanted{below(2), 2000 + ++counter_, below(2) == 0, true, below(2) == 0};
        const std::string name = fmt::format("m{}", wanted.number);
        const auto position = std::ranges::find(model_.mods, wanted.number, &FoeMod::number) - model_.mods.begin();
        const bool isApplied = position != std::ssize(model_.mods);
        const int kind = isApplied ? below(4) : 0;
        if (kind == 3) {
            ship("mod options", {name, fmt::format("factor={}", model_.mods[position].factor + 1)});
            model_.mods[position].factor += 1;
        } else if (kind == 0) {
            file(name + "/mod.toml", fmt::format("name = '{}'\n[[option]]\nname = 'factor'\ndefault = 2", name));
            file(name + "/values.txt", fmt::format("{}add make_foe.f{} like f1\nmake_foe.f{}.arg2 = {}\n",
                                                   wanted.doubles ? "make_foe.*.arg2 = old * factor\n" : "",
                                                   wanted.row(), wanted.row(), wanted.health));
            fs::remove_all(root / name / "scripts");
            if (wanted.appends)
                file(name + "/scripts/foes.append.lua",
                     fmt::format("make_foe('f{}', {}) -- of {}", wanted.row() + 10, wanted.health, name));
            ship("mod apply", {at(name), "--prefer", "current"});
            if (!isApplied) model_.mods.push_back(wanted);
            model_.mods[position] = {wanted.number,  wanted.health,
                                     wanted.doubles, model_.mods[position].enabled,
                                     wanted.appends, model_.mods[position].factor};
        } else if (kind == 1) {
            ship(model_.mods[position].enabled ? "mod disable" : "mod enable", {name});
            model_.mods[position].enabled = !model_.mods[position].enabled;
        } else {
            ship("mod remove", {name});
            model_.mods.erase(model_.mods.begin() + position);
        }
    }

    std::mt19937 random_{static_cast<unsigned>(GetParam())};
    FoeModel model_;
    std::vector<FoeModel> earlier_;
    std::string log_;
    int counter_ = 0;
};

TEST_P(RowSequences, GiveTheRowsOfTheModel) {
    const bool isSource = GetParam() % 2 == 0;
    putFiles(game, {{isSource ? "foes.lua" : "global.lu",
                     isSource ? toBytes(kFoesScript) : containerWith({{"foes", kFoesScript}})}});
    const Files original = snapshot(game);
    for (int step = 0; step < 16; ++step) {
        const int kind = below(10);
        if (kind < 6) {
            editRows();
        } else if (kind < 9) {
            changeMods();
        } else if (!earlier_.empty()) {
            log_ += "undo\n";
            succeed("undo");
            model_ = earlier_.back();
            earlier_.pop_back();
        }
        ASSERT_EQ(foesOfGame(), model_.foes()) << log_;
        const std::string text = succeed("cat", {"foes"}).out;
        for (const std::string& comment : model_.comments) EXPECT_THAT(text, HasSubstr(comment));
        for (const FoeMod& mod : model_.mods)
            EXPECT_EQ(text.find(fmt::format("-- of m{}", mod.number)) != std::string::npos, mod.enabled && mod.appends)
                << text;
        ASSERT_FALSE(HasFailure()) << log_;
    }
    if (snapshot(game) == original) return;
    ASSERT_EQ(runCli({"mod", "profile", "save", pathText(game), "kept"}).code, 0);
    for (const FoeMod& mod : model_.mods) succeed("mod remove", {fmt::format("m{}", mod.number)});
    ASSERT_EQ(runCli({"mod", "profile", "use", pathText(game), "kept"}).code, 0);
    EXPECT_EQ(foesOfGame(), model_.foes()) << log_;
    succeed("mod make", {at("all.lumod")});
    succeed("restore");
    ASSERT_EQ(snapshot(game), original) << log_;
    succeed("mod apply", {at("all.lumod")});
    EXPECT_EQ(foesOfGame(), model_.foes()) << log_;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RowSequences, testing::ValuesIn(sequenceSeeds(4)));

}  // namespace
}  // namespace lupatch::test
