#include "views/play_builder.h"

#include <limits>

#include "base/encoding.h"
#include "base/text.h"
#include "platform/whole_file.h"
#include "score/bear_tables.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

using Step = score::PlayStep;

class PlayTextDialog final : public Dialog {
public:
    explicit PlayTextDialog(PlayState& state) : Dialog("The play as text", 40), state_(state) {
        for (const Step& step : state.play()) text_ += step.text() + "\n";
    }

    void draw() override {
        wrapped(
            "One to a line: an award such as \"insane.cop x3\", \"wait 2.5\", \"reset\", or \"seen 12500\" for a "
            "total that the real game showed.",
            palette().faint);
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::PushFont(codeFont());
        ImGui::InputTextMultiline("##play", &text_, {-FLT_MIN, heightForList(em(22))});
        ImGui::PopFont();
        if (keyButton("&Use this play")) defer([this] { take(); });
        ImGui::SameLine();
        cancelButton();
    }

private:
    void take() {
        score::Play play;
        size_t number = 0;
        for (const std::string_view line : splitLines(text_)) {
            within(fmt::format("line {}", ++number),
                   [&] { std::ranges::copy(score::parsePlayLine(line), std::back_inserter(play)); });
        }
        state_.requireKnownEvents(play);
        state_.setPlay(std::move(play));
        close();
    }

    PlayState& state_;
    std::string text_;
};

bool drawStepAmount(Step& step) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool edited = false;
    if (step.type == Step::Type::Wait) edited = ImGui::InputDouble("##seconds", &step.seconds, 0, 0, "%g s");
    if (step.type == Step::Type::Seen) edited = ImGui::InputDouble("##total", &step.total, 0, 0, "%.10g");
    if (step.type == Step::Type::Event) edited = ImGui::InputScalar("##count", ImGuiDataType_U64, &step.count);
    step.seconds = step.seconds >= 0 ? std::min(step.seconds, 1e9) : 0;
    step.total = std::abs(step.total) <= std::numeric_limits<float>::max() ? step.total : 0;
    step.count = std::clamp<uint64_t>(step.count, 1, 1'000'000'000);
    return edited;
}

}  // namespace

std::vector<DropList::Item> PlayBuilder::linesToAdd() const {
    std::vector<DropList::Item> items = {{"wait", "the bar falls for some seconds"},
                                         {"reset", "the bar is emptied"},
                                         {"seen", "a total that the real game showed"}};
    for (const Cell& award : state_.rules().awards) {
        if (!award.use().isComputed()) items.push_back({award.use().name, award.use().label});
    }
    for (const score::ScoreEvent& event : state_.rules().tables().events()) {
        if (event.hasNumber()) items.push_back({event.name});
    }
    return items;
}

void PlayBuilder::add(const std::string& line, double total) {
    score::Play added;
    if (line == "wait") {
        added = {{.type = Step::Type::Wait, .seconds = 5}};
    } else if (line == "seen") {
        added = {{.type = Step::Type::Seen, .total = total}};
    } else {
        added = score::parsePlayLine(line);
    }
    state_.requireKnownEvents(added);
    score::Play play = state_.play();
    play.insert(play.end(), added.begin(), added.end());
    cursor_.moveTo(play.size());
    state_.setPlay(std::move(play));
}

void PlayBuilder::drawFileButtons() {
    if (keyButton("L&oad...")) {
        pickPath(editor_.dialogs, {"Load a play"}, [this](const fs::path& path) {
            score::Play loaded;
            score::readPlay(path, [&](const Step& step) { loaded.push_back(step); });
            state_.setPlay(std::move(loaded));
        });
    }
    ImGui::SameLine();
    if (keyButton("&Save...", !state_.play().empty())) {
        pickPath(editor_.dialogs, {"Save the play", PathRequest::Want::NewFile, "my.play"},
                 [this](const fs::path& path) {
                     writeFile(path, asBytes(score::playText(state_.play())));
                     editor_.report("Saved " + pathText(path));
                 });
    }
}

void PlayBuilder::drawButtons() {
    if (keyButton("&Add...") && editor_.finishTyping()) additions_.open(linesToAdd());
    if (const auto line = additions_.drawPopup("Type to find, or a line such as: seen 12500", true))
        editor_.attempt([&] { add(*line, lastTotal_); });
    ImGui::SameLine();
    if (keyButton("As &text...") && editor_.finishTyping())
        editor_.dialogs.open(std::make_shared<PlayTextDialog>(state_));
    ImGui::SameLine();
    if (keyButton("&Clear", !state_.play().empty())) state_.setPlay({});
    ImGui::SameLine();
    if (keyButton("&Undo", state_.canUndo())) state_.undo();
    tip("Take back the last change to the play");
    ImGui::SameLine();
    if (keyButton("&Redo", state_.canRedo())) state_.redo();
    ImGui::SameLine();
    drawFileButtons();
}

std::optional<score::Play> PlayBuilder::drawLine(size_t row, std::optional<double> total) {
    Step step = state_.play()[row];
    const bool isSeen = step.type == Step::Type::Seen;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    const std::string name = step.type == Step::Type::Event ? step.event : std::string(split(step.text(), ' ')[0]);
    text(printable(name), isSeen ? palette().mark : plainColour());
    tip(printable(step.event));
    ImGui::TableNextColumn();
    if (drawStepAmount(step)) {
        score::Play play = state_.play();
        play[row] = step;
        state_.setPlay(std::move(play), row);
    }
    const bool missesSeen = isSeen && total != step.total;
    cellText(total ? plainFigure(*total) : "", missesSeen ? palette().pending : palette().faint);
    ImGui::TableNextColumn();
    const bool movesUp = button("↑", row > 0);
    ImGui::SameLine(0, em(0.15F));
    if (!button("×") && !movesUp) return std::nullopt;
    score::Play play = state_.play();
    if (movesUp) {
        std::swap(play[row], play[row - 1]);
    } else {
        play.erase(play.begin() + static_cast<ptrdiff_t>(row));
    }
    return play;
}

void PlayBuilder::drawLines(const std::vector<double>& totals) {
    lastTotal_ = totals.empty() ? 0 : totals.back();
    if (!beginTable("play", {{"Event", -1}, {"Amount", 4.6F}, {"Total", 4.2F}, {"", 3.6F}})) return;
    const float padding = 2 * ImGui::GetStyle().CellPadding.y;
    cursor_.scrollIntoView(ImGui::GetFrameHeight() + padding, em(1) + padding);
    std::optional<score::Play> changed;
    forVisibleRows(state_.play().size(), [&](size_t row) {
        auto play = drawLine(row, row < totals.size() ? std::optional(totals[row]) : std::nullopt);
        if (play) changed = std::move(play);
    });
    ImGui::EndTable();
    if (changed) state_.setPlay(std::move(*changed));
}

}  // namespace lupatch::gui
