#include "widgets/dialogs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

class Question final : public Dialog {
public:
    Question(std::string itsTitle, std::string message, std::vector<Dialogs::Choice> choices, bool enterConfirms)
        : Dialog(std::move(itsTitle), 36),
          message_(std::move(message)),
          choices_(std::move(choices)),
          enterConfirms_(enterConfirms) {}

    void draw() override {
        wrapped(message_);
        ImGui::Spacing();
        for (const Dialogs::Choice& choice : choices_) {
            const bool takesEnter = enterConfirms_ && &choice == choices_.data();
            if (takesEnter ? confirmButton(choice.label.c_str()) : keyButton("&" + choice.label)) {
                close();
                defer(choice.action);
            }
            ImGui::SameLine();
        }
        cancelButton(choices_.empty() ? "Close" : "Cancel");
        if (choices_.empty() && hasKeys() && pressed(ImGuiKey_Enter)) close();
    }

private:
    std::string message_;
    std::vector<Dialogs::Choice> choices_;
    bool enterConfirms_;
};

}  // namespace

bool Dialog::confirmButton(const char* label, bool enabled) const {
    return mainButton(label, enabled) || (enabled && hasKeys() && pressed(ImGuiKey_Enter));
}

void Dialog::cancelButton(const char* label) {
    if (button(label) || (hasKeys() && pressed(ImGuiKey_Escape))) close();
}

float Dialog::heightForList(float wanted) {
    const float room = ImGui::GetMainViewport()->Size.y - em(2) - heightBesideList_;
    listHeight_ = std::floor(std::max(em(6), std::min(wanted, room)));
    return listHeight_;
}

void Dialogs::open(std::shared_ptr<Dialog> dialog) {
    dialog->closed_ = false;
    dialog->frames_ = 0;
    dialog->serial_ = ++openings_;
    stack_.push_back(std::move(dialog));
}

void Dialogs::ask(std::string title, std::string message, std::vector<Choice> choices, bool enterConfirms) {
    const auto isSame = [&](const auto& dialog) {
        return !choices.empty() && dialog->title == title && !dialog->closed_;
    };
    if (std::ranges::any_of(stack_, isSame)) return;
    open(std::make_shared<Question>(std::move(title), std::move(message), std::move(choices), enterConfirms));
}

void Dialogs::drawFrom(size_t index) {
    if (index == stack_.size()) return;
    const std::shared_ptr<Dialog> dialog = stack_[index];
    const std::string id = fmt::format("{}###dialog{}", dialog->title, dialog->serial_);
    if (!ImGui::IsPopupOpen(id.c_str())) ImGui::OpenPopup(id.c_str());
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    const float width = std::min(em(dialog->width), screen.Size.x - em(1));
    ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.Size.y - em(1)});
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove))
        return;
    // While a list has dropped down from the dialog, Enter and Escape are the list's.
    const bool hasPopup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    dialog->isTop_ = index + 1 == stack_.size() && !dialog->closed_ && !hasPopup;
    dialog->frames_ = std::min(dialog->frames_ + 1, 10);
    dialog->draw();
    dialog->heightBesideList_ = ImGui::GetCursorPosY() - dialog->listHeight_;
    drawFrom(index + 1);
    if (dialog->closed_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void Dialogs::draw() {
    drawFrom(0);
    const auto drawn = stack_;
    std::erase_if(stack_, [](const auto& dialog) { return dialog->closed_; });
    for (const auto& dialog : drawn) {
        try {
            if (const auto action = std::exchange(dialog->deferred_, nullptr)) action();
        } catch (const Error& error) {
            tell("That did not work", error.what());
        }
    }
}

}  // namespace lupatch::gui
