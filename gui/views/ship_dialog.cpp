#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "state/set_command.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/effects_view.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class ShipDialog final : public Dialog {
public:
    explicit ShipDialog(Editor& editor)
        : Dialog("Ship", 54),
          editor_(editor),
          game_(editor.session->gamePointer()),
          changes_(editor.session->changes()) {
        for (const auto& entry : editor.session->pending().code)
            scripts_.push_back(game_->findCopy(entry.first.file, entry.first.script));
        tickAll(true);
    }

    void draw() override {
        if (button("Tick all")) tickAll(true);
        ImGui::SameLine();
        if (button("Tick none")) tickAll(false);
        ImGui::SameLine();
        faint(fmt::format("{} of {} ticked. ↑ ↓ and Space work too.", tickedCount(),
                          counted(rowCount(), "copy", "copies")));
        drawList();
        if (!tickedScripts_.empty()) effects_.draw(15);
        const bool unhindered = drawWarnings();
        drawDestination();
        ImGui::Separator();
        const bool ready = tickedCount() != 0 && unhindered && (!elsewhere_ || !trim(folder_).empty());
        if (confirmButton("Ship", ready)) {
            close();
            defer([this] { start(); });
        }
        ImGui::SameLine();
        cancelButton();
        ImGui::SameLine(0, em(2));
        if (button(copied_ ? "Copied###copy" : "Copy as a command###copy", !ticked_.empty() && tickedScripts_.empty()))
            copyCommand();
    }

