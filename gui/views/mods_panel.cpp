#include "views/mods_panel.h"

#include <numeric>

#include "app/mod_list.h"

#include "app/mod_profiles.h"
#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "views/cell_look.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

std::string summaryOfMod(const InstalledMod& mod) {
    std::vector<std::string> parts;
    if (mod.values != 0) parts.push_back(counted(mod.values, "value"));
    if (!mod.scripts.empty()) parts.push_back("the code of " + counted(mod.scripts.size(), "script"));
    if (!mod.art.empty()) parts.push_back(counted(mod.art.size(), "picture or file", "pictures or files"));
    return join(parts, ", ");
}

size_t conflictsWonBy(const InstalledMod& mod) {
    return static_cast<size_t>(std::ranges::count(mod.contests, mod.info.title(), &Contest::winner));
}

}  // namespace

void ModsPanel::follow() {
    const Session& session = *editor_.session;
    if (editor_.task.isRunning() || (workspace_ == session.workspace() && choices_ == session.modChoices())) return;
    workspace_ = session.workspace();
    choices_ = session.modChoices();
    const auto work = [this, workspace = workspace_, choices = choices_](const Feedback& /*feedback*/) -> Task::Finish {
        std::vector<InstalledMod> mods;
        std::vector<DropList::Item> profiles;
        std::string inUse = choices.profile;
        std::string problem;
        try {
            mods = installedMods(*workspace);
            for (const ModProfile& profile : savedProfiles(*workspace)) {
                profiles.push_back(
                    {profile.name, counted(std::ranges::count_if(profile.mods, &LayerInfo::enabled), "mod")});
                if (choices.empty() && isInUse(*workspace, profile)) inUse = profile.name;
            }
            if (!choices.empty()) mods = installedMods(*workspace, stackWithChoices(workspace, choices));
        } catch (const Error& error) {
            problem = error.what();
        }
        return [=, this](const std::vector<std::string>& /*warnings*/) {
            profiles_ = profiles;
            profileInUse_ = inUse;
            problem_ = problem;
            showList(mods);
        };
    };
    editor_.task.start("Working out the mods", false, work);
}

void ModsPanel::showList(std::vector<InstalledMod> mods) {
    mods_ = std::move(mods);
    hasDetails_ = false;
    draggedFrom_.reset();
    for (size_t row = 0; row < mods_.size(); ++row) {
        if (mods_[row].info.name == described_) cursor_.moveTo(row);
    }
    cursor_.limitTo(mods_.size());
}

void ModsPanel::showDetails() {
    const InstalledMod& mod = chosen();
    if (described_ != mod.info.name) conflictCursor_.moveTo(0);
    hasDetails_ = true;
    described_ = mod.info.name;
    conflicts_.assign(mod.contests.begin(), mod.contests.end());
    conflictCursor_.limitTo(conflicts_.size());
    options_.show({}, {});
    changes_.show({});
    options_.show(optionsOf(fileOfInstalledMod(*workspace_, mod.info)), mod.info.options);
    changes_.show(reportOfInstalledMod(*workspace_, mod.info));
}

void ModsPanel::choose(const std::function<void(ModChoices&)>& change) {
    editor_.attempt([&] {
        ModChoices choices = editor_.session->modChoices();
        change(choices);
        editor_.session->chooseForMods(std::move(choices));
    });
    hasDetails_ = false;
}

void ModsPanel::moveChosenTo(size_t row) {
    InstalledMod moved = chosen();
    mods_.erase(mods_.begin() + static_cast<ptrdiff_t>(cursor_.row()));
    mods_.insert(mods_.begin() + static_cast<ptrdiff_t>(row), std::move(moved));
    cursor_.moveTo(row);
}

void ModsPanel::chooseOrder() {
    choose([this](ModChoices& choices) {
        choices.order.clear();
        choices.winners.clear();
        for (const InstalledMod& mod : mods_) choices.order.push_back(mod.info.name);
    });
}

void ModsPanel::switchChosen() {
    choose([this](ModChoices& choices) { choices.switches[chosen().info.name] = !chosen().info.enabled; });
}

void ModsPanel::chooseWinner(const Contest& contest, const std::string& winner) {
    choose([&](ModChoices& choices) { choices.winners[contest.name] = winner; });
}

void ModsPanel::offerRemoval() {
    const std::string& name = chosen().info.name;
    offerPlan(editor_, "Remove", fmt::format("Remove {}?", replaceAll(printable(name), "#", " ")),
              [name, workspace = workspace_](const Feedback& feedback) {
                  return planRemovingMods(workspace, {name}, feedback);
              });
}

