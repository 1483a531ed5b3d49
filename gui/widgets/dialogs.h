// Modal dialogs, one above the other.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lupatch::gui {

class Dialog : public std::enable_shared_from_this<Dialog> {
public:
    /// The width is in lines of text.
    Dialog(std::string itsTitle, float itsWidth) : title(std::move(itsTitle)), width(itsWidth) {}
    virtual ~Dialog() = default;

    /// An Error from an action that this defers is shown above the dialog.
    virtual void draw() = 0;

    std::string title;
    float width;

protected:
    void close() { closed_ = true; }
    /// Runs once the drawing is over, so it may throw or open other dialogs.
    void defer(std::function<void()> action) { deferred_ = std::move(action); }
    /// Keys count only in the top dialog, and not in the frame that opened it.
    bool hasKeys() const { return isTop_ && frames_ > 1; }
    bool isNew() const { return frames_ <= 2; }
    /// The height for a list that wants `wanted` pixels, so that the rest of the dialog still fits on the screen.
    float heightForList(float wanted);
    bool confirmButton(const char* label, bool enabled = true) const;
    /// Closes the dialog on a click or on Escape.
    void cancelButton(const char* label = "Cancel");

private:
    friend class Dialogs;

    bool closed_ = false;
    bool isTop_ = false;
    int frames_ = 0;
    /// Each opening is a new window to Dear ImGui, so that none has the scroll positions of an earlier one.
    uint64_t serial_ = 0;
    float listHeight_ = 0;
    float heightBesideList_ = 0;
    std::function<void()> deferred_;
};

class Dialogs {
public:
    struct Choice {
        std::string label;
        std::function<void()> action;
    };

    /// A dialog that was closed can be opened again.
    void open(std::shared_ptr<Dialog> dialog);
    void tell(std::string title, std::string message) { ask(std::move(title), std::move(message), {}); }
    /// Adds Cancel. Enter takes the first choice only where `enterConfirms`.
    void ask(std::string title, std::string message, std::vector<Choice> choices, bool enterConfirms = false);

    bool isOpen() const { return !stack_.empty(); }
    void draw();

private:
    void drawFrom(size_t index);

    std::vector<std::shared_ptr<Dialog>> stack_;
    uint64_t openings_ = 0;
};

}  // namespace lupatch::gui
