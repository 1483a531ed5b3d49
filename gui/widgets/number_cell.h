// A value's number, edited in place. One is being typed at a time, and whatever ends the typing keeps the number.
#pragma once

#include "app/session.h"

namespace lupatch::gui {

/// How a value looks at a glance.
struct ValueLook {
    enum class State : uint8_t { Original, Shipped, Pending };

    ValueLook(const Value& value, const Edits& edits);

    State state = State::Original;
    std::string text;
    std::string original;
    std::string_view kind;
};

class NumberCell {
public:
    enum class Event : uint8_t { None, Clicked, Tabbed };

    /// Fills the available width.
    Event draw(Session& session, const Value& value);
    /// After all cells: keeps the number of a field that lost the focus or left the screen.
    void endFrame(Session& session);

    void begin(Session& session, const Value& value);
    /// False where the number is refused; the field then stays, with its reason.
    bool finish(Session& session);
    void cancel(Session& session);
    /// The one being typed, or null.
    const Value* value() const { return value_; }

private:
    Event drawField(Session& session);
    std::optional<Edits> evaluate(const Session& session);

    const Value* value_ = nullptr;
    std::string text_;
    std::string firstText_;
    std::string refusal_;
    int generation_ = 0;
    bool wantsFocus_ = false;
    bool hadFocus_ = false;
    bool hasFocus_ = false;
    bool drawn_ = false;
    int framesUnseen_ = 0;
};

}  // namespace lupatch::gui
