#include "views/play_builder.h"

#include "platform/whole_file.h"
#include "score/bear_tables.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

using Step = score::PlayStep;

void drawAddMenu(const score::BearRules& rules, score::Play& play, bool& changed) {
    if (button("Add...")) ImGui::OpenPopup("add");
    ImGui::SetNextWindowSizeConstraints({em(20), 0}, {em(40), em(22)});
    if (!ImGui::BeginPopup("add")) return;
    const size_t before = play.size();
    if (selectable("wait", false)) play.push_back({.type = Step::Type::Wait, .seconds = 5});
    if (selectable("reset", false)) play.push_back({Step::Type::Reset});
    ImGui::Separator();
    for (const Value* award : rules.awards) {
        if (!award->use().isComputed() && selectable(award->name(), false))
            play.push_back({Step::Type::Event, award->name()});
    }
    for (const score::ScoreEvent& event : rules.tables().events()) {
        if (event.hasNumber() && selectable(event.name, false)) play.push_back({Step::Type::Event, event.name});
    }
    changed = changed || play.size() != before;
    ImGui::EndPopup();
}

void drawPlayFiles(Editor& editor, score::Play& play, bool& changed) {
    if (button("Load...")) {
        pickPath(editor.dialogs, {"Load a play"}, [&play, &changed](const fs::path& path) {
            score::Play loaded;
            score::readPlay(path, [&](const Step& step) { loaded.push_back(step); });
            play = std::move(loaded);
            changed = true;
        });
    }
    ImGui::SameLine();
    if (button("Save...", !play.empty())) {
        pickPath(editor.dialogs, {"Save the play", PathRequest::Want::NewFile, "my.play"},
                 [&editor, &play](const fs::path& path) {
                     writeFile(path, asBytes(score::playText(play)));
                     editor.status = "Saved " + pathText(path);
                 });
    }
}

bool drawStepAmount(Step& step) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (step.type == Step::Type::Wait) {
        const bool edited = ImGui::InputDouble("##seconds", &step.seconds, 0, 0, "%g s");
        step.seconds = step.seconds >= 0 ? std::min(step.seconds, 1e9) : 0;
        return edited;
    }
    const bool edited = step.type == Step::Type::Event && ImGui::InputScalar("##count", ImGuiDataType_U64, &step.count);
    step.count = std::clamp<uint64_t>(step.count, 1, 1'000'000'000);
    return edited;
}

}  // namespace

score::Play suggestPlay(const score::BearRules& rules) {
    score::Play play;
    std::map<std::string_view, int> taken;
    for (const Value* award : rules.awards) {
        if (!award->use().isComputed() && ++taken[award->use().group] <= 2)
            play.push_back({Step::Type::Event, award->name()});
    }
    return play;
}

void drawPlayBuilder(Editor& editor, const score::BearRules& rules, score::Play& play, bool& changed) {
    drawAddMenu(rules, play, changed);
    ImGui::SameLine();
    drawPlayFiles(editor, play, changed);
    ImGui::SameLine();
    if (button("Clear", !play.empty())) {
        play.clear();
        changed = true;
    }
    if (!beginTable("play", {{"Event", -1}, {"Times", 3}, {"", 3.3F}})) return;
    std::optional<size_t> removed;
    forVisibleRows(play.size(), [&](size_t row) {
        Step& step = play[row];
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(step.type == Step::Type::Event ? step.event : step.type == Step::Type::Wait ? "wait" : step.text());
        tip(step.event);
        ImGui::TableNextColumn();
        changed = drawStepAmount(step) || changed;
        ImGui::TableNextColumn();
        if (button("↑", row > 0)) {
            std::swap(step, play[row - 1]);
            changed = true;
        }
        ImGui::SameLine(0, em(0.15F));
        if (button("×")) removed = row;
    });
    ImGui::EndTable();
    if (removed) play.erase(play.begin() + static_cast<ptrdiff_t>(*removed));
    changed = changed || removed;
}

}  // namespace lupatch::gui
