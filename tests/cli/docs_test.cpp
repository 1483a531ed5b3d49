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
    std::vector<std::string> pages = {"README.md"};
    for (const std::string& name : scanFolder(checkout() / "docs").files) {
        if (name.ends_with(".md")) pages.push_back("docs/" + name);
    }
    return pages;
}

std::vector<std::string> linesInBlocks(std::string_view page, std::string_view language) {
    std::vector<std::string> lines;
    std::string_view current;
    for (const std::string_view line : splitLines(page)) {
        if (line.starts_with("```")) {
            current = line.substr(3);
        } else if (current == language) {
            lines.emplace_back(line);
        }
    }
    return lines;
}

class ManualPage : public Sandbox, public testing::WithParamInterface<std::string> {
protected:
    std::string text = readTextFile(below(checkout(), GetParam()));
};

TEST_P(ManualPage, ItsCommandsRunAndItsLinksLeadSomewhere) {
    for (const char* folder : {"other-game", "mods"})
        putFiles(root / "samples" / folder, snapshot(checkout() / "samples" / folder));
    if (text.find("\nlupatch demo sample-game") == std::string::npos) putFiles(root / "sample-game", sampleGame());
    // What a reader has at the start: a disc image, and an emulator.
    Files disc = sampleGame();
    disc["default.xex"] = toBytes(std::string_view("XEX2"));
    writeScratchFile(root / "naughty-bear.iso", discOf(itemsOf(disc)));
    putStandIn(root / "xenia");
    for (const std::string& line : linesInBlocks(text, "sh")) {
        const Outcome outcome = runInShell(root, line);
        EXPECT_EQ(outcome.code, 0) << line << "\n" << outcome.err;
        // What bash, cmd and PowerShell do not all read alike, inside double quotes and outside them.
        EXPECT_EQ(line.find_first_of("'`$%\\!"), std::string::npos) << line;
        EXPECT_EQ(std::regex_replace(line, std::regex("\"[^\"]*\""), "").find_first_of("*(),;^&@{"), std::string::npos)
            << line;
    }
    // Set-up commands are too long for a test, so CI runs them.
    for (const std::string& line : linesInBlocks(text, "bash"))
        EXPECT_THAT(readTextFile(checkout() / ".ci" / "run"), HasSubstr("\n" + line));

    const std::regex link(R"(\]\(([^)#:]+)[)#])");
    for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found)
        EXPECT_TRUE(pathExists(below(below(checkout(), GetParam()).parent_path(), found->str(1)))) << found->str(1);
}

INSTANTIATE_TEST_SUITE_P(Docs, ManualPage, testing::ValuesIn(manualPages()),
                         [](const auto& page) { return replaceAll(std::string(stemOf(page.param)), "-", "_"); });

TEST(Docs, TheCommandPageIsCurrent) {
    EXPECT_TRUE(readTextFile(checkout() / "docs" / "commands.md") == cli::markdownReference())
        << "copy build/reference/commands.md to docs";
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
