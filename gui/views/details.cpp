#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// ImGui's own wrapping would break a number at its point.
std::string brokenIntoLines(std::string_view code, size_t columns) {
    std::string lines;
    while (code.size() > columns) {
        size_t end = code.find_last_of(" (:", columns - 1);
        if (end == std::string_view::npos) end = code.find_last_of("._", columns - 1);
        end = end == std::string_view::npos ? columns : end + 1;
        while (end < code.size() && (code[end] & 0xC0) == 0x80) ++end;
        lines.append(code.substr(0, end)) += '\n';
        code.remove_prefix(end);
    }
    return lines.append(code);
}

void codeNote(std::string_view title, const std::string& code) {
    if (code.empty()) return;
    faint(title);
    ImGui::PushFont(codeFont());
    text(brokenIntoLines(
        code, std::max<size_t>(8, static_cast<size_t>(ImGui::GetContentRegionAvail().x / ImGui::CalcTextSize("m").x))));
    ImGui::PopFont();
}

void drawValueActions(Editor& editor, const Value& value) {
    Session& session = *editor.session;
    const auto commit = [&](auto&& make) { editor.attempt([&] { session.commit(make()); }); };
    const Kind kind = session.edits().valueOf(value.copies[0]).kind();
    for (const Kind option : {Kind::Integer, Kind::Decimal}) {
        if (option == Kind::Decimal) ImGui::SameLine();
        if (ImGui::RadioButton(option == Kind::Integer ? "Whole number" : "Decimal", kind == option))
            commit([&] { return session.editsRetyping(value, option); });
        tip("The game tells 2000 from 2000.0. An edit keeps the kind unless you change it here.");
    }
    const ValueLook look(value, session.edits());
    if (button("Revert", look.state == ValueLook::State::Pending))
        commit([&] { return session.editsDropping({&value}); });
    tip("Drop the pending edit");
    ImGui::SameLine();
    if (button("Back to the original", look.text != look.original || look.text == "mixed"))
        commit([&] { return session.editsSetting({&value}, Expression("original")); });
}

void drawCopies(Editor& editor, const Value& value) {
    Session& session = *editor.session;
    faint(value.copies.size() == 1 ? "1 copy"
                                   : counted(value.copies.size(), "copy", "copies") + "; edits go to the ticked ones");
    forVisibleRows(value.copies.size(), [&](size_t row) {
        const Copy& copy = value.copies[row];
        bool ticked = session.isTicked(copy);
        ImGui::BeginDisabled(copy.use->isComputed());
        if (ImGui::Checkbox("##tick", &ticked)) editor.attempt([&] { session.tick(value, copy, ticked); });
        ImGui::EndDisabled();
        ImGui::SameLine();
        text(printable(copy.file->name));
        if (copy.use->isComputed()) return;
        const bool pending = session.edits().has(copy);
        const std::string number = pending ? Change{copy, session.edits().valueOf(copy)}.text() : copy.use->text;
        ImGui::SameLine();
        alignRight(number);
        text(number, pending ? palette().pending : copy.isChanged() ? palette().shipped : palette().faint);
    });
}

}  // namespace

void drawDetails(Editor& editor, ValueSource& source) {
    const Value* value = editor.list.current();
    if (editor.list.selectedCount() > 1) {
        heading(counted(editor.list.selectedCount(), "value") + " selected");
        if (mainButton("Mass edit...")) openMassEdit(editor);
        ImGui::SameLine();
        if (button("Revert")) editor.session->commit(editor.session->editsDropping(editor.list.selection()));
        return;
    }
    if (!value) return wrapped("Select a value to see where it is used.", palette().faint);

    const Use& use = value->use();
    const Copy& first = value->copies[0];
    if (!use.label.empty()) wrapped(use.label);
    wrapped(use.name, palette().accent);
    for (const score::Finding& finding : editor.session->findings()) {
        if (std::ranges::count(finding.names, use.name) != 0)
            wrapped(finding.text, finding.isError ? palette().error : palette().pending);
    }
    if (const auto others = first.sharedWith(); !others.empty())
        wrapped("One number with " + listSome(others) + ": they change together.", palette().pending);
    if (!use.isComputed()) drawValueActions(editor, *value);
    if (!use.isComputed()) source.draw(*editor.session, first, em(8.5F));
    codeNote("Computed by the script as", use.isComputed() ? use.text : "");
    codeNote("Hash of", use.hashName);
    drawCopies(editor, *value);
    ImGui::Separator();
    codeNote("When", use.condition);
    codeNote("In", first.script->name + (use.function.empty() ? "" : ", " + use.function) +
                       (use.line == 0 ? "" : fmt::format(", line {}", use.line)));
    codeNote("Call", use.call);
}

}  // namespace lupatch::gui
