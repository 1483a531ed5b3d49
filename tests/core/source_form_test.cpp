#include "mods/source_form.h"

#include "mods/mod_file.h"
#include "support/sandbox.h"

namespace lupatch::test {

using SourceForms = Sandbox;

TEST_F(SourceForms, OnlyTheChangedLinesChange) {
    file("m/mod.toml",
         "# mine\r\nname = 'a#b'  # short\r\ndescription = \"\"\"\r\n[two]\r\nlines\"\"\"\r\n\r\n"
         "[[option]]\r\nname = 'gone'\r\ndefault = true\r\n\r\n"
         "[[option]]\r\nname = 'grit'\r\ndefault = 1.50 # kept\r\n");
    ModForm form = readModForm(root / "m");
    form.name = "say \"hi\"";
    form.version = "2";
    form.description.clear();
    form.options.erase(form.options.begin());
    form.options[0].low = "1";
    form.options[0].high = "5";
    form.options.push_back({.name = "mode", .initial = "easy", .choices = "easy, hard"});
    form.values = "insane.cop = grit\n";
    writeModForm(root / "m", form);
    EXPECT_EQ(readModForm(root / "m"), form);
    EXPECT_THAT(readTextFile(root / "m/mod.toml"),
                testing::AllOf(HasSubstr("# mine\r\n"), HasSubstr("  # short\r\n"), HasSubstr("1.50 # kept\r\n")));
    EXPECT_EQ(readMod(root / "m").options.size(), 2U);
}

}  // namespace lupatch::test
