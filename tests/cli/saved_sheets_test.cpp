// Sheets after a round through a spreadsheet program or a shell.
#include "base/encoding.h"
#include "base/text.h"
#include "lu/language_file.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

using testing::AllOf;
using testing::StartsWith;

class SavedSheets : public Sandbox {
protected:
    SavedSheets() {
        const auto languageFile = [](const lu::Strings& strings) {
            return lu::buildContainer(lu::newStrings(strings));
        };
        putFiles(
            game,
            {{"global.lu",
              containerWith({{"shop", "Stock = {axe = {cost = 5, id = 0}, saw = {cost = 123456789012, id = 0}}"}})},
             {"global.en_us.lu",
              languageFile({{1, "'tis"}, {2, "=so"}, {3, "007"}, {4, "%s has %d"}, {5, "Two\nlines"}})},
             {"global.fr_fr.lu",
              languageFile(
                  {{1, "Un été"}, {2, "Quel café?"}, {3, "Là"}, {4, "La fête de nuit"}, {5, "Une bête féroce"}})},
             {"global.ru_ru.lu", languageFile({{1, "Мишка"}, {2, "Да"}, {3, "熊 🧸!"}})}});
    }

    /// The text as a table, and as a list.
    std::vector<std::string> sheets() const {
        return {succeed("table", {"text", "--csv"}).out, succeed("list", {"text.*", "--csv"}).out};
    }

    Outcome tried(const std::string& sheet) const {
        return succeed("set", {"--from", file("in.csv", sheet), "--dry-run", "--json"});
    }

    std::string changesFrom(const std::string& sheet) const {
        std::string changes;
        for (const Json& change : tried(sheet).json().value("changes", Json()))
            changes += "[" + change["text"].get<std::string>() + "]";
        return changes;
    }

    std::string refusalOf(const std::string& sheet) const { return refusal("set", {"--from", file("in.csv", sheet)}); }
};

TEST_F(SavedSheets, OnlyASheetOutsideAsciiHasAByteOrderMark) {
    for (const std::string& sheet : sheets()) EXPECT_THAT(sheet, StartsWith("\uFEFF"));
    EXPECT_THAT(succeed("table", {"shop_stock", "--csv"}).out, StartsWith("shop_stock,"));
    succeed("table", {"text", "--out", at("t.csv")});
    succeed("list", {"text.*", "--csv", "--out", at("l.csv")});
    EXPECT_THAT(sheets(), ElementsAre(asText(readFile(root / "t.csv")), asText(readFile(root / "l.csv"))));
    EXPECT_THAT(refusal("list", {"text.*", "--out", pathText(game / "global.lu")}), HasSubstr("only a .csv"));
}

TEST_F(SavedSheets, ASpoiledCellIsRefusedWithTheCause) {
    for (const std::string& sheet : sheets()) {
        EXPECT_EQ(changesFrom(sheet), "");
        for (const auto& [before, after, cause] : {std::tuple("Мишка", "?????", "loses letters"),
                                                   {"熊 🧸", "? ??", "loses letters"},
                                                   {"café", "caf?", "loses letters"},
                                                   {"café", "caf\uFFFD", "loses letters"},
                                                   {"é", "Ž", "3 cells have another letter for é"},
                                                   {"é", "e", "3 cells have another letter for é"},
                                                   {"café", "cafe\u0301", "accents have been split"},
                                                   {"ê", "ﾃｪ", "2 cells have another letter for ê"},
                                                   {"café", "cafÃ©", "garbled"},
                                                   {"café", "caf├⌐", "garbled"},
                                                   {"Да", "Р”Р°", "garbled"},
                                                   {"'=so", "#NAME?", "for a formula"},
                                                   {"'=so", "#¿NOMBRE?", "for a formula"},
                                                   {"'=so", "Err:509", "for a formula"}}) {
            EXPECT_THAT(refusalOf(replaceAll(sheet, before, after)), AllOf(HasSubstr("in.csv"), HasSubstr(cause)))
                << after;
        }
        EXPECT_THAT(refusalOf(toUtf8(asBytes(sheet), Encoding::Windows1252)), HasSubstr("garbled"));
    }
}

