// The dialog that adds a string of game text.
#include "base/text.h"
#include "game/game_text.h"
#include "lu/language_file.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/drop_list.h"

namespace lupatch::gui {
namespace {

class AddString final : public Dialog {
public:
    explicit AddString(Editor& editor) : Dialog("Add a string", 36), editor_(editor) {
        std::set<std::string> containers;
        for (const GameFile& file : editor.session->game().files()) {
            if (!lu::languageOfFile(file.name).empty()) containers.insert(containerOfLanguageFile(file.name));
        }
        containers_.assign(containers.begin(), containers.end());
    }

    void draw() override {
        wrapped(
            "The string goes into every language, where you can then translate it. A script shows it by the hash of "
            "its name.",
            palette().faint);
        ImGui::PushItemWidth(-em(6));
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("Name", &name_);
        ImGui::InputText("Words", &words_);
        if (button(dropDownLabel("Container", container_.empty() ? "choose one" : container_).c_str()))
            containerList_.open(DropList::itemsNamed(containers_), container_);
        container_ = containerList_.drawPopup("One that is loaded when the string is shown").value_or(container_);
        ImGui::PopItemWidth();
        if (confirmButton("Add", !trim(name_).empty() && !container_.empty())) defer([this] { add(); });
        ImGui::SameLine();
        cancelButton();
    }

private:
    void add() {
        const std::string name = fmt::format("{}.{}.", kTextTable, trim(name_));
        Session& session = *editor_.session;
        session.addString({name + "*", NewValue::of({DatumType::Text, words_})}, container_);
        close();
        editor_.destination = ToCell{matchCells(session.game(), name + "*")[0].name()};
    }

    Editor& editor_;
    std::vector<std::string> containers_;
    DropList containerList_;
    std::string name_;
    std::string words_;
    std::string container_;
};

}  // namespace

void openAddString(Editor& editor) {
    if (editor.finishTyping()) editor.dialogs.open(std::make_shared<AddString>(editor));
}

}  // namespace lupatch::gui
