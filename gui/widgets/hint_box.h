// Shows the code editor's hints at its cursor, and takes the keys that choose among them.
#pragma once

#include <imgui.h>

#include "state/code_hints.h"

namespace lupatch::gui {

class HintBox {
public:
    /// Call it before the editor takes the keys. Returns whether this has used them, or a click.
    bool takeInput(TextBuffer& buffer);
    /// Call it afterwards. Names stay on offer only while the user is typing.
    void follow(const TextBuffer& buffer, const checks::Completion& completion,
                const std::vector<std::string>& ownNames);
    void close() { hints_ = {}; }
    /// From the top and the bottom of the cursor, within the editor's corners.
    void draw(ImVec2 cursor, float lineHeight, ImVec2 least, ImVec2 most);

private:
    void drawCall(ImVec2 corner, float right) const;
    void drawNames(ImVec2 corner, float right);

    CodeHints hints_;
    /// Enter takes a name only once one has been chosen with the arrows. Tab takes the first.
    std::optional<size_t> chosen_;
    /// The buffer's revision and cursor that the hints are for.
    std::pair<uint64_t, size_t> place_;
    /// The corners of the list of names.
    ImVec2 listFrom_;
    ImVec2 listTo_;
};

}  // namespace lupatch::gui
