#pragma once

#include "app/session.h"
#include "widgets/code_view.h"

namespace lupatch::gui {

/// A value in its script, with the pending edits written in.
class ValueSource {
public:
    /// For a number, a flag, a string or a symbol.
    void draw(const Session& session, const Copy& copy, float height);

private:
    void cutExcerpt(const Game& game, const ScriptCopy& script, uint32_t literal);

    /// The digest and the name of the script that `text_` is of.
    std::string scriptKey_;
    decompiler::Decompiled text_;
    std::vector<size_t> tokenStarts_;
    /// The text around the value. Only this is made again after an edit.
    decompiler::Decompiled excerpt_;
    const Script* script_ = nullptr;
    uint32_t literal_ = 0;
    uint64_t revision_ = 0;
    CodeView view_;
};

}  // namespace lupatch::gui
