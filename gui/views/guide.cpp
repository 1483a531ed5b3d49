// Shows the manual's guide, which is built into the editor. It knows only the Markdown that those pages use.
#include "embedded/guide.h"

#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

struct GuideBlock {
    enum class Kind : uint8_t { Paragraph, Heading, Code, TableRow };

    Kind kind = Kind::Paragraph;
    std::string text;
};

/// Without the marks for emphasis, code and links.
std::string plainWords(std::string words) {
    for (size_t end = words.find("]("); end != std::string::npos; end = words.find("](", end)) {
        words.erase(end, words.find(')', end) + 1 - end);
        words.erase(words.rfind('[', end), 1);
    }
    return replaceAll(replaceAll(words, "**", ""), "`", "");
}

std::vector<GuideBlock> blocksOfGuide(std::string_view page) {
    using Kind = GuideBlock::Kind;
    std::vector<GuideBlock> blocks;
    bool isInCode = false;
    bool goesOn = false;
    for (const std::string_view line : splitLines(page)) {
        if (line.starts_with("```")) {
            isInCode = !isInCode;
            goesOn = false;
        } else if (isInCode) {
            if (!std::exchange(goesOn, true)) blocks.push_back({Kind::Code});
            blocks.back().text.append(line) += '\n';
        } else if (line.empty() || line.starts_with("![") || line.starts_with("|---")) {
            goesOn = false;
        } else if (line.starts_with('#') || line.starts_with('|')) {
            blocks.push_back(
                {line[0] == '#' ? Kind::Heading : Kind::TableRow, std::string(line.substr(line.find(' ') + 1))});
        } else {
            const bool startsItem = line.starts_with("- ") || (isDigit(line[0]) && line.substr(1).starts_with(". "));
            if (!std::exchange(goesOn, true) || startsItem) blocks.emplace_back();
            blocks.back().text.append(trim(line)) += ' ';
        }
    }
    for (GuideBlock& block : blocks) {
        if (block.kind != Kind::Code) block.text = plainWords(block.text);
    }
    return blocks;
}

void drawGuideBlock(const GuideBlock& block) {
    switch (block.kind) {
        case GuideBlock::Kind::Paragraph: wrapped(block.text); break;
        case GuideBlock::Kind::Heading:
            ImGui::Spacing();
            heading(block.text);
            break;
        case GuideBlock::Kind::Code:
            ImGui::PushFont(codeFont());
            wrapped(trim(block.text), palette().accent);
            ImGui::PopFont();
            break;
        case GuideBlock::Kind::TableRow: {
            const std::vector<std::string_view> cells = split(block.text, '|');
            if (!ImGui::BeginTable("row", static_cast<int>(cells.size()) - 1, ImGuiTableFlags_SizingStretchSame)) break;
            for (const std::string_view cell : std::span(cells).first(cells.size() - 1)) {
                ImGui::TableNextColumn();
                wrapped(trim(cell));
            }
            ImGui::EndTable();
            return ImGui::Separator();
        }
    }
    ImGui::Spacing();
}

class GuideDialog final : public Dialog {
public:
    GuideDialog() : Dialog("The guide", 70) {
        for (const EmbeddedFile& file : embedded::guide())
            pages_.insert(file.path == "README.md" ? pages_.begin() : pages_.end(), blocksOfGuide(file.text));
    }

    void draw() override {
        const float height = heightForList(em(60));
        if (hasKeys() && pressed(ImGuiKey_DownArrow)) shown_ = std::min(shown_ + 1, pages_.size() - 1);
        if (hasKeys() && pressed(ImGuiKey_UpArrow) && shown_ > 0) --shown_;
        pane("pages", {em(17), height}, true, [this] {
            for (size_t page = 0; page < pages_.size(); ++page) {
                if (selectable(pages_[page][0].text, page == shown_, ImGuiSelectableFlags_DontClosePopups))
                    shown_ = page;
            }
        });
        ImGui::SameLine();
        ImGui::PushID(static_cast<int>(shown_));
        pane("page", {0, height}, true, [&] {
            const int pages = static_cast<int>(pressed(ImGuiKey_PageDown)) - static_cast<int>(pressed(ImGuiKey_PageUp));
            if (pages != 0) ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(pages) * (height - em(3)));
            for (const GuideBlock& block : pages_[shown_]) {
                ImGui::PushID(&block);
                drawGuideBlock(block);
                ImGui::PopID();
            }
        });
        ImGui::PopID();
        cancelButton("Close");
        ImGui::SameLine();
        faint("The folder docs, which comes with lupatch, has these pages with pictures, and the whole manual.");
    }

private:
    std::vector<std::vector<GuideBlock>> pages_;
    size_t shown_ = 0;
};

}  // namespace

void openGuide(Editor& editor) {
    editor.dialogs.open(std::make_shared<GuideDialog>());
}

}  // namespace lupatch::gui
