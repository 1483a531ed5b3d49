#include "play/extract.h"

#include "base/sha.h"
#include "base/text.h"
#include "support/faulty_disk.h"
#include "support/reference_data.h"
#include "support/sandbox.h"
#include "support/xbox_writer.h"
#include "support/zip_writer.h"

namespace lupatch::test {
namespace {

using testing::AllOf;

class Extract : public Sandbox {
protected:
    std::string imageOf(const Bytes& bytes) const { return file("in/an image", asText(bytes)); }

    /// All that lies in the folder, hidden or not.
    static std::vector<std::string> namesIn(const fs::path& folder) {
        std::vector<std::string> names;
        for (const FolderEntry& entry : listFolder(folder)) names.push_back(entry.name);
        return names;
    }

    const Files small = {{"Default.xex", toBytes(std::string_view("XEX2"))},
                         {"lu/copbear.lu", sampleGame().at("lu/copbear.lu")},
                         {"streams/empty", {}}};
    const std::string disc = file("in/small.iso", asText(discOf(itemsOf(small))));
    const fs::path fresh = game / toPath("new é");
};

TEST_F(Extract, WritesTheGameAndSaysWhatComesNext) {
    const Outcome outcome = runCli({"extract", disc, pathText(fresh)});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("3 files"), HasSubstr("This is Naughty Bear"),
                                   HasSubstr("lupatch list \"" + pathText(fresh) + '"'), HasSubstr("lupatch launch")));
    EXPECT_TRUE(snapshot(fresh) == small);
    EXPECT_THAT(namesIn(game), ElementsAre("new é"));
}

TEST_F(Extract, KnowsTheSequelByItsScriptsOrItsTitleId) {
    const Files pip = samples::panicInParadise();
    const Json result = runCli({"extract", imageOf(packageOf(itemsOf(pip))), pathText(game), "--json"}).json();
    EXPECT_EQ(result["game"], "pip");
    EXPECT_EQ(result["name"], "Test 熊");
    EXPECT_EQ(result["files"].size(), pip.size());
    EXPECT_TRUE(snapshot(game) == pip);
    EXPECT_EQ(extractImage(toPath(imageOf(packageOf({}, {.titleId = 0x5841127D}))), root / "a").edition, "pip");
    EXPECT_THAT(runCli({"extract", imageOf(packageOf({})), at("b")}).out, HasSubstr("no script of either game"));
}

TEST_F(Extract, ListingWritesNothing) {
    EXPECT_THAT(runCli({"extract", disc, pathText(fresh), "--list"}).out, HasSubstr("lu/copbear.lu"));
    EXPECT_EQ(runCli({"extract", disc, "--list", "--json"}).json()["files"][0].dump(),
              R"({"path":"Default.xex","size":4})");
    EXPECT_THAT(namesIn(game), IsEmpty());
    EXPECT_EQ(runCli({"extract", disc}).code, 2);
}

TEST_F(Extract, NothingIsOverwritten) {
    const std::string mine = file("game/.mine", "mine");
    EXPECT_THAT(runCli({"extract", disc, pathText(game)}).err, HasSubstr("not empty"));
    EXPECT_THAT(runCli({"extract", disc, mine}).err, HasSubstr("this is a file"));
    EXPECT_THAT(namesIn(game), ElementsAre(".mine"));
    EXPECT_EQ(readTextFile(toPath(mine)), "mine");
}

TEST_F(Extract, DamageThatIsMetMidwayLeavesNothing) {
    Bytes package = packageOf(itemsOf(small), {.scattered = false});
    package.back() ^= 1;
    for (const fs::path& target : {fresh, game}) {
        const Outcome outcome = runCli({"extract", imageOf(package), pathText(target)});
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("an image: entry \"lu/copbear.lu\""), HasSubstr("SHA-1")));
        EXPECT_THAT(namesIn(game), IsEmpty());
    }
}

TEST_F(Extract, ProgressRisesToItsTotalAndMayCancelAtAnyPoint) {
    std::vector<size_t> steps;
    size_t total = 0;
    extractImage(toPath(disc), root / "whole", {[&](std::string_view, size_t done, size_t all) {
                     steps.push_back(done);
                     total = all;
                 }});
    EXPECT_TRUE(std::ranges::is_sorted(steps));
    EXPECT_EQ(steps.back(), total);
    for (size_t stop = 0; stop < steps.size(); ++stop) {
        size_t step = 0;
        const Feedback cancelling{[&](std::string_view, size_t, size_t) {
            if (step++ == stop) throw Stopped();
        }};
        EXPECT_THROW(extractImage(toPath(disc), fresh, cancelling), Stopped);
        EXPECT_THAT(namesIn(game), IsEmpty());
    }
}

TEST_F(Extract, AfterAFailureOrAKillNoGameOpensAndARerunWorks) {
    for (const FaultyDisk::Fault fault : {FaultyDisk::Fault::FailOnce, FaultyDisk::Fault::Kill}) {
        for (const bool exists : {false, true}) {
            int operation = 0;
            for (;; ++operation) {
                const fs::path home = root / fmt::format("{}-{}-{}", static_cast<int>(fault), exists, operation);
                const fs::path target = home / "target";
                makeFolders(exists ? target : home);
                FaultyDisk disk(fault, operation);
                try {
                    errorOf([&] { extractImage(toPath(disc), target, {}, disk); });
                } catch (const Stopped&) {
                    // The rerun clears what is left.
                }
                if (!disk.struck()) break;
                EXPECT_EQ(runCli({"list", pathText(target)}).code, 1) << pathText(home);
                EXPECT_TRUE(!pathExists(target / "Default.xex") || snapshot(target) == small) << pathText(home);
                EXPECT_EQ(runCli({"extract", disc, pathText(target)}).err, "");
                EXPECT_TRUE(snapshot(target) == small);
                EXPECT_EQ(namesIn(home).size() + namesIn(target).size(), 4U);
            }
            EXPECT_GT(operation, 8);
        }
    }
}

