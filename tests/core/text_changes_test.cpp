#include "change/text_changes.h"

#include "app/deliver.h"
#include "app/ship.h"
#include "change/edits.h"
#include "game/derived_games.h"
#include "support/sandbox.h"
#include "tables/names.h"

namespace lupatch::test {
namespace {

/// The parameter says whether strings are kept in a table, as in Panic in Paradise.
class TextChanges : public Sandbox, public testing::WithParamInterface<bool> {
protected:
    TextChanges() {
        putFiles(game, {{"global.lu", containerWith({{"rules", "speed = 5"}})},
                        {"global.en_us.lu", languageFile({{1, "One"}, {2, "Two"}})},
                        {"global.fr_fr.lu", languageFile({{1, "Un"}})},
                        {"level.en_us.lu", languageFile({{1, "One"}})}});
        first = snapshot(game);
    }

    static Bytes languageFile(const lu::Strings& strings) {
        if (!GetParam()) return lu::buildContainer(lu::newStrings(strings));
        return lu::buildContainer({lu::newStringTable("table", strings)}, {.format = lu::Format::Luh});
    }

    void ship(const std::function<ChangeSet(const Game&)>& make) const {
        const WorkspacePointer workspace = openWorkspace();
        Plan plan = planShip(workspace, make(workspace->game()), "test");
        deliver(plan, {}, {});
    }

    void reword(uint32_t hash, const std::string& words) const {
        ship([&](const Game& loaded) {
            Edits edits;
            const Cell string = requireCell(loaded, StringName{hash, "en_us"}.text());
            for (const Copy& copy : string.copies()) edits.set(copy, {DatumType::Text, words});
            return edits.layer();
        });
    }

    void add(uint32_t hash, const std::string& words) const {
        ship([&](const Game& loaded) {
            return ChangeSet{
                .values = {stringAddition(*languageFilesOf(loaded, "GLOBAL", "en_us").at(0), hash, words)}};
        });
    }

    void dropOwnLayer() const {
        const WorkspacePointer workspace = openWorkspace();
        Stack stack = workspace->ledger().stack;
        stack.own() = {};
        Plan plan = planLayers(workspace, std::move(stack), "test");
        deliver(plan, {}, {});
    }

    lu::Strings english() const {
        const GamePointer loaded = load();
        const Script& text = *loaded->findCopy("global.en_us.lu", kTextKey).script;
        lu::Strings strings;
        for (const Use& use : text.values->uses) strings[hashOf(text, use)] = use.text;
        return strings;
    }

    Files first;
};

TEST_P(TextChanges, GiveThePresentAndTheOriginalWords) {
    reword(1, "The first");
    const GamePointer loaded = load();
    const GameText& text = loaded->text();
    EXPECT_THAT(text.languages(), ElementsAre("en_us", "fr_fr"));
    EXPECT_EQ(*text.wordsOf(1), "The first");
    EXPECT_EQ(*text.wordsOf(1, "fr_fr"), "Un");
    EXPECT_EQ(*text.originalWordsOf(1), "One");
    EXPECT_EQ(text.wordsOf(2, "fr_fr"), nullptr);
    EXPECT_EQ(requireCell(*loaded, "text.00000001.en_us").copies().size(), 2);
}

TEST_P(TextChanges, AreUndoneAndRedoneToTheSameBytes) {
    reword(1, "The first");
    const Files reworded = snapshot(game);
    add(3, "");
    reword(3, "Three");
    const Files last = snapshot(game);
    EXPECT_EQ(english(), (lu::Strings{{1, "The first"}, {2, "Two"}, {3, "Three"}}));
    succeed("undo");
    EXPECT_EQ(english().at(3), "");
    succeed("undo");
    EXPECT_EQ(snapshot(game), reworded);
    succeed("redo");
    succeed("redo");
    EXPECT_EQ(snapshot(game), last);
    dropOwnLayer();
    EXPECT_EQ(snapshot(game), first);
}

TEST_P(TextChanges, LeaveNoTraceWhenSetBack) {
    reword(1, "The first");
    reword(1, "One");
    EXPECT_EQ(snapshot(game), first);
    EXPECT_TRUE(openWorkspace()->ledger().stack.own().empty());
}

TEST_P(TextChanges, KeepWhatAnotherProgramDid) {
    reword(1, "Mine");
    add(3, "Mine too");
    putFiles(game, {{"global.en_us.lu", languageFile({{1, "Mine"}, {3, "Mine too"}, {4, "Theirs"}})}});
    reword(1, "Mine again");
    EXPECT_EQ(english(), (lu::Strings{{1, "Mine again"}, {3, "Mine too"}, {4, "Theirs"}}));
    dropOwnLayer();
    EXPECT_EQ(english(), (lu::Strings{{1, "One"}, {4, "Theirs"}}));
}

TEST_P(TextChanges, ShowInAComparison) {
    reword(2, "Second");
    add(3, "Third");
    const GamePointer now = load();
    const GamePointer original = originalGame(now);
    const Comparison comparison = compareGames(*original, *now);
    EXPECT_THAT(comparison.others, IsEmpty());
    ASSERT_EQ(comparison.values.size(), 2);
    EXPECT_EQ(comparison.values[0].name(), "text.00000002.en_us");
    EXPECT_EQ(comparison.values[0].before->text, "Two");
    EXPECT_FALSE(comparison.values[1].before);
    EXPECT_EQ(comparison.values[1].after->text, "Third");
}

INSTANTIATE_TEST_SUITE_P(BothForms, TextChanges, testing::Bool());

}  // namespace
}  // namespace lupatch::test
