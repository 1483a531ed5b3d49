#include "base/encoding.h"
#include "base/text.h"
#include "session/set_command.h"
#include "ship/ship.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class ShipDialog final : public Dialog {
public:
    explicit ShipDialog(Editor& editor) : Dialog("Ship", 54), editor_(editor), changes_(editor.session->changes()) {
        tickAll(true);
    }

    void draw() override {
        if (button("Tick all")) tickAll(true);
        ImGui::SameLine();
        if (button("Tick none")) tickAll(false);
        ImGui::SameLine();
        faint(fmt::format("{} of {} ticked. ↑ ↓ and Space work too.", ticked_.size(),
                          counted(changes_.size(), "copy", "copies")));
        drawList();
        drawWarnings();
        drawDestination();
        ImGui::Separator();
        const bool ready = !ticked_.empty() && (skipUnreadable_ || game().problems().empty()) &&
                           (!elsewhere_ || !trim(folder_).empty());
        if (confirmButton("Ship", ready)) {
            close();
            defer([this] { start(); });
        }
        ImGui::SameLine();
        cancelButton();
        ImGui::SameLine(0, em(2));
        if (button(copied_ ? "Copied###copy" : "Copy as a command###copy", !ticked_.empty())) copyCommand();
    }

private:
    const Game& game() const { return editor_.session->game(); }
    bool isTicked(const Change& change) const { return !unticked_.contains(Edits::keyOf(change.copy)); }

    void tickAll(bool on) {
        unticked_.clear();
        for (const Change& change : changes_) {
            if (!on) unticked_.insert(Edits::keyOf(change.copy));
        }
        recount();
    }

    void toggle(const Change& change) {
        if (unticked_.erase(Edits::keyOf(change.copy)) == 0) unticked_.insert(Edits::keyOf(change.copy));
        recount();
    }

    void recount() {
        ticked_.clear();
        std::ranges::copy_if(changes_, std::back_inserter(ticked_),
                             [&](const Change& change) { return isTicked(change); });
        uneven_ = leftUneven(game(), ticked_);
        copied_ = false;
    }

    void drawList() {
        const float height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
        const float rows = std::clamp(static_cast<float>(changes_.size()) + 1.2F, 4.0F,
                                      ImGui::GetMainViewport()->Size.y * 0.55F / height + 1);
        if (!beginTable("copies", {{"", 1.5F}, {"Value", -1.5F}, {"Container", -1}, {"Old", 6}, {"New", 6}},
                        rows * height))
            return;
        if (hasKeys() && !ImGui::GetIO().WantTextInput && !changes_.empty()) {
            const size_t before = cursor_;
            if (pressed(ImGuiKey_DownArrow)) cursor_ = std::min(cursor_ + 1, changes_.size() - 1);
            if (pressed(ImGuiKey_UpArrow) && cursor_ > 0) --cursor_;
            if (pressed(ImGuiKey_Space)) toggle(changes_[cursor_]);
            if (cursor_ != before) scrollToRow(cursor_, height, height);
        }
        const auto drawRow = [&](size_t row) {
            const Change& change = changes_[row];
            bool on = isTicked(change);
            ImGui::TableNextRow(0, height);
            if (row == cursor_)
                ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header, 0.6F));
            ImGui::TableNextColumn();
            if (ImGui::Checkbox("##tick", &on)) toggle(changes_[cursor_ = row]);
            cellText(change.copy.use->name, on ? plainColour() : palette().faint);
            cellText(printable(change.copy.file->name), on ? plainColour() : palette().faint);
            cellText(change.copy.use->text, palette().faint);
            cellText(change.text(), on ? palette().pending : palette().faint);
        };
        forVisibleRows(changes_.size(), drawRow, height);
        ImGui::EndTable();
    }

    void drawWarnings() {
        if (!uneven_.empty())
            wrapped("The copies of " + listSome(uneven_, 3) +
                        " would differ. The game may load any of them, so the change may not show.",
                    palette().pending);
        const std::vector<score::Finding>& findings = editor_.session->findings();
        if (!findings.empty() && findings[0].isError) wrapped("Error: " + findings[0].text, palette().error);
        if (game().problems().empty()) return;
        wrapped(counted(game().problems().size(), "file") + " cannot be read and may hold a copy, such as " +
                    printable(game().problems()[0].file),
                palette().error);
        ImGui::Checkbox("Ship all the same", &skipUnreadable_);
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
        const ShipPlan plan{.changes = ticked_,
                            .compression = compress_ ? lu::Compression(lzx::Level::Game) : std::nullopt};
        const std::string folder(elsewhere_ ? trim(folder_) : "");
        const std::string rest = unticked_.empty() ? "" : " Unticked edits are still pending.";
        editor_.write("Shipping", [=](const Game& shipped, const Feedback& feedback) {
            if (!folder.empty()) {
                const std::vector<std::string> files = shipTo(toPath(folder), shipped, plan, feedback);
                return fmt::format("Wrote {} to {}: {}. The game is as it was.", counted(files.size(), "file"), folder,
                                   listSome(files, 4));
            }
            Writer writer(shipped.scope(), feedback);
            const std::vector<std::string> files = ship(writer, shipped, plan);
            return fmt::format("Shipped {}: {}.{}", counted(files.size(), "file"), listSome(files, 4), rest);
        });
    }

    Editor& editor_;
    std::vector<Change> changes_;
    std::set<Edits::Key> unticked_;
    std::vector<Change> ticked_;
    std::vector<std::string> uneven_;
    size_t cursor_ = 0;
    std::string folder_;
    bool elsewhere_ = false;
    bool compress_ = false;
    bool skipUnreadable_ = false;
    bool copied_ = false;
};

}  // namespace

void openShipDialog(Editor& editor) {
    if (!editor.cell.finish(*editor.session)) return;
    if (editor.session->pendingCount() != 0) return editor.dialogs.open(std::make_shared<ShipDialog>(editor));
    editor.status = "Nothing to ship yet. Click a value and type a new number.";
}

}  // namespace lupatch::gui
