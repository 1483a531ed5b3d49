#include "support/art_game.h"

namespace lupatch::test {

using testing::AllOf;

class Textures : public ArtGame {};

TEST_F(Textures, AreListedWithWhatHelpsToFindThem) {
    const Json rows = succeed("table", {"texture", "--where", "copies>1", "--json"}).json();
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["row"], fur);
    EXPECT_EQ(rows[0]["containers"], Json({"healthpickup", "naughtybear"}));
    EXPECT_THAT(succeed("table", {"texture"}).out, AllOf(HasSubstr(hashOf("head")), HasSubstr("DXT5")));
}

TEST_F(Textures, WhatWasExportedChangesNothing) {
    succeed("texture export", {at("png")});
    succeed("texture export", {at("dds"), "--dds"});
    EXPECT_EQ(snapshot(root / "png").size(), 4U);
    succeed("texture import", {at("png")});
    succeed("texture import", {at("dds")});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Textures, APictureReachesEveryCopyAndIsUndone) {
    const std::string picture = file(fur + " red fur.PNG", plainPng(red));
    EXPECT_THAT(succeed("texture import", {picture, "--dry-run"}).out, HasSubstr("texture." + fur));
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("texture import", {picture});
    EXPECT_EQ(colourIn("naughtybear"), red);
    EXPECT_EQ(colourIn("healthpickup"), red);
    EXPECT_THAT(succeed("history").out, HasSubstr("texture"));
    EXPECT_EQ(succeed("table", {"texture", "--changed", "--json"}).json().size(), 1U);
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Textures, AnExportNeverReplacesAPaintingUnasked) {
    file("out/" + fur + ".png", plainPng(red));
    EXPECT_THAT(refusal("texture export", {at("out")}), HasSubstr("--force"));
    EXPECT_EQ(snapshot(root / "out").size(), 1U);
    succeed("texture export", {at("out"), "--force"});
    succeed("texture export", {at("out")});
}

TEST_F(Textures, AnotherSizeIsScaledAndAnotherShapeRefused) {
    const Bytes wide = texture::pngOf(plainPicture(64, 32, red));
    EXPECT_THAT(refusal("texture import", {file(fur + ".png", asText(wide))}),
                AllOf(HasSubstr("64x32"), HasSubstr("64x64"), HasSubstr(fur + ".png")));
    EXPECT_THAT(succeed("texture import", {file(fur + ".png", plainPng(red, 256))}).err, HasSubstr("scaled"));
    EXPECT_EQ(colourIn("naughtybear"), red);
}

TEST_F(Textures, BadInputIsRefusedByName) {
    const std::string png = plainPng(red);
    EXPECT_THAT(refusal("texture import", {file("fur.png", png)}), HasSubstr("starts with its texture's hash"));
    EXPECT_THAT(refusal("texture import", {file("0badf00d.png", png)}), HasSubstr("no texture 0badf00d"));
    EXPECT_THAT(refusal("texture import", {file(fur + ".png", png.substr(0, 60))}), HasSubstr(fur + ".png"));
    EXPECT_THAT(refusal("texture import", {file(hashOf("naughtybear_normal") + ".png", png)}),
                HasSubstr("does not understand"));
    EXPECT_THAT(refusal("texture import", {file(fur + ".png", png), at("none")}), HasSubstr("none"));
    EXPECT_THAT(refusal("texture import", {at(fur + ".png"), file(fur + " 2.png", plainPng(blue))}),
                HasSubstr("both for"));
}

TEST_F(Textures, AreRebuiltByDoctor) {
    EXPECT_EQ(succeed("doctor", {"--json"}).json()["trials"]["textures_rebuilt"]["passed"], 5);
}

}  // namespace lupatch::test
