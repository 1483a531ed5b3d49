#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

void takeSortOrder(ValueList::Query& query) {
    const ImGuiTableSortSpecs* sorting = ImGui::TableGetSortSpecs();
    query.sortBy.reset();
    if (!sorting || sorting->SpecsCount == 0) return;
    query.sortBy = static_cast<ValueList::Column>(sorting->Specs[0].ColumnIndex);
    query.descending = sorting->Specs[0].SortDirection == ImGuiSortDirection_Descending;
}

void drawRowMenu(Editor& editor, const Value& value) {
    if (!ImGui::BeginPopupContextItem("row")) return;
    Session& session = *editor.session;
    if (!editor.list.isSelected(&value)) editor.list.select(&value);
    if (ImGui::MenuItem("Mass edit...", "Ctrl+M")) openMassEdit(editor);
    if (ImGui::MenuItem("Revert pending edits")) session.commit(session.editsDropping(editor.list.selection()));
    if (ImGui::MenuItem("Back to the original"))
        editor.attempt([&] { session.commit(session.editsSetting(editor.list.selection(), Expression("original"))); });
    if (ImGui::MenuItem("Copy the name")) ImGui::SetClipboardText(value.name().c_str());
    ImGui::EndPopup();
}

void drawValueRow(Editor& editor, const Value& value, float height) {
    const ValueLook look(value, editor.session->edits());
    const Use& use = value.use();
    ImGui::TableNextRow(0, height);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    if (editor.list.isSelected(&value))
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, ImVec4());
    ImGui::PushStyleColor(ImGuiCol_HeaderActive, ImVec4());
    if (ImGui::Selectable("##row", false,
                          ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowItemOverlap)) {
        editor.list.select(&value, ImGui::GetIO().KeyCtrl, ImGui::GetIO().KeyShift);
    }
    ImGui::PopStyleColor(2);
    drawRowMenu(editor, value);
    ImGui::SameLine(0, 0);
    text(!use.label.empty() ? use.label : use.hashName.empty() ? use.function : "Hash of " + use.hashName);
    cellText(value.name(), palette().faint);
    ImGui::TableNextColumn();
    alignRight(look.original);
    faint(look.original);

    ImGui::TableNextColumn();
    const NumberCell::Event event = editor.cell.draw(*editor.session, value);
    if (event != NumberCell::Event::None) editor.list.select(&value);
    if (event == NumberCell::Event::Tabbed) {
        editor.list.move(ImGui::GetIO().KeyShift ? -1 : 1);
        if (editor.list.current() != &value) editor.cell.begin(*editor.session, *editor.list.current());
    }
    cellText(look.kind, palette().faint);
    cellText(std::to_string(value.copies.size()), value.copies.size() > 1 ? plainColour() : palette().faint);
}

}  // namespace

void drawValueTable(Editor& editor) {
    ValueList& list = editor.list;
    if (list.rows().empty()) return faint(list.query.search.empty() ? "Nothing here." : "No value matches the search.");
    const auto flags = kListFlags | ImGuiTableFlags_Resizable | ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate;
    if (!beginTable("values",
                    {{"Label", -1}, {"Name", -1.3F}, {"Original", 5}, {"Value", 6.8F}, {"Kind", 3.6F}, {"Copies", 4}},
                    0, flags))
        return;
    takeSortOrder(list.query);
    const float height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    if (std::exchange(list.scrollToCurrent, false)) scrollToRow(list.rowOf(list.current()).value_or(0), height, height);
    forVisibleRows(
        list.rows().size(), [&](size_t row) { drawValueRow(editor, *list.rows()[row], height); }, height);
    ImGui::EndTable();
}

}  // namespace lupatch::gui
