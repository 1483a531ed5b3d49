#include "widgets/code_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr size_t kGutterColumns = 5;

ImVec4 tokenColour(lua::Token::Type type) {
    switch (type) {
        case lua::Token::Type::Comment: return palette().faint;
        case lua::Token::Type::Keyword: return palette().mark;
        case lua::Token::Type::Number: return palette().accent;
        case lua::Token::Type::String: return palette().shipped;
        default: return plainColour();
    }
}

}  // namespace

size_t CodeView::columnsAvailable() {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float room = ImGui::GetContentRegionAvail().x - style.ScrollbarSize - 2 * style.WindowPadding.x;
    return static_cast<size_t>(std::max(12.0F, room / codeFont()->GetCharAdvance('m') - 1));
}

void CodeView::add(std::string_view text, lua::Token::Type type, bool isMarked) {
    constexpr std::string_view kHangingIndent = "  ";
    if (lines_.back().empty()) column_ = 0;
    if (text.empty() || (wrapAt_ != 0 && column_ == 0 && trim(text).empty())) return;
    while (wrapAt_ != 0 && column_ + text.size() > wrapAt_) {
        if (trim(text).empty()) return;
        // Only what would not fit on a line of its own is cut.
        size_t fits = text.size() + kHangingIndent.size() > wrapAt_ ? wrapAt_ - column_ : 0;
        while (fits > 0 && (text[fits] & 0xC0) == 0x80) --fits;
        lines_.back().push_back({std::string(text.substr(0, fits)), type, false});
        lines_.push_back({{std::string(kHangingIndent), type, false}});
        column_ = kHangingIndent.size();
        text.remove_prefix(fits);
    }
    lines_.back().push_back({std::string(text), type, isMarked});
    longest_ = std::max(longest_, column_ += text.size());
    if (isMarked) markedLine_ = lines_.size() - 1;
}

void CodeView::show(std::string_view source, std::optional<decompiler::Span> mark, size_t columns) {
    lines_.assign(1, {});
    markedLine_.reset();
    longest_ = 0;
    wrapAt_ = columns;
    for (const lua::Token& token : lua::tokenize(source)) {
        const bool isMarked = mark && token.at >= mark->at && token.at < mark->at + mark->size;
        const std::string spread = replaceAll(withLineEnds(std::string(token.text), "\n"), "\t", "    ");
        for (const std::string_view part : split(spread, '\n')) {
            if (part.data() != spread.data()) lines_.emplace_back();
            add(printable(part), token.type, isMarked);
        }
    }
    framesToScroll_ = 2;  // ImGui learns the new size a frame later
}

void CodeView::goToLine(size_t line) {
    markedLine_ = line - 1;
    framesToScroll_ = 2;
}

void CodeView::drawLine(size_t row) const {
    text(wrapAt_ != 0 ? "" : fmt::format("{:{}} ", row + 1, kGutterColumns - 1),
         row == markedLine_ ? palette().pending : palette().faint);
    for (const Piece& piece : lines_[row]) {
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
    if (wrapAt_ == 0)
        ImGui::SetNextWindowContentSize(
            {ImGui::CalcTextSize("m").x * static_cast<float>(longest_ + 1 + kGutterColumns), 0});
    if (ImGui::BeginChild("code", {0, height}, true, wrapAt_ == 0 ? ImGuiWindowFlags_HorizontalScrollbar : 0)) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
        if (framesToScroll_ > 0) {
            --framesToScroll_;
            ImGui::SetScrollY(
                std::max(0.0F, (static_cast<float>(markedLine_.value_or(0)) + (wrapAt_ == 0 ? 1.5F : -0.5F)) *
                                       ImGui::GetTextLineHeightWithSpacing() -
                                   ImGui::GetWindowHeight() / 2));
            ImGui::SetScrollX(0);
        }
        forVisibleRows(lines_.size(), [this](size_t row) { drawLine(row); });
        ImGui::PopStyleVar();
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

}  // namespace lupatch::gui
