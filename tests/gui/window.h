// Drives the real window on a virtual screen.
#pragma once

#include <csignal>
#include <thread>

#include "base/text.h"
#include "support/art_game.h"
#include "support/child_process.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Window : public ArtGame {
protected:
    void SetUp() override {
        screen_ = startProcess({"Xvfb", "-displayfd", "1", "-screen", "0", screenSize, "-noreset", "-nolisten", "tcp"},
                               at("screen"));
        std::string number;
        ASSERT_TRUE(eventually([&] {
            const std::string said = pathExists(root / "screen") ? readTextFile(root / "screen") : "";
            for (const std::string_view line : splitLines(said)) number = isAllDigits(line) ? line : number;
            return !number.empty();
        }));
        setVariable("DISPLAY", ":" + number);
        // The graphics driver keeps memory until the end, which is not ours to free.
        setVariable("LSAN_OPTIONS", "detect_leaks=0");
    }

    void TearDown() override {
        if (editor_ != 0) crash();
        kill(screen_, SIGTERM);
        exitCodeOf(screen_);
    }

    template <class Condition>
    static bool eventually(Condition&& holds) {
        for (int attempt = 0; attempt < (HasFailure() ? 20 : 600); ++attempt) {
            if (holds()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        return false;
    }

    std::string xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        exitCodeOf(startProcess(arguments, at("xdotool")));
        return std::string(trim(readTextFile(root / "xdotool")));
    }

    std::string title() const { return xdotool({"search", "--onlyvisible", "--class", "lupatch", "getwindowname"}); }

    void expectPending(int count) const {
        const std::string wanted =
            "lupatch - " + pathText(game.filename()) + (count == 0 ? "" : fmt::format(" ({} pending)", count));
        EXPECT_TRUE(eventually([&] { return title() == wanted; }))
            << title() << " is not " << wanted << readTextFile(root / "editor");
    }

    void expectValue(const std::string& name, const std::string& text) const {
        EXPECT_TRUE(eventually([&] { return run("get", {name}).out == text + "\n"; }))
            << name << readTextFile(root / "editor");
    }

    void launch(int pending = 0) {
        editor_ = startProcess({LUPATCH_GUI_PROGRAM, pathText(game)}, at("editor"));
        expectPending(pending);
        xdotool({"search", "--onlyvisible", "--class", "lupatch", "windowfocus", "--sync"});
    }

    void keys(std::vector<std::string> names) const {
        names.insert(names.begin(), "key");
        xdotool(names);
    }

    /// The number is left typed, unless keys follow.
    void typeInto(const std::string& search, const std::string& number,
                  const std::vector<std::string>& then = {}) const {
        keys({"ctrl+f"});
        xdotool({"type", search});
        keys({"Return"});
        xdotool({"type", number});
        if (!then.empty()) keys(then);
    }

    void type(const std::string& text) const { xdotool({"type", "--", text}); }

    /// Types into a field, and accepts that.
    void answer(const std::string& words) const {
        type(words);
        keys({"Return"});
    }

    void drop(const std::string& path, int x, int y) const {
        const std::string window = xdotool({"search", "--onlyvisible", "--class", "lupatch"});
        EXPECT_EQ(exitCodeOf(startProcess({LUPATCH_DROP, window, std::to_string(x), std::to_string(y), path})), 0);
    }

    /// Waits until the draft on disk has these words.
    void expectInDraft(std::string_view words) const {
        const auto holdsThem = [&](const auto& file) {
            // The draft is written under another name first, and does not count until it has its own.
            return file.first.ends_with(".json") && asText(file.second).find(words) != std::string_view::npos;
        };
        EXPECT_TRUE(eventually([&] {
            bool isThere = false;
            errorOf(
                [&] { isThere = std::ranges::any_of(snapshot(root / "config" / "lupatch" / "drafts"), holdsThem); });
            return isThere;
        })) << words;
    }

    void crash() {
        kill(editor_, SIGKILL);
        exitCodeOf(std::exchange(editor_, 0));
    }

    int quit() {
        keys({"ctrl+q"});
        return exitCodeOf(std::exchange(editor_, 0));
    }

    std::string screenSize = "1280x720x24";

private:
    pid_t screen_ = 0;
    pid_t editor_ = 0;
};

}  // namespace lupatch::test
