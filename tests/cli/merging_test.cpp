// Merges that go through whole commands: edited folders, mods on top of mods, and scripts with little room.
#include "app/prove_mod.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "support/sandbox.h"

namespace lupatch::test {

enum class StoredAs : uint8_t { Bytecode, Source, FixedSize };

class EditedFolders : public Sandbox, public testing::WithParamInterface<StoredAs> {
protected:
    static constexpr const char* kScript =
        "-- The shop.\nfunction Open(n)\n    Greet(n)\n    Price(10)\nend\n"
        "function Close(n)\n    Wave(n)\n    Tip(20)\nend\n";

    EditedFolders() {
        const std::string padded = kScript + std::string(200, ' ');
        if (GetParam() == StoredAs::Source) {
            putFiles(game, {{"shop.lua", toBytes(kScript)}});
        } else if (GetParam() == StoredAs::Bytecode) {
            putFiles(game, {{"global.lu", containerWith({{"shop", kScript}})}});
        } else {
            putFiles(game, {{"global.lu", containerWith({{"shop", padded}}, {.format = lu::Format::Luh})}});
        }
    }

    std::string code() const { return succeed("cat", {"shop"}).out; }

    void put(std::string_view from, std::string_view to) const {
        ASSERT_THAT(code(), HasSubstr(std::string(from)));
        succeed("put", {"shop", file("edited.lua", replaceAll(code(), from, to))});
    }

    std::string modOf(const std::string& name, std::string_view from, std::string_view to) const {
        put(from, to);
        succeed("mod make", {at(name), "--source", "--mine"});
        succeed("undo");
        return at(name);
    }

    void editFile(std::string_view from, std::string_view to) const {
        const std::string text = readTextFile(root / "out" / "shop.lua");
        ASSERT_THAT(text, HasSubstr(std::string(from)));
        file("out/shop.lua", replaceAll(text, from, to));
    }

    size_t timesInCode(std::string_view call) const {
        const std::string text = code();
        return (text.size() - replaceAll(text, call, "").size()) / call.size();
    }
};

TEST_P(EditedFolders, AModThatCameSinceStaysAndStillComesOff) {
    const std::string mod = modOf("bell", "Price(10)", "Price(10) Ring(1)");
    succeed("cat", {"--out", at("out")});
    succeed("mod apply", {mod});
    editFile("Tip(20)", "Tip(25) Lock()");
    succeed("put", {"--from", at("out")});
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("Ring(1)"), HasSubstr("Tip(25)"), HasSubstr("Lock()")));
    succeed("mod remove", {"bell"});
    EXPECT_THAT(code(), testing::AllOf(Not(HasSubstr("Ring")), HasSubstr("Tip(25)"), HasSubstr("Lock()")));
}

TEST_P(EditedFolders, AModThatWentSinceDoesNotComeBack) {
    succeed("mod apply", {modOf("bell", "Price(10)", "Price(10) Ring(1)")});
    succeed("cat", {"--out", at("out")});
    succeed("mod remove", {"bell"});
    editFile("Tip(20)", "Tip(20) Lock()");
    succeed("put", {"--from", at("out")});
    EXPECT_THAT(code(), testing::AllOf(Not(HasSubstr("Ring")), HasSubstr("Lock()")));
}

TEST_P(EditedFolders, AFileIsShippedAgainAndAgainAndAfterAnUndo) {
    const std::string mod = modOf("bell", "Price(10)", "Price(10) Ring(1)");
    succeed("cat", {"--out", at("out")});
    editFile("Tip(20)", "Tip(20) Lock(3)");
    succeed("put", {"--from", at("out")});
    succeed("undo");
    succeed("mod apply", {mod});
    succeed("put", {"--from", at("out")});
    EXPECT_EQ(timesInCode("Lock(3)"), 1U);
    succeed("set", {"--all", "*lock*=4"});
    editFile("Lock(3)", "Lock(3) Sweep()");
    succeed("put", {"--from", at("out")});
    EXPECT_EQ(timesInCode("Lock(4)") + timesInCode("Sweep()") + timesInCode("Ring(1)"), 3U);
    editFile(" Lock(3)", "");
    succeed("put", {"--from", at("out")});
    EXPECT_THAT(code(), testing::AllOf(Not(HasSubstr("Lock")), HasSubstr("Sweep()"), HasSubstr("Ring(1)")));
}

TEST_P(EditedFolders, AnEditThatOverlapsLaterCodeIsRefusedUnlessForced) {
    const std::string mod = modOf("free", "Price(10)", "Gift('cake', true)");
    succeed("cat", {"--out", at("out")});
    succeed("mod apply", {mod});
    editFile("Price(10)", "Price(10, 'each')");
    EXPECT_THAT(refusal("put", {"--from", at("out")}), HasSubstr("has changed since this file was written"));
    editFile("Price(10, 'each')", "Price(11)");
    EXPECT_THAT(refusal("put", {"--from", at("out")}), HasSubstr("has changed since this file was written"));
    succeed("put", {"--from", at("out"), "--force"});
    EXPECT_THAT(code(), HasSubstr("Price(11)"));
}