private:
    const Game& game() const { return *game_; }
    size_t rowCount() const { return changes_.size() + scripts_.size(); }
    size_t tickedCount() const { return ticked_.size() + tickedScripts_.size(); }

    /// The values come first, then the scripts. Two names of one literal share a tick.
    Edits::Key keyOf(size_t row) const {
        return row < changes_.size() ? Edits::keyOf(changes_[row].copy)
                                     : Edits::Key(scripts_[row - changes_.size()].script, Use::kComputed);
    }
    bool isTicked(size_t row) const { return !unticked_.contains(keyOf(row)); }

    void tickAll(bool on) {
        unticked_.clear();
        for (size_t row = 0; !on && row < rowCount(); ++row) unticked_.insert(keyOf(row));
        recount();
    }

    void toggle(size_t row) {
        if (unticked_.erase(keyOf(row)) == 0) unticked_.insert(keyOf(row));
        recount();
    }

    void recount() {
        ticked_.clear();
        tickedScripts_.clear();
        for (size_t row = 0; row < rowCount(); ++row) {
            if (!isTicked(row)) continue;
            if (row < changes_.size()) {
                ticked_.push_back(changes_[row]);
            } else {
                tickedScripts_.push_back(scripts_[row - changes_.size()]);
            }
        }
        uneven_ = leftUneven(game(), ticked_);
        if (!tickedScripts_.empty() && tickedScripts_.size() != scripts_.size())
            uneven_.emplace_back("an edited script");
        copied_ = false;
        replan();
    }

    void replan() {
        const Session& session = *editor_.session;
        ChangeSet ticked = changeSetOf(ticked_);
        for (const ScriptCopy& script : tickedScripts_)
            ticked.code.insert(*session.pending().code.find(lupatch::keyOf(script)));
        // A value that unticked code adds cannot ship without it.
        std::erase_if(ticked.values, [&](const auto& value) {
            const auto code = session.pending().code.find(value.first);
            return code != session.pending().code.end() && !ticked.code.contains(value.first) &&
                   value.first.place.author == code->second.author();
        });
        try {
            plan_ = std::make_shared<Plan>(
                planShip(session.workspace(), ticked,
                         ticked.code.empty() ? "set" : "put " + listSome(scriptNamesIn(game(), ticked))));
            effects_.show(plan_->effects);
        } catch (const Error& error) {
            plan_.reset();
            problem_ = error.what();
        }
    }

    std::string shownNameOf(const Change& change) const {
        const std::string cell = game().tables().cellNameOf(change.copy);
        return cell.empty() ? change.name : cell;
    }

    void drawList() {
        const float height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
        const float rows = std::clamp(static_cast<float>(rowCount()) + 1.2F, 4.0F,
                                      ImGui::GetMainViewport()->Size.y * (scripts_.empty() ? 0.5F : 0.2F) / height + 1);
        if (!beginTable("copies", {{"", 1.5F}, {"Value", -1.5F}, {"Container", -1}, {"Old", -0.6F}, {"New", -0.6F}},
                        rows * height))
            return;
        if (hasKeys() && !ImGui::GetIO().WantTextInput) {
            const size_t before = cursor_;
            if (pressed(ImGuiKey_DownArrow)) cursor_ = std::min(cursor_ + 1, rowCount() - 1);
            if (pressed(ImGuiKey_UpArrow) && cursor_ > 0) --cursor_;
            if (pressed(ImGuiKey_Space)) toggle(cursor_);
            if (cursor_ != before) scrollToRow(cursor_, height, height);
        }
        const auto drawRow = [&](size_t row) {
            bool on = isTicked(row);
            ImGui::TableNextRow(0, height);
            if (row == cursor_)
                ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header, 0.6F));
            ImGui::TableNextColumn();
            if (ImGui::Checkbox("##tick", &on)) toggle(cursor_ = row);
            const Change* change = row < changes_.size() ? &changes_[row] : nullptr;
            const ScriptCopy* script = change ? nullptr : &scripts_[row - changes_.size()];
            cellText(change ? shownNameOf(*change) : "The script " + script->script->name,
                     on ? plainColour() : palette().faint);
            cellText(printable((change ? change->copy.file : script->file)->name),
                     on ? plainColour() : palette().faint);
            cellText(change ? printable(change->copy.use->text) : "", palette().faint);
            cellText(change ? printable(change->text()) : "new code", on ? palette().pending : palette().faint);
        };
        forVisibleRows(rowCount(), drawRow, height);
        ImGui::EndTable();
    }

    /// Returns whether nothing stands in the way.
    bool drawWarnings() {
        if (!uneven_.empty())
            wrapped("The copies of " + listSome(uneven_, 3) +
                        " would differ. The game may load any of them, so the change may not show.",
                    palette().pending);
        if (!plan_) wrapped(problem_, palette().error);
        return plan_ && drawPlanWarnings(*plan_, force_, skipUnreadable_);
    }

    void drawDestination() {
        if (ImGui::RadioButton("Into the game", !elsewhere_)) elsewhere_ = false;
        ImGui::SameLine();
        if (ImGui::RadioButton("To another folder", elsewhere_)) elsewhere_ = true;
        ImGui::SameLine(0, em(2));
        ImGui::Checkbox("Compress", &compress_);
        tip("Keeps the files small. Either way is reported to load in the game.");
        if (!elsewhere_) return;
        if (button("Choose..."))
            pickPath(editor_.dialogs, {"Ship to", PathRequest::Want::Folder},
                     [this](const fs::path& path) { folder_ = pathText(path); });
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputTextWithHint("##folder", "The folder for the changed containers", &folder_);
    }

    void copyCommand() {
        std::vector<std::string> options;
        if (elsewhere_) options = {"--out", folder_};
        if (compress_) options.emplace_back("--compress");
        if (skipUnreadable_) options.emplace_back("--skip-unreadable");
        ImGui::SetClipboardText(setCommand(game(), ticked_, options).c_str());
        copied_ = true;
    }

    void start() {
        const Delivery delivery{.folder = elsewhere_ ? std::optional(toPath(trim(folder_))) : std::nullopt,
                                .compression = compress_ ? lu::Compression(lzx::Level::Game) : std::nullopt,
                                .skipUnreadable = skipUnreadable_,
                                .force = force_};
        editor_.deliver(plan_, delivery, unticked_.empty() ? "" : " Unticked edits are still pending.");
    }

    Editor& editor_;
    GamePointer game_;
    std::vector<Change> changes_;
    std::vector<ScriptCopy> scripts_;
    std::vector<ScriptCopy> tickedScripts_;
    std::set<Edits::Key> unticked_;
    std::vector<Change> ticked_;
    std::vector<std::string> uneven_;
    size_t cursor_ = 0;
    std::string folder_;
    bool elsewhere_ = false;
    bool compress_ = false;
    bool skipUnreadable_ = false;
    bool force_ = false;
    bool copied_ = false;
    /// Null if the ticked changes cannot be shipped, for the reason in `problem_`.
    std::shared_ptr<Plan> plan_;
    std::string problem_;
    EffectsView effects_;
};

}  // namespace

void openShipDialog(Editor& editor) {
    if (!editor.finishTyping()) return;
    if (editor.session->pendingCount() != 0) return editor.dialogs.open(std::make_shared<ShipDialog>(editor));
    editor.status = "Nothing to ship yet. Click a value and type a new number.";
}

}  // namespace lupatch::gui
