// Seeded random commands on a list of mods with conditions, formulas, conflicts, updates and an added row, mixed with
// the user's own edits and updates of the game. After each, the game must hold what layer_model.h says.
#include <random>

#include "base/text.h"
#include "layer_game.h"
#include "seeds.h"

namespace lupatch::test {

class LayerSequences : public LayerGame {
protected:
    void runSequence(int seed) {
        constexpr int kSteps = 30;
        random_.seed(seed);
        game = root / fmt::format("game-{}", seed);
        edition_ = 0;
        earlierShips_ = 0;
        originals_ = filesOfEdition(0);
        putFiles(game, originals_);
        state_ = State(originalValues());
        past_ = {{state_, originals_}};
        undone_.clear();
        lastNumber_ = 20000;
        log_ = fmt::format("LUPATCH_FIRST_SEQUENCE={}", seed);

        for (int step = 0; step < kSteps && !HasFailure(); ++step) {
            takeRandomStep();
            if (!HasFailure() && state_.isPlainList() && chance(8)) expectSameBytesAfresh();
        }
        if (!HasFailure()) makeListPlain();
        if (!HasFailure()) expectSameBytesAfresh();
        if (HasFailure()) ADD_FAILURE() << log_;
    }

private:
    using Cell = layer_model::Cell;
    using Prefer = layer_model::Prefer;
    using State = layer_model::State;

    struct Moment {
        State state;
        Files files;
    };

    bool chance(unsigned oneIn) { return random_() % oneIn == 0; }

    template <class Range>
    auto anyOf(const Range& range) {
        return *std::next(range.begin(), static_cast<std::ptrdiff_t>(random_() % range.size()));
    }

    void takeRandomStep() {
        if (chance(15)) return updateGame();
        const auto choice = random_() % 20;
        if (choice < 7 || state_.mods().empty()) return applyMod(anyOf(allMods()));
        if (choice < 12) return changeList();
        if (choice < 16) return editCell();
        if (choice < 17) return restoreFile();
        if (choice < 19) return travel("undo", past_, undone_);
        travel("redo", undone_, past_);
    }

    /// Without --prefer, a mod is refused exactly if it has a conflict.
    void applyMod(const layer_model::Mod& mod) {
        const State before = state_;
        if (!state_.apply(mod, Prefer::Current)) return ship("mod apply", {folderOf(mod)});
        note("(refused) mod apply", {folderOf(mod)});
        refusal("mod apply", {folderOf(mod)});
        if (chance(2)) return ship("mod apply", {folderOf(mod), "--prefer", "current"});
        state_ = before;
        state_.apply(mod, Prefer::New);
        ship("mod apply", {folderOf(mod), "--prefer", "new"});
    }

    void changeList() {
        const layer_model::Installed installed = anyOf(state_.mods());
        const std::string& name = installed.mod.name;
        const auto choice = random_() % 4;
        if (choice == 0) {
            state_.remove(name);
            ship("mod remove", {name});
        } else if (choice == 1) {
            state_.moveToTop(name);
            ship("mod order", {name});
        } else {
            state_.toggle(name);
            ship(installed.enabled ? "mod disable" : "mod enable", {name});
        }
    }

    void editCell() {
        const layer_model::Values values = state_.values();
        const auto [cell, present] = anyOf(values);
        const auto choice = random_() % 4;
        // Whether a disabled mod's condition "wants" a cell is not defined, so those cells are never set back.
        if (choice == 0 && state_.original().contains(cell) && cell.column != "max_fear")
            return setCell(cell, state_.original().at(cell), "original");
        if (choice == 1 && state_.anyModWants(cell)) return setCell(cell, present, fmt::format("{}", present));

        const double value = ++lastNumber_;
        if (choice != 2 || !cell.isWhole()) return setCell(cell, value, fmt::format("{}", value));
        std::string script = withCell(succeed("cat", {kBearScript}).out, values, cell, value);
        state_.set(cell, value);
        if (!state_.hasOwnCode() && chance(2)) {
            script.insert(0, kOwnStatement);
            state_.addOwnCode();
        }
        log_ += fmt::format("\n# edited.lua has {}={}, and own code: {}", nameOf(cell), value, state_.hasOwnCode());
        ship("put", {kBearScript, file("edited.lua", script)});
    }

    void setCell(const Cell& cell, double value, const std::string& text) {
        state_.set(cell, value);
        ship("set", {nameOf(cell) + "=" + text, "--only", cell.file});
    }

    void restoreFile() {
        const std::string name = anyOf(originals_).first;
        if (!state_.isChanged(name)) return;
        state_.restore(name);
        ship("restore", {"--only", name});
    }

