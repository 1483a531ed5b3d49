// Runs seeded random sequences of commands on the product and on the model, and compares the two after every step.
// LUPATCH_SEQUENCES sets how many run on each kind of game, and LUPATCH_FIRST_SEQUENCE the first seed.
//
// To add a kind of step, give the model a function for it, and add a function here and a row to `kSteps`.
#include <random>

#include "base/text.h"
#include "lu/image.h"
#include "model.h"
#include "seeds.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

class RandomSequences : public Sandbox, public testing::WithParamInterface<lu::Format> {
protected:
    static constexpr int kStepsInASequence = 20;
    static constexpr size_t kMostCalls = 7;

    RandomSequences() {
        setVariable("LUPATCH_THREADS", "1");
        const model::Script shared = {{1, 1010}, {2, 1020}, {3, 1030}};
        start_["a.lu"] = {{{"rules", {{4, 1040}, {5, 1050}, {6, 1060}, {7, 1070}}}, {"shared", shared}}, 1};
        start_["b.lu"] = {{{"shared", shared}}, 2};
        makeMod("x", {{"rules", 0, 2001}, {"rules", 2, 2002}, {"shared", 1, 2003}});
        makeMod("y", {{"rules", 2, 2004}, {"shared", 0, 2005}});
        makeMod("z", {{"rules", 2, 2006}, {"shared", 1, 2007}, {"rules", 3, 2008}});
        makeMod("w", {{"shared", 1, 2003}});
    }

    void runSequence(int seed) {
        using Step = void (RandomSequences::*)();
        struct WeightedStep {
            Step step;
            size_t weight;
        };
        static constexpr WeightedStep kSteps[] = {{&RandomSequences::setNumber, 3}, {&RandomSequences::setBack, 1},
                                                  {&RandomSequences::put, 4},       {&RandomSequences::pack, 1},
                                                  {&RandomSequences::toggleMod, 6}, {&RandomSequences::undo, 4},
                                                  {&RandomSequences::redo, 3},      {&RandomSequences::editOutside, 2},
                                                  {&RandomSequences::restore, 1},   {&RandomSequences::copyBack, 1}};
        std::vector<Step> steps;
        for (const WeightedStep& row : kSteps) steps.insert(steps.end(), row.weight, row.step);

        startGame(std::to_string(seed));
        random_.seed(static_cast<uint32_t>(seed));
        log_ = fmt::format("seed {}\n", seed);
        for (int i = 0; i < kStepsInASequence && !HasFailure(); ++i) {
            (this->*steps[pick(steps.size())])();
            compare();
        }
        EXPECT_EQ(succeed("history", {"--json"}).json().size(), model_->ships.size());
        restore();
        EXPECT_FALSE(HasFailure()) << log_;
    }

private:
    struct ModValue {
        std::string script;
        size_t position;
        int number;
    };

    struct Spot {
        std::string file;
        std::string script;
        size_t position = 0;
    };

    static std::string nameOf(const std::string& script, size_t position) {
        return fmt::format("{}.hit.{}", script, position + 1);
    }

    /// Always of one size, as an LUH container demands.
    static std::string sourceOf(const model::Script& calls) {
        std::string text;
        for (const model::Call& call : calls)
            text += std::string(trim(award("SCORE_HIT", std::to_string(call.number)))) + "\n";
        text.resize(kMostCalls * 110, '-');
        return text + "\n";
    }

    static std::string recordText(int content) { return fmt::format("texture {:08}", content); }

    void writeContainer(const std::string& name, const model::File& content) const {
        std::vector<lu::NewRecord> records = {{1, 0x14200007, lu::kScriptFlags, toBytes(recordText(content.record))}};
        for (const auto& [script, calls] : content.scripts) {
            const std::string source = sourceOf(calls);
            records.push_back(lu::newScript(
                script, GetParam() == lu::Format::Luh ? toBytes(source) : samples::compileLikeRetail(source)));
        }
        writeFile(game / name, lu::buildContainer(records, {.format = GetParam(), .window = 1 << 15}));
    }

    void startGame(const std::string& folder) {
        game = root / folder;
        for (const auto& [name, content] : start_) writeContainer(name, content);
        originalBytes_ = snapshot(game);
        model_.emplace(start_);
        bytesOfShips_.clear();
        shipsSoFar_ = 0;
        filesWithNewCode_.clear();
        nextNumber_ = 3000;
    }

