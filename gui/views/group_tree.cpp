#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

using Show = ValueList::Query::Show;

/// Returns whether the node is open, and then needs a TreePop.
bool groupNode(ValueList::Query& query, Show show, const std::string& group, const std::string& script,
               std::optional<size_t> count, bool isLeaf) {
    const std::string& label = script.empty() ? group : script;
    const bool chosen = query.search.empty() && query.show == show && query.script == script &&
                        (show != Show::Group || query.group == group);
    const auto flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanFullWidth |
                       (chosen ? ImGuiTreeNodeFlags_Selected : 0) |
                       (isLeaf ? ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen : 0);
    const bool open = ImGui::TreeNodeEx(label.c_str(), flags, "%s", label.c_str());
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen())
        query = {show, group, script, {}, query.sortBy, query.descending};
    const std::string figure = count ? std::to_string(*count) : "";
    if (ImGui::CalcTextSize((label + figure).c_str()).x + em(2.4F) <
        ImGui::GetContentRegionAvail().x + (open && !isLeaf ? ImGui::GetStyle().IndentSpacing : 0)) {
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(figure.c_str()).x);
        faint(figure);
    } else {
        tip(label);
    }
    return open && !isLeaf;
}

}  // namespace

void drawGroupTree(Editor& editor) {
    ValueList::Query& query = editor.list.query;
    groupNode(query, Show::Scoring, "Scoring values", {}, editor.session->game().scoringValues().size(), true);
    groupNode(query, Show::Changed, "Changed", {}, std::nullopt, true);
    ImGui::Separator();
    for (const ValueList::Group& group : editor.list.groups()) {
        const Show show = &group == &editor.list.groups().back() ? Show::Everything : Show::Group;
        if (!groupNode(query, show, group.name, {}, group.count, group.scripts.size() < 2)) continue;
        forVisibleRows(group.scripts.size(), [&](size_t row) {
            groupNode(query, show, group.name, group.scripts[row].first, group.scripts[row].second, true);
        });
        ImGui::TreePop();
    }
}

}  // namespace lupatch::gui