    /// An update changes nothing in the model, but no undo leads back past it.
    void updateGame() {
        log_ += "\n# the game is updated";
        originals_ = filesOfEdition(++edition_);
        putFiles(game, originals_);
        if (chance(2) || state_.mods().empty()) {
            ship("reapply", {});
        } else {
            changeList();
        }
        past_ = {{state_, snapshot(game)}};
        undone_.clear();
        earlierShips_ = succeed("history", {"--json"}).json().size();
    }

    /// The last of `past_` is always the present.
    void travel(const char* command, std::vector<Moment>& from, std::vector<Moment>& to) {
        note(command, {});
        if (from.size() == (&from == &past_ ? 1U : 0U)) {
            if (edition_ == 0) refusal(command);
            return;
        }
        succeed(command);
        to.push_back(from.back());
        from.pop_back();
        state_ = past_.back().state;
        EXPECT_TRUE(snapshot(game) == past_.back().files) << "these are not the bytes that the game had then";
        expectAgreement();
    }

    /// Runs a command that `state_` has followed already. One that changes nothing may or may not count as a ship.
    void ship(const char* command, const std::vector<std::string>& arguments) {
        note(command, arguments);
        succeed(command, arguments);
        if (state_ != past_.back().state ||
            succeed("history", {"--json"}).json().size() == earlierShips_ + past_.size()) {
            past_.push_back({state_, snapshot(game)});
            undone_.clear();
        }
        expectAgreement();
    }

    void note(const char* command, const std::vector<std::string>& arguments) {
        log_ += fmt::format("\n{}", command);
        for (const std::string& argument : arguments) log_ += " " + replaceAll(argument, pathText(root), ".");
    }

    static std::string textOf(const layer_model::Values& values) {
        std::string text;
        for (const auto& [cell, value] : values) text += fmt::format("{} {} {}\n", cell.file, nameOf(cell), value);
        return text;
    }

    void expectAgreement() const {
        EXPECT_EQ(textOf(valuesInTheGame()), textOf(state_.values()));
        const Files files = snapshot(game);
        for (const auto& [name, bytes] : originals_) EXPECT_EQ(files.at(name) != bytes, state_.isChanged(name)) << name;

        const Json listed = succeed("mod list", {"--json"}).json();
        ASSERT_EQ(listed.size(), state_.mods().size()) << listed;
        for (size_t position = 0; position < listed.size(); ++position) {
            const Json& shown = listed[position];
            const auto& [mod, enabled, restored] = state_.mods()[position];
            EXPECT_EQ(shown.at("name"), mod.name);
            EXPECT_EQ(shown.at("version"), std::to_string(mod.version));
            EXPECT_EQ(shown.at("enabled"), enabled);
            EXPECT_THAT(shown.at("restored").get<std::vector<std::string>>(), testing::IsSupersetOf(restored));
        }
    }

    void makeListPlain() {
        const std::vector<layer_model::Installed> mods = state_.mods();
        for (const layer_model::Installed& installed : mods) {
            if (!installed.restored.empty()) applyMod(installed.mod);
        }
        if (state_.isPlainList()) return;
        state_.moveToTop(mods.back().mod.name);
        ship("mod order", {mods.back().mod.name});
    }

    /// The same list gives the same bytes by any route, so a second copy of the game gets it by the shortest.
    void expectSameBytesAfresh() {
        log_ += "\n# the list is built afresh";
        const fs::path travelled = std::exchange(game, root / fmt::format("afresh-{}", ++copies_));
        putFiles(game, originals_);
        std::vector<std::string> arguments = {"--prefer", "new"};
        for (const layer_model::Installed& installed : state_.mods()) {
            if (installed.enabled) arguments.push_back(folderOf(installed.mod));
        }
        if (arguments.size() > 2) succeed("mod apply", arguments);
        if (state_.hasOwnCode())
            succeed("put", {kBearScript, file("edited.lua", kOwnStatement + succeed("cat", {kBearScript}).out)});
        for (const auto& [cell, value] : state_.winningEdits())
            succeed("set", {fmt::format("{}={}", nameOf(cell), value), "--only", cell.file});

        EXPECT_EQ(textOf(valuesInTheGame()), textOf(state_.values()));
        EXPECT_TRUE(snapshot(game) == snapshot(travelled)) << "the same list has other bytes by another route";
        game = travelled;
    }

    State state_{originalValues()};
    int edition_ = 0;
    Files originals_;
    /// How many ships the history had after the last update.
    size_t earlierShips_ = 0;
    std::vector<Moment> past_;
    std::vector<Moment> undone_;
    std::mt19937 random_;
    /// Each of the user's numbers is new, and above any that a mod's condition tests for.
    int lastNumber_ = 0;
    int copies_ = 0;
    std::string log_;
};

TEST_F(LayerSequences, AgreeWithTheModel) {
    for (const int seed : sequenceSeeds(3)) {
        if (!HasFailure()) runSequence(seed);
    }
}

}  // namespace lupatch::test
