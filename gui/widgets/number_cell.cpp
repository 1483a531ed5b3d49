#include "widgets/number_cell.h"

#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

void noteBelowField(std::string_view words, ImVec4 colour) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(24));
    text(words, colour);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

}  // namespace

ValueLook::ValueLook(const Value& value, const Edits& edits) {
    const auto merge = [](std::string& all, const std::string& one) {
        all = all.empty() || all == one ? one : "mixed";
    };
    for (const Copy& copy : value.copies) {
        const bool pending = edits.has(copy);
        state = std::max(state, pending ? State::Pending : copy.isChanged() ? State::Shipped : State::Original);
        merge(text, copy.use->isComputed() ? "computed"
                    : pending              ? Change{copy, edits.valueOf(copy)}.text()
                                           : copy.use->text);
        merge(original, !copy.original ? "none" : copy.original->isComputed() ? "computed" : copy.original->text);
    }
    kind = value.use().isComputed() ? ""
           : value.use().isHash     ? "hash"
                                    : kindName(edits.valueOf(value.copies[0]).kind());
}

void NumberCell::begin(Session& session, const Value& value) {
    if (!finish(session)) cancel(session);
    if (value.use().isComputed()) return;
    const std::string shown = ValueLook(value, session.edits()).text;
    value_ = &value;
    text_ = firstText_ = shown == "mixed" ? "old" : shown;
    ++generation_;
    wantsFocus_ = true;
    hadFocus_ = hasFocus_ = false;
    framesUnseen_ = 0;
}

std::optional<Edits> NumberCell::evaluate(const Session& session) {
    refusal_.clear();
    try {
        return text_ == firstText_ ? session.edits() : session.editsSetting({value_}, Expression(text_));
    } catch (const Error& error) {
        refusal_ = replaceAll(replaceAll(error.what(), value_->name() + ": ", ""), "--retype to make it a decimal",
                              "make it a decimal in the details pane");
        return std::nullopt;
    }
}

bool NumberCell::finish(Session& session) {
    if (!value_) return true;
    std::optional<Edits> edits = evaluate(session);
    if (!edits) return false;
    session.commit(*edits);
    value_ = nullptr;
    return true;
}

void NumberCell::cancel(Session& session) {
    value_ = nullptr;
    refusal_.clear();
    session.preview(std::nullopt);
}

NumberCell::Event NumberCell::drawField(Session& session) {
    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(generation_);
    // Asking for completion keeps Tab from moving the focus by itself.
    const auto flags = ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue |
                       ImGuiInputTextFlags_CallbackCompletion;
    const bool entered = ImGui::InputText("##number", &text_, flags, [](ImGuiInputTextCallbackData*) { return 0; });
    ImGui::PopID();
    drawn_ = true;
    hasFocus_ = ImGui::IsItemActive();
    if (ImGui::IsItemEdited()) session.preview(evaluate(session));

    if (pressed(ImGuiKey_Escape)) {
        cancel(session);
    } else if (const bool tabbed = hasFocus_ && pressed(ImGuiKey_Tab); entered || tabbed) {
        if (finish(session)) return tabbed ? Event::Tabbed : Event::None;
        wantsFocus_ = entered;
        hadFocus_ = false;
    }
    if (!refusal_.empty()) noteBelowField(refusal_, palette().error);
    for (const score::Finding& finding : session.findings()) {
        if (!value_ || !refusal_.empty() || std::ranges::count(finding.names, value_->name()) == 0) continue;
        noteBelowField(finding.text, finding.isError ? palette().error : palette().pending);
        break;
    }
    return Event::None;
}

NumberCell::Event NumberCell::draw(Session& session, const Value& value) {
    if (&value == value_) return drawField(session);
    const ValueLook look(value, session.edits());
    const bool computed = value.use().isComputed();
    const ImVec4 colour = look.state == ValueLook::State::Pending   ? palette().pending
                          : look.state == ValueLook::State::Shipped ? palette().shipped
                                                                    : plainColour();
    ImGui::PushStyleColor(ImGuiCol_Text, computed ? palette().faint : colour);
    ImGui::PushStyleColor(ImGuiCol_Button, computed ? ImVec4() : ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {1, 0.5F});
    const char* mark = look.state == ValueLook::State::Pending   ? "● "
                       : look.state == ValueLook::State::Shipped ? "✓ "
                                                                 : "";
    const bool clicked = ImGui::Button((mark + look.text + "###cell").c_str(), {-FLT_MIN, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    if (look.state != ValueLook::State::Original)
        tip((look.state == ValueLook::State::Pending ? "Pending. Original: " : "Shipped. Original: ") + look.original);
    if (clicked) begin(session, value);
    return clicked ? Event::Clicked : Event::None;
}

void NumberCell::endFrame(Session& session) {
    framesUnseen_ = std::exchange(drawn_, false) ? 0 : framesUnseen_ + 1;
    const bool focused = std::exchange(hasFocus_, false);
    const bool lostFocus = std::exchange(hadFocus_, focused) && !focused;
    if (!value_ || (!lostFocus && framesUnseen_ < 4)) return;
    if (!finish(session) && framesUnseen_ > 0) cancel(session);
}

}  // namespace lupatch::gui
