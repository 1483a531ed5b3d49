// Which values the table shows, in which order, and which of them are selected.
#pragma once

#include "app/session.h"

namespace lupatch::gui {

class ValueList {
public:
    enum class Column : uint8_t { Label, Name, Original, Value, Kind, Copies };

    struct Query {
        enum class Show : uint8_t { Scoring, Group, Script, Changed, Everything };

        Show show = Show::Scoring;
        std::string group;
        /// Empty for the whole group.
        std::string script;
        /// Words that must all occur, or patterns. A search looks in every group.
        std::string search;
        std::optional<Column> sortBy;
        bool descending = false;

        bool operator==(const Query&) const = default;
    };

    struct Group {
        std::string name;
        size_t count = 0;
        std::vector<std::pair<std::string, size_t>> scripts;
    };

    /// Keeps the query, and the selection by name. The earlier game must still exist.
    void setGame(const Game& game);
    /// Does nothing unless the query has changed, so rows stay put while they are edited.
    void refresh(const Session& session);

    const std::vector<const Value*>& rows() const { return rows_; }
    /// The last is every number, by script.
    const std::vector<Group>& groups() const { return groups_; }
    std::optional<size_t> rowOf(const Value* value) const;

    const Value* current() const { return current_; }
    bool isSelected(const Value* value) const { return selected_.contains(value); }
    size_t selectedCount() const { return selected_.size(); }
    Selection selection() const { return {selected_.begin(), selected_.end()}; }
    void select(const Value* value, bool toggle = false, bool extend = false);
    void selectAll();
    /// Selects the row that far from the current one, and brings it into view.
    void move(int rows);

    Query query;
    bool scrollToCurrent = false;

private:
    bool admits(const Value& value, const Session& session) const;
    void sort(const Session& session);

    std::optional<Query> built_;
    size_t builtPending_ = 0;
    std::vector<const Value*> rows_;
    /// Made at the first search, since it needs the tables.
    std::vector<std::string> rowWords_;
    std::vector<Group> groups_;
    std::set<const Value*> selected_;
    const Value* current_ = nullptr;
};

}  // namespace lupatch::gui
