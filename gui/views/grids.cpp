#include "views/grids.h"

#include "views/ladder_plot.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// Draws rows of cells and passes Tab along them.
class Grid {
public:
    explicit Grid(Editor& editor) : editor_(editor) {}

    void row(const std::string& name, std::initializer_list<const Value*> values) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(name);
        for (const Value* value : values) {
            ImGui::TableNextColumn();
            if (value) cell(*value);
        }
    }

private:
    void cell(const Value& value) {
        if (std::exchange(takesTab_, false)) beginAt(value);
        if (editor_.list.isSelected(&value))
            ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, ImGui::GetColorU32(ImGuiCol_Header));
        ImGui::PushID(&value);
        const NumberCell::Event event = editor_.cell.draw(*editor_.session, value);
        ImGui::PopID();
        if (event != NumberCell::Event::None) editor_.list.select(&value);
        if (event == NumberCell::Event::Tabbed && ImGui::GetIO().KeyShift && previous_) beginAt(*previous_);
        takesTab_ = event == NumberCell::Event::Tabbed && !ImGui::GetIO().KeyShift;
        previous_ = &value;
    }

    void beginAt(const Value& value) {
        editor_.list.select(&value);
        editor_.cell.begin(*editor_.session, value);
    }

    Editor& editor_;
    const Value* previous_ = nullptr;
    bool takesTab_ = false;
};

void drawLadderGrid(Editor& editor, const score::BearRules& rules) {
    ImGui::BeginChild("grid", {std::min(em(26), ImGui::GetContentRegionAvail().x * 0.6F), 0});
    if (beginTable("ladder", {{"Step", 2.6F}, {"Multiplier", -1}, {"Starts at", -1}, {"Third value", -1}})) {
        Grid grid(editor);
        int number = 0;
        for (const score::ComboStepValues& step : rules.steps)
            grid.row(std::to_string(++number), {step.multiplier, step.threshold, step.extra});
        grid.row("Top", {nullptr, rules.comboMax});
        ImGui::EndTable();
    }
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("plot");
    drawLadderPlot(*editor.session, rules);
    ImGui::EndChild();
}

void drawGradeGrid(Editor& editor, const score::BearRules& rules) {
    if (!beginTable("grades", {{"Set", -1.3F}, {"Bronze", -1}, {"Silver", -1}, {"Gold", -1}, {"Platinum", -1}})) return;
    Grid grid(editor);
    for (const score::ValueSet& set : rules.gradeSets)
        grid.row(set.name, {set.values[0], set.values[1], set.values[2], set.values[3]});
    ImGui::EndTable();
}

}  // namespace

bool drawGrid(Editor& editor, const score::BearRules& rules) {
    const ValueList& list = editor.list;
    if (list.query.show != ValueList::Query::Show::Group || !list.query.search.empty() || list.rows().empty())
        return false;
    // A grid is used only where it has a place for every row.
    const Role role = list.rows()[0]->use().role;
    const auto isWhole = [](const score::ValueSet& set) { return set.values.size() == 4; };
    if (role <= Role::ComboMax && list.rows().size() <= 3 * rules.steps.size() + 1) {
        drawLadderGrid(editor, rules);
    } else if (role == Role::Grade && list.rows().size() == 4 * rules.gradeSets.size() &&
               std::ranges::all_of(rules.gradeSets, isWhole)) {
        drawGradeGrid(editor, rules);
    } else {
        return false;
    }
    return true;
}

}  // namespace lupatch::gui
