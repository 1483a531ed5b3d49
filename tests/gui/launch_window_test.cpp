#ifndef _WIN32

#include "gui/window.h"
#include "support/stand_in.h"
#include "support/xbox_writer.h"

namespace lupatch::test {

class LaunchWindow : public Window {};

TEST_F(LaunchWindow, AnImageIsExtractedOpenedShippedAndPlayedWithOneQuestionForTheEmulator) {
    Files disc = sampleGame();
    disc["Default.xex"] = toBytes(std::string_view("XEX2"));
    const fs::path image = root / toPath("my images/my bear.iso");
    writeScratchFile(image, discOf(itemsOf(disc)));
    const fs::path emulator = putStandIn(root / "my emulator");
    launch();
    keys({"ctrl+o"});
    type(pathText(image));
    keys({"Return"});
    keys({"Return"});
    game = image.parent_path() / "my bear";
    expectPending(0);
    EXPECT_TRUE(snapshot(game) == disc);

    typeInto("insane.cop", "2500", {"ctrl+p", "Return", "Return"});
    type(pathText(emulator));
    keys({"Return"});
    ASSERT_TRUE(eventually([&] { return lastStartOf(emulator).size() == 2; }));
    EXPECT_EQ(lastStartOf(emulator)[1], pathText(game / "Default.xex"));
    EXPECT_EQ(get("insane.cop"), "2500.0");

    fs::remove(pathText(emulator) + ".started");
    keys({"ctrl+p"});
    EXPECT_TRUE(eventually([&] { return lastStartOf(emulator).size() == 2; }));
}

}  // namespace lupatch::test

#endif
