#include "views/cell_look.h"

#include "base/encoding.h"
#include "base/text.h"
#include "state/grid_edits.h"
#include "widgets/controls.h"

namespace lupatch::gui {

ImVec4 CellLook::colour() const {
    if (isFaint) return palette().faint;
    switch (state) {
        case State::Pending: return palette().pending;
        case State::Mod: return palette().mark;
        case State::Shipped: return palette().shipped;
        default: return plainColour();
    }
}

std::string_view CellLook::mark() const {
    constexpr std::array<std::string_view, 4> kMarks = {"", "✓", "◆", "●"};
    return isFaint ? "" : kMarks.at(static_cast<size_t>(state));
}

std::string printableLines(std::string_view words) {
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(words)) lines.push_back(printable(line));
    return join(lines, "\n");
}

std::string originalText(const Copy& copy) {
    if (!copy.original) return "none";
    const bool isNumber = copy.original->type == DatumType::Number;
    return printableLines(isNumber ? copy.original->text : shownText(copy.original->datum()));
}

void CellLooks::load(const WorkspacePointer& workspace) {
    if (workspace == workspace_) return;
    workspace_ = workspace;
    claims_ = claimsOf(workspace_->ledger().stack);
}

const LayerInfo* CellLooks::holderOf(const Copy& copy) const {
    const auto script = claims_.find(keyOf(ScriptCopy{copy.file, copy.script}));
    return script == claims_.end() || copy.use->isComputed() ? nullptr : script->second.holderOf(copy.place());
}

CellLook CellLooks::of(std::span<const Copy> copies, bool isInherited, const Edits& edits) const {
    if (copies.empty()) return {};
    const Copy& copy = leadingCopy(copies, edits);
    CellLook look{.isFaint = isInherited || copy.use->isComputed()};
    const bool showsHashName = !copy.use->hashName.empty() && !edits.has(copy);
    look.text = printableLines(showsHashName ? "#" + copy.use->hashName : shownText(copy, edits));
    if (isInherited && !look.text.empty()) look.text = "(" + look.text + ")";
    const auto differs = [&](const Copy& other) {
        return &other != &copy && !edits.datumOf(other).means(edits.datumOf(copy));
    };
    if (std::ranges::any_of(copies, differs)) look.text += " / …";

    const auto changed = std::ranges::find_if(copies, &Copy::isChanged);
    if (edits.has(copy)) {
        look.state = CellLook::State::Pending;
    } else if (changed != copies.end()) {
        // A change that no layer holds comes from code that is still pending.
        const LayerInfo* holder = holderOf(*changed);
        if (holder && holder->kind == LayerKind::Mod) {
            look.state = CellLook::State::Mod;
        } else {
            look.state = !holder && changed->script->pendingBytes ? CellLook::State::Pending : CellLook::State::Shipped;
        }
    }
    return look;
}

std::string CellLooks::authorOf(const Cell& cell, const Edits& edits) const {
    const auto changed = std::ranges::find_if(cell.copies(), &Copy::isChanged);
    const LayerInfo* holder = changed == cell.copies().end() ? nullptr : holderOf(*changed);
    std::string author;
    if (holder) author = (holder->kind == LayerKind::Mod ? "the mod " : "") + printable(holder->title());
    const CellLook::State state = of(cell.copies(), false, edits).state;
    if (state == CellLook::State::Pending) return holder ? "Pending, in place of " + author + "." : "Pending.";
    if (state == CellLook::State::Original) return {};
    return holder ? "Shipped, from " + author + "." : "Shipped.";
}

std::string CellLooks::describe(const Cell& cell, const Edits& edits) const {
    std::vector<std::string> lines = {printable(cell.name())};
    if (cell.isInherited()) lines.emplace_back("This level has no value of its own here.");
    if (!cell.copies().empty() && !cell.type()) lines.emplace_back("It is computed, and cannot be set.");
    if (!cell.copies().empty()) lines.push_back("Now: " + of(cell.copies(), false, edits).text);
    if (cell.type()) lines.push_back("Original: " + originalText(cell.copies()[0]));
    lines.push_back(authorOf(cell, edits));
    lines.push_back(!cell.heading().help.empty() ? cell.heading().help : printable(cell.description()));
    std::erase(lines, "");
    return join(lines, "\n");
}

}  // namespace lupatch::gui