TEST_F(SavedSheets, AnEditThatResemblesDamageApplies) {
    for (const std::string& sheet : sheets()) {
        for (const auto& [before, after] : {std::pair("Là", "La"),
                                            {"Мишка", "Мишка?"},
                                            {"Мишка", "Teddy"},
                                            {"Да", "Нету"},
                                            {"熊 🧸!", "熊猫 🧸!"},
                                            {"Un été", "'tis summer"},
                                            {"Là", ""}})
            EXPECT_EQ(changesFrom(replaceAll(sheet, before, after)), fmt::format("[{}]", after));
    }
}

TEST_F(SavedSheets, WhatASpreadsheetChangesByItselfIsNoEdit) {
    for (const std::string& sheet : sheets()) {
        EXPECT_EQ(changesFrom(replaceAll(sheet, ",'", ",")), "");
        EXPECT_EQ(changesFrom(withLineEnds(sheet, "\r\n")), "");
        EXPECT_EQ(changesFrom(replaceAll(sheet, "''tis", "'tis so")), "['tis so]");
        EXPECT_EQ(changesFrom(replaceAll(sheet, "'007", "7")), "");
        EXPECT_THAT(tried(replaceAll(sheet, "'007", "7")).err, HasSubstr("text.00000003.en_us"));
        EXPECT_EQ(changesFrom(replaceAll(sheet, "'007", "'7")), "[7]");
    }
    for (const Outcome& sheet : {succeed("table", {"shop_stock", "--csv"}), succeed("list", {"--all", "--csv"})})
        EXPECT_EQ(changesFrom(replaceAll(sheet.out, "123456789012", "1.23457E+11")), "");
}

TEST_F(SavedSheets, ColumnsMayMoveAndOthersAreNamed) {
    const std::string sheet = "remarks,cost,shop_stock,\ntoo cheap,6,axe,x\n";
    EXPECT_EQ(changesFrom(sheet), "[6]");
    EXPECT_THAT(tried(sheet).err, HasSubstr("no such column: 'remarks', column 4"));
    EXPECT_THAT(refusalOf("id,shop_stock,cots\n0,axe,6\n"), HasSubstr("Did you mean cost"));
    EXPECT_THAT(refusalOf("shop_stock,whatever\naxe,6\n"), HasSubstr("no column 'whatever'"));
}

TEST_F(SavedSheets, WhatIsShownOrTaughtCanBeTypedAnywhere) {
    for (const auto& [typed, number] :
         {std::pair("+25%", "6"), {"-20%", "4"}, {"*2", "10"}, {"/2", "3"}, {"#Machete", "2889014331"}}) {
        const std::string line = fmt::format("shop_stock.axe.cost = {}", typed);
        EXPECT_EQ(changesFrom(line + " # why"), fmt::format("[{}]", number));
        EXPECT_EQ(changesFrom(fmt::format("shop_stock,cost\naxe,{}", typed)), fmt::format("[{}]", number));
        file("m/mod.toml", "name = 'm'");
        file("m/values.txt", line);
        for (const auto& [command, argument] : {std::pair("set", line), {"mod apply", at("m")}}) {
            succeed(command, {argument});
            EXPECT_EQ(get("shop_stock.axe.cost"), number) << command;
            succeed("undo");
        }
    }
    EXPECT_THAT(refusalOf("shop_stock,cost\naxe,#N/A"), HasSubstr("for a formula"));
}

TEST_F(SavedSheets, ATranslationThatBreaksAFormatGetsAWarning) {
    const auto warningsOn = [&](const std::string& words) {
        return succeed("set", {"text.00000004.en_us=" + words}).err;
    };
    EXPECT_THAT(warningsOn("%d for %s"), HasSubstr("in the order %d, %s"));
    EXPECT_THAT(warningsOn("%s: %d %"), HasSubstr("a lone %"));
    EXPECT_THAT(warningsOn("%s: %d %%"), IsEmpty());
    EXPECT_THAT(succeed("set", {"text.00000001.en_us=100% sure"}).err, IsEmpty());
}

}  // namespace
}  // namespace lupatch::test