void ModsPanel::takeKeys() {
    const auto isEmpty = [this] {
        return (focus_ == Focus::Options && options_.options().empty()) ||
               (focus_ == Focus::Conflicts && conflicts_.empty());
    };
    const auto moveOn = [this] { focus_ = static_cast<Focus>((static_cast<int>(focus_) + 1) % 4); };
    if (pressed(ImGuiKey_Tab)) moveOn();
    if (pressedWithAlt('O')) focus_ = Focus::Options;
    if (pressed(ImGuiKey_Escape)) focus_ = Focus::Mods;
    while (isEmpty()) moveOn();
    if (focus_ == Focus::Conflicts) {
        conflictCursor_.takeKeys(conflicts_.size());
        const Contest& contest = conflicts_[conflictCursor_.row()];
        if (pressed(ImGuiKey_Space))
            chooseWinner(contest, contest.winner == described_ ? contest.losers.back() : described_);
    }
    if (focus_ != Focus::Mods || draggedFrom_) return;
    cursor_.takeKeys(mods_.size());
    const size_t row = cursor_.row();
    const bool movesUp = ImGui::GetIO().KeyAlt && pressed(ImGuiKey_UpArrow) && row > 0;
    const bool movesDown = ImGui::GetIO().KeyAlt && pressed(ImGuiKey_DownArrow) && row + 1 < mods_.size();
    if (movesUp || movesDown) {
        moveChosenTo(movesUp ? row - 1 : row + 1);
        chooseOrder();
    } else if (pressed(ImGuiKey_Space)) {
        switchChosen();
    } else if (pressed(ImGuiKey_Delete)) {
        offerRemoval();
    }
}

void ModsPanel::drawProfiles() {
    const std::string label =
        dropDownLabel("&Profile", profileInUse_.empty() ? "none" : replaceAll(profileInUse_, "&", "+"));
    if (keyButton(label, !profiles_.empty())) profileList_.open(profiles_, profileInUse_);
    tip("A saved set of mods, with their order, switches and options");
    if (const std::optional<std::string> name = profileList_.drawPopup("Find a profile"))
        choose([&](ModChoices& choices) { choices = {*name}; });
    ImGui::SameLine();
    if (keyButton("Save or export prof&iles...")) openProfiles(editor_);
}

void ModsPanel::drawButtons() {
    const auto apply = [this](const fs::path& path) { openApplyMods(editor_, {path}); };
    if (keyButton("&Apply a file...")) pickPath(editor_.dialogs, {"Apply a mod"}, apply);
    tip("A .lumod, a .srpatch or a zip. You can also drop several on the window");
    ImGui::SameLine();
    if (keyButton("Apply a &folder..."))
        pickPath(editor_.dialogs, {"Apply a mod's source folder", PathRequest::Want::Folder}, apply);
    ImGui::SameLine();
    if (keyButton("&Remove...", !mods_.empty())) offerRemoval();
    ImGui::SameLine();
    if (keyButton("&Make a mod...")) openMakeMod(editor_);
    ImGui::SameLine(0, em(1.5F));
    drawProfiles();
    ImGui::SameLine(0, em(1.5F));
    if (!choices_.empty()) {
        text("● Pending until you ship.", palette().pending);
    } else if (!mods_.empty()) {
        faint("Later mods win. Drag one, or use Alt+↑ ↓.");
    }
}

void ModsPanel::drawMod(size_t row, float height) {
    const InstalledMod& mod = mods_[row];
    const bool isPending = choices_.switches.contains(mod.info.name) || choices_.options.contains(mod.info.name);
    const ImVec4 colour = mod.info.enabled ? plainColour() : palette().faint;
    ImGui::TableNextRow(0, height);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, choices_.order.empty() ? plainColour() : palette().pending);
    ImGui::Selectable(std::to_string(row + 1).c_str(), false,
                      ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowItemOverlap);
    ImGui::PopStyleColor();
    if (ImGui::IsItemActivated()) {
        cursor_.moveTo(row);
        focus_ = Focus::Mods;
        draggedFrom_ = row;
    }
    if (row == cursor_.row()) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1,
                               ImGui::GetColorU32(ImGuiCol_Header, focus_ == Focus::Mods ? 1 : 0.4F));
    }
    ImGui::TableNextColumn();
    if (bool enabled = mod.info.enabled; ImGui::Checkbox("##enabled", &enabled)) {
        cursor_.moveTo(row);
        switchChosen();
    }
    cellText(printable((isPending ? "● " : "") + mod.info.name), isPending ? palette().pending : colour);
    cellText(printable(mod.info.version), colour);
    cellText(printable(mod.info.author), palette().faint);
    if (mod.needs.empty()) {
        cellText(printable(replaceAll(mod.info.description, "\n", " ")), palette().faint);
    } else {
        cellText(printable("It " + join(mod.needs, "; ")), palette().error);
    }
    cellText(summaryOfMod(mod), colour);
    const size_t won = conflictsWonBy(mod);
    const size_t lost = mod.contests.size() - won;
    cellText(mod.contests.empty() ? "" : fmt::format("wins {}, loses {}", won, lost),
             lost == 0 ? palette().shipped : palette().pending);
}

