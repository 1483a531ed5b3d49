#include "base/encoding.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Sheets : public SampleGame {
protected:
    std::string changesFrom(std::string_view text) const {
        std::string changes;
        for (const Json& change :
             succeed("set", {"--from", file("in.csv", text), "--dry-run", "--json"}).json().value("changes", Json())) {
            changes += change["name"].get<std::string>() + "=" + change["text"].get<std::string>() + " ";
        }
        return changes;
    }
};

TEST_F(Sheets, OnlyEditedCellsApplyEvenAfterTheGameHasChanged) {
    succeed("set", {"finishingscare=0.3333333333333", "--only", "copbear"});
    const std::string sheet = succeed("list", {"--all", "--csv"}).out;
    EXPECT_EQ(changesFrom(sheet), "");
    EXPECT_EQ(changesFrom(replaceAll(replaceAll(sheet, ".0,", ","), "0.3333333333333", "0.333333333")), "");
    succeed("set", {"combo.max=9000"});
    EXPECT_EQ(changesFrom(replaceAll(sheet, "insane.cop,2000.0", "insane.cop,2500")), "insane.cop=2500.0 ");
}

TEST_F(Sheets, ASheetReadsTheSameHoweverItIsSaved) {
    for (const std::string_view text :
         {"name,value\ninsane.cop,2500.5",
          "My mod;;\r\n;;\r\nNote;VALUE;Name\r\n\"a;\"\"b\n\";2500,5;Insane.Cop\r\n;;\r\n",
          "name\tvalue\rinsane.cop\t2500,5\rinsane.ninja\t2000", "sep=;\nname;value\ninsane.cop;2.500,5",
          "name, value\ninsane.cop, \"2,500.5\"", "name;value\ninsane.cop;2\u00A0500,5",
          "# edits\n\ninsane.cop = old + 500.5\n"}) {
        for (const TextForm form : {TextForm{}, {Encoding::Utf8, true}, {Encoding::Utf16Little, true}}) {
            EXPECT_EQ(changesFrom(asText(encodeText(text, form))), "insane.cop=2500.5 ") << text;
        }
    }
    EXPECT_EQ(changesFrom("name;value\ninsane.cop;2,500"), "insane.cop=2.5 ");
}

TEST_F(Sheets, WhatIsAmbiguousIsRefusedWithItsRow) {
    for (const auto& [text, cause] :
         {std::pair("name,value\ninsane.cop,\"2,500\"", "row 2: in '2,500' the comma"),
          {"name,value\ninsane.cop,1,5", "row 2: its cells do not fit"},
          {"name,value,kind\ninsane.cop,2,500", "row 2: its cells do not fit"},
          {"name\tvalue\ninsane.ninja\t1,5\ninsane.cop\t2.500", "row 3: in '2.500' the point"},
          {"name;value\ninsane.cop;2.500", "row 2: in '2.500' the point"},
          {"name\tvalue\ninsane.cop\t2,500", "row 2"},
          {"name;value\ninsane.cop;01.05.2026", "date"},
          {"name,value\ninsane.cop,1\ninsane.cop,2", "also in row 2"},
          {"name,value,value\n", "two columns"},
          {"name,value\n\ninsane.cpo,1", "row 3: no value"},
          {"name,value\n\"insane.cop,1", "never closed"},
          {"insane.cop=1,5", "line 1"},
          {"a,b\n", "header"},
          {"", "no edits"}}) {
        EXPECT_THAT(refusal("set", {"--from", file("in.csv", text)}), HasSubstr(cause));
    }
}

TEST_F(Sheets, TextFromAGameNeverBecomesAFormula) {
    putFiles(game, {{"=cmd.lu", containerWith({{"@sum", award("SCORE_A", "-5")}})}});
    const std::string sheet = succeed("list", {"_sum.a", "--csv"}).out;
    EXPECT_THAT(sheet, HasSubstr("_sum.a,-5,integer,-5,'@sum: a,'@sum,'=cmd.lu,"));
    EXPECT_EQ(changesFrom(replaceAll(sheet, "a,-5", "a,6")), "_sum.a=6 ");
}

}  // namespace lupatch::test
