#include <regex>

#include "base/text.h"
#include "reference/reference.h"
#include "support/shell.h"
#include "support/stand_in.h"
#include "support/xbox_writer.h"

namespace lupatch::test {
namespace {

fs::path checkout() {
    return fullPath(toPath(LUPATCH_SOURCE_DIR));
}

std::vector<std::string> manualPages() {
    std::vector<std::string> pages = {"README.md", "CHANGELOG.md"};
    for (const std::string& name : scanFolder(checkout() / "docs").files) {
        if (name.ends_with(".md")) pages.push_back("docs/" + name);
    }
    return pages;
}

/// Lines between two fences. Those outside any fence have no language.
struct PageBlock {
    std::string language;
    std::vector<std::string> lines;
};

std::vector<PageBlock> blocksOf(std::string_view page) {
    std::vector<PageBlock> blocks(1);
    for (const std::string_view line : splitLines(page)) {
        if (line.starts_with("```")) {
            blocks.push_back({std::string(line.substr(3)), {}});
        } else {
            blocks.back().lines.emplace_back(line);
        }
    }
    return blocks;
}

std::vector<std::string> linesInBlocks(std::string_view page, std::string_view language) {
    std::vector<std::string> lines;
    for (const PageBlock& block : blocksOf(page)) {
        if (block.language == language) lines.insert(lines.end(), block.lines.begin(), block.lines.end());
    }
    return lines;
}

/// What may follow `#` in a link to this page: each heading in small letters, with hyphens and no other signs.
std::vector<std::string> anchorsOf(std::string_view page) {
    std::vector<std::string> anchors;
    for (const std::string& line : linesInBlocks(page, "")) {
        if (!line.starts_with('#')) continue;
        const std::string words = std::regex_replace(lowerCase(line), std::regex("^#+ |[^a-z0-9_ -]"), "");
        anchors.push_back(replaceAll(words, " ", "-"));
    }
    return anchors;
}

class ManualPage : public Sandbox, public testing::WithParamInterface<std::string> {
protected:
    /// Returns what it prints.
    std::string runAsShown(const std::string& line) {
        const Outcome outcome = runInShell(root, line);
        EXPECT_EQ(outcome.code, 0) << line << "\n" << outcome.err;
        // What bash, cmd and PowerShell do not all read alike, inside double quotes and outside them.
        EXPECT_EQ(line.find_first_of("'`$%\\!"), std::string::npos) << line;
        EXPECT_EQ(std::regex_replace(line, std::regex("\"[^\"]*\""), "").find_first_of("*(),;^&@{"), std::string::npos)
            << line;
        return outcome.out + outcome.err;
    }

    /// The page may leave lines out, but those that it shows were printed, whole and in that order.
    static void expectPrinted(std::string_view printed, const std::vector<std::string>& shown) {
        const std::vector<std::string_view> lines = splitLines(printed);
        auto next = lines.begin();
        for (const std::string& line : shown) {
            if (line == "...") continue;
            next = std::find(next, lines.end(), line);
            ASSERT_NE(next, lines.end()) << line << "\nis not in\n" << printed;
            ++next;
        }
    }

    /// Does what the page asks its reader to do in another program. The first line is `--- FILE`.
    void editAsShown(const std::vector<std::string>& diff) {
        std::vector<std::string> before;
        std::vector<std::string> after;
        for (const std::string& line : std::span(diff).subspan(1)) {
            if (!line.starts_with('+')) before.push_back(line.substr(1));
            if (!line.starts_with('-')) after.push_back(line.substr(1));
        }
        const fs::path path = below(root, diff[0].substr(4));
        const std::string old(asText(readFile(path)));
        const char* const lineEnd = old.find("\r\n") == std::string::npos ? "\n" : "\r\n";
        ASSERT_THAT(old, HasSubstr(join(before, lineEnd)));
        writeScratchFile(path, toBytes(replaceAll(old, join(before, lineEnd), join(after, lineEnd))));
    }

