#include <random>

#include "base/encoding.h"
#include "files/payload.h"
#include "lua/lexer.h"
#include "support/lua_corpus.h"
#include "support/sandbox.h"
#include "tables/names.h"
#include "zip/archive.h"

namespace lupatch::test {
namespace {

Bytes bytesOf(std::string_view text) {
    return toBytes(text);
}

}  // namespace

using Sources = Sandbox;

TEST_F(Sources, AnLuhScriptKeepsItsSizeAndComesBackWhole) {
    succeed("demo", {"--pip"});
    const Files first = snapshot(game);
    const auto recordsOf = [&] { return runCli({"info", at("game/lu/levelcommon.lu"), "--json"}).json()["records"]; };
    const Json records = recordsOf();
    EXPECT_THAT(succeed("set", {"weapons.armory.machete.reach=2", "weapons.armory.rake.costnp=900000",
                                "outfits.wardrobe.armour.costnp=5"})
                    .out,
                HasSubstr("2.00"));
    EXPECT_EQ(recordsOf(), records);
    EXPECT_EQ(get("weapons.armory.machete.reach"), "2.00");
    EXPECT_EQ(get("grade.trembles.gold"), "95000");
    succeed("set", {"--all", "*=original"});
    EXPECT_TRUE(snapshot(game) == first);
}

TEST_F(Sources, PatternsLeaveHashesAndIdentifiersAloneAndWildValuesAreWarnedOf) {
    succeed("demo", {"--pip"});
    EXPECT_THAT(refusal("set", {"weapons.*=old*2"}), HasSubstr("--all"));
    succeed("set", {"--all", "weapons.*=old*2"});
    EXPECT_EQ(get("weapons.armory.machete.key"), "2889014331");
    EXPECT_EQ(get("weapons.armory.machete.expslot"), "1");
    EXPECT_EQ(get("weapons.armory.machete.costnp"), "36250");
    EXPECT_THAT(refusal("set", {"outfits.wardrobe.armour.bonus.hp=30000"}), HasSubstr("outfit.armour.hp (30000)"));
}

TEST_F(Sources, AHashIsNamedByAStringInAnyScript) {
    putFiles(game, {{"a.lua", bytesOf("f('CallCops')")}, {"b.lua", bytesOf("g(0xB958E78D)")}});
    EXPECT_THAT(succeed("list", {"--all"}).out, HasSubstr("hash of \"CallCops\""));
    EXPECT_EQ(runCli({"hash", "CallCops"}).out, "0xB958E78D 3109611405\n");
}

TEST_F(Sources, ALooseScriptKeepsItsEncodingAndLineEnds) {
    for (const TextForm form :
         {TextForm{Encoding::Windows1252}, {Encoding::Utf8, true}, {Encoding::Utf16Little, true}}) {
        putFiles(game, {{"s.lua", encodeText("-- d\xC3\xA9j\xC3\xA0 1\rx = '2' y = 3\r\n", form)}});
        succeed("set", {"--all", "*=40"});
        EXPECT_EQ(readFile(game / "s.lua"), encodeText("-- d\xC3\xA9j\xC3\xA0 1\rx = '2' y = 40\r\n", form));
    }
}

TEST_F(Sources, AZipKeepsItsOtherEntriesAndTellsNamesakesApart) {
    const Files entries = {
        {"a/init.lua", bytesOf("x = 1")}, {"b/init.lua", bytesOf("x = 2")}, {"notes.txt", bytesOf("x = 1")}};
    putFiles(game, {{"data.pak", archive::buildArchive(entries)}});
    game /= "data.pak";
    succeed("set", {"b.init.x=2500"});
    const archive::Archive after(readFile(game));
    EXPECT_EQ(asText(after.read(0, 99)), "x = 1");
    EXPECT_EQ(asText(after.read(1, 99)), "x = 2500");
    EXPECT_EQ(asText(after.read(2, 99)), "x = 1");
    succeed("set", {"b.init.x=original"});
    EXPECT_EQ(readFile(game), archive::buildArchive(entries));
}

TEST_F(Sources, ARecordWithAFalseLengthCostsOnlyItself) {
    const auto containerFor = [](std::string_view source) {
        lu::NewRecord odd = lu::newScript("odd", samples::compileLikeRetail("y = 1"));
        storeU32be(odd.bytes, 0x1C, 0xFFFFFF);
        return lu::buildContainer({lu::newScript("s", samples::compileLikeRetail(source)), odd}, {.compressed = false});
    };
    putFiles(game, {{"a.lu", containerFor("x = 1")}});
    EXPECT_THAT(succeed("set", {"s.x=2"}).err, HasSubstr("does not fit its record"));
    EXPECT_EQ(readFile(game / "a.lu"), containerFor("x = 2"));
}

TEST_F(Sources, ABadZipIsRefused) {
    Bytes flipped = archive::buildArchive({{"a.lua", bytesOf("x = 1")}});
    flipped[asText(flipped).find("x = 1")] = 'y';
    for (const auto& [bytes, cause] :
         {std::pair(archive::buildArchive({{"../up.lua", {}}}), "outside"),
          {flipped, "checksum"},
          {toBytes(ByteView(flipped).first(50)), "cut short"},
          {archive::buildArchive({{"lu/a.lu", {}}}), "Extract"},
          {archive::buildArchive({{"big.lua", Bytes(limits::kScriptBytes + 1)}}), "limit"}}) {
        const Outcome outcome = runCli({"list", file("bad.zip", asText(bytes))});
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(Sources, AUsersCatalogTeachesAnotherGame) {
    const fs::path sample = fullPath(toPath(LUPATCH_SOURCE_DIR "/samples/other-game"));
    putFiles(game, snapshot(sample));
    EXPECT_EQ(succeed("score", {"points.killed.1", "--catalog", at("game/catalog.toml"), "--json"}).json()["total"],
              5000);
    file("config/lupatch/catalogs/mine.toml", readTextFile(sample / "catalog.toml"));
    EXPECT_EQ(get("points.killed.2"), "100");
    EXPECT_THAT(refusal("list", {"--catalog", file("bad.toml", "[[value]]\ncall = 'f'\nrole = 'prize'")}),
                HasSubstr("bad.toml: line 3"));
}

TEST_F(Sources, EveryLiteralOfRealCodeIsListedOnceAndChangesAlone) {
    const Files corpus = luaCorpus();
    if (corpus.empty()) GTEST_SKIP() << "lua-penlight and luarocks are not installed";
    putFiles(game, corpus);
    const GamePointer loaded = load();
    ASSERT_THAT(loaded->problems(), IsEmpty());
    std::mt19937 random(6);
    for (const GameFile& source : loaded->files()) {
        const Payload payload = readPayload(*loaded, source, source.scripts[0]);
        const std::string text(asText(payload.bytes));
        const std::vector<lua::SourceLiteral> literals = lua::findLiterals(text);
        lua::NumberEdits same;
        for (const Use& use : source.scripts[0].values->uses) {
            EXPECT_TRUE(same.emplace(use.literal, use.value).second) << use.name;
            EXPECT_EQ(requireCell(*loaded, use.name).copies().size(), 1U) << use.name;
        }
        ASSERT_EQ(same.size(), literals.size()) << source.name;
        if (literals.empty()) continue;
        EXPECT_EQ(editPayload(payload, same), payload.bytes);

        const auto chosen = static_cast<uint32_t>(random() % literals.size());
        const lua::SourceLiteral& literal = literals[chosen];
        const Number number =
            Number::integer(static_cast<int>(random() % 20000) - 10000).as(literal.value.kind()).value();
        const std::string edited(asText(editPayload(payload, {{chosen, number}})));
        EXPECT_TRUE(edited.starts_with(text.substr(0, std::min(literal.minusAt, literal.digitsAt))) &&
                    edited.ends_with(text.substr(literal.end)));
        EXPECT_EQ(lua::findLiterals(edited)[chosen].value, number);
    }
}

}  // namespace lupatch::test