TEST_F(Extract, FreeSpaceIsCheckedBeforeAFileIsWritten) {
    class SmallDisk final : public Disk {
        std::unique_ptr<OutputFile> create(const fs::path&, const fs::path&) override { throw Stopped(); }
        void rename(const fs::path&, const fs::path&) override { throw Stopped(); }
        void remove(const fs::path& path) override { real().remove(path); }
        void makeFolder(const fs::path& path) override { real().makeFolder(path); }
        void flushFolder(const fs::path&) override {}
        std::optional<uint64_t> freeSpace(const fs::path&) override { return 10'000; }
    } disk;
    EXPECT_THAT(errorOf([&] { extractImage(toPath(disc), fresh, {}, disk); }), HasSubstr("not enough free space"));
    EXPECT_THAT(namesIn(game), IsEmpty());
    EXPECT_GT(Disk::real().freeSpace(game).value_or(0), 0U);
}

TEST_F(Extract, OtherCommandsSayHowToExtractAnImage) {
    putFiles(game, small);
    for (const std::string& image : {disc, imageOf(packageOf(itemsOf(small)))}) {
        const std::string here = pathText(game);
        for (const std::vector<std::string>& arguments :
             std::vector<std::vector<std::string>>{{"list", image},
                                                   {"set", image, "a=1"},
                                                   {"history", image},
                                                   {"undo", image},
                                                   {"launch", image},
                                                   {"verify", image},
                                                   {"unpack", image, at("u")},
                                                   {"diff", here, image},
                                                   {"mod", "apply", here, image},
                                                   {"set", here, "--from", image},
                                                   {"list", at("in")},
                                                   {"launch", at("in")},
                                                   {"extract", at("in"), at("u")}}) {
            const Outcome outcome = runCli(arguments);
            EXPECT_EQ(outcome.code, 1);
            EXPECT_THAT(outcome.err, testing::ContainsRegex("lupatch extract .*/in/.* DIR")) << join(arguments, " ");
        }
    }
}

TEST_F(Extract, TheEditorCanTellWhatToExtractFromData) {
    EXPECT_EQ(listImage(toPath(imageOf(packageOf({})))).info.displayName, "Test 熊");
    try {
        loadGame(Scope::of(toPath(disc)), Catalog::builtIn());
        ADD_FAILURE() << "the image was opened";
    } catch (const Error& error) {
        EXPECT_EQ(error.remedy(), Remedy::Extract);
        EXPECT_EQ(error.subject(), disc);
    }
}

TEST_F(Extract, WhatCannotBeExtractedIsNamedByEveryCommand) {
    Bytes onDemand = packageOf({});
    onDemand.at(0x3AC) = 1;
    for (const auto& [bytes, what] :
         {std::pair(onDemand, "Games on Demand"), {writeZip({{"nb.iso", "x"}}), "zip archive that holds"}}) {
        for (const Outcome& outcome :
             {runCli({"extract", imageOf(bytes), pathText(fresh)}), runCli({"list", imageOf(bytes)})}) {
            EXPECT_EQ(outcome.code, 1);
            EXPECT_THAT(outcome.err, AllOf(HasSubstr(what), Not(HasSubstr("lupatch extract"))));
        }
    }
}

#ifndef _WIN32
TEST_F(Extract, ALinkToAnEmptyFolderIsFollowedAndNoOtherLinkIs) {
    fs::create_directory_symlink(root / "nowhere", root / "broken");
    EXPECT_THAT(runCli({"extract", disc, at("broken")}).err, HasSubstr("broken link"));

    fs::create_directory_symlink(root / "in", game / ".lupatch-extracting");
    EXPECT_THAT(runCli({"extract", disc, pathText(game)}).err, HasSubstr("this is a link"));
    fs::remove(game / ".lupatch-extracting");

    fs::create_directory_symlink(game, root / "link");
    EXPECT_EQ(runCli({"extract", disc, at("link")}).code, 0);
    EXPECT_TRUE(fs::is_symlink(root / "link") && snapshot(game) == small);
}
#endif

TEST_F(Extract, TheReferenceImagesMatchTheirManifest) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const fs::path images = referenceData() / "images";
    std::map<std::string, std::map<std::string, std::string>> manifest;
    const std::string text = readTextFile(images / "manifest.tsv");
    for (const std::string_view line : splitLines(text)) {
        const std::vector<std::string_view> cells = split(line, '\t');
        if (cells.size() == 4 && cells[0] != "image") manifest[std::string(cells[0])][std::string(cells[1])] = cells[3];
    }
    EXPECT_EQ(manifest.size(), 4U);
    for (const auto& [name, expected] : manifest) {
        const Extraction done = extractImage(images / name, game / name);
        EXPECT_EQ(done.edition, name.starts_with("microsoft") ? "" : name.substr(0, 3));
        std::map<std::string, std::string> found;
        for (const auto& [path, bytes] : snapshot(done.folder)) found[path] = hexOf(sha256Of(bytes));
        EXPECT_EQ(found, expected);
    }
}

}  // namespace
}  // namespace lupatch::test
