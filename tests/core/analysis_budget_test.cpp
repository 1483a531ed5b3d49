// Scripts that would take the analysis too long if it followed everything. Each must still list every number.
#include "base/text.h"
#include "lua/analysis/find_values.h"
#include "lua/constant_use.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

std::string repeatedLines(int count, std::string_view line) {
    std::string text;
    for (int i = 0; i < count; ++i) text += replaceAll(std::string(line), "#", std::to_string(i)) + "\n";
    return text;
}

/// Each value's text by its name. Fails the test if some literal has no name.
std::map<std::string, std::string> listingOf(const std::string& source) {
    const Bytes bytecode = samples::compileLikeRetail(source);
    std::map<std::string, std::string> listing;
    std::set<uint32_t> literals;
    for (const Use& use : findValues(bytecode, "s", Catalog::builtIn()).uses) {
        listing[use.name] = use.isComputed() ? "computed" : use.text;
        if (!use.isComputed()) literals.insert(use.literal);
    }
    EXPECT_EQ(literals.size(), lua::literalsOf(lua::readChunk(bytecode)).size());
    return listing;
}

/// Every field may be any other, so following one leads through all of them at every level.
std::string tangledFields() {
    return "function Shop:sell() self.items, self.sold = {}, {}\n"
           "for _, item in ipairs(self.items) do for _, hour in ipairs(self[item].hours) do\n" +
           repeatedLines(12, "self[item].f# = self[item].f# or self.sold[hour] or self[item].hours[hour]") +
           "end end end\n";
}

TEST(AnalysisBudget, TangledFieldsCostNeitherPlainNumbersNorAwards) {
    EXPECT_EQ(listingOf("limit = 3\n" + tangledFields()).at("s.limit"), "3");
    const auto listing = listingOf(tangledFields() + "points = {kill = 70}" + award("KILL", "points.kill"));
    EXPECT_EQ(listing.at("s.kill"), "70");
}

TEST(AnalysisBudget, ACallWithCountlessCallersDoesNotHideTheOthers) {
    std::string source = "function w0(p)" + award("DEEP", "p") + "end\n";
    for (int level = 1; level <= 7; ++level)
        source += fmt::format("function w{}(p) {} end\n", level, repeatedLines(9, fmt::format("w{}(p)", level - 1)));
    const auto listing = listingOf(source + "w7(40)" + award("PLAIN", "70"));
    EXPECT_EQ(listing.at("s.plain"), "70");
    EXPECT_EQ(listing.at("s.deep"), "computed");
    EXPECT_EQ(listing.at("s.w7.arg1"), "40");
}

TEST(AnalysisBudget, CodeThatIsTooCostlyToTraceGetsNumberedNames) {
    // Each of the nested loops needs a node for every local that is written inside it.
    const std::string loops =
        repeatedLines(150, "repeat f()") + repeatedLines(190, "v# = nil") + repeatedLines(150, "until x");
    const std::string source = "first = 7\n" + repeatedLines(190, "local v# = x") + repeatedLines(30, loops);
    EXPECT_EQ(listingOf(source).at("s.number"), "7");
    EXPECT_EQ(findValues(asBytes(source), "s", Catalog::builtIn()).uses.at(0).name, "s.number");
}

TEST(AnalysisBudget, ALongChainOfCallsIsDescribedBriefly) {
    std::string source = "f";
    for (int i = 0; i < 2000; ++i) source += "(1)";
    const ScriptValues values = findValues(asBytes(source), "s", Catalog::builtIn());
    ASSERT_EQ(values.uses.size(), 2000U);
    EXPECT_LT(values.uses.back().call.size(), 40U);
}

}  // namespace
}  // namespace lupatch::test
