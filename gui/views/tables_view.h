#pragma once

#include "state/code_search.h"
#include "state/page_tree.h"
#include "views/grid_view.h"
#include "views/value_source.h"

namespace lupatch::gui {

/// The tree of pages, the grid with one of them or with what a search has found, and the details of a cell.
class TablesView {
public:
    explicit TablesView(Editor& editor) : editor_(editor), gridView_(editor, grid_, looks_) {}

    /// For another game.
    void startOver();
    /// Takes in what has changed in the session. It costs nothing if that is nothing.
    void follow();
    void draw();

    void show(const ToCell& destination);
    /// With no words, the page from before the search comes back.
    void search(const std::string& words);
    bool isSearching() const { return grid_.key().kind == PageKey::Kind::Search; }
    void editMatch();
    void turnTo(const PageKey& key);
    /// To the next or the previous page of the tree.
    void turnPage(bool backwards);

    /// None if the page is empty.
    std::optional<Cell> current() const;
    TableGrid& grid() { return grid_; }
    GridView& gridView() { return gridView_; }

    /// They start hidden beside the game's own tables, which are wide. Each kind of page keeps the user's choice.
    bool& showsDetails() {
        return grid_.page().isList() || grid_.page().hasScores() ? detailsInLists_ : detailsInTables_;
    }

private:
    struct TreeLine {
        const PageNode* node = nullptr;
        bool isChild = false;
    };

    std::vector<TreeLine> treeLines() const;
    void drawTreeLine(const TreeLine& line);
    void drawTree();
    void drawMatchesInCode();
    void drawPage();

    Editor& editor_;
    bool detailsInLists_ = true;
    bool detailsInTables_ = false;
    /// What the tree was made from.
    GamePointer game_;
    std::vector<PageNode> tree_;
    std::vector<TreeLine> lines_;
    std::set<PageKey> unfolded_;
    std::optional<PageKey> revealedInTree_;
    PageKey beforeSearch_;

    TableGrid grid_;
    CellLooks looks_;
    GridView gridView_;
    ValueSource source_;
    CodeSearch codeSearch_;
};

}  // namespace lupatch::gui