    void makeMod(const std::string& name, const std::vector<ModValue>& values) {
        startGame("for-" + name);
        model::Layer& mod = mods_.emplace_back(model::Layer{name, {}});
        std::vector<std::string> edits;
        for (const ModValue& value : values) {
            edits.push_back(fmt::format("{}={}", nameOf(value.script, value.position), value.number));
            for (const auto& [fileName, content] : start_) {
                if (content.scripts.contains(value.script))
                    mod.wishes[{fileName, content.scripts.at(value.script)[value.position].id}] = {value.number, {}};
            }
        }
        succeed("set", edits);
        succeed("mod make", {at(name + ".lumod")});
    }

    size_t pick(size_t count) { return random_() % count; }

    Spot pickSpot() {
        Spot spot{pick(3) == 0 ? "b.lu" : "a.lu", "shared"};
        if (spot.file == "a.lu" && pick(2) == 0) spot.script = "rules";
        spot.position = pick(callsAt(spot).size());
        return spot;
    }

    model::Script& callsAt(const Spot& spot) { return model_->disk.at(spot.file).scripts.at(spot.script); }

    /// Runs a command that the model has already taken, and keeps the bytes from before and after a new ship.
    void command(const std::string& words, const std::vector<std::string>& arguments) {
        log_ += fmt::format("{} {}\n", words, join(arguments, " "));
        const Files before = snapshot(game);
        const Outcome outcome = words == "pack" ? runCli({words, arguments[0], arguments[1]}) : run(words, arguments);
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        if (model_->undone.empty() && words != "redo" && model_->ships.size() != shipsSoFar_)
            bytesOfShips_[model_->ships.size()] = {before, snapshot(game)};
        shipsSoFar_ = model_->ships.size();
    }

    void setNumber() {
        const Spot spot = pickSpot();
        const int number = ++nextNumber_;
        std::map<model::CallKey, int> numbers;
        for (const auto& [name, content] : model_->disk) {
            const auto calls = content.scripts.find(spot.script);
            if (calls != content.scripts.end() && spot.position < calls->second.size())
                numbers[{name, calls->second[spot.position].id}] = number;
        }
        model_->set(numbers);
        command("set", {fmt::format("{}={}", nameOf(spot.script, spot.position), number)});
    }

    void setBack() {
        const Spot spot = pickSpot();
        const model::Script& first = start_.at(spot.file).scripts.at(spot.script);
        const auto call = std::ranges::find(first, callsAt(spot)[spot.position].id, &model::Call::id);
        if (call == first.end()) return;
        model_->set({{{spot.file, call->id}, call->number}});
        command("set", {nameOf(spot.script, spot.position) + "=original", "--only", spot.file});
    }

    /// One edit at a time, so that nobody could doubt which of the like calls is which.
    void put() {
        const Spot spot = pickSpot();
        model::Script calls = callsAt(spot);
        const auto here = calls.begin() + static_cast<ptrdiff_t>(spot.position);
        const int number = ++nextNumber_;
        const size_t edit = pick(3);
        if (edit == 0 && calls.size() > 2) {
            calls.erase(here);
        } else if (edit == 1 && calls.size() < kMostCalls) {
            calls.insert(here, {number, number});
        } else {
            here->number = number;
        }
        if (calls.size() != callsAt(spot).size()) filesWithNewCode_.insert(spot.file);
        model_->put(spot.file, spot.script, calls);
        log_ += "# " + join(numbersOf(calls), " ") + "\n";
        command("put", {spot.script, file("edited.lua", sourceOf(calls)), "--only", spot.file});
    }

    void pack() {
        const std::string name = pickSpot().file;
        const fs::path folder = root / fmt::format("unpacked-{}", ++foldersUnpacked_);
        EXPECT_EQ(runCli({"unpack", pathText(game / name), pathText(folder)}).code, 0);
        if (pick(2) == 0) setNumber();
        model_->pack(name, ++nextNumber_);
        writeScratchFile(folder / "records" / listFolder(folder / "records").at(0).name,
                         asBytes(recordText(nextNumber_)));
        command("pack", {pathText(folder), pathText(game / name)});
    }

    void toggleMod() {
        const model::Layer& mod = mods_[pick(mods_.size())];
        if (model_->hasMod(mod.name)) {
            model_->removeMod(mod.name);
            return command("mod remove", {mod.name});
        }
        const bool preferNew = pick(2) == 0;
        model_->applyMod(mod, preferNew);
        command("mod apply", {at(mod.name + ".lumod"), "--prefer", preferNew ? "new" : "current"});
    }

    void undo() { takeStep(true); }
    void redo() { takeStep(false); }

