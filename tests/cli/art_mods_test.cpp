// Mods with pictures, with other records and with containers of their own.
#include "base/sha.h"
#include "base/text.h"
#include "mesh/mesh.h"
#include "support/art_game.h"
#include "texture/import.h"
#include "zip/archive.h"

namespace lupatch::test {

using testing::AllOf;

class ArtMods : public ArtGame {
protected:
    std::string furMod(const std::string& name, const Bytes& colour) const {
        return modWith(name, {{"textures/" + fur + ".png", plainPng(colour)}});
    }

    std::string srpatch(const std::vector<std::string>& containers, const Json& edit, Files members = {}) const {
        Json manifest = {{"format", "seamripper-patch"}, {"format_version", 5}, {"game", "nb1"}, {"name", "theirs"}};
        for (const std::string& container : containers)
            manifest["targets"].push_back({{"file", container + ".lu"}, {"edits", Json::array({edit})}});
        members["manifest.json"] = toBytes(manifest.dump());
        return file("p.srpatch", asText(archive::buildArchive(members)));
    }
};

TEST_F(ArtMods, TwoPicturesConflictAndFollowTheOrder) {
    succeed("mod apply", {furMod("red", red)});
    EXPECT_THAT(refusal("mod apply", {furMod("blue", blue)}), HasSubstr("texture." + fur));
    succeed("mod apply", {at("blue"), "--prefer", "new"});
    EXPECT_EQ(colourIn("naughtybear"), blue);
    succeed("mod prefer", {"red", "texture.*"});
    EXPECT_EQ(colourIn("naughtybear"), red);
    EXPECT_THAT(refusal("mod prefer", {"red", "insane.cop"}), HasSubstr("changes nothing named"));
    succeed("mod disable", {"blue"});
    EXPECT_EQ(colourIn("healthpickup"), red);
    succeed("mod remove", {"red"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ArtMods, ListNamesWhatIsReplacedAndSeveralModsComeOffInOneShip) {
    const std::string more = modWith("more", {{"files/lu/costume.lu", newContainer(3)}});
    file("more/mod.toml", "name = 'more'\nrequires = ['red']\n");
    succeed("mod apply", {furMod("red", red), more});
    EXPECT_THAT(succeed("list", {"--changed"}).err, HasSubstr("Replaced or added: costume.lu, texture." + fur));
    EXPECT_THAT(refusal("mod remove", {"more", "blue"}), HasSubstr("no mod named 'blue'"));
    succeed("mod remove", {"red", "more", "RED"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_THAT(succeed("list", {"--changed"}).err, Not(HasSubstr("Replaced")));
    succeed("undo");
    EXPECT_EQ(succeed("mod list", {"--json"}).json().size(), 2U);
}

TEST_F(ArtMods, APictureAndAScriptShareAContainer) {
    const std::string number = succeed("list", {"--all", "--only", "healthpickup", "--json"}).json()[0]["name"];
    succeed("set", {number + "=750"});
    succeed("mod apply", {furMod("red", red)});
    succeed("set", {number + "=800"});
    EXPECT_EQ(colourIn("healthpickup"), red);
    succeed("mod remove", {"red"});
    EXPECT_NE(colourIn("healthpickup"), red);
    EXPECT_THAT(get(number), testing::StartsWith("800"));
}

class OtherPainter : public ArtMods {
protected:
    void paintFur(const Bytes& colour) const {
        const Bytes painted = texture::importPicture(recordIn("healthpickup", "fur"), asBytes(plainPng(colour))).record;
        replaceRecord("healthpickup", "fur", painted);
    }
};

TEST_F(OtherPainter, ItsWorkConflictsWithAModThatComesLater) {
    const std::string number = succeed("list", {"--all", "--only", "healthpickup", "--json"}).json()[0]["name"];
    succeed("set", {number + "=750"});
    paintFur(green);
    for (const char* edit : {"=760", "=770"}) {
        EXPECT_THAT(refusal("mod apply", {furMod("red", red)}), AllOf(HasSubstr("conflict"), HasSubstr(fur)));
        succeed("set", {number + edit});
    }
    succeed("mod apply", {at("red"), "--prefer", fur + "=new"});
    EXPECT_EQ(colourIn("healthpickup"), red);
    succeed("mod remove", {"red"});
    EXPECT_EQ(colourIn("healthpickup"), green);
}

TEST_F(OtherPainter, PaintingOverOurOnlyChangeIsNoUpdate) {
    succeed("mod apply", {furMod("red", red)});
    paintFur(green);
    succeed("set", {"finishingscare=1"});
    EXPECT_EQ(colourIn("healthpickup"), green);
    succeed("restore", {"--force"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ArtMods, AnImportedPictureTravelsAsItWasSaved) {
    const Bytes painting = texture::pngOf(noisyPicture(128, 128));
    succeed("texture import", {file(fur + ".png", asText(painting))});
    const Files painted = snapshot(game);
    EXPECT_THAT(succeed("mod make", {at("m"), "--source"}).err, HasSubstr("game's art"));
    EXPECT_EQ(readFile(root / "m/textures" / (fur + ".png")), painting);
    ASSERT_EQ(runCli({"mod", "build", at("m"), at("m.lumod")}).code, 0);
    succeed("restore");
    succeed("mod apply", {at("m.lumod")});
    EXPECT_TRUE(snapshot(game) == painted);
}

TEST_F(ArtMods, AnotherToolsWorkBecomesADifference) {
    putFiles(root / "original", sampleGame());
    const std::string before(asText(recordIn("healthpickup", "hud")));
    const Bytes movie = toBytes(before + " It now has a feed.");
    replaceRecord("healthpickup", "hud", movie);
    file("game/lu/costume.lu", newContainer(3));
    file("game/lu/costume.cu", "sounds");
    succeed("mod make", {at("feed.lumod"), "--against", at("original")});
    const Json info = runCli({"mod", "info", at("feed.lumod"), "--json"}).json();
    EXPECT_EQ(info["records"][0]["name"], "movie." + hashOf("hud"));
    EXPECT_EQ(info["files"], Json({"files/lu/costume.cu", "files/lu/costume.lu"}));

    game = root / "original";
    succeed("mod apply", {at("feed.lumod")});
    EXPECT_EQ(recordIn("healthpickup", "hud"), movie);
    EXPECT_EQ(readTextFile(game / "lu/costume.cu"), "sounds");
    succeed("mod remove", {"feed"});
    EXPECT_TRUE(snapshot(game) == sampleGame());

    game = root / "other edition";
    putFiles(game, sampleGame());
    replaceRecord("healthpickup", "hud", toBytes(upperCase(before)));
    EXPECT_THAT(refusal("mod apply", {at("feed.lumod")}), HasSubstr("not the one that the mod was made from"));
}

TEST_F(ArtMods, AnAddedContainerComesAndGoesWithItsMod) {
    succeed("mod apply", {modWith("more", {{"files/lu/costume.lu", newContainer(3)}})});
    succeed("set", {"costume.size=4"});
    succeed("mod disable", {"more"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("mod enable", {"more"});
    EXPECT_EQ(get("costume.size"), "4");
    EXPECT_THAT(refusal("mod apply", {modWith("more", {{"files/lu/costume.lu", newContainer(5)}})}),
                HasSubstr("loses your edits"));
    succeed("mod apply", {at("more"), "--force"});
    EXPECT_EQ(get("costume.size"), "5");
    succeed("undo");
    EXPECT_EQ(get("costume.size"), "4");
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ArtMods, WhatExplorerLeavesInAFolderIsPassedOver) {
    const std::string mod = modWith(
        "more", {{"files/lu/costume.lu", newContainer(3)}, {"files/lu/Thumbs.db", "x"}, {"files/desktop.ini", "x"}});
    EXPECT_THAT(succeed("mod apply", {mod}).err, Not(HasSubstr("Thumbs")));
    EXPECT_EQ(succeed("mod list", {"--json"}).json()[0]["records"], Json::array({"costume.lu"}));
}

TEST_F(ArtMods, WithOneContainerOpenNoModComesOrGoesByHalves) {
    const fs::path whole = game;
    succeed("mod apply",
            {modWith("more", {{"files/lu/costume.lu", newContainer(3)}, {"values.txt", "combo.max = 3000"}})});
    succeed("mod profile save", {"all"});
    game = pathOf("global");
    const auto errorWith = [&](std::string_view command, const std::string& name) {
        const Outcome outcome = run(command, {name});
        EXPECT_EQ(outcome.code, 1) << command;
        return outcome.err;
    };
    EXPECT_THAT(errorWith("mod remove", "more"), HasSubstr("costume.lu, which is not open"));
    EXPECT_THAT(errorWith("mod profile save", "one"), HasSubstr("Open the game's folder"));
    ASSERT_EQ(runCli({"mod", "disable", pathText(whole), "more"}).code, 0);
    EXPECT_THAT(errorWith("mod profile use", "all"), HasSubstr("costume.lu, which is not open"));
}

TEST_F(ArtMods, OneModTunesTheContainerOfAnother) {
    succeed("mod apply", {modWith("more", {{"files/lu/costume.lu", newContainer(3)}}),
                          modWith("tune", {{"values.txt", "costume.size = old * 2"}})});
    EXPECT_EQ(get("costume.size"), "6");
    succeed("mod apply", {modWith("more", {{"files/lu/costume.lu", newContainer(5)}})});
    EXPECT_EQ(get("costume.size"), "10");
}

class ContainerWithCode : public ArtMods {
protected:
    static std::string defining(std::string_view function) {
        return std::string(asText(containerWith({{"costume", fmt::format("function {}() end size = 3", function)}})));
    }

    std::string cape(std::string_view function = "PutOnTheCape") const {
        return modWith("cape", {{"files/lu/cape.lu", defining(function)}});
    }

    void callItMyself() const {
        succeed("put", {"scoremanager", file("mine.lua", succeed("cat", {"scoremanager"}).out + "\nPutOnTheCape()\n")});
    }

    std::string firstCostume() const {
        return "costume." + succeed("table", {"costume", "--json"}).json()[0]["row"].get<std::string>();
    }

    Json requirementsOfMine() const {
        succeed("mod make", {at("mine.lumod"), "--mine"});
        return runCli({"mod", "info", at("mine.lumod"), "--json"}).json()["requires"];
    }
};

TEST_F(ContainerWithCode, AModsCodeKnowsTheContainerThatComesWithIt) {
    const std::string mod = cape();
    file("cape/scripts/scoremanager.append.lua", "PutOnTheCape()");
    file("cape/values.txt", firstCostume() + ".loadunit = cape");
    EXPECT_THAT(succeed("mod apply", {mod}).err, AllOf(Not(HasSubstr("PutOnTheCape")), Not(HasSubstr("names no"))));
    succeed("undo");
    file("cape/scripts/scoremanager.append.lua", "PutOnTheCpae()");
    EXPECT_THAT(refusal("mod apply", {mod}), HasSubstr("Did you mean PutOnTheCape?"));
}

TEST_F(ContainerWithCode, ItDoesNotGoWhileItsFunctionIsCalled) {
    succeed("mod apply", {cape()});
    callItMyself();
    EXPECT_THAT(refusal("mod disable", {"cape"}), HasSubstr("PutOnTheCape is still used"));
    EXPECT_THAT(refusal("mod remove", {"cape"}), HasSubstr("PutOnTheCape is still used"));
    EXPECT_THAT(refusal("mod apply", {cape("Dress")}), HasSubstr("PutOnTheCape is still used"));
}

TEST_F(ContainerWithCode, ACostumeThatLosesItsContainerIsNamed) {
    const std::string cell = firstCostume() + ".loadunit";
    succeed("mod apply", {cape()});
    EXPECT_THAT(succeed("set", {cell + "=cape"}).err, Not(HasSubstr("names no")));
    EXPECT_THAT(succeed("mod remove", {"cape"}).err, HasSubstr(cell + " (cape) names no container"));
}

TEST_F(ContainerWithCode, ACopyThatArrivesHasTheUsersValueAndDoesNotDiffer) {
    const Bytes shared = containerWith({{"bonus", award("extra", "100")}});
    putFiles(game, {{"lu/bonus.lu", shared}});
    const std::string name = succeed("list", {"--only", "bonus", "--json"}).json()[0]["name"];
    succeed("set", {name + "=200"});
    const Outcome applied =
        succeed("mod apply", {modWith("more", {{"files/lu/more.lu", std::string(asText(shared))}})});
    EXPECT_THAT(applied.err, Not(HasSubstr("differ")));
    EXPECT_EQ(get(name, "more"), "200");
}

TEST_F(ContainerWithCode, MyModRequiresItOnlyIfItBuildsOnIt) {
    succeed("mod apply", {cape()});
    succeed("set", {"finishingscare=1"});
    EXPECT_EQ(requirementsOfMine(), Json::array());
    for (const std::string& edit : {std::string("costume.size=4"), firstCostume() + ".loadunit=cape"}) {
        succeed("set", {edit});
        EXPECT_EQ(requirementsOfMine(), Json::array({"cape"})) << edit;
        succeed("undo");
    }
    callItMyself();
    EXPECT_EQ(requirementsOfMine(), Json::array({"cape"}));
}

TEST_F(ArtMods, OnlySoundContainersBesideTheGamesOwnAreAdded) {
    const std::string sound = newContainer(3);
    const auto refusalOf = [&](const std::string& path, const std::string& content) {
        return refusal("mod apply", {modWith("bad", {{path, content}, {"values.txt", "finishingscare = 1"}})});
    };
    EXPECT_THAT(refusalOf("files/default.xex", sound), HasSubstr("can only add containers"));
    EXPECT_THAT(refusalOf("files/lu/deeper/new.lu", sound), HasSubstr("can only add containers"));
    EXPECT_THAT(refusalOf("files/lu/con.lu", sound), HasSubstr("no name for a container"));
    EXPECT_THAT(refusalOf("files/lu/alone.cu", sound), HasSubstr("only comes with"));
    EXPECT_THAT(refusalOf("files/lu/GLOBAL.lu", sound), HasSubstr("never replaces"));
    EXPECT_THAT(refusalOf("files/lu/new.lu", sound.substr(0, sound.size() / 2)), HasSubstr("files/lu/new.lu"));
    file("game/lu/new.cu", "the user's");
    EXPECT_THAT(refusal("mod apply", {modWith("bad", {{"files/lu/new.lu", sound}, {"files/lu/new.cu", "x"}})}),
                HasSubstr("never replaces"));
}

TEST_F(ArtMods, SaveMovesAnImportedPictureIntoTheSource) {
    succeed("mod apply", {furMod("mine", red)});
    succeed("texture import", {file(fur + ".png", plainPng(green))});
    succeed("mod save", {at("mine")});
    EXPECT_EQ(asText(readFile(root / "mine/textures" / (fur + ".png"))), plainPng(green));
    EXPECT_EQ(colourIn("naughtybear"), green);
    succeed("mod remove", {"mine"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ArtMods, SaveNeverReplacesAPaintingThatWasNotApplied) {
    succeed("mod apply", {furMod("mine", red)});
    const std::string painting = file("mine/textures/" + fur + ".png", plainPng(blue));
    succeed("texture import", {file(fur + ".png", plainPng(green))});
    EXPECT_THAT(refusal("mod save", {at("mine")}), HasSubstr("textures/" + fur + ".png in the folder"));
    EXPECT_EQ(asText(readFile(toPath(painting))), plainPng(blue));
}

TEST_F(ArtMods, SaveRepaintsThePictureOfTheChosenOption) {
    const std::string ofOption = "options/colour/blue/textures/" + fur + ".png";
    modWith("mine", {{"textures/" + fur + ".png", plainPng(red)}, {ofOption, plainPng(blue)}});
    file("mine/mod.toml", "name = 'mine'\n[[option]]\nname = 'colour'\ndefault = 'red'\nchoices = ['red', 'blue']\n");
    succeed("mod apply", {at("mine"), "--option", "colour=blue"});
    succeed("texture import", {file(fur + ".png", plainPng(green))});
    succeed("mod save", {at("mine")});
    EXPECT_EQ(asText(readFile(root / "mine" / ofOption)), plainPng(green));
    succeed("mod options", {"mine", "colour=red"});
    EXPECT_EQ(colourIn("naughtybear"), red);
}

TEST_F(ArtMods, APictureForEveryCopyTakesThePlaceOfThoseForSome) {
    succeed("texture export", {at("first"), fur});
    for (const std::string& picture : {file(fur + ".png", plainPng(green)), at("first")}) {
        modWith("mine", {{"textures/" + fur + ".png", plainPng(red)}});
        file("mine/mod.toml",
             fmt::format("name = 'mine'\n\n[[record]]\nfile = \"textures/{}.png\"\nonly = [\"healthpickup\"]\n", fur));
        succeed("mod apply", {at("mine")});
        succeed("texture import", {picture});
        const Files wanted = snapshot(game);
        succeed("mod save", {at("mine")});
        EXPECT_TRUE(snapshot(game) == wanted);
        EXPECT_EQ(readTextFile(root / "mine/mod.toml"), "name = 'mine'\n");
        succeed("mod remove", {"mine"});
    }
}

TEST_F(ArtMods, ATextureThatIsSetBackTravelsAndIsSaved) {
    succeed("texture export", {at("first"), fur});
    succeed("mod apply", {furMod("mine", red)});
    succeed("texture import", {at("first")});
    succeed("mod make", {at("plain.lumod"), "--mine"});
    succeed("undo");
    succeed("mod apply", {at("plain.lumod"), "--prefer", "new"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("undo");

    succeed("texture import", {at("first")});
    succeed("mod save", {at("mine")});
    EXPECT_EQ(snapshot(root / "mine").size(), 1U);
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ArtMods, SeamRippersPicturesGoToTheContainersThatItNames) {
    const Json edit = {{"kind", "texture"}, {"texture", "0x" + fur}, {"source", "t.png"}};
    succeed("mod apply", {srpatch({"naughtybear"}, edit, {{"t.png", toBytes(plainPng(blue))}})});
    EXPECT_EQ(colourIn("naughtybear"), blue);
    EXPECT_NE(colourIn("healthpickup"), blue);
    EXPECT_THAT(succeed("texture export", {at("some")}).err, HasSubstr("only some copies of texture." + fur));
    succeed("texture import", {file(fur + ".png", plainPng(red))});
    EXPECT_THAT(succeed("texture export", {at("all")}).err, Not(HasSubstr("only some")));
}

TEST_F(ArtMods, SeamRippersVerticesAreMoved) {
    const Bytes before = recordIn("naughtybear", "head");
    const Json edit = {{"kind", "mesh"}, {"mesh", hashOf("head")}, {"source", "m.json"}};
    const std::string_view moved = R"({"parts": {"0": {"vertices": 3, "ids": [2], "position": [[0, 3, 0]]}}})";
    succeed("mod apply", {srpatch({"naughtybear"}, edit, {{"m.json", toBytes(moved)}})});
    EXPECT_EQ(recordIn("naughtybear", "head"),
              mesh::withVertices(before, {{0, {.vertices = 3, .ids = {2}, .positions = {{0, 3, 0}}}}}));
}

TEST_F(ArtMods, SeamRippersAnimationsAreRefusedWithTheWayRound) {
    for (const std::string kind : {"anim", "model"}) {
        EXPECT_THAT(refusal("mod apply", {srpatch({"naughtybear"}, {{"kind", kind}})}),
                    AllOf(HasSubstr("'" + kind + "'"), HasSubstr("--against")));
    }
}

TEST_F(ArtMods, AHunkForBytecodeIsPlacedOnlyWhereThatIsCertain) {
    putFiles(game, {{"lu/s.lu", containerWith({{"s", "a = 1 b = 2 c = 3"}})}});
    const auto print = [](std::string_view lines) { return hexOf(sha256Of(asBytes(lines))).substr(0, 16); };
    const auto patchWith = [&](std::string_view oldLine, std::string_view newLine) {
        const Json hunk = {{"at", 3},
                           {"old", 1},
                           {"old_fp", print(oldLine)},
                           {"before_fp", print("\na = 1")},
                           {"after_fp", print("c = 3")},
                           {"new", Json::array({newLine})}};
        return srpatch(
            {"s"},
            {{"kind", "script"}, {"name", "renamed"}, {"record_hash", hashOf("s")}, {"hunks", Json::array({hunk})}});
    };
    EXPECT_THAT(refusal("mod apply", {patchWith("b = L0_1", "b = 5")}), HasSubstr("fits nowhere"));
    EXPECT_THAT(refusal("mod apply", {patchWith("b = 2", "b = L0_1")}), HasSubstr("may be a local"));
    succeed("mod apply", {patchWith("b = 2", "b = a + 5")});
    EXPECT_THAT(succeed("cat", {"s"}).out, HasSubstr("b = a + 5"));
}

}  // namespace lupatch::test
