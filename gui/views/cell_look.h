// How a cell looks at a glance, and what is said of it on hover.
#pragma once

#include <imgui.h>

#include "app/session.h"
#include "tables/cell.h"

namespace lupatch::gui {

struct CellLook {
    enum class State : uint8_t { Original, Shipped, Mod, Pending };

    State state = State::Original;
    /// Safe to show. It ends in `/ …` if the copies differ.
    std::string text;
    /// True if it cannot be set here: it is inherited or computed.
    bool isFaint = false;

    ImVec4 colour() const;
    /// Tells the states apart for those who cannot tell the colours. Empty for an original value.
    std::string_view mark() const;
};

class CellLooks {
public:
    void load(const WorkspacePointer& workspace);

    CellLook of(std::span<const Copy> copies, bool isInherited, const Edits& edits) const;
    /// Who gave it its value, as a sentence. Empty for an original value.
    std::string authorOf(const Cell& cell, const Edits& edits) const;
    /// Its name, its original, who changed it, and its help.
    std::string describe(const Cell& cell, const Edits& edits) const;

private:
    const LayerInfo* holderOf(const Copy& copy) const;

    /// `claims_` points into its layers.
    WorkspacePointer workspace_;
    std::map<ScriptKey, ScriptClaims> claims_;
};

/// Safe to show, with the line breaks kept.
std::string printableLines(std::string_view words);
/// "none" for a value that was added.
std::string originalText(const Copy& copy);

}  // namespace lupatch::gui
