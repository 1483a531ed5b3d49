// A line plot with axes, a legend and values on hover.
#pragma once

#include <imgui.h>

#include <string>
#include <vector>

namespace lupatch::gui {

struct Plot {
    struct Point {
        double x = 0;
        double y = 0;
    };

    /// Its points rise in x.
    struct Series {
        std::string name;
        ImVec4 colour;
        std::vector<Point> points;
        /// Drawn as single dots, with no line between them.
        bool isDots = false;
    };

    /// A named level across the plot.
    struct Mark {
        std::string name;
        ImVec4 colour;
        double y = 0;
    };

    std::string xTitle;
    std::string yTitle;
    std::vector<Series> series;
    std::vector<Mark> marks;
    /// Each point holds until the next, in place of a slope.
    bool stepped = false;

    /// Fills the room that is left.
    void draw() const;
};

}  // namespace lupatch::gui
