#include "widgets/plan_review.h"

#include "app/change_report.h"
#include "base/encoding.h"
#include "base/text.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

/// More warnings than this go into a box that scrolls.
constexpr size_t kWarningsInFull = 4;

}  // namespace

void PlanReview::show(const Plan& plan, const std::vector<std::string>& further) {
    warnings_.clear();
    names_.clear();
    hasObjections_ = !plan.objections.empty();
    hasHiddenCopies_ = !plan.hiddenCopies.empty();
    for (const std::string& objection : plan.objections) {
        const bool isHang = std::ranges::count(plan.effects.hangs, objection, &score::Finding::text) != 0;
        warnings_.push_back({objection, isHang ? Gravity::Hang : Gravity::Error});
    }
    for (const Problem& problem : plan.hiddenCopies)
        warnings_.push_back({problem.file + " cannot be read, and may hold a copy: " + problem.cause, Gravity::Error});
    for (const auto* notes : {&further, &plan.notes, &plan.effects.notes}) {
        for (const std::string& note : *notes) warnings_.push_back({note});
    }
    for (const score::Finding& finding : plan.effects.findings) {
        // A new hang is among the objections.
        if (std::ranges::count(plan.effects.hangs, finding) == 0)
            warnings_.push_back({finding.text, gravityOf(finding)});
        names_.insert(finding.cells.begin(), finding.cells.end());
    }
    std::ranges::stable_sort(warnings_, {}, &Warning::gravity);
    for (Warning& warning : warnings_) warning.text = labelled(warning.gravity, warning.text);
    const std::vector<std::string> files = plan.fileNames();
    filesText_ = files.empty() ? "No file changes."
                               : printable("This writes " + counted(files.size(), "file") + ": " + listSome(files, 4));
}

void PlanReview::drawWarnings() {
    if (warnings_.size() <= kWarningsInFull) {
        for (const Warning& warning : warnings_) wrapped(warning.text, colourOf(warning.gravity));
    } else {
        text(counted(warnings_.size(), "thing") + " to know. Alt+↓ and Alt+↑ scroll them.");
        pane("warnings", {0, ImGui::GetTextLineHeightWithSpacing() * 5.2F}, true, [&] {
            const float page = ImGui::GetIO().KeyAlt ? 4 * ImGui::GetTextLineHeightWithSpacing() : 0;
            if (pressed(ImGuiKey_DownArrow)) ImGui::SetScrollY(ImGui::GetScrollY() + page);
            if (pressed(ImGuiKey_UpArrow)) ImGui::SetScrollY(ImGui::GetScrollY() - page);
            forVisibleRows(warnings_.size(), [&](size_t row) {
                text(warnings_[row].text, colourOf(warnings_[row].gravity));
                tip(warnings_[row].text);
            });
        });
    }
    if (hasObjections_) keyCheckbox("&Go ahead all the same", force_);
    if (hasHiddenCopies_) keyCheckbox("Ship though some files are &unreadable", skipUnreadable_);
    wrapped(filesText_, palette().faint);
}

void PlanReview::drawDestination(Dialogs& dialogs) {
    if (keyRadio("&Into the game", !elsewhere_)) elsewhere_ = false;
    ImGui::SameLine();
    const bool goesElsewhere = keyRadio("&To another folder", elsewhere_);
    if (goesElsewhere) elsewhere_ = true;
    ImGui::SameLine(0, em(2));
    keyCheckbox("Co&mpress", compress_);
    tip("Keeps the files small. Either way is reported to load in the game.");
    if (!elsewhere_) return;
    ImGui::SameLine(0, em(2));
    if (keyButton("C&hoose..."))
        pickPath(dialogs, {"Ship to", PathRequest::Want::Folder},
                 [this](const fs::path& path) { folder_ = pathText(path); });
    ImGui::SameLine();
    if (goesElsewhere) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##folder", "The folder for the changed containers", &folder_);
}

bool PlanReview::hasDestination() const {
    return !elsewhere_ || !trim(folder_).empty();
}

bool PlanReview::isReady() const {
    return (force_ || !hasObjections_) && (skipUnreadable_ || !hasHiddenCopies_) && hasDestination();
}

Delivery PlanReview::delivery() const {
    return {.folder = elsewhere_ ? std::optional(toPath(trim(folder_))) : std::nullopt,
            .compression = compress_ ? lu::Compression(lzx::Level::Game) : std::nullopt,
            .skipUnreadable = skipUnreadable_,
            .force = force_};
}

std::vector<std::string> PlanReview::flags() const {
    std::vector<std::string> words;
    if (elsewhere_) words = {"--out", folder_};
    if (compress_) words.emplace_back("--compress");
    if (skipUnreadable_) words.emplace_back("--skip-unreadable");
    return words;
}

}  // namespace lupatch::gui
