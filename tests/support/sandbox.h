// A scratch folder for each test, with the sample game and the command line at hand.
#pragma once

#include <gmock/gmock.h>

#include "app/workspace.h"
#include "game/load.h"
#include "lu/build.h"
#include "platform/document.h"
#include "platform/whole_file.h"
#include "sample_games.h"

namespace lupatch::test {

using samples::Files;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The message of the Error that `work` raises; empty where it raises none.
template <class Work>
std::string errorOf(Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

struct Outcome {
    int code = 0;
    std::string out;
    std::string err;

    Json json() const { return Json::parse(out); }
};

Outcome runCli(const std::vector<std::string>& arguments);

/// Every file below the folder, but for `.lupatch`.
Files snapshot(const fs::path& folder);
void putFiles(const fs::path& folder, const Files& files);
void setVariable(const char* name, const std::string& value);

/// A container with these scripts, by name, compiled as retail's are.
Bytes containerWith(const std::vector<std::pair<std::string, std::string>>& scripts,
                    const lu::BuildOptions& options = {});

/// A statement that awards `points` for `event`.
std::string award(std::string_view event, std::string_view points);

const Files& sampleGame();

class Sandbox : public testing::Test {
protected:
    Sandbox();
    ~Sandbox() override;

    /// Runs `lupatch COMMAND GAME ARGUMENTS...`, where the command may be two words.
    Outcome run(std::string_view command, std::vector<std::string> arguments = {}) const;
    /// The same, and fails the test unless it succeeds.
    Outcome succeed(std::string_view command, std::vector<std::string> arguments = {}) const;
    /// Fails the test unless the command is refused and no file changes. Returns its errors.
    std::string refusal(std::string_view command, std::vector<std::string> arguments = {}) const;
    std::string get(const std::string& name, const std::string& only = {}) const;

    GamePointer load() const { return loadGame(Scope::of(game), Catalog::builtIn()); }
    WorkspacePointer openWorkspace() const {
        return std::make_shared<const Workspace>(Scope::of(game), Catalog::builtIn());
    }
    /// Writes a file beside the game and returns its path.
    std::string file(std::string_view name, std::string_view text) const;
    std::string at(std::string_view name) const { return pathText(below(root, name)); }

    fs::path root;
    fs::path game;
};

class SampleGame : public Sandbox {
protected:
    SampleGame() { putFiles(game, sampleGame()); }
};

}  // namespace lupatch::test
