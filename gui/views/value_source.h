#pragma once

#include "app/session.h"
#include "state/task.h"
#include "widgets/code_view.h"

namespace lupatch::gui {

/// A value in its script, with the pending edits written in.
class ValueSource {
public:
    /// For a number, a flag, a string or a symbol.
    void draw(const Session& session, const Copy& copy, float height);

private:
    /// A script's whole text, which is made in the background.
    struct Text {
        decompiler::Decompiled decompiled;
        std::vector<size_t> tokenStarts;
    };

    /// Returns whether `text_` is that of this script.
    bool hasTextOf(const GamePointer& game, const ScriptCopy& script);
    void cutExcerpt(uint32_t literal);

    /// The digests and the names of the script that `text_` is of, and of the one that was wanted in the last frame.
    std::string scriptKey_;
    std::string wantedKey_;
    Text text_;
    /// The text around the value. Only this is made again after an edit.
    decompiler::Decompiled excerpt_;
    const Script* script_ = nullptr;
    uint32_t literal_ = 0;
    uint64_t revision_ = 0;
    CodeView view_;
    /// Last, so that its thread ends first.
    Task reading_{[] {}};
};

}  // namespace lupatch::gui
