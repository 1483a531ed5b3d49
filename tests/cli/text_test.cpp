#include "base/text.h"
#include "base/limits.h"
#include "lu/language_file.h"
#include "score/check_text.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

constexpr uint32_t kUnnamedHash = 0x12345678;

class TextCommands : public Sandbox {
protected:
    TextCommands() {
        const lu::Strings english = {
            {nameHash("greeting"), "Hello %s"}, {kUnnamedHash, "Cop down"}, {nameHash("only_english"), "Alone"}};
        putFiles(game, {{"global.lu", containerWith({{"names", fmt::format("SCORE_COP = {}", kUnnamedHash)},
                                                     {"hud", "Show(SCORE_COP)"}})},
                        {"global.en_us.lu", languageFile(english)},
                        {"global.fr_fr.lu", languageFile({{nameHash("greeting"), "Éh %s"}, {kUnnamedHash, "Flic"}})},
                        {"level.en_us.lu", languageFile({{nameHash("greeting"), "Hi %s"}})}});
        first = snapshot(game);
    }

    static Bytes languageFile(const lu::Strings& strings) {
        return lu::buildContainer(lu::newStrings(strings), {.compressed = false});
    }

    lu::FoundStrings read(const std::string& name) const {
        const InputFile input(below(game, name));
        const lu::Container container = lu::readContainer(input);
        return lu::readStrings(lu::Image(input, container));
    }

    std::string wordsIn(const std::string& name, std::string_view key) const {
        return read(name).strings.at(nameHash(key));
    }

    Files first;
};

TEST_F(TextCommands, SetReachesEveryLanguageAndContainerAsOneShip) {
    const Outcome outcome = succeed("set", {"text.greeting.*=a = \"b\" 100% 🧸 %s"});
    EXPECT_THAT(outcome.out, HasSubstr("Hi %s"));
    for (const char* name : {"global.en_us.lu", "global.fr_fr.lu", "level.en_us.lu"})
        EXPECT_EQ(wordsIn(name, "greeting"), "a = \"b\" 100% 🧸 %s");
    succeed("undo");
    EXPECT_EQ(snapshot(game), first);
}

TEST_F(TextCommands, SetKeepsToTheChosenFilesAndNamesCopiesThatDiffer) {
    EXPECT_THAT(run("get", {"text.greeting.en_us"}).err, HasSubstr("Hi %s in level.en_us.lu"));
    EXPECT_THAT(succeed("set", {"text.greeting.en_us=\"Yo\\n%s \"", "--except", "global.en_us"}).err,
                HasSubstr("differ"));
    EXPECT_EQ(wordsIn("level.en_us.lu", "greeting"), "Yo\n%s ");
    EXPECT_EQ(wordsIn("global.en_us.lu", "greeting"), "Hello %s");
    succeed("set", {"text.*=original"});
    EXPECT_EQ(snapshot(game), first);
}

TEST_F(TextCommands, ARowAnswersToAGlobalThatHoldsItsHash) {
    succeed("set", {"text.score_cop.en_us=By its global", "text.score_c*.fr_fr=By a pattern"});
    EXPECT_EQ(read("global.en_us.lu").strings.at(kUnnamedHash), "By its global");
    EXPECT_EQ(read("global.fr_fr.lu").strings.at(kUnnamedHash), "By a pattern");
    EXPECT_EQ(get("text.12345678.en_us"), "By its global");
    const Json row = succeed("table", {"text", "--changed", "--json"}).json().at(0);
    EXPECT_EQ(row["label"], "score_cop");
    EXPECT_EQ(row["containers"], Json::array({"global"}));
    EXPECT_EQ(row["scripts"], Json::array({"hud", "names"}));
}

TEST_F(TextCommands, GrepFindsWordsInAnyLetterCase) {
    const Json found = succeed("grep", {"éH", "--json"}).json();
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0]["text"], "Éh %s");
    EXPECT_EQ(found[0]["containers"], Json::array({"global.fr_fr.lu"}));
    EXPECT_EQ(run("grep", {"Show", "--text"}).code, 1);
}

TEST_F(TextCommands, AStringIsAddedAndRemoved) {
    EXPECT_THAT(succeed("set", {"text.my_line.en_us=Mine", "--add", "global"}).err, HasSubstr("no words in fr_fr"));
    EXPECT_EQ(wordsIn("global.en_us.lu", "my_line"), "Mine");
    EXPECT_THAT(succeed("check").out, HasSubstr("no words in fr_fr"));
    succeed("set", {"text.my_line.fr_fr=", "--add", "global.lu"});
    EXPECT_EQ(wordsIn("global.fr_fr.lu", "my_line"), "");
    EXPECT_THAT(succeed("check").out, Not(HasSubstr("no words")));
    succeed("set", {"text.my_line.*=original"});
    EXPECT_EQ(snapshot(game), first);
    EXPECT_TRUE(openWorkspace()->ledger().stack.own().empty());
}

