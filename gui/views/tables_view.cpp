#include "views/tables_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "views/details.h"
#include "widgets/controls.h"
#include "widgets/frame_timer.h"

namespace lupatch::gui {
namespace {

constexpr double kSecondsBetweenLooksAtSearch = 0.05;

}  // namespace

void TablesView::startOver() {
    const Game& game = editor_.session->game();
    gridView_.forget();
    unfolded_.clear();
    beforeSearch_ = game.tables().numbers().scoring().empty() ? pageTreeOf(game).at(1).key.value() : PageKey();
    if (beforeSearch_.kind == PageKey::Kind::Changed) beforeSearch_.kind = PageKey::Kind::Numbers;
    grid_.forgetQueries();
    grid_.turnTo(beforeSearch_);
    follow();
}

void TablesView::follow() {
    const Session& session = *editor_.session;
    if (game_ != session.gamePointer()) {
        game_ = session.gamePointer();
        looks_.load(session.workspace());
        tree_ = pageTreeOf(*game_);
        lines_ = treeLines();
    }
    grid_.refresh(session);
}

void TablesView::turnTo(const PageKey& key) {
    if (key == grid_.key()) return;
    gridView_.leaveTyping();
    gridView_.forget();
    if (!isSearching()) beforeSearch_ = grid_.key();
    grid_.turnTo(key);
    grid_.refresh(*editor_.session);
}

void TablesView::show(const ToCell& destination) {
    gridView_.leaveTyping();
    const std::optional<Cell> cell = findCell(editor_.session->game(), destination.name);
    if (!cell) return search(destination.name);
    gridView_.forget();
    grid_.goTo(*editor_.session, *cell);
    if (destination.startsTyping) gridView_.startTyping();
}

void TablesView::search(const std::string& words) {
    if (!trim(words).empty()) return turnTo({PageKey::Kind::Search, words});
    if (isSearching()) turnTo(PageKey(beforeSearch_));
}

void TablesView::editMatch() {
    if (!isSearching()) return;
    const std::optional<Cell> cell = current();
    if (!cell) {
        if (!codeSearch_.lines().empty()) editor_.destination = codeSearch_.lines()[0]->place;
        return;
    }
    // A cell that was named in full is shown among its neighbours.
    const Game& game = editor_.session->game();
    const std::string typed = lowerCase(trim(grid_.key().name));
    const bool isNamedCell = grid_.cursor().row == 0 && !game.tables().numbers().find(typed) && findCell(game, typed);
    if (isNamedCell) return show({cell->name(), true});
    gridView_.startTyping();
}

std::optional<Cell> TablesView::current() const {
    return grid_.hasCells() ? std::optional(grid_.cellAt(grid_.cursor())) : std::nullopt;
}

std::vector<TablesView::TreeLine> TablesView::treeLines() const {
    std::vector<TreeLine> lines;
    for (const PageNode& node : tree_) {
        lines.push_back({&node});
        if (!node.key || !unfolded_.contains(*node.key)) continue;
        for (const PageNode& child : node.children) lines.push_back({&child, true});
    }
    return lines;
}

void TablesView::turnPage(bool backwards) {
    std::vector<PageKey> keys;
    for (const TreeLine& line : lines_) {
        if (line.node->key) keys.push_back(*line.node->key);
    }
    const auto position = static_cast<size_t>(std::ranges::find(keys, grid_.key()) - keys.begin());
    turnTo(position == keys.size() ? keys[0] : keys[(position + (backwards ? keys.size() - 1 : 1)) % keys.size()]);
}

void TablesView::drawTreeLine(const TreeLine& line) {
    const PageNode& node = *line.node;
    if (!node.key) return text(node.label, palette().accent);
    const float start = ImGui::GetCursorPosX();
    const float right = ImGui::GetContentRegionMax().x;
    const bool isUnfolded = unfolded_.contains(*node.key);
    if (ImGui::Selectable("##page", node.key == grid_.key())) {
        const bool isOnArrow = !node.children.empty() && ImGui::GetMousePos().x < ImGui::GetItemRectMin().x + em(1.2F);
        if (isOnArrow && unfolded_.erase(*node.key) == 0) unfolded_.insert(*node.key);
        if (!isOnArrow) turnTo(*node.key);
    }
    const float indent = start + em(line.isChild ? 1.6F : 0.9F);
    const std::string label = printable(node.label);
    const std::string count = node.rowCount ? std::to_string(*node.rowCount) : "";
    const bool hasRoomForCount = indent + ImGui::CalcTextSize((label + " " + count).c_str()).x < right;
    tip(hasRoomForCount ? printable(node.help) : std::string(trim(label + "\n" + printable(node.help))));
    if (!node.children.empty()) {
        ImGui::SameLine(start);
        faint(isUnfolded ? "▾" : "▸");
    }
    ImGui::SameLine(indent);
    text(shortenedToFit(label, right - indent));
    if (!hasRoomForCount) return;
    ImGui::SameLine(right - ImGui::CalcTextSize(count.c_str()).x);
    faint(count);
}

void TablesView::drawTree() {
    const size_t unfoldedBefore = unfolded_.size();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, std::floor(em(0.25F))});
    if (revealedInTree_ != grid_.key()) {
        const auto isShown = [&](const TreeLine& line) { return line.node->key == grid_.key(); };
        const auto shown = std::ranges::find_if(lines_, isShown);
        if (shown != lines_.end())
            scrollToRow(static_cast<size_t>(shown - lines_.begin()) - 1, ImGui::GetTextLineHeightWithSpacing(), em(2));
        revealedInTree_ = grid_.key();
    }
    forVisibleRows(lines_.size(), [&](size_t row) { drawTreeLine(lines_[row]); });
    ImGui::PopStyleVar();
    if (unfolded_.size() != unfoldedBefore) lines_ = treeLines();
}

