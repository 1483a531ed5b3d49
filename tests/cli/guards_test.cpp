// What a ship says and refuses: hangs, and output that fits a screen.
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Hangs : public Sandbox {
protected:
    static std::string outfits(std::string_view bonus) {
        return fmt::format(
            "Pieces = {{\n  top = {{costNP = 10, Bonus = {{{}}}}},\n  mid = {{costNP = 20, Bonus = {{hp = 200}}}},\n"
            "  low = {{costNP = 30, Bonus = {{hp = 300}}}},\n}}\n",
            bonus);
    }

    Hangs() { putFiles(game, {{"outfits.lua", toBytes(outfits("hp = 100"))}}); }
};

TEST_F(Hangs, StopEveryKindOfShip) {
    file("mod/mod.toml", "name = 'huge'");
    file("mod/values.txt", "outfit.top.hp = 30000");
    EXPECT_THAT(refusal("set", {"outfit.top.hp=30000"}), HasSubstr("outfit.top.hp (30000) may hang"));
    EXPECT_THAT(refusal("set", {"outfit.top.hp=30000", "--out", at("out")}), HasSubstr("may hang"));
    EXPECT_THAT(refusal("mod apply", {at("mod")}), HasSubstr("may hang"));
    EXPECT_THAT(refusal("put", {"outfits", file("edited.lua", outfits("hp = 30000"))}), HasSubstr("may hang"));
    EXPECT_THAT(refusal("put", {"outfits", file("edited.lua", outfits("hp = 100, rr = 5"))}),
                HasSubstr("outfit.top.rr"));
}

TEST_F(Hangs, ForceNamesTheGuardAndCheckThenFails) {
    EXPECT_THAT(succeed("set", {"outfit.top.hp=30000", "--force"}).err, HasSubstr("forced: outfit.top.hp (30000)"));
    const Outcome checked = run("check", {"--json"});
    EXPECT_EQ(checked.code, 1);
    EXPECT_THAT(checked.out, HasSubstr("\"hang\": true"));
}

TEST_F(Hangs, OneThatIsThereAlreadyStopsNothing) {
    succeed("set", {"outfit.top.hp=30000", "--force"});
    succeed("set", {"outfit.top.price=11"});
    succeed("put", {"outfits", file("edited.lua", succeed("cat", {"outfits"}).out + "Greet()\n")});
    succeed("restore");
    succeed("undo");
    EXPECT_EQ(get("outfit.top.hp"), "30000");
}

class LargeChanges : public SampleGame {
protected:
    const std::vector<std::string> edits = {"bear.*.health=old*900", "bear.*.max_fear=old*900", "insane.*=old*2",
                                            "grade.*=old*2", "bear.*.leadership=old+1"};

    Outcome tryWith(const std::vector<std::string>& options) const {
        std::vector<std::string> arguments = edits;
        arguments.insert(arguments.end(), options.begin(), options.end());
        return succeed("set", arguments);
    }
};

TEST_F(LargeChanges, AreSummarisedByTableUnlessAllIsAskedFor) {
    const Outcome whole = tryWith({"--dry-run", "--verbose"});
    const Outcome summary = tryWith({"--dry-run"});
    EXPECT_GT(splitLines(whole.out).size(), 40U);
    EXPECT_LT(splitLines(summary.out).size(), 10U);
    EXPECT_THAT(summary.out, testing::AllOf(HasSubstr("\nbear "), HasSubstr("\ninsane "), HasSubstr("--verbose")));
    EXPECT_EQ(tryWith({"--dry-run", "--json"}).out, tryWith({"--dry-run", "--json", "--verbose"}).out);
}

}  // namespace lupatch::test