TEST_P(EditedFolders, AModChangesWhatAnotherAddedAndDoesNotFitWithoutIt) {
    const std::string base =
        modOf("bell", "function Close", "function Ring()\n Sound(5)\n Fade(6)\nend\nfunction Close");
    succeed("mod apply", {base});
    put("Sound(5)", "Sound(50)");
    put("Fade(6)", "Fade(6) Echo(7)");
    succeed("mod make", {at("loud.lumod"), "--mine"});
    succeed("restore");
    EXPECT_THAT(refusal("mod apply", {at("loud.lumod")}), HasSubstr("requires bell"));

    const std::string patch = readTextFile(root / "bell" / "scripts" / "shop.patch");
    file("bell/scripts/shop.patch", replaceAll(patch, "Sound(5)", "Warm(9) Sound(4)"));
    succeed("mod apply", {base, at("loud.lumod")});
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("Warm(9)"), HasSubstr("Sound(50)"), HasSubstr("Echo(7)")));
    succeed("mod remove", {"loud"});
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("Sound(4)"), Not(HasSubstr("Echo"))));
}

INSTANTIATE_TEST_SUITE_P(Scripts, EditedFolders,
                         testing::Values(StoredAs::Bytecode, StoredAs::Source, StoredAs::FixedSize));

using MadeMods = Sandbox;

TEST_F(MadeMods, AddedCodeGivesUpItsCommentsForRoomAndTheGameKeepsItsOwn) {
    const std::string script = "-- Caisse\nA(1)\n\n\n-- Fin\nB(2)\n" + std::string(90, ' ');
    putFiles(game, {{"global.lu", containerWith({{"crate", script}}, {.format = lu::Format::Luh})}});
    const auto modAdding = [&](const std::string& name, const std::string& lines) {
        putFiles(root / name,
                 {{"mod.toml", toBytes("name = '" + name + "'")},
                  {"scripts/crate.patch", toBytes("lupatch patch 1\n@@ statements in top\nbefore end\n" + lines)}});
        return at(name);
    };
    const std::string comment = "+ -- " + std::string(60, 'x') + "\n";
    succeed("mod apply", {modAdding("one", comment + "+ One(1)\n")});
    EXPECT_THAT(succeed("cat", {"crate"}).out, HasSubstr("xxx"));
    succeed("mod apply", {modAdding("two", comment + "+ if Two then -- why\n+     Two(2)\n+ end\n")});
    EXPECT_THAT(succeed("cat", {"crate"}).out, HasSubstr("-- why"));
    putFiles(root / "as-shipped", snapshot(game));
    EXPECT_EQ(trim(runCli({"cat", at("as-shipped"), "crate"}).out),
              "-- Caisse\nA(1)\n\n\n-- Fin\nB(2)\nOne(1)if Two then Two(2)end");
    const std::string tooLong = modAdding("three", "+ Three('" + std::string(70, 'y') + "')\n");
    EXPECT_THAT(refusal("mod apply", {tooLong}), HasSubstr("there is room for"));
}

TEST_F(MadeMods, AValueGoesByItsRowsKeyAndNotToALikeRowInAnotherEdition) {
    const auto medals = [](const std::string& level) {
        return fmt::format("local {0}Scores = engine.GradeScore()\n{0}Scores:AddGradeScore(engine.eGOLD_GRADE, 3000)\n",
                           level);
    };
    putFiles(game, {{"gamemodes.lua", toBytes(medals("beach"))}});
    succeed("set", {"grade.beach.gold=4000"});
    succeed("mod make", {at("gold.lumod")});
    game = root / "other";
    putFiles(game, {{"gamemodes.lua", toBytes(medals("jungle"))}});
    EXPECT_THAT(refusal("mod apply", {at("gold.lumod")}), HasSubstr("grade.beach.gold, which this game does not have"));
}

TEST_F(MadeMods, TheProofFindsAModThatGivesAnotherGame) {
    putFiles(game, {{"shop.lua", toBytes("Price(10)\nTip(20)\n")}});
    succeed("put", {"shop", file("edited.lua", "Price(11)\nRing(3)\nTip(20)\n")});
    succeed("mod make", {at("bell.lumod")});
    const WorkspacePointer workspace = openWorkspace();
    Originals originals(workspace->gamePointer(), workspace->computer());
    const Comparison comparison = compareGames(originals.game(), workspace->game());
    const auto faultOf = [&](const std::function<void(Mod&)>& spoil) {
        Mod mod = readMod(root / "bell.lumod");
        spoil(mod);
        return errorOf([&] { proveMod(mod, {}, originals, workspace->game(), comparison, {}); });
    };
    EXPECT_EQ(faultOf([](Mod& /*mod*/) {}), "");
    EXPECT_THAT(faultOf([](Mod& mod) { mod.values.at(0).value = "12"; }), HasSubstr("+Price(12)"));
    EXPECT_THAT(faultOf([](Mod& mod) { mod.patches.clear(); }), HasSubstr("-Ring(3)"));
    EXPECT_THAT(faultOf([](Mod& mod) { mod.patches.at(0).text = replaceAll(mod.patches.at(0).text, "Ring", "Rung"); }),
                HasSubstr("+Rung(3)"));
}

}  // namespace lupatch::test
