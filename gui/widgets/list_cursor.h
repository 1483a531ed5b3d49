// The row of a list that the keyboard is on.
#pragma once

#include <cstddef>

namespace lupatch::gui {

class ListCursor {
public:
    size_t row() const { return row_; }
    /// Also brings the row into view.
    void moveTo(size_t row);
    /// Keeps the cursor within the list.
    void limitTo(size_t count);
    /// Follows Up, Down and the page keys, and outside a text field Home and End. Returns whether it moved.
    bool takeKeys(size_t count);
    /// Call it inside the scrolling window. `covered` is the height of a frozen header.
    void scrollIntoView(float rowHeight, float covered = 0);

private:
    size_t row_ = 0;
    size_t rowsInPage_ = 10;
    /// A window learns its size and its content's in its first frames, so a request to scroll is repeated.
    int framesToScroll_ = 0;
};

}  // namespace lupatch::gui
