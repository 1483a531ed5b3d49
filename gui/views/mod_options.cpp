#include "views/mod_options.h"

#include <imgui_stdlib.h>

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "tables/table.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void ModOptions::show(std::vector<ModOption> options, const ChosenOptions& chosen) {
    options_ = std::move(options);
    values_.clear();
    for (const ModOption& option : options_) values_.push_back(valueOfOption(option, chosen).text());
    cursor_.limitTo(options_.size());
}

bool ModOptions::drawList(const ModOption& option, std::string& value, bool steps) {
    const std::string before = value;
    if (steps) {
        const auto position = std::ranges::find(option.choices, value) - option.choices.begin();
        value = option.choices[(static_cast<size_t>(position) + 1) % option.choices.size()];
    }
    if (ImGui::BeginCombo("##choices", replaceAll(printable(value), "##", "# #").c_str())) {
        for (const std::string& choice : option.choices) {
            if (selectable(printable(choice), choice == before)) value = choice;
        }
        closeOnEscape();
        ImGui::EndCombo();
    }
    return value != before;
}

bool ModOptions::drawSlider(const ModOption& option, std::string& value) {
    const double low = option.range->first.asDouble();
    const double high = option.range->second.asDouble();
    double amount = Number::parse(value).value_or(option.initial.number()).asDouble();
    if (ImGui::SliderScalar("##slider", ImGuiDataType_Double, &amount, &low, &high, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        // About a hundred steps, at round numbers.
        const int places = std::clamp(static_cast<int>(std::ceil(std::log10(50 / std::max(high - low, 1e-6)))), 0, 6);
        const bool isWhole = option.initial.number().kind() == Kind::Integer && high - low >= 2;
        value = fmt::format("{:.{}f}", amount, isWhole ? 0 : places);
        const double rounded = Number::parse(value).value_or(Number()).asDouble();
        if (rounded <= low || rounded >= high)
            value = (rounded <= low ? option.range->first : option.range->second).text();
    }
    return ImGui::IsItemDeactivatedAfterEdit();
}

bool ModOptions::drawValue(const ModOption& option, std::string& value, bool hasKeys) {
    const bool steps = hasKeys && pressed(ImGuiKey_Space);
    if (option.initial.type() == DatumType::Flag) {
        bool isOn = value == "true";
        if (!ImGui::Checkbox("##flag", &isOn) && !steps) return false;
        value = value == "true" ? "false" : "true";
        return true;
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!option.choices.empty()) return drawList(option, value, steps);
    bool isDone = false;
    if (option.range) {
        ImGui::SetNextItemWidth(-em(5.5F));
        isDone = drawSlider(option, value);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    // Tab moves between the lists, and must not land here.
    const bool startsTyping = hasKeys && pressed(ImGuiKey_Enter);
    ImGui::PushAllowKeyboardFocus(startsTyping);
    if (startsTyping) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##value", &value, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopAllowKeyboardFocus();
    return isDone || ImGui::IsItemDeactivatedAfterEdit();
}

std::optional<ModOptions::Choice> ModOptions::draw(bool hasKeys) {
    if (hasKeys) cursor_.takeKeys(options_.size());
    std::optional<Choice> choice;
    for (size_t i = 0; i < options_.size(); ++i) {
        const ModOption& option = options_[i];
        const bool hasCursor = hasKeys && i == cursor_.row();
        ImGui::PushID(option.name.c_str());
        ImGui::AlignTextToFramePadding();
        text(shortenedToFit(TableColumn{option.name}.title(), em(9.5F)), hasCursor ? palette().accent : plainColour());
        tip(printable(fmt::format("{}, by default {}. {}", option.name, option.initial.text(), valuesTakenBy(option))));
        ImGui::SameLine(em(10));
        if (drawValue(option, values_[i], hasCursor)) choice = Choice{option.name, values_[i]};
        if (!option.help.empty()) wrapped(option.help, palette().faint);
        ImGui::PopID();
    }
    return choice;
}

}  // namespace lupatch::gui
