// The editor opens the settings and the pending edits that release 0.2.0 kept, which are part of the reference data.
#ifndef _WIN32

#include "gui/window.h"
#include "state/settings.h"
#include "support/released_game.h"

namespace lupatch::test {

using ReleasedWindow = Window;
using ReleasedSettings = Sandbox;

TEST_F(ReleasedWindow, ADraftIsPendingAndShips) {
    SKIP_WITHOUT_REFERENCE_DATA();
    game = root / "full";
    copyGame(referenceData() / "games" / "nb1-full", game);
    adoptReleasedConfiguration("drafts", game);
    launch(2);
    keys({"ctrl+s", "Return"});
    expectValue("bear.curly.health", "321");
    expectValue("text.77abf47f.en_us", "Draft");
}

TEST_F(ReleasedSettings, AreRead) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const fs::path stored = releasedReferenceData() / "config" / "settings.json";
    writeScratchFile(configFolder().value() / "settings.json", readFile(stored));
    const gui::Settings settings = gui::Settings::load();
    EXPECT_EQ(Json(settings.recentGames), readJsonFile(stored)["recent_games"]);
    EXPECT_EQ(settings.lowerPanePercent, 42);
}

}  // namespace lupatch::test

#endif
