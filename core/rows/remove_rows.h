#pragma once

#include "rows/row_code.h"

namespace lupatch::rows {

/// Takes rows out of every copy of their scripts, with all that levels set for them. For one stage of a ScratchGame.
class RowRemover {
public:
    explicit RowRemover(ScratchGame& scratch) : scratch_(scratch), code_(scratch) {}

    void remove(const Table& table, const TableRow& row);
    /// Raises an Error if the code that stays needs a local of a removed row, or an `if` has only its `else` left.
    void finish();

private:
    void removeOwnValues(const TableRow& row);
    void removeAddedSymbols(const ScriptCopy& copy, const RowCode& code);

    ScratchGame& scratch_;
    CodeOfTables code_;
    std::map<EditableScript*, std::set<NodeId>> elements_;
    std::map<EditableScript*, std::vector<NodeId>> holders_;
    std::map<const Table*, std::multimap<size_t, const TableRow*>> levelRows_;
};

}  // namespace lupatch::rows
