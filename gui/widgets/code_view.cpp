#include "widgets/code_view.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/code_editor.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void CodeView::show(std::string source, decompiler::Span mark) {
    source_ = std::move(source);
    mark_ = mark;
    columns_ = 0;
}

void CodeView::add(std::string_view text, lua::Token::Type type, bool isMarked) {
    constexpr std::string_view kHangingIndent = "  ";
    const auto put = [&](std::string_view part) {
        if (part.empty()) return;
        rows_.back().push_back({std::string(part), type, isMarked});
        column_ += characterCount(part);
        if (isMarked && !markedRow_) markedRow_ = rows_.size() - 1;
    };
    if (rows_.back().empty()) column_ = 0;
    // There is no room for indents.
    if (trim(text).empty() && (column_ == 0 || column_ + text.size() > columns_)) return;
    while (column_ + characterCount(text) > columns_) {
        // Only what would not fit on a row of its own is cut.
        const size_t room = text.size() + kHangingIndent.size() > columns_ ? columns_ - column_ : 0;
        const size_t fits = characterStart(text, room);
        put(text.substr(0, fits));
        rows_.push_back({{std::string(kHangingIndent), type, false}});
        column_ = kHangingIndent.size();
        text.remove_prefix(fits);
    }
    put(text);
}

void CodeView::wrap() {
    rows_.assign(1, {});
    markedRow_.reset();
    for (const lua::Token& token : lua::tokenize(source_)) {
        const bool isMarked = token.at >= mark_.at && token.at < mark_.at + mark_.size;
        const std::string spread = replaceAll(withLineEnds(std::string(token.text), "\n"), "\t", " ");
        for (const std::string_view part : split(spread, '\n')) {
            if (part.data() != spread.data()) rows_.emplace_back();
            add(printable(part), token.type, isMarked);
        }
    }
}

void CodeView::drawRow(size_t row) const {
    ImGui::Dummy({0, ImGui::GetTextLineHeight()});
    for (const Piece& piece : rows_[row]) {
        ImGui::SameLine(0, 0);
        text(piece.text, piece.isMarked ? palette().pending : tokenColour(piece.type));
        if (!piece.isMarked) continue;
        ImVec4 glow = palette().pending;
        glow.w = 0.25F;
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  ImGui::GetColorU32(glow));
    }
}

void CodeView::draw(float height) {
    ImGui::PushFont(codeFont());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    if (ImGui::BeginChild("code", {0, height}, true, ImGuiWindowFlags_AlwaysVerticalScrollbar)) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, std::round(em(0.15F))});
        const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
        const auto columns = static_cast<size_t>(std::max(8.0F, ImGui::GetContentRegionAvail().x / codeLetterWidth()));
        if (columns != columns_ || ImGui::GetWindowHeight() != height_ || ImGui::IsWindowAppearing()) {
            columns_ = columns;
            height_ = ImGui::GetWindowHeight();
            wrap();
            framesToScroll_ = 2;  // ImGui learns the new size a frame later
        }
        if (framesToScroll_ > 0) {
            --framesToScroll_;
            const float middle = (static_cast<float>(markedRow_.value_or(0)) + 0.5F) * rowHeight;
            ImGui::SetScrollY(std::max(0.0F, ImGui::GetStyle().WindowPadding.y + middle - height_ / 2));
        }
        forVisibleRows(
            rows_.size(), [this](size_t row) { drawRow(row); }, rowHeight);
        ImGui::PopStyleVar();
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

}  // namespace lupatch::gui