/// The dragged mod takes the place of the row under the pointer, and letting go makes that order pending.
void ModsPanel::followDrag(float firstRowTop, float rowHeight) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
        const float row = (ImGui::GetMousePos().y - firstRowTop) / rowHeight;
        moveChosenTo(static_cast<size_t>(std::clamp(row, 0.0F, static_cast<float>(mods_.size() - 1))));
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(draggedFrom_, std::nullopt) != cursor_.row())
        chooseOrder();
}

void ModsPanel::drawList() {
    const float padding = 2 * ImGui::GetStyle().CellPadding.y;
    const float rowHeight = ImGui::GetFrameHeight() + padding;
    const float headerHeight = em(1) + padding;
    const float wanted = headerHeight + rowHeight * (static_cast<float>(mods_.size()) + 0.5F);
    const float top = ImGui::GetCursorScreenPos().y;
    if (!beginTable("mods",
                    {{"", 1.6F},
                     {"On", 1.6F},
                     {"Mod", -1},
                     {"Version", 4.5F},
                     {"Author", -0.6F},
                     {"Description", -1.8F},
                     {"Changes", -1.2F},
                     {"Conflicts", 9}},
                    std::min(wanted, ImGui::GetContentRegionAvail().y * 0.42F)))
        return;
    if (draggedFrom_ && !editor_.task.isRunning()) followDrag(top + headerHeight - ImGui::GetScrollY(), rowHeight);
    cursor_.scrollIntoView(rowHeight, headerHeight);
    forVisibleRows(
        mods_.size(), [&](size_t row) { drawMod(row, rowHeight); }, rowHeight);
    ImGui::EndTable();
}

void ModsPanel::drawOptions() {
    text("Options", palette().accent);
    const std::optional<ModOptions::Choice> choice = options_.draw(hasKeysIn(Focus::Options));
    if (!choice) return;
    choose([&](ModChoices& choices) {
        const ModOption& option = optionNamed(options_.options(), choice->option);
        choices.options[described_][option.name] = parseOptionValue(option, choice->value).text();
    });
}

void ModsPanel::drawConflict(size_t row) {
    const Contest& contest = conflicts_[row];
    ImGui::TableNextRow();
    if (focus_ == Focus::Conflicts && row == conflictCursor_.row())
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
    const bool isPending = choices_.winners.contains(contest.name);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(printable((isPending ? "● " : "") + contest.name), isPending ? palette().pending : plainColour());
    tip(printableLines(trim(contest.name + "\n" + contest.remark() + "\n" + contest.leftOut)));
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##winner", replaceAll(printable(contest.winner), "##", "# #").c_str())) return;
    selectable(printable(contest.winner), true);
    for (const std::string& loser : contest.losers) {
        if (selectable(printable(loser), false)) chooseWinner(contest, loser);
    }
    closeOnEscape();
    ImGui::EndCombo();
}

void ModsPanel::drawConflicts() {
    const float rowHeight = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const float height = std::max(ImGui::GetContentRegionAvail().y, 4 * rowHeight);
    if (!beginTable("conflicts", {{"Conflict", -1.3F}, {"Winner", -1}}, height)) return;
    conflictCursor_.scrollIntoView(rowHeight, rowHeight);
    forVisibleRows(
        conflicts_.size(), [this](size_t row) { drawConflict(row); }, rowHeight);
    ImGui::EndTable();
}

void ModsPanel::drawDetails() {
    const InstalledMod& mod = chosen();
    if (!hasDetails_ || described_ != mod.info.name) editor_.attempt([this] { showDetails(); });
    text(printable(mod.info.name), palette().accent);
    ImGui::SameLine();
    wrapped(printable(replaceAll(mod.info.description, "\n", " ")));
    if (mod.info.enabled && !mod.note().empty()) wrapped(printable(mod.note()), palette().pending);
    if (!options_.options().empty() || !conflicts_.empty()) {
        pane("choices", {std::min(em(28), ImGui::GetContentRegionAvail().x * 0.4F), 0}, true, [this] {
            if (!options_.options().empty()) drawOptions();
            if (!conflicts_.empty()) drawConflicts();
        });
        ImGui::SameLine();
    }
    pane("does", {}, false, [this] { changes_.draw(0, hasKeysIn(Focus::Changes)); });
}

void ModsPanel::draw() {
    follow();
    hasKeys_ = windowHasKeys() && !ImGui::GetIO().WantTextInput && !editor_.task.isRunning();
    if (hasKeys_ && !mods_.empty()) takeKeys();
    drawButtons();
    if (!problem_.empty()) wrapped(printable(problem_), palette().error);
    if (mods_.empty()) {
        if (!editor_.task.isRunning())
            faint("No mod is applied. Drop a .lumod, a .srpatch or a mod's folder on the window.");
    } else {
        drawList();
        drawDetails();
    }
    // The next key must meet the list that this one has made.
    follow();
}

}  // namespace lupatch::gui
