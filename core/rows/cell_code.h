// Writes cells that a script lacks, in the way that another row writes them, and takes such cells out again.
#pragma once

#include "rows/row_code.h"

namespace lupatch::rows {

/// A cell that has no value of its own.
struct BlankCell {
    const Table* table = nullptr;
    /// Never a level's row.
    const TableRow* row = nullptr;
    /// The level, or other occasion, that is to have its own value. Empty for the row itself.
    std::string level;
    size_t column = 0;

    std::string name() const;
    /// Null unless the level has own values for this row already.
    const TableRow* levelRow(const Game& game) const;
};

/// None if the name is that of a cell with a value, or of no cell that could have one.
std::optional<BlankCell> findBlankCell(const Game& game, std::string_view name);

/// The statement that stores this literal and nothing else. Raises an Error if there is none.
NodeId storeOf(const EditableScript& script, NodeId literal);

/// For one stage of a ScratchGame. Both raise an Error where no other row shows how it is done.
class CellWriter {
public:
    explicit CellWriter(ScratchGame& scratch) : scratch_(scratch), code_(scratch) {}

    /// The cell gets what it inherits, or else what another row has, so that it has the type and kind of its column.
    /// Returns the scripts that it changes.
    std::vector<ScriptCopy> fill(const BlankCell& cell, const FileFilter& filter);
    std::vector<ScriptCopy> clear(const Cell& cell, const FileFilter& filter);
    /// False if the cell has to wait for the next stage, as this one already writes the table that it would be in.
    bool isReady(const BlankCell& cell) const;

private:
    struct Example;
    struct Step;

    const Example& exampleFor(const BlankCell& cell);
    std::vector<Step> wayOf(const BlankCell& cell, const RowCode& code);
    void fillInRow(const BlankCell& cell, const ScriptCopy& copy);
    void fillByStatement(const BlankCell& cell, const ScriptCopy& copy, const RowCode& code);
    std::vector<ScriptCopy> fillInLevel(const BlankCell& cell, const FileFilter& filter);
    std::string storeInLevel(const BlankCell& cell);
    std::string valueFor(const BlankCell& cell);

    ScratchGame& scratch_;
    CodeOfTables code_;
    std::map<std::pair<const Table*, size_t>, std::shared_ptr<const Example>> examples_;
    /// The rows to which this stage has added a whole table, with the level.
    std::set<std::pair<const TableRow*, std::string>> growing_;
};

}  // namespace lupatch::rows
