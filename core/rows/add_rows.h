// The first stage of a reshaping: which rows can be added, under which names, and whether they came out as asked.
#pragma once

#include "change/assignment.h"
#include "rows/copy_row.h"

namespace lupatch::rows {

struct AddedRows {
    /// Each as TABLE.ROW, by its name once all are there.
    std::set<std::string> names;
    /// Those names by what was typed, which may be a whole key such as `fear.fear_ghost`.
    std::map<std::string, std::string> typedNames;
    /// The numbers of the columns that count up. They are still to be written.
    std::vector<Assignment> counts;
    /// Their text, by their names.
    std::map<std::string, ChangeSet> texts;
    std::vector<std::string> notes;
};

struct AddOptions {
    /// Whether an edit with an unknown table or model is left as it is, and is no Error.
    bool leavesUnknown = false;
    /// A game whose rows a counting column also stays clear of.
    std::function<const Game&()> otherRows;
};

/// Does each edit that adds a row, and marks it as done. A model may be a row that an earlier edit adds.
AddedRows addRows(ScratchGame& scratch, std::vector<Assignment>& edits, const AddOptions& options);

/// The highest number so far, if the column's whole numbers count up through the rows.
std::optional<int64_t> lastCountOf(const Table& table, size_t column);

/// True for a row that some layer's code has written.
bool isAddedRow(const TableRow& row);

/// Runs the work, and puts the edit's place and name in front of any Error.
void withinEdit(const Assignment& edit, const std::function<void()>& work);

}  // namespace lupatch::rows
