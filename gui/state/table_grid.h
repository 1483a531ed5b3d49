// A page as a spreadsheet shows it: which rows and columns are in view, and which cells are selected. It draws nothing.
#pragma once

#include "app/session.h"
#include "change/table_view.h"
#include "state/page.h"

namespace lupatch::gui {

class TableGrid {
public:
    /// Counted in the rows and columns that are in view.
    struct Spot {
        size_t row = 0;
        size_t column = 0;

        auto operator<=>(const Spot&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
    };

    /// Besides a table's own columns, `row` and `label` stand for the rows' names and labels.
    struct Query {
        /// By column: a word to look for, or a test such as `>100`.
        std::map<std::string, std::string> filters;
        std::set<std::string> hidden;
        std::string sortBy;
        bool descends = false;
        bool onlyChanged = false;

        bool operator==(const Query&) const = default;
    };

    /// Each page keeps its query while another is shown.
    void turnTo(const PageKey& key);
    void forgetQueries();
    /// Does nothing unless the page, the query or the game has changed, so rows stay put while they are edited.
    void refresh(const Session& session);
    /// Puts the cursor on the cell: in its table, or else in a list. Filters that would hide it are dropped.
    void goTo(const Session& session, const Cell& cell);

    const PageKey& key() const { return key_; }
    const Page& page() const { return page_; }
    const TableView& view() const { return view_; }
    /// Changes whenever the page is another object.
    uint64_t generation() const { return generation_; }
    size_t rowCount() const { return view_.rows.size(); }
    size_t columnCount() const { return view_.columns.size(); }
    bool hasCells() const { return rowCount() != 0 && columnCount() != 0; }
    const TableRow& rowAt(size_t row) const { return *view_.rows[row]; }
    const TableColumn& columnAt(size_t column) const { return page_.table().columns[view_.columns[column]]; }
    const TableCell& contentAt(Spot spot) const { return rowAt(spot.row).cells[view_.columns[spot.column]]; }
    Cell cellAt(Spot spot) const { return page_.cellAt(rowAt(spot.row), view_.columns[spot.column]); }
    /// The filters, as `--where` would have them.
    const std::vector<std::string>& conditions() const { return conditions_; }
    /// What is wrong with a filter. Empty if nothing is.
    const std::string& problem() const { return problem_; }

    /// The cell that typing starts in. It stays where it is while the selection is stretched.
    Spot cursor() const { return blocks_.back().from; }
    Spot lastSpot() const { return {rowCount() - 1, columnCount() - 1}; }
    bool isSelected(Spot spot) const;
    bool isOneSelected() const { return blocks_.size() == 1 && blocks_[0].from == blocks_[0].to; }
    /// Row by row.
    std::vector<Spot> selection() const;
    /// `add` keeps the blocks that are selected already.
    void select(Spot from, Spot to, bool add = false);
    void stretchTo(Spot spot) { blocks_.back().to = spot; }
    /// It stops at the table's edges. With `stretches`, it moves the far corner of the selection and not the cursor.
    void move(ptrdiff_t rows, ptrdiff_t columns, bool stretches = false);
    /// As Tab does: along the row, and on into the next.
    void moveOn(bool backwards);

    Query query;
    /// The view scrolls to this cell, and then resets it.
    std::optional<Spot> toReveal;

private:
    struct Block {
        Spot from;
        Spot to;

        Spot topLeft() const { return {std::min(from.row, to.row), std::min(from.column, to.column)}; }
        Spot bottomRight() const { return {std::max(from.row, to.row), std::max(from.column, to.column)}; }
    };

    void makePage(const Session& session);
    void applyQuery(const Edits& edits);
    /// Returns false if that cell is not in view.
    bool selectByNames(const std::string& row, const std::string& column);

    PageKey key_;
    std::map<PageKey, Query> queriesOfPages_;
    GamePointer game_;
    std::shared_ptr<const ValueSearch> search_;
    Page page_;
    uint64_t generation_ = 0;
    /// What the page and the view were made from.
    std::optional<PageKey> builtKey_;
    size_t builtPendingCount_ = 0;
    Query builtQuery_;

    TableView view_;
    std::vector<std::string> conditions_;
    std::string problem_;
    std::vector<Block> blocks_ = {{}};
};

}  // namespace lupatch::gui
