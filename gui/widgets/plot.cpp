#include "widgets/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

struct Axis {
    double low = 0;
    double high = 1;
    float from = 0;
    float to = 0;

    void include(double value) {
        if (!(std::abs(value) < 1e100)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    float pixel(double value) const {
        return from + static_cast<float>(std::clamp((value - low) / (high - low), 0.0, 1.0)) * (to - from);
    }
    double valueAt(float position) const { return low + (high - low) * (position - from) / (to - from); }

    /// At 1, 2 or 5 times a power of ten, whole, and at least `spacing` pixels apart.
    std::vector<double> ticks(float spacing) const {
        const double least = std::max(1.0, (high - low) * spacing / std::max(std::abs(to - from), spacing));
        const double power = std::pow(10, std::floor(std::log10(least)));
        const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
        std::vector<double> values;
        for (auto count = static_cast<int>(std::ceil(low / step)); count * step <= high; ++count)
            values.push_back(count * step);
        return values;
    }
};

std::string tickText(double value) {
    const double size = std::abs(value);
    if (size < 1e4 || size >= 1e12) return fmt::format("{:g}", value);
    return size < 1e6 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}M", value / 1e6);
}

/// `anchor` says which point of the text lies at `at`: 0 to 1 across and down.
void putText(ImVec2 at, ImVec2 anchor, const std::string& words, ImVec4 colour) {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    ImGui::GetWindowDrawList()->AddText({at.x - size.x * anchor.x, at.y - size.y * anchor.y},
                                        ImGui::GetColorU32(colour), words.c_str());
}

void putLine(ImVec2 from, ImVec2 to, ImVec4 colour, float thickness = 0.07F) {
    ImGui::GetWindowDrawList()->AddLine(from, to, ImGui::GetColorU32(colour), em(thickness));
}

void drawAxes(const Plot& plot, const Axis& x, const Axis& y) {
    ImVec4 grid = palette().faint;
    grid.w = 0.18F;
    for (const double tick : y.ticks(em(1.8F))) {
        putLine({x.from, y.pixel(tick)}, {x.to, y.pixel(tick)}, grid);
        putText({x.from - em(0.4F), y.pixel(tick)}, {1, 0.5F}, tickText(tick), palette().faint);
    }
    for (const double tick : x.ticks(em(3.2F))) {
        putLine({x.pixel(tick), y.from}, {x.pixel(tick), y.from + em(0.25F)}, palette().faint);
        putText({x.pixel(tick), y.from + em(0.3F)}, {0.5F, 0}, tickText(tick), palette().faint);
    }
    putLine({x.from, y.from}, {x.to, y.from}, palette().faint);
    putLine({x.from, y.from}, {x.from, y.to}, palette().faint);
    putText({(x.from + x.to) / 2, y.from + em(1.35F)}, {0.5F, 0}, plot.xTitle, palette().faint);
}

void drawMarks(std::vector<Plot::Mark> marks, const Axis& x, const Axis& y) {
    std::ranges::sort(marks, {}, &Plot::Mark::y);
    float lastLabelY = FLT_MAX;
    float labelX = x.from;
    for (const Plot::Mark& mark : marks) {
        const float level = y.pixel(mark.y);
        for (int dash = 0; x.from + em(0.7F) * static_cast<float>(dash) < x.to; ++dash) {
            const float start = x.from + em(0.7F) * static_cast<float>(dash);
            putLine({start, level}, {std::min(start + em(0.35F), x.to), level}, mark.colour);
        }
        // Labels too close to stand above each other stand side by side.
        if (lastLabelY - level >= em(1)) labelX = x.from;
        putText({labelX + em(0.4F), level}, {0, 1}, mark.name, mark.colour);
        labelX += ImGui::CalcTextSize(mark.name.c_str()).x + em(0.8F);
        lastLabelY = level;
    }
}

void drawSeries(const Plot::Series& series, bool stepped, const Axis& x, const Axis& y) {
    ImVec2 last;
    for (const Plot::Point& point : series.points) {
        const ImVec2 at{x.pixel(point.x), y.pixel(point.y)};
        if (series.isDots) {
            ImGui::GetWindowDrawList()->AddCircleFilled(at, em(0.25F), ImGui::GetColorU32(series.colour));
            continue;
        }
        const bool first = &point == series.points.data();
        if (!first && !stepped && at.x - last.x < 2 && &point != &series.points.back()) continue;
        if (!first && stepped) putLine(last, {at.x, last.y}, series.colour, 0.14F);
        if (!first) putLine(stepped ? ImVec2(at.x, last.y) : last, at, series.colour, 0.14F);
        last = at;
    }
}

void drawHover(const Plot& plot, const Axis& x, const Axis& y) {
    const ImVec2 mouse = ImGui::GetMousePos();
    const double at = std::round(std::clamp(x.valueAt(mouse.x), x.low, x.high));
    putLine({x.pixel(at), y.from}, {x.pixel(at), y.to}, palette().faint);
    ImGui::BeginTooltip();
    faint(plot.xTitle + " " + plainFigure(at));
    for (const Plot::Series& series : plot.series) {
        const Plot::Point* held = nullptr;
        for (const Plot::Point& point : series.points) {
            if (point.x == at || (point.x < at && !series.isDots)) held = &point;
        }
        if (held) text(series.name + ": " + plainFigure(held->y), series.colour);
    }
    for (const Plot::Mark& mark : plot.marks) {
        if (std::abs(y.pixel(mark.y) - mouse.y) < em(1)) text(mark.name + ": " + plainFigure(mark.y), mark.colour);
    }
    ImGui::EndTooltip();
}

}  // namespace

void Plot::draw() const {
    faint(yTitle);
    for (const Series& line : series) {
        ImGui::SameLine(0, em(1));
        text((line.isDots ? "● " : "■ ") + line.name, line.colour);
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, em(8)),
                      std::max(ImGui::GetContentRegionAvail().y, em(6))};
    ImGui::InvisibleButton("plot", size);

    Axis x{.from = corner.x + em(3.2F), .to = corner.x + size.x - em(1)};
    Axis y{.from = corner.y + size.y - em(2.4F), .to = corner.y + em(0.9F)};
    for (const Series& line : series) {
        for (const Point& point : line.points) {
            x.include(point.x);
            y.include(point.y);
        }
    }
    for (const Mark& mark : marks) y.include(mark.y);
    drawAxes(*this, x, y);
    drawMarks(marks, x, y);
    for (const Series& line : series) drawSeries(line, stepped, x, y);
    if (ImGui::IsItemHovered()) drawHover(*this, x, y);
}

}  // namespace lupatch::gui
