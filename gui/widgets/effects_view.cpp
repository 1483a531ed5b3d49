#include "widgets/effects_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr size_t kWarningsShown = 4;

void drawFirstFew(const std::vector<std::string>& lines, const ImVec4& colour) {
    for (const std::string& line : std::span(lines).first(std::min(lines.size(), kWarningsShown)))
        wrapped(line, colour);
    if (lines.size() > kWarningsShown) wrapped(fmt::format("And {} more.", lines.size() - kWarningsShown), colour);
}

}  // namespace

void EffectsView::addDiff(const std::string& script, const std::string& diff) {
    diffLines_.push_back("The script " + printable(script));
    for (const std::string_view line : splitLines(diff))
        diffLines_.push_back(printable(replaceAll(std::string(line), "\t", "    ")));
}

void EffectsView::show(const Effects& effects) {
    *this = {};
    for (const auto& [effect, files] : summarise(effects.values)) {
        rows_.push_back({effect.name, effect.before ? effect.beforeText : "added",
                         effect.after ? effect.afterText : "removed", effect.holder, files.size()});
    }
    for (const CodeEffect& code : effects.code) addDiff(code.script, code.diff);
}

void EffectsView::show(const ShipRecord& ship, bool reversed) {
    *this = {};
    for (const ShippedValue& value : ship.values) {
        rows_.push_back({value.name,
                         (reversed ? value.after : value.before).value_or("added"),
                         (reversed ? value.before : value.after).value_or("removed"),
                         {},
                         value.copies});
    }
    for (const ShippedCode& code : ship.code)
        addDiff(code.script + (reversed ? ", where this is taken back" : ""), code.diff);
}

void EffectsView::draw(float height) const {
    const float share = em(rows_.empty() || diffLines_.empty() ? height : height / 2);
    if (!rows_.empty() &&
        beginTable("effects",
                   {{"Value", -1.5F}, {"Old", -0.5F}, {"New", -0.5F}, {"Old one from", -0.6F}, {"Copies", 3.5F}},
                   share)) {
        forVisibleRows(rows_.size(), [&](size_t index) {
            const Row& row = rows_[index];
            ImGui::TableNextRow();
            cellText(printable(row.name));
            cellText(printable(row.before), palette().faint);
            cellText(printable(row.after), palette().pending);
            cellText(printable(row.holder), palette().faint);
            cellText(std::to_string(row.copies));
        });
        ImGui::EndTable();
    }
    if (diffLines_.empty()) return;
    if (ImGui::BeginChild("diff", {0, share}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
        forVisibleRows(diffLines_.size(), [&](size_t index) {
            const std::string& line = diffLines_[index];
            const ImVec4 unchanged = line.starts_with("The") ? palette().accent : palette().faint;
            text(line, line.starts_with('+') ? palette().shipped : line.starts_with('-') ? palette().error : unchanged);
        });
    }
    ImGui::EndChild();
}

bool drawPlanWarnings(const Plan& plan, bool& force, bool& skipUnreadable) {
    std::vector<std::string> warnings = plan.notes;
    warnings.insert(warnings.end(), plan.effects.notes.begin(), plan.effects.notes.end());
    for (const score::Finding& finding : plan.effects.findings)
        warnings.push_back((finding.isError ? "Error: " : "") + finding.text);
    drawFirstFew(warnings, palette().pending);
    if (!plan.objections.empty()) {
        drawFirstFew(plan.objections, palette().error);
        ImGui::Checkbox("Go ahead all the same", &force);
    }
    if (!plan.hiddenCopies.empty()) {
        wrapped(fmt::format("{} cannot be read and may hold a copy, such as {}",
                            counted(plan.hiddenCopies.size(), "file or script", "files or scripts"),
                            printable(plan.hiddenCopies[0].file)),
                palette().error);
        ImGui::Checkbox("Ship all the same", &skipUnreadable);
    }
    return (force || plan.objections.empty()) && (skipUnreadable || plan.hiddenCopies.empty());
}

}  // namespace lupatch::gui