    std::string text = readTextFile(below(checkout(), GetParam()));
};

TEST_P(ManualPage, ItsCommandsRunAndPrintWhatItShows) {
    for (const char* folder : {"other-game", "mods"})
        putFiles(root / "samples" / folder, snapshot(checkout() / "samples" / folder));
    if (text.find("\nlupatch demo sample-game") == std::string::npos) putFiles(root / "sample-game", sampleGame());
    if (text.find("\nlupatch demo sample-pip") == std::string::npos)
        putFiles(root / "sample-pip", samples::panicInParadise());
    // What a reader has at the start: a disc image, and an emulator.
    Files disc = sampleGame();
    disc["default.xex"] = toBytes(std::string_view("XEX2"));
    writeScratchFile(root / "naughty-bear.iso", discOf(itemsOf(disc)));
    putStandIn(root / "xenia");
    std::string printed;
    for (const PageBlock& block : blocksOf(text)) {
        if (block.language == "diff") editAsShown(block.lines);
        if (block.language == "text") expectPrinted(printed, block.lines);
        if (block.language != "sh") continue;
        printed.clear();
        for (const std::string& line : block.lines) printed += runAsShown(line);
    }
    // Set-up commands are too long for a test, so CI runs them.
    for (const std::string& line : linesInBlocks(text, "bash"))
        EXPECT_THAT(replaceAll(readTextFile(checkout() / ".ci" / "run"), "\n    ", "\n"), HasSubstr("\n" + line));
}

TEST_P(ManualPage, ItsLinksAndPicturesLeadSomewhere) {
    const fs::path page = below(checkout(), GetParam());
    const std::regex link(R"(\]\(([^)#:]*)(?:#([^)]*))?\))");
    for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found) {
        const fs::path target = found->length(1) == 0 ? page : below(page.parent_path(), found->str(1));
        ASSERT_TRUE(pathExists(target)) << found->str();
        if (found->length(2) == 0) continue;
        EXPECT_THAT(anchorsOf(readTextFile(target)), testing::Contains(found->str(2))) << found->str();
    }
}

INSTANTIATE_TEST_SUITE_P(Docs, ManualPage, testing::ValuesIn(manualPages()),
                         [](const auto& page) { return std::regex_replace(page.param, std::regex("[^A-Za-z]"), "_"); });

TEST(Docs, EveryPictureIsShownAndMadeByTheScript) {
    std::string manual;
    for (const std::string& page : manualPages()) manual += readTextFile(below(checkout(), page));
    const std::string script = readTextFile(checkout() / "scripts" / "pictures.sh");
    const std::vector<std::string> pictures = scanFolder(checkout() / "docs" / "pictures").files;
    EXPECT_FALSE(pictures.empty());
    for (const std::string& picture : pictures) {
        EXPECT_NE(manual.find("pictures/" + picture + ")"), std::string::npos) << picture;
        EXPECT_NE(script.find(fmt::format("\nshoot {}", stemOf(picture))), std::string::npos) << picture;
    }
}

TEST(Docs, TheCommandPageIsCurrent) {
    EXPECT_TRUE(readTextFile(checkout() / "docs" / "reference" / "commands.md") == cli::markdownReference())
        << "copy build/reference/commands.md to docs/reference";
}

using TypedLines = SampleGame;

TEST_F(TypedLines, PassesUnicodeAndNeverTakesAPatternForFiles) {
    fs::rename(game, root / toPath("Мишка é 熊"));
    file("insane.decoy", "");
    EXPECT_EQ(runInShell(root, R"(lupatch set "Мишка é 熊" "insane.*=7" --out "aus ü")").code, 0);
    EXPECT_THAT(runInShell(root, R"(lupatch list "aus ü" "insane.*")").out, HasSubstr("insane.unibear"));
    EXPECT_THAT(runInShell(root, R"(lupatch list "нет")").err, HasSubstr("нет: there is no such"));
}

#ifndef _WIN32
TEST_F(TypedLines, CompletesCommandsOptionsAndValueNames) {
    file("complete.sh", cli::bashCompletion() +
                            R"(COMP_WORDS=(lupatch "$@") COMP_CWORD=$#; _lupatch lupatch; echo "${COMPREPLY[*]}")");
    const auto completed = [&](const std::string& typed) { return runInShell(root, "bash complete.sh " + typed).out; };
    EXPECT_EQ(completed("d"), "demo diff doctor\n");
    EXPECT_EQ(completed("mod r"), "remove\n");
    EXPECT_EQ(completed("mod apply game --p"), "--prefer\n");
    EXPECT_EQ(completed("set game insane.n"), "insane.normal insane.ninja\n");
}
#endif

}  // namespace
}  // namespace lupatch::test
