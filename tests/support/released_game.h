// Games and configuration files as release 0.2.0 left them. Its files are read here as plain JSON, so what a test
// expects does not pass through the code that migrates them.
#pragma once

#include "base/text.h"
#include "support/reference_data.h"
#include "support/sandbox.h"

namespace lupatch::test {

inline fs::path releasedReferenceData() {
    return referenceData() / "released" / "0.2.0";
}

/// A writable copy, with the history if there is one.
inline void copyGame(const fs::path& from, const fs::path& to) {
    putFiles(to, snapshot(from));
    if (isFolder(from / ".lupatch")) putFiles(to / ".lupatch", snapshot(from / ".lupatch"));
}

inline Json readJsonFile(const fs::path& path) {
    return Json::parse(readTextFile(path));
}

/// Makes the one file in that folder of the released configuration belong to `game`, with `changes` merged into it.
inline void adoptReleasedConfiguration(const std::string& folder, const fs::path& game, Json changes = Json::object()) {
    const fs::path from = releasedReferenceData() / "config" / folder;
    const std::string name = listFolder(from).at(0).name;
    Json document = readJsonFile(from / name);
    changes["game"] = pathText(game);
    document.merge_patch(changes);
    const std::string nameForGame = digestOf(asBytes(pathText(game))) + name.substr(name.find('.'));
    writeScratchFile(configFolder().value() / folder / nameForGame, asBytes(document.dump()));
}

class ReleasedGame : public Sandbox {
protected:
    /// Each call gives a fresh copy.
    void open(const fs::path& released) {
        released_ = released;
        game = root / fmt::format("copy{}", ++copies_);
        copyGame(released, game);
    }

    bool hasReleasedBytes() const { return snapshot(game) == snapshot(released_); }
    bool hasReleasedHistory() const { return snapshot(game / ".lupatch") == snapshot(released_ / ".lupatch"); }

    bool hasOriginalBytes() const {
        const Json files = history()["files"];
        return std::ranges::all_of(files, [&](const Json& entry) { return digestNow(entry) == entry["original"]; });
    }

    void expectValues(const std::map<std::string, std::string>& expected) const {
        for (const auto& [name, text] : expected) EXPECT_EQ(get(name), text) << name;
    }

    /// Each mod as "name version", from the bottom up, with "off" after a disabled one.
    std::vector<std::string> listedMods() const {
        std::vector<std::string> mods;
        for (const Json& mod : succeed("mod list", {"--json"}).json()) {
            const std::string title = mod["name"].get<std::string>() + " " + mod["version"].get<std::string>();
            mods.push_back(std::string(trim(title)) + (mod["enabled"] == true ? "" : " off"));
        }
        return mods;
    }

    /// Undoes every released ship, redoes them and those that were undone, and returns to where the release left off.
    /// After each step the files must have the digests that the release noted.
    void travelThroughHistory() const {
        const Json shipped = history()["ships"];
        const Json undone = history()["undone"];
        for (auto ship = shipped.rbegin(); ship != shipped.rend(); ++ship) step("undo", *ship, "before");
        EXPECT_TRUE(hasOriginalBytes());
        EXPECT_THAT(listedMods(), IsEmpty());
        refusal("undo");
        for (const Json& ship : shipped) step("redo", ship, "after");
        for (auto ship = undone.rbegin(); ship != undone.rend(); ++ship) step("redo", *ship, "after");
        refusal("redo");
        for (const Json& ship : undone) step("undo", ship, "before");
        EXPECT_TRUE(hasReleasedBytes());
    }

    /// Ships the edit, which converts the history, then undoes it and every released ship under it.
    void shipAndUndoAll(const std::string& name, const std::string& text) const {
        succeed("set", {name + "=" + text});
        EXPECT_EQ(get(name), text);
        succeed("undo");
        EXPECT_TRUE(hasReleasedBytes());
        const Json shipped = history()["ships"];
        for (auto ship = shipped.rbegin(); ship != shipped.rend(); ++ship) step("undo", *ship, "before");
        EXPECT_TRUE(hasOriginalBytes());
    }

private:
    Json history() const { return readJsonFile(released_ / ".lupatch" / "history.json"); }
    Json digestNow(const Json& entry) const {
        return digestOf(readFile(below(game, entry["file"].get<std::string>())));
    }

    void step(const char* command, const Json& ship, const char* side) const {
        succeed(command);
        const Json record = readJsonFile(released_ / ".lupatch" / "changes" / ship.get<std::string>());
        for (const Json& written : record["files"])
            EXPECT_EQ(digestNow(written), written[side]) << command << " of ship " << record["number"];
    }

    fs::path released_;
    int copies_ = 0;
};

}  // namespace lupatch::test
