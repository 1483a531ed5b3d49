// Writes copies of rows into their scripts. A copy gets its own key, its own variables and its own hash for its text.
// All else is as the model has it.
#pragma once

#include "rows/row_code.h"

namespace lupatch::rows {

struct NewRow {
    const Table* table = nullptr;
    const TableRow* model = nullptr;
    /// As it was typed. Empty for a row that only has a number.
    std::string key;
    /// For such a row, the one that it goes in front of. Null for the end.
    const TableRow* before = nullptr;
};

struct CopiedRow {
    /// Where the game will look for its text. None if the model has no text.
    std::optional<uint32_t> textHash;
    /// The global or function by which scripts can use it. Empty if it has none.
    std::string variable;
    /// Statements of the model's that the copy does not have, as Lua.
    std::vector<std::string> leftOut;
};

/// For one stage of a ScratchGame.
class RowCopier {
public:
    explicit RowCopier(ScratchGame& scratch) : scratch_(scratch), code_(scratch) {}

    /// Into every copy of the model's script. Raises an Error, which shows the code, where that cannot be done safely.
    CopiedRow add(const NewRow& row);

private:
    class Copying;

    /// Sets a new global beside the one that it is modelled on, wherever a script sets that. False if none does.
    bool defineBeside(const std::string& model, const std::string& name);
    /// The element after which a copy goes: the end of the last row that has the same locals in sight as the model.
    NodeId endOfLastRow(const EditableScript& script, TableCode& table, const RowCode& model);

    ScratchGame& scratch_;
    CodeOfTables code_;
    /// What this stage has used so far: names in each script, new globals, and numbers that count up.
    std::set<std::pair<const EditableScript*, std::string>> names_;
    std::set<std::string> globals_;
    std::map<std::pair<const EditableScript*, NodeId>, int64_t> lastNumbers_;
    /// By the table and the list that rows are in: the position at which each ends.
    std::map<const TableCode*, std::map<NodeId, std::set<uint32_t>>> endsOfRows_;
};

}  // namespace lupatch::rows
