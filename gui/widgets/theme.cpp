#include "widgets/theme.h"

#include <array>
#include <cmath>

#include "embedded/fonts.h"

namespace lupatch::gui {
namespace {

Palette currentPalette;

ImVec4 rgb(unsigned colour, float alpha = 1) {
    const auto channel = [&](int shift) { return static_cast<float>(colour >> shift & 255) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
}

void addFont(size_t file, float size) {
    // Latin, Greek, Cyrillic, punctuation, the signs for euro and trade mark, arrows, shapes and a tick.
    static constexpr std::array<ImWchar, 17> kRanges = {0x20,   0x24F,  0x370,  0x52F,  0x2010, 0x2026,
                                                        0x20AC, 0x20AC, 0x2122, 0x2122, 0x2190, 0x2193,
                                                        0x25A0, 0x25CF, 0x2713, 0x2713, 0};
    const std::string_view bytes = embedded::fonts()[file].text;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = size > 24 ? 1 : 2;
    config.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               std::round(size), &config, kRanges.data());
}

void setColours(ImGuiStyle& style, bool dark) {
    dark ? ImGui::StyleColorsDark(&style) : ImGui::StyleColorsLight(&style);
    const auto pick = [&](unsigned onDark, unsigned onLight, float alpha = 1) {
        return rgb(dark ? onDark : onLight, alpha);
    };
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = colour;
    };
    currentPalette = {pick(0x969CA8, 0x626874), pick(0x6CB2FF, 0x1660C0), pick(0xFFBE55, 0xA85400),
                      pick(0x63D6A4, 0x0B7548), pick(0xFF8080, 0xC01E1E), pick(0xC7A3FF, 0x7440C0),
                      pick(0xFF5CC8, 0xB8007A)};
    paint({ImGuiCol_Text}, pick(0xE4E6EA, 0x1C1F24));
    paint({ImGuiCol_TextDisabled}, currentPalette.faint);
    paint({ImGuiCol_WindowBg}, pick(0x1B1D22, 0xECEEF1));
    paint({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, rgb(0, 0));
    paint({ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, pick(0x262930, 0xFAFAFB));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_TableBorderLight},
          pick(0x3A3E48, 0xC8CCD4));
    paint({ImGuiCol_FrameBg}, pick(0x121317, 0xFFFFFF));
    paint({ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBg}, pick(0x323640, 0xD9DDE4));
    paint({ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TitleBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive},
          pick(0x2C4A73, 0xB6D3F7));
    paint({ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_FrameBgHovered,
           ImGuiCol_FrameBgActive},
          pick(0x3A465A, 0xCFDFF4));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, currentPalette.accent);
    paint({ImGuiCol_TableRowBgAlt}, pick(0xFFFFFF, 0x000000, 0.03F));
    paint({ImGuiCol_ModalWindowDimBg}, rgb(0, 0.45F));
}

}  // namespace

void applyLook(Look look) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // an idle window draws no frames
    io.Fonts->Clear();
    const float fontScale = look.scale * look.pixelsPerUnit;
    io.FontGlobalScale = 1 / look.pixelsPerUnit;
    addFont(0, 15 * fontScale);
    addFont(1, 14 * fontScale);
    addFont(0, 20 * fontScale);

    ImGuiStyle style;
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {7, 5};
    style.CellPadding = {6, 2};
    style.IndentSpacing = 14;
    style.FrameBorderSize = 1;
    style.FrameRounding = style.ChildRounding = style.PopupRounding = style.TabRounding = 3;
    style.ScaleAllSizes(look.scale);
    setColours(style, look.dark);
    ImGui::GetStyle() = style;
}

const Palette& palette() {
    return currentPalette;
}
float codeLetterWidth() {
    return codeFont()->GetCharAdvance('m') * ImGui::GetIO().FontGlobalScale;
}
ImFont* codeFont() {
    return ImGui::GetIO().Fonts->Fonts[1];
}
ImFont* headingFont() {
    return ImGui::GetIO().Fonts->Fonts[2];
}

}  // namespace lupatch::gui
