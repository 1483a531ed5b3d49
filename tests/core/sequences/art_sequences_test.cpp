// Seeded sequences of imports, mods with pictures and containers, their updates, `put` and undo. The model is the
// colour of one texture and the content of one added container.
#include <random>

#include "base/text.h"
#include "seeds.h"
#include "support/art_game.h"

namespace lupatch::test {
namespace {

constexpr std::string_view kMark = "Marks = (Marks or 0) + 1";

struct ArtMod {
    std::string name;
    /// Empty if it has no picture.
    Bytes colour;
    /// The number in its container, or 0 if it adds none.
    int size = 0;
    bool enabled = true;
};

struct ArtModel {
    std::vector<ArtMod> mods;
    Bytes ownColour;
    int marks = 0;
};

class ArtSequences : public ArtGame, public testing::WithParamInterface<int> {
protected:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    /// One of the eight that every format holds exactly.
    Bytes someColour() {
        const auto part = [&] { return static_cast<uint8_t>(255 * below(2)); };
        return {part(), part(), part(), 255};
    }

    Bytes wantedColour() const {
        Bytes colour = original_;
        for (const ArtMod& mod : model_.mods) colour = mod.enabled && !mod.colour.empty() ? mod.colour : colour;
        return model_.ownColour.empty() ? colour : model_.ownColour;
    }

    void ship(const std::string& command, const std::vector<std::string>& arguments) {
        log_ += fmt::format("{} {}\n", command, join(arguments, " "));
        succeed(command, arguments);
        earlier_.push_back(model_);
    }

    void edit() {
        const Bytes colour = someColour();
        const auto isInMod = [&](const ArtMod& mod) { return mod.colour == colour; };
        if (colour != wantedColour() && std::ranges::none_of(model_.mods, isInMod) && below(3) == 0) {
            ship("texture import", {file(fur + ".png", plainPng(colour))});
            model_.ownColour = colour;
        } else {
            const std::string text = succeed("cat", {"finishingscare"}).out + fmt::format("\n{}\n", kMark);
            ship("put", {"finishingscare", file("edited.lua", text)});
            ++model_.marks;
        }
    }

    void changeMods() {
        const std::string name = fmt::format("m{}", below(2));
        const auto position = std::ranges::find(model_.mods, name, &ArtMod::name) - model_.mods.begin();
        const bool isApplied = position != std::ssize(model_.mods);
        const int kind = isApplied ? below(3) : 0;
        if (kind == 0) {
            const ArtMod wanted{name, below(3) == 0 ? Bytes() : someColour(), below(2) * ++counter_};
            std::map<std::string, std::string> files = {
                {"scripts/npc.append.lua", fmt::format("Of{} = {}", name, counter_)}};
            if (!wanted.colour.empty()) files["textures/" + fur + ".png"] = plainPng(wanted.colour);
            if (wanted.size != 0) files["files/lu/" + name + ".lu"] = newContainer(wanted.size);
            // Whichever is later in the order is to win, and the user's own picture above all.
            const auto paints = [](const ArtMod& mod) { return !mod.colour.empty(); };
            const bool isBelowAnother =
                isApplied && std::any_of(model_.mods.begin() + position + 1, model_.mods.end(), paints);
            if (paints(wanted) && (!model_.ownColour.empty() || isBelowAnother)) return;
            ship("mod apply", {modWith(name, files), "--prefer", "new"});
            if (!isApplied) model_.mods.push_back(wanted);
            model_.mods[position] = {name, wanted.colour, wanted.size, model_.mods[position].enabled};
        } else if (kind == 1) {
            ship(model_.mods[position].enabled ? "mod disable" : "mod enable", {name});
            model_.mods[position].enabled = !model_.mods[position].enabled;
        } else {
            ship("mod remove", {name});
            model_.mods.erase(model_.mods.begin() + position);
        }
    }

    void expectModel() const {
        EXPECT_EQ(colourIn("naughtybear"), wantedColour());
        EXPECT_EQ(colourIn("healthpickup"), wantedColour());
        EXPECT_EQ(std::ranges::count(splitLines(succeed("cat", {"finishingscare"}).out), kMark), model_.marks);
        Files wanted;
        for (const ArtMod& mod : model_.mods) {
            if (mod.enabled && mod.size != 0) wanted["lu/" + mod.name + ".lu"] = toBytes(newContainer(mod.size));
        }
        Files added = snapshot(game);
        std::erase_if(added, [](const auto& entry) { return sampleGame().contains(entry.first); });
        EXPECT_TRUE(added == wanted);
    }

    std::mt19937 random_{static_cast<unsigned>(GetParam())};
    const Bytes original_ = colourIn("naughtybear");
    ArtModel model_;
    std::vector<ArtModel> earlier_;
    std::string log_;
    int counter_ = 0;
};

TEST_P(ArtSequences, GiveThePicturesAndFilesOfTheModel) {
    for (int step = 0; step < 14; ++step) {
        const int kind = below(10);
        if (kind < 3) {
            edit();
        } else if (kind < 8) {
            changeMods();
        } else if (!earlier_.empty()) {
            log_ += "undo\n";
            succeed("undo");
            model_ = earlier_.back();
            earlier_.pop_back();
        }
        expectModel();
        ASSERT_FALSE(HasFailure()) << log_;
    }
    if (snapshot(game) == sampleGame()) return;
    succeed("mod make", {at("all.lumod")});
    succeed("restore");
    ASSERT_TRUE(snapshot(game) == sampleGame()) << log_;
    succeed("mod apply", {at("all.lumod")});
    expectModel();
}

INSTANTIATE_TEST_SUITE_P(Seeds, ArtSequences, testing::ValuesIn(sequenceSeeds(3)));

}  // namespace
}  // namespace lupatch::test
