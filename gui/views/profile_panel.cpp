#include "views/profile_panel.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {

void ProfilePanel::useProfile(const fs::path& path) {
    profile_ = kano::Profile::read(path);
    name_ = printable(pathText(path.filename()));
    revision_ = 0;
}

void ProfilePanel::load(bool sameGame) {
    if (sameGame) return;
    profile_ = {};
    name_ = "A new player";
    const fs::path own = editor_.session->game().scope().folder / "profile.json";
    if (editor_.session->game().isKano() && pathExists(own)) editor_.attempt([&] { useProfile(own); });
}

void ProfilePanel::evaluate() {
    const Session& session = *editor_.session;
    const score::Reading reading(session.game(), session.shown());
    problem_.clear();
    try {
        now_ = kano::scoreProfile(session.game().kanoRules(), reading, profile_);
        original_ = kano::scoreProfile(session.game().kanoRules(), reading.original(), profile_);
    } catch (const Error& error) {
        now_ = original_ = {};
        problem_ = error.what();
    }
}

void ProfilePanel::drawSummary() {
    const auto use = [this](const fs::path& path) { useProfile(path); };
    if (keyButton("&Profile file...")) pickPath(editor_.dialogs, {"Open a profile"}, use);
    ImGui::SameLine();
    if (keyButton("&Folder...")) pickPath(editor_.dialogs, {"Open a profile", PathRequest::Want::Folder}, use);
    faint(name_);
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    heading(fmt::format("Level {}, {} XP", now_.level, now_.xp));
    ImGui::ProgressBar(static_cast<float>(now_.progress()), {-FLT_MIN, em(0.8F)}, "");
    faint(now_.nextLevelAt ? "The next level is at " + plainFigure(*now_.nextLevelAt) + " XP" : "The highest level");
    faint(fmt::format("Original: level {}, {} XP", original_.level, original_.xp));
    ImGui::Separator();
    for (const auto& [app, xp] : now_.xpByApp) {
        text(printable(app));
        ImGui::SameLine();
        const std::string figure = fmt::format("{:.10g} XP", xp);
        alignRight(figure);
        text(figure);
    }
}

void ProfilePanel::draw() {
    if (std::exchange(revision_, editor_.session->revision()) != editor_.session->revision()) evaluate();
    ImGui::BeginChild("summary", {em(22), 0});
    drawSummary();
    ImGui::EndChild();
    ImGui::SameLine();
    if (!beginTable("unlocks", {{"Unlock", -0.8F}, {"Name", -1.2F}, {"State", -1.4F}})) return;
    forVisibleRows(now_.unlocks.size(), [&](size_t row) {
        const score::Unlock& unlock = now_.unlocks[row];
        const bool differs = unlock.isOpen() != original_.unlocks[row].isOpen();
        ImGui::TableNextRow();
        cellText(unlock.title);
        cellText(unlock.name, palette().faint);
        cellText(
            (unlock.isOpen() ? "✓ Unlocked" : "Needs " + join(unlock.missing, "; ")) + (differs ? " (changed)" : ""),
            differs           ? palette().pending
            : unlock.isOpen() ? palette().shipped
                              : palette().faint);
    });
    ImGui::EndTable();
}

}  // namespace lupatch::gui