void TablesView::drawMatchesInCode() {
    forVisibleRows(codeSearch_.lines().size(), [&](size_t row) {
        const CodeSearch::Line& line = *codeSearch_.lines()[row];
        if (selectable(fmt::format("{}:{}   {}", printable(line.script), line.place.line, line.text), false))
            editor_.destination = line.place;
    });
}

void TablesView::drawPage() {
    codeSearch_.follow(editor_.session->gamePointer(), isSearching() ? grid_.key().name : "");
    if (codeSearch_.isRunning()) requestFrameIn(kSecondsBetweenLooksAtSearch);
    if (!isSearching()) return gridView_.draw(0);

    const size_t lines = codeSearch_.lines().size();
    const float lineHeight = ImGui::GetTextLineHeightWithSpacing();
    if (grid_.page().table().rows.empty()) {
        faint("No name, label or text matches.");
    } else {
        const float wanted = lines == 0 ? 0 : lineHeight * static_cast<float>(lines) + em(1.3F);
        gridView_.draw(-lineHeight - std::min(wanted, ImGui::GetContentRegionAvail().y / 4));
    }
    if (!codeSearch_.problem().empty()) return text(codeSearch_.problem(), palette().error);
    faint(codeSearch_.isRunning() ? "Searching the code..." : counted(lines, "line") + " of code");
    if (lines != 0) pane("code", {}, true, [&] { drawMatchesInCode(); });
}

void TablesView::draw() {
    const float width = ImGui::GetContentRegionAvail().x;
    follow();
    pane("tree", {std::min(em(12), width * 0.2F), 0}, true, [&] { drawTree(); });
    const bool hasDetails = showsDetails();
    ImGui::SameLine();
    const float detailsWidth = std::max(std::min(em(19), width * 0.28F), width * 0.2F);
    pane("page", {hasDetails ? -detailsWidth : 0, 0}, false, [&] { drawPage(); });
    if (!hasDetails) return;
    // Taking back an added string makes another game.
    grid_.refresh(*editor_.session);
    ImGui::SameLine();
    pane("details", {}, true, [&] { drawDetails(editor_, grid_, looks_, source_); });
}

}  // namespace lupatch::gui
