#pragma once

#include "mods/source_form.h"
#include "state/editor.h"
#include "widgets/change_list.h"

namespace lupatch::gui {

/// The mod that is being made: its words, options and formulas, and what it holds. What is typed here is written into
/// its folder as soon as the field is left.
class ProjectView {
public:
    explicit ProjectView(Editor& editor) : editor_(editor) {}

    void draw();
    /// Writes what is being typed. Returns false if that cannot be done.
    bool finishTyping();
    /// Takes in what another program has saved in the folder. Returns whether there was any.
    bool checkDisk();

private:
    void follow();
    /// Finds out what the folder holds, or what is wrong with it.
    void describe();
    void field(const char* id, std::string& words, float width, const char* hint = "");
    void drawStart();
    void drawButtons();
    void drawWords();
    void drawOptions();
    void drawForm();
    void drawContent();
    /// Ships any pending edits first.
    void save(bool thenBuilds);

    Editor& editor_;
    std::string folder_;
    /// As it is typed, and as it was last read or written.
    ModForm form_;
    ModForm onDisk_;
    bool isReadable_ = false;
    bool isToBeWritten_ = false;
    std::weak_ptr<const Workspace> describedFor_;
    std::string problem_;
    ChangeList content_;
};

}  // namespace lupatch::gui
