#include <random>

#include "base/text.h"
#include "support/sandbox.h"
#include "support/zip_writer.h"
#include "tables/names.h"
#include "zip/archive.h"

namespace lupatch::test {

class Zips : public Sandbox {
protected:
    void openZip(const std::string& name, const std::vector<ZipEntry>& entries, const ZipForm& form = {}) {
        game = toPath(file(name, asText(writeZip(entries, form))));
    }

    std::vector<std::string> valueNames() const {
        const GamePointer loaded = load();
        std::vector<std::string> names;
        for (const Cell& number : loaded->tables().numbers().all()) names.push_back(number.use().name);
        std::ranges::sort(names);
        return names;
    }
};

TEST_F(Zips, AChangedZipIsWhatItsOwnWriterWouldHaveWritten) {
    std::mt19937 random(13);
    const auto flip = [&] { return random() % 2 == 0; };
    const auto someText = [&] {
        std::string text(flip() ? 0 : random() % 300, ' ');
        for (char& c : text) c = static_cast<char>('a' + random() % 4);
        return text;
    };
    const std::array names = {"a.lua", "a.lua", "d\x82j\x85.lua", "\xE7\x86\x8A/b.png", "c\\d.txt"};
    for (int round = 0; round < 400; ++round) {
        const ZipForm form{someText(), flip(), flip(), flip(), someText(), someText()};
        std::vector<ZipEntry> entries(1 + random() % 6);
        for (ZipEntry& entry : entries) {
            entry = {names[random() % names.size()],
                     someText(),
                     flip(),
                     static_cast<ZipEntry::Descriptor>(random() % 3),
                     flip(),
                     someText(),
                     someText()};
        }
        const archive::Archive before(writeZip(entries, form));
        std::map<uint32_t, Bytes> changes;
        for (uint32_t i = 0; i < entries.size(); ++i) {
            ZipEntry& entry = entries[form.reversedDirectory ? entries.size() - 1 - i : i];
            ASSERT_EQ(asText(before.read(i, 999)), entry.content) << round;
            if (flip()) continue;
            entry.content = someText();
            changes[i] = toBytes(entry.content);
        }
        ASSERT_EQ(before.with(changes), writeZip(entries, form)) << round;
    }
}

TEST_F(Zips, AScriptBehindALargeAssetAndAProgramIsEditedAndComesBack) {
    const std::string program = "MZ, with a stray PK\x05\x06 in it" + std::string(5000, 'p');
    int number = 0;
    for (const ZipForm& form : {ZipForm{}, {program, false}, {program, true}, {program, false, true}}) {
        const ZipEntry asset{"a.png", std::string(2000, 'x')};
        openZip(fmt::format("{}/game.exe", ++number), {asset, {"main.lua", "speed = 1", true}}, form);
        const Bytes original = readFile(game);
        succeed("set", {"main.speed=2500"});
        EXPECT_EQ(readFile(game), writeZip({asset, {"main.lua", "speed = 2500", true}}, form));
        succeed("undo");
        EXPECT_EQ(readFile(game), original);
    }
}

TEST_F(Zips, EitherSlashAndALeadingDotGiveTheSameNames) {
    for (const auto& [orc, elf] : {std::pair("m/orc/init.lua", "m/elf/init.lua"),
                                   {"m\\orc\\init.lua", "m\\elf\\init.lua"},
                                   {"./m/orc/init.lua", ".\\m\\elf/init.lua"}}) {
        openZip("m.zip", {{orc, "hp = 1"}, {elf, "hp = 2"}});
        EXPECT_THAT(valueNames(), ElementsAre("m.elf.init.hp", "m.orc.init.hp"));
    }
}

TEST_F(Zips, AModFitsTheNextReleaseAndTheUnzippedFolder) {
    const auto scriptsIn = [](const std::string& top) {
        return std::vector<ZipEntry>{{top + "data.lua", "hp = 1"}, {top + "sub/data.lua", "hp = 2 mp = 3"}};
    };
    const auto expectItFits = [&] {
        succeed("mod apply", {at("x.lumod")});
        EXPECT_EQ(get("sub.data.hp"), "9") << pathText(game);
        EXPECT_EQ(get("m_1_0_0.sub.data.hp"), "9") << pathText(game);
        EXPECT_EQ(get("data.hp"), "1") << pathText(game);
    };
    openZip("first/m_1.0.0.zip", scriptsIn("m_1.0.0/"));
    EXPECT_THAT(valueNames(), ElementsAre("data.hp", "sub.data.hp", "sub.data.mp"));
    succeed("set", {"sub.data.hp=9"});
    succeed("mod make", {at("x.lumod")});

    for (const std::string top : {"m_1.0.1", "m-v2", "m"}) {
        openZip(top + "/m.zip", scriptsIn(top + "/"));
        expectItFits();
        for (const ZipEntry& entry : scriptsIn(top + "/")) {
            for (const char* parent : {"/outer/", "/inner/"}) file(top + parent + entry.name, entry.content);
        }
        for (const std::string& folder : {top + "/outer", fmt::format("{0}/inner/{0}", top)}) {
            game = toPath(at(folder));
            expectItFits();
        }
    }
}

TEST_F(Zips, ANameOrPatternWithTheVersionedFolderReachesOnlyWhatItSays) {
    openZip("m.zip",
            {{"m_1.0.0/data.lua", "hp = 1"}, {"m_1.0.0/sub/data.lua", "hp = 2"}, {"m_1.0.0/solo.lua", "hp = 3"}});
    succeed("set", {"m_1_0_0.data.hp=10", "m_1_0_0.sub.data.hp=20"});
    EXPECT_EQ(get("m_1_0_0.data.hp"), "10");
    EXPECT_EQ(get("sub.data.hp"), "20");
    EXPECT_EQ(get("solo.hp"), "3");
    for (const char* name : {"other_1_0_0.data.hp", "m_2.data.hp", "m_1_0_0.solo.hp"})
        EXPECT_FALSE(findCell(*load(), name)) << name;
}

TEST_F(Zips, WhatMacOsAddsIsNoScript) {
    const std::vector<ZipEntry> entries = {{"main.lua", "x = 1"},
                                           {"._main.lua", "\x05\x16\x07"},
                                           {"__MACOSX/._main.lua", "\x05\x16\x07"},
                                           {"__MACOSX/main.lua", "\x05\x16\x07"},
                                           {".DS_Store", "Bud1"}};
    for (const ZipEntry& entry : entries) putFiles(game, {{entry.name, toBytes(entry.content)}});
    succeed("set", {"main.x=2"});
    openZip("m.zip", entries);
    succeed("set", {"main.x=2"});
}

TEST_F(Zips, ADamagedEntryCostsOnlyItself) {
    const auto zipWith = [](const std::string& main) {
        return replaceAll(std::string(asText(writeZip({{"main.lua", main}, {"odd.lua", "y = 1"}}))), "y = 1", "y = 2");
    };
    game = toPath(file("m.zip", zipWith("x = 1")));
    EXPECT_THAT(succeed("set", {"main.x=20"}).err, HasSubstr("checksum"));
    EXPECT_EQ(asText(readFile(game)), zipWith("x = 20"));
}

TEST_F(Zips, TheStoredBytesOfADamagedOrEncryptedEntryCanBeCompared) {
    Bytes bytes = writeZip({{"a.lua", "x = 1"}});
    bytes[asText(bytes).find("x = 1")] = 'y';
    EXPECT_EQ(asText(archive::Archive(bytes).storedBytes(0)), "y = 1");
    constexpr size_t kFlagsField = 8;
    bytes[asText(bytes).rfind("PK\x01\x02") + kFlagsField] |= 1;
    EXPECT_EQ(asText(archive::Archive(bytes).storedBytes(0)), "y = 1");
    EXPECT_EQ(archive::Archive(bytes).peek(0, 5), Bytes());
}

TEST_F(Zips, OneInsideAnotherFormatIsNotOpened) {
    openZip("a.tar", {{"main.lua", "x = 1"}}, {.program = "a header", .trailer = std::string(512, '\0')});
    EXPECT_EQ(run("list").code, 1);
    openZip("a.exe", {{"main.lua", "x = 1"}}, {.program = "MZ", .trailer = "a signature"});
    EXPECT_EQ(get("main.x"), "1");
}

TEST_F(Zips, AScriptInUtf32IsNamedAndCostsOnlyItself) {
    const ZipEntry wide{"wide.lua", std::string("\xFF\xFE\0\0y\0\0\0=\0\0\0\x31\0\0\0", 16)};
    openZip("m.zip", {{"main.lua", "x = 1"}, wide});
    EXPECT_THAT(succeed("set", {"main.x=20"}).err, HasSubstr("UTF-32"));
    EXPECT_EQ(readFile(game), writeZip({{"main.lua", "x = 20"}, wide}));
}

TEST_F(Zips, EntriesOfOneNameAreCopies) {
    openZip("m.zip", {{"main.lua", "x = 1"}, {"main.lua", "x = 1"}});
    succeed("set", {"main.x=20"});
    EXPECT_EQ(readFile(game), writeZip({{"main.lua", "x = 20"}, {"main.lua", "x = 20"}}));
}

TEST_F(Zips, EntriesThatShareTheirBytesAreNotChanged) {
    Bytes bytes = writeZip({{"a.lua", "x = 1"}, {"b.lua", "x = 1"}});
    constexpr size_t kOffsetField = 42;
    bytes[asText(bytes).rfind("PK\x01\x02") + kOffsetField] = 0;
    EXPECT_THAT(errorOf([&] { archive::Archive(bytes).with({{0, {}}}); }), HasSubstr("share their bytes"));
}

}  // namespace lupatch::test
