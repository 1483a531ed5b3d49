#pragma once

#include "app/session.h"
#include "widgets/code_view.h"

namespace lupatch::gui {

/// A value in its script, with the pending edits written in.
class ValueSource {
public:
    void draw(const Session& session, const Copy& copy, float height);

private:
    void refresh(const Session& session, const Copy& copy);

    const Use* use_ = nullptr;
    uint64_t revision_ = 0;
    std::string scriptKey_;
    decompiler::Decompiled text_;
    CodeView view_;
    size_t columns_ = 0;
};

}  // namespace lupatch::gui