TEST_F(TextCommands, AddingRefusesATakenHash) {
    EXPECT_THAT(refusal("set", {"text.greeting.en_us=x", "--add", "level"}), HasSubstr("\"Hello %s\""));
    EXPECT_THAT(refusal("set", {"text.only_english.fr_fr=x", "--add", "global"}), HasSubstr("\"Alone\""));
    // These two words are known to have one CRC-32.
    EXPECT_THAT(refusal("set", {"text.plumless.en_us=a", "text.buckeroo.fr_fr=b", "--add", "global"}),
                HasSubstr("same hash"));
    EXPECT_THAT(refusal("set", {"text.new.de_de=x", "--add", "global"}), HasSubstr("global.fr_fr.lu"));
    EXPECT_THAT(refusal("set", {"text.new.en_us=x", "--add", "globe"}), HasSubstr("global, level"));
}

TEST_F(TextCommands, RefusesWordsThatNoRecordHolds) {
    EXPECT_THAT(refusal("set", {"text.12345678.en_us=\"\\237\\160\\128\""}),
                testing::AllOf(HasSubstr("text.12345678.en_us"), HasSubstr("not valid Unicode")));
    EXPECT_THAT(refusal("set", {"text.12345678.en_us=" + std::string(limits::kStringUnits + 1, 'a')}),
                testing::AllOf(HasSubstr("text.12345678.en_us"), HasSubstr("limit")));
}

TEST_F(TextCommands, WarnsOfPlaceholdersThatComeOrGo) {
    EXPECT_THAT(succeed("set", {"text.greeting.fr_fr=<b>Salut"}).err, HasSubstr("drops %s and adds <b>"));
    EXPECT_THAT(succeed("check").out, HasSubstr("drops %s"));
    EXPECT_THAT(score::marksIn("100% sure, 5%%d, a < b > c, [two words], $5 or $6"), IsEmpty());
    EXPECT_THAT(score::marksIn("%1$s %.2f %2 {0} <font color=red></font> [A] $NAME$"),
                ElementsAre("$NAME$", "%.2f", "%1$s", "%2", "</font>", "<font>", "[A]", "{0}"));
}

TEST_F(TextCommands, ADamagedStringCostsOnlyItself) {
    std::vector<lu::NewRecord> records = lu::newStrings({{nameHash("greeting"), "Hi"}, {kUnnamedHash, "Broken"}});
    lu::NewRecord& damaged = *std::ranges::find(records, kUnnamedHash, &lu::NewRecord::hash);
    storeU32be(damaged.bytes, 0x20, 9999);
    putFiles(game, {{"level.en_us.lu", lu::buildContainer(records)}});
    for (const char* command : {"verify", "doctor"}) {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.out + outcome.err, testing::AllOf(HasSubstr("level.en_us.lu"), HasSubstr("12345678")));
    }
    succeed("set", {"text.greeting.en_us=Welcome, %s"});
    EXPECT_EQ(wordsIn("level.en_us.lu", "greeting"), "Welcome, %s");
    EXPECT_EQ(read("level.en_us.lu").damaged.size(), 1);
    EXPECT_THAT(refusal("set", {"text.12345678.en_us=x"}), HasSubstr("level.en_us.lu"));
    succeed("set", {"text.12345678.en_us=x", "--skip-unreadable"});
}

TEST_F(TextCommands, ASheetCarriesAnyWords) {
    lu::Strings awkward;
    for (const char* words : {"007",   "1e5",      "1,5",        "=A1+1",       "-5",
                              "@x",    "original", "old*2",      " both ends ", "",
                              "'",     "'a",       "\"quoted\"", "a\nb",        "a\r\nb",
                              "\ttab", "TRUE",     "1/2",        "back\\n",     "# not; a, comment",
                              "🧸"})
        awkward[static_cast<uint32_t>(0x100 + awkward.size())] = words;
    putFiles(game, {{"awkward.en_us.lu", languageFile(awkward)}});
    const Files before = snapshot(game);
    const std::string sheet = file("text.csv", succeed("table", {"text", "--csv"}).out);
    succeed("set", {"--from", sheet});
    EXPECT_EQ(snapshot(game), before);

    // In another folder every cell that differs applies, which shows that each is read as it was written.
    lu::Strings plain = awkward;
    for (auto& [hash, words] : plain) words = "plain";
    game = root / "other";
    putFiles(game, before);
    putFiles(game, {{"awkward.en_us.lu", languageFile(plain)}});
    succeed("set", {"--from", sheet});
    // Spreadsheets change line ends, so a cell that is applied has plain ones.
    for (auto& [hash, words] : awkward) words = withLineEnds(words, "\n");
    EXPECT_EQ(read("awkward.en_us.lu").strings, awkward);
    EXPECT_EQ(wordsIn("level.en_us.lu", "greeting"), "Hi %s");
}

TEST_F(TextCommands, DoctorEditsEveryString) {
    EXPECT_EQ(run("doctor", {"--json"}).json()["trials"]["strings_edited"], (Json{{"passed", 6}, {"tried", 6}}));
}

}  // namespace
}  // namespace lupatch::test
