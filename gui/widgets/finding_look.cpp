#include "widgets/finding_look.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {

Gravity gravityOf(const score::Finding& finding) {
    if (finding.isHang) return Gravity::Hang;
    return finding.isError ? Gravity::Error : Gravity::Warning;
}

ImVec4 colourOf(Gravity gravity) {
    if (gravity == Gravity::Hang) return palette().hang;
    return gravity == Gravity::Error ? palette().error : palette().pending;
}

std::string labelled(Gravity gravity, const std::string& text) {
    constexpr std::array<const char*, 3> kLabels = {"■ Stops the game: ", "Error: ", "Note: "};
    return kLabels.at(static_cast<size_t>(gravity)) + printable(replaceAll(text, "\n", " "));
}

void drawFinding(const score::Finding& finding) {
    wrapped(labelled(gravityOf(finding), finding.text), colourOf(gravityOf(finding)));
}

}  // namespace lupatch::gui
