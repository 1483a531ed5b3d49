// Finds the code that makes a row, starting from the literals in its cells.
//
// A row is at least its call, entry, branch or function. It also has each statement of the same block that works on
// the variable which holds it, and each that hands that variable on in the way that other rows do. So a level's medals
// are the set, its four scores, the game mode that takes the set, and the call that gives the mode to its level.
#pragma once

#include "rows/scratch_game.h"

namespace lupatch::rows {

struct RowCode {
    /// Elements of one list, in order.
    std::vector<NodeId> elements;
    /// Those of them that hand the row to something that other rows share.
    std::vector<NodeId> links;
    /// The names that the elements give a value to: variables, and the field that holds the row.
    std::vector<NodeId> holders;
    /// The Arguments or the Table in which the row's fields are written. kNoNode if statements write them.
    NodeId fields = kNoNode;
};

/// The rows of one table in one script.
class TableCode {
public:
    TableCode(const EditableScript& script, const Table& table, const Script& copy);

    /// The rows that the script makes, without any level's own values.
    const std::vector<const TableRow*>& rows() const { return rows_; }
    /// Raises an Error, which shows the code, if the row's code cannot be told from that of other rows.
    const RowCode& codeOf(const TableRow& row);
    /// The same, and null in place of that Error.
    const RowCode* findCodeOf(const TableRow& row);
    /// The literal of a cell in this script, or kNoNode.
    NodeId nodeOf(const TableCell& cell) const;
    /// The other statements of this one's block that call the same function in the same way.
    const std::vector<NodeId>& statementsLike(NodeId statement);

private:
    const RowSource* sourceOf(const TableRow& row) const;
    std::vector<NodeId> literalsOf(const TableRow& row) const;
    void findMainElement(const TableRow& row, const std::vector<NodeId>& literals, RowCode& code) const;
    void addUsers(const TableRow& row, NodeId variable, RowCode& code);
    bool belongsToOthers(NodeId element, const TableRow& row) const;
    NodeId ownDefinitionOf(const TableRow& row, NodeId object) const;
    bool isOwnReceiver(NodeId receiver, NodeId link);

    const EditableScript& script_;
    const Script& copy_;
    std::vector<const TableRow*> rows_;
    std::set<std::string_view> variables_;
    /// The row whose literals lie below each node. Null where those of several rows do.
    std::unordered_map<NodeId, const TableRow*> rowBelow_;
    std::unordered_map<const TableRow*, RowCode> known_;
    std::map<NodeId, std::unordered_map<patch::Print, std::vector<NodeId>>> statementsByShape_;
};

/// The copies of scripts that make the row, or that give a level's row its own values.
std::vector<ScriptCopy> scriptsOf(const TableRow& row, const FileFilter& filter = {});

/// Remembers the TableCode of each table and script, for one stage of a ScratchGame.
class CodeOfTables {
public:
    explicit CodeOfTables(ScratchGame& scratch) : scratch_(scratch) {}

    TableCode& of(const Table& table, const ScriptCopy& copy) {
        return known_.try_emplace({&table, copy.script}, scratch_.read(copy), table, *copy.script).first->second;
    }

private:
    ScratchGame& scratch_;
    std::map<std::pair<const Table*, const Script*>, TableCode> known_;
};

}  // namespace lupatch::rows
