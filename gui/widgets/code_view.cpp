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

void CodeView::show(std::string_view source, std::optional<decompiler::Span> mark) {
    lines_.assign(1, {});
    markedLine_.reset();
    markedColumn_ = longest_ = 0;
    size_t column = 0;
    for (const lua::Token& token : lua::tokenize(source)) {
        const bool isMarked = mark && token.at >= mark->at && token.at < mark->at + mark->size;
        if (isMarked) markedLine_ = lines_.size() - 1;
        const std::string spread =
            replaceAll(replaceAll(replaceAll(std::string(token.text), "\r\n", "\n"), "\r", "\n"), "\t", "    ");
        for (const std::string_view part : split(spread, '\n')) {
            if (part.data() != spread.data()) lines_.emplace_back();
            column = (lines_.back().empty() ? 0 : column) + part.size();
            if (!part.empty()) lines_.back().push_back({printable(part), token.type, isMarked});
            longest_ = std::max(longest_, column);
        }
        if (isMarked) markedColumn_ = column;
    }
    framesToScroll_ = 2;  // ImGui learns the new size a frame later
}

void CodeView::goToLine(size_t line) {
    markedLine_ = line - 1;
    framesToScroll_ = 2;
}

void CodeView::drawLine(size_t row) const {
    text(fmt::format("{:{}} ", row + 1, kGutterColumns - 1), row == markedLine_ ? palette().pending : palette().faint);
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
    const auto widthOf = [](size_t columns) {
        return ImGui::CalcTextSize("m").x * static_cast<float>(columns + kGutterColumns);
    };
    ImGui::SetNextWindowContentSize({widthOf(longest_ + 1), 0});
    if (ImGui::BeginChild("code", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
        if (framesToScroll_ > 0) {
            --framesToScroll_;
            ImGui::SetScrollY(std::max(
                0.0F, (static_cast<float>(markedLine_.value_or(0)) + 1.5F) * ImGui::GetTextLineHeightWithSpacing() -
                          ImGui::GetWindowHeight() / 2));
            ImGui::SetScrollX(std::max(0.0F, widthOf(markedColumn_ + 8) - ImGui::GetWindowWidth()));
        }
        forVisibleRows(lines_.size(), [this](size_t row) { drawLine(row); });
        ImGui::PopStyleVar();
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

}  // namespace lupatch::gui
