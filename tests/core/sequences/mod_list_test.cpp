// Seeded random changes to a list of mods that hold code, numbers, formulas and text. What the game must then hold is
// worked out here from the list alone.
#include <random>

#include "base/text.h"
#include "seeds.h"
#include "support/sandbox.h"

namespace lupatch::test {

class ModListSequences : public SampleGame {
protected:
    struct Listed {
        std::string name;
        bool enabled = true;

        bool operator==(const Listed&) const = default;
    };
    using List = std::vector<Listed>;

    ModListSequences() {
        setVariable("LUPATCH_THREADS", "1");
        makeStepMod("early", "5, ", "3, 100.0, 4.0");
        makeStepMod("late", "10, ", "7, 250.0, 9.0");
        // These two define one function. The second was made with "late" installed, and holds its step.
        makeStepMod("fast", "25, ", "15, 500.0, 9.0", "function Pace() return FAST end\n");
        makeStepMod("slow", "10, ", "7, 250.0, 9.0)\nengine.HazingScoreMgr_AddCombo(8, 300.0, 9.0",
                    "function Pace() return SLOW end\n");
        const std::map<std::string, std::string> lines = {{"number", "combo.3.threshold = 160"},
                                                          {"formula", "combo.*.threshold = old+1"},
                                                          {"yes", "text.score_insane_cop.en_us = Yes"},
                                                          {"no", "text.score_insane_cop.en_us = No"}};
        for (const auto& [name, line] : lines)
            putFiles(root / name, {{"mod.toml", toBytes("name = '" + name + "'")}, {"values.txt", toBytes(line)}});
        firstWords_ = get("text.score_insane_cop.en_us");
    }

    void runSequence(uint32_t seed) {
        constexpr int kSteps = 14;
        std::mt19937 random(seed);
        std::vector<List> past = {{}};
        std::vector<List> undone;
        for (int step = 0; step < kSteps && !HasFailure(); ++step) {
            const auto choice = random() % 8;
            if (choice == 0 && past.size() > 1) {
                succeed("undo");
                undone.push_back(past.back());
                past.pop_back();
            } else if (choice == 1 && !undone.empty()) {
                succeed("redo");
                past.push_back(undone.back());
                undone.pop_back();
            } else if (const List next = changeList(past.back(), random); next != past.back()) {
                past.push_back(next);
                undone.clear();
            }
            EXPECT_EQ(whatTheGameHolds(), whatTheListMeans(past.back())) << "seed " << seed << ", step " << step;
        }
        for (const Listed& mod : past.back()) succeed("mod remove", {mod.name});
        EXPECT_TRUE(snapshot(game) == sampleGame()) << "seed " << seed;
    }

private:
    void makeStepMod(const std::string& name, const std::string& next, const std::string& step,
                     const std::string& definition = {}) const {
        const std::string call = "engine.HazingScoreMgr_AddCombo(";
        const std::string text = definition + replaceAll(succeed("cat", {"scoremanager"}).out, call + next,
                                                         call + step + ")\n" + call + next);
        succeed("put", {"scoremanager", file("edited.lua", text)});
        succeed("mod make", {at(name), "--source"});
        succeed("undo");
    }

    List changeList(List list, std::mt19937& random) const {
        const std::string name =
            std::array{"early", "late", "number", "formula", "yes", "no", "fast", "slow"}[random() % 8];
        const auto listed = std::ranges::find(list, name, &Listed::name);
        const auto choice = random() % 4;
        if (listed == list.end()) {
            succeed("mod apply", {at(name), "--prefer", "new"});
            list.push_back({name});
        } else if (choice == 0) {
            succeed("mod remove", {name});
            list.erase(listed);
        } else if (choice == 1) {
            listed->enabled = !listed->enabled;
            succeed(listed->enabled ? "mod enable" : "mod disable", {name});
        } else {
            succeed("mod order", {name});
            std::rotate(listed, listed + 1, list.end());
        }
        return list;
    }

    std::string whatTheListMeans(const List& list) const {
        // By each step's multiplier, which no mod changes and which keeps the steps in their order.
        std::map<int, int> thresholds = {{1, 0},    {2, 50},    {5, 150},   {10, 350},
                                         {25, 650}, {50, 1050}, {75, 1550}, {100, 2050}};
        std::string words = firstWords_;
        std::string pace;
        for (const auto& [name, enabled] : list) {
            if (!enabled) continue;
            if (name == "early") thresholds[3] = 100;
            if (name == "late" || name == "slow") thresholds.try_emplace(7, 250);
            if (name == "slow") thresholds[8] = 300;
            if (name == "fast") thresholds[15] = 500;
            if (name == "fast" || name == "slow") pace = upperCase(name);
            if (name == "number") thresholds[5] = 160;
            for (auto& step : thresholds) step.second += name == "formula" ? 1 : 0;
            if (name == "yes" || name == "no") words = name == "yes" ? "Yes" : "No";
        }
        for (const auto& step : thresholds) words += fmt::format(" {}.0", step.second);
        return words + pace;
    }

    std::string whatTheGameHolds() const {
        std::string held = get("text.score_insane_cop.en_us");
        const Json steps = succeed("list", {"combo.*.threshold", "--json"}).json();
        for (const Json& step : steps) held += " " + step["text"].get<std::string>();
        const std::string code = succeed("cat", {"scoremanager"}).out;
        for (const std::string pace : {"FAST", "SLOW"}) held += code.find(pace) == std::string::npos ? "" : pace;
        return held;
    }

    std::string firstWords_;
};

TEST_F(ModListSequences, TheGameAlwaysHoldsWhatTheListMeans) {
    for (const int seed : sequenceSeeds(2)) {
        if (!HasFailure()) runSequence(static_cast<uint32_t>(seed));
    }
}

}  // namespace lupatch::test
