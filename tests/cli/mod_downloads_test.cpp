// Mods as people write, zip and download them.
#include "base/text.h"
#include "support/sandbox.h"
#include "support/zip_writer.h"

namespace lupatch::test {
namespace {

using testing::AllOf;

class ModDownloads : public SampleGame {
protected:
    std::string source(const std::string& values, const std::string& more = {}) const {
        file("m/mod.toml", "name = 'm'\n" + more);
        file("m/values.txt", values);
        return at("m");
    }

    std::string built() const {
        EXPECT_EQ(runCli({"mod", "build", source("insane.cop = 7"), at("m.lumod")}).code, 0);
        return std::string(asText(readFile(root / "m.lumod")));
    }

    std::string zipOf(const std::vector<ZipEntry>& entries) const { return file("d.zip", asText(writeZip(entries))); }
};

TEST_F(ModDownloads, AModIsFoundInsideZipsAndFolders) {
    const std::string packed = built();
    const std::string manifest =
        R"({"format": "lupatch-mod", "version": 2, "name": "m", "values": [{"name": "insane.cop", "value": "7"}],
            "sheets": [], "patches": [], "made_on": []})";
    for (std::vector<ZipEntry> entries : std::vector<std::vector<ZipEntry>>{
             {{"m.lumod", packed}},
             {{"m 1.0/m.lumod", packed}, {"__MACOSX/m 1.0/._m.lumod", "x"}},
             {{"manifest.json", manifest}},
             {{"top/manifest.json", manifest}},
             {{"mod.toml", "name = 'm'"}, {"values.txt", "insane.cop = 7"}},
             {{"a/b/mod.toml", "name = 'm'"}, {"a/b/values.txt", "insane.cop = 7"}, {"a/.DS_Store", "x"}}}) {
        entries.push_back({"ReadMe.txt", "Have fun"});
        fs::remove_all(root / "unzipped");
        for (const ZipEntry& entry : entries) file("unzipped/" + entry.name, entry.content);
        for (const std::string& download : {zipOf(entries), at("unzipped")}) {
            EXPECT_THAT(succeed("mod apply", {download}).err, HasSubstr("the mod m: ReadMe.txt. ")) << entries[0].name;
            EXPECT_EQ(get("insane.cop"), "7.0");
            succeed("mod remove", {"m"});
        }
    }
}

TEST_F(ModDownloads, AZipOfSeveralModsOrNoneIsRefusedAndNeverReplaced) {
    const std::string packed = built();
    EXPECT_THAT(refusal("mod apply", {zipOf({{"easy.lumod", packed}, {"hard.lumod", packed}})}),
                HasSubstr("several mods: easy.lumod, hard.lumod"));
    EXPECT_THAT(refusal("mod apply", {zipOf({{"m/mod.toml.txt", ""}})}), HasSubstr("only m/mod.toml.txt"));
    EXPECT_THAT(runCli({"mod", "build", at("m"), zipOf({{"m.lumod", packed}})}).err,
                HasSubstr("only a mod is replaced"));
}

TEST_F(ModDownloads, EveryFileThatIsNotReadIsNamed) {
    const std::vector<std::string> strays = {"fix.patch",      "scripts/notes.md", "text/words.csv",
                                             "values.txt.txt", "words.tsv",        "words.xlsx"};
    for (const std::string& name : strays) file("m/" + name, "x");
    const auto namesAll = HasSubstr(join(strays, ", "));
    EXPECT_THAT(refusal("mod apply", {source("")}), namesAll);
    EXPECT_THAT(succeed("mod apply", {source("insane.cop = 7")}).err, namesAll);
    EXPECT_THAT(runCli({"mod", "info", at("m")}).err, namesAll);
    EXPECT_THAT(runCli({"mod", "build", at("m"), at("m.lumod")}).err, namesAll);
}

TEST_F(ModDownloads, ASlipInANameIsShownWithItsLine) {
    EXPECT_THAT(refusal("mod apply", {source("\nbear.curly.helth = 7")}),
                AllOf(HasSubstr("values.txt, line 2"), HasSubstr("Did you mean health"), Not(HasSubstr("edition"))));
}

TEST_F(ModDownloads, TheManifestMeansWhatItSays) {
    const std::string more = R"(version = 1.10 # é
author = '\u0025 50%!'
description = "100\u002541 \U0000002541 \\u0025 %41")";
    const Json info = runCli({"mod", "info", source("insane.cop = 7", more), "--json"}).json();
    EXPECT_EQ(info["version"], "1.10");
    EXPECT_EQ(info["author"], R"(\u0025 50%!)");
    EXPECT_EQ(info["description"], R"(100%41 %41 \u0025 %41)");
    EXPECT_THAT(refusal("mod apply", {source("insane.cop = 7", "version =\u00A01")}), HasSubstr("no-break space"));
}

TEST_F(ModDownloads, AnotherAuthorsModOfTheSameNameNeedsForce) {
    succeed("mod apply", {source("insane.cop = 7", "author = 'Ann'")});
    succeed("mod apply", {source("insane.cop = 8", "author = 'ann'")});
    EXPECT_THAT(refusal("mod apply", {source("insane.cop = 9", "author = 'Bob'")}),
                AllOf(HasSubstr("by ann"), HasSubstr("by Bob")));
    succeed("mod apply", {at("m"), "--force"});
    EXPECT_EQ(get("insane.cop"), "9.0");
}

}  // namespace
}  // namespace lupatch::test