    void takeStep(bool isUndo) {
        const std::string word = isUndo ? "undo" : "redo";
        if ((isUndo ? model_->ships : model_->undone).empty()) {
            EXPECT_THAT(refusal(word), HasSubstr("no ship to " + word));
            return;
        }
        std::vector<std::string> options;
        if (model_->stepNeedsForce(isUndo)) {
            EXPECT_THAT(refusal(word), HasSubstr("another program"));
            options.emplace_back("--force");
        }
        const size_t number = model_->ships.size() + (isUndo ? 0 : 1);
        const model::Files written = (isUndo ? model_->ships : model_->undone).back().filesAfter;
        if (isUndo) {
            model_->undo();
        } else {
            model_->redo();
        }
        command(word, options);
        const Files& expected = isUndo ? bytesOfShips_[number].before : bytesOfShips_[number].after;
        for (const auto& entry : written)
            EXPECT_TRUE(readFile(game / entry.first) == expected.at(entry.first)) << "other bytes in " << entry.first;
    }

    void restore() {
        model_->restore();
        command("restore", {"--force"});
        EXPECT_TRUE(snapshot(game) == originalBytes_) << "not the original bytes";
    }

    void editOutside() {
        const Spot spot = pickSpot();
        if (!isKnown(spot.file)) return;
        model::File& content = model_->disk.at(spot.file);
        const model::File before = content;
        (pick(3) == 0 ? content.record : callsAt(spot)[spot.position].number) = ++nextNumber_;
        // Otherwise it would be a new edition, and those are tried with the model of layers.
        if (!model_->holdsShippedNumber(spot.file)) {
            content = before;
            return;
        }
        log_ += fmt::format("# another program edits {}: {}, record {}\n", spot.file,
                            join(numbersOf(callsAt(spot)), " "), content.record);
        writeContainer(spot.file, content);
    }

    /// The model only follows numbers through another program's work, so the file's calls must be the original ones.
    void copyBack() {
        const std::string name = pickSpot().file;
        if (filesWithNewCode_.contains(name)) return;
        log_ += fmt::format("# the original {} is copied back\n", name);
        model_->disk[name] = start_.at(name);
        writeFile(game / name, originalBytes_.at(name));
    }

    /// Until lupatch has written a file, whatever another program leaves in it is its original.
    bool isKnown(const std::string& name) const {
        return std::ranges::any_of(model_->ships,
                                   [&](const model::Ship& ship) { return ship.filesAfter.contains(name); });
    }

    static std::vector<std::string> numbersOf(const model::Script& calls) {
        std::vector<std::string> numbers;
        for (const model::Call& call : calls) numbers.push_back(std::to_string(call.number));
        return numbers;
    }

    void compare() const {
        const GamePointer loaded = load();
        for (const auto& [name, content] : model_->disk) {
            for (const auto& [script, calls] : content.scripts) {
                std::vector<std::string> numbers;
                const GameFile& found = *loaded->findFile(name);
                for (const Use& use : std::ranges::find(found.scripts, script, &Script::name)->values->uses) {
                    if (isScoring(use.role)) numbers.push_back(use.text);
                }
                EXPECT_EQ(numbers, numbersOf(calls)) << script << " in " << name;
            }
            const InputFile bytes(game / name);
            const lu::Container header = lu::readContainer(bytes);
            const Bytes record = lu::Image(bytes, header).read(header.records[0].offset, header.records[0].size);
            EXPECT_EQ(asText(record), recordText(content.record)) << name;
        }
    }

    struct BytesOfShip {
        Files before;
        Files after;
    };

    model::Files start_;
    std::vector<model::Layer> mods_;
    std::optional<model::Game> model_;
    Files originalBytes_;
    /// By the ship's number.
    std::map<size_t, BytesOfShip> bytesOfShips_;
    size_t shipsSoFar_ = 0;
    std::set<std::string> filesWithNewCode_;
    std::mt19937 random_;
    /// Each number is used once, and all have four digits.
    int nextNumber_ = 0;
    int foldersUnpacked_ = 0;
    std::string log_;
};

}  // namespace

TEST_P(RandomSequences, AgreeWithTheModel) {
    for (const int seed : sequenceSeeds(4)) {
        if (!HasFailure()) runSequence(seed);
    }
}

INSTANTIATE_TEST_SUITE_P(Games, RandomSequences, testing::Values(lu::Format::X36, lu::Format::Luh),
                         [](const auto& format) { return format.index == 0 ? "Bytecode" : "Source"; });

}  // namespace lupatch::test
