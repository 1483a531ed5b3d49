#include "views/script_list.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

bool isScriptPending(const Session& session, const ScriptVersion& version) {
    return std::ranges::any_of(version.copies, [&](const ScriptCopy& copy) {
        return session.pending().code.contains(keyOf(copy)) || !session.pending().valuesOf(keyOf(copy)).empty();
    });
}

bool isScriptShipped(const Session& session, const ScriptVersion& version) {
    const ScriptKey key = keyOf(version.copies[0]);
    const ScriptCopy shipped = session.workspace()->game().findCopy(key.file, key.script);
    const Script* original = shipped.script ? shipped.file->originalOf(*shipped.script) : nullptr;
    return original && original->digest != shipped.script->digest;
}

}  // namespace

void ScriptList::follow(const Session& session) {
    if (game_ == session.gamePointer()) return;
    game_ = session.gamePointer();
    versions_ = scriptVersions(*game_);
    filter(session);
}

void ScriptList::filter(const Session& session) {
    filteredRevision_ = session.revision();
    const std::string pattern = "*" + replaceAll(std::string(trim(words_)), " ", "*") + "*";
    rows_.clear();
    for (size_t i = 0; i < versions_.size(); ++i) {
        const ScriptVersion& version = versions_[i];
        if (!matchesPattern(pattern, version.script().name)) continue;
        if (!showsOnlyChanged_ || isScriptPending(session, version) || isScriptShipped(session, version))
            rows_.push_back(i);
    }
}

std::optional<ScriptList::Choice> ScriptList::drawFilter(const Session& session, std::optional<size_t> chosen) {
    const std::string before = words_;
    ImGui::SetNextItemWidth(-em(6.2F));
    const bool entered =
        ImGui::InputTextWithHint("##names", "Filter by name", &words_, ImGuiInputTextFlags_EnterReturnsTrue);
    const bool hasKeyboard = ImGui::IsItemActive();
    ImGui::SameLine();
    const bool switched = ImGui::Checkbox("Changed", &showsOnlyChanged_);
    tip("Only the scripts with pending (●) or shipped (✓) changes");
    if (switched || words_ != before || (showsOnlyChanged_ && filteredRevision_ != session.revision())) filter(session);
    if (rows_.empty()) return std::nullopt;

    auto row = std::ranges::find(rows_, chosen);
    const int step =
        hasKeyboard ? static_cast<int>(pressed(ImGuiKey_DownArrow)) - static_cast<int>(pressed(ImGuiKey_UpArrow)) : 0;
    if (!entered && step == 0) return std::nullopt;
    const ptrdiff_t position = row == rows_.end() ? 0 : row - rows_.begin() + step;
    return Choice{rows_[std::clamp<ptrdiff_t>(position, 0, std::ssize(rows_) - 1)], entered};
}

bool ScriptList::drawRow(const Session& session, size_t version, bool isChosen, bool isUntaken) const {
    const ScriptVersion& shown = versions_[version];
    const float start = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable("##script", isChosen);
    if (ImGui::IsItemHovered()) {
        tip(printable(
            fmt::format("{} in {}{}{}", shown.script().name, listSome(shown.files()),
                        shown.script().isReadable() ? "" : ". It cannot be read: " + shown.script().whyUnreadable,
                        isUntaken ? ". What you typed in it is not taken." : "")));
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(start);
    if (isUntaken) {
        text("▲", palette().error);
    } else if (isScriptPending(session, shown)) {
        text("●", palette().pending);
    } else {
        text(isScriptShipped(session, shown) ? "✓" : "", palette().shipped);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + em(1.1F));
    text(printable(shown.script().name), shown.script().isReadable() ? plainColour() : palette().error);

    // Scripts of one name are told apart by where they are.
    const auto hasSameName = [&](size_t other) {
        return other < versions_.size() && versions_[other].script().name == shown.script().name;
    };
    const GameFile& file = *shown.copies[0].file;
    std::string place = shown.copies.size() == 1 ? "" : fmt::format("×{}", shown.copies.size());
    if (place.empty() && (hasSameName(version - 1) || hasSameName(version + 1)))
        place = file.kind == FileKind::Container ? std::string(stemOf(file.name)) : shown.script().path;
    ImGui::SameLine();
    faint(printable(place));
    return clicked;
}

std::optional<ScriptList::Choice> ScriptList::draw(const Session& session, std::optional<size_t> chosen,
                                                   const std::set<size_t>& untaken) {
    std::optional<Choice> choice = drawFilter(session, chosen);
    pane("names", {}, true, [&] {
        if (rows_.empty()) wrapped("No script matches.", palette().faint);
        const auto chosenRow = scrollsToChosen_ ? std::ranges::find(rows_, chosen) : rows_.end();
        const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
        if (chosenRow != rows_.end()) scrollToRow(chosenRow - rows_.begin(), rowHeight, rowHeight);
        // A new window learns how far it can scroll a frame later.
        scrollsToChosen_ = scrollsToChosen_ && ImGui::IsWindowAppearing();
        forVisibleRows(rows_.size(), [&](size_t row) {
            if (drawRow(session, rows_[row], rows_[row] == chosen, untaken.contains(rows_[row])))
                choice = Choice{rows_[row]};
        });
    });
    return choice;
}

}  // namespace lupatch::gui
