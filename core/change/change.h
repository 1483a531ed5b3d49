// The one type for a before and an after. Plans, the history, comparisons and the editor's lists all hold these.
#pragma once

#include "change/change_set.h"

namespace lupatch {

struct ShownValue {
    /// As the script spells it. Empty where it is not known.
    std::string text;
    /// None for a computed value, and where only the text was kept.
    std::optional<Datum> datum;
};

struct ChangedCopy {
    /// Empty where that is not known, or where it stands for every copy.
    std::string file;
    /// Where the user can choose among copies, its position in the list of ticks.
    std::optional<size_t> tick;
    /// Only in a comparison and in a plan: which value of the earlier game it is.
    std::optional<ValueKey> key;
};

/// What becomes of one cell, or of one script's code, in some of its copies. It points into no game.
struct Change {
    /// What JSON gives as `name`. For code, the script's name.
    std::string scriptName;
    /// Empty for what is in no table.
    std::string cell;
    std::string script;
    /// Absent for a value that is added.
    std::optional<ShownValue> before = ShownValue();
    /// Absent for a value that is removed.
    std::optional<ShownValue> after = ShownValue();
    /// Only for code: the hunks of a unified diff.
    std::string diff;
    /// Whose the value was: a mod's name, "your own edit" or "another program". Empty for the game's own.
    std::string holder;
    /// What it means, and anything else to say of it. Only a report fills these in.
    std::string label;
    std::string remark;
    std::vector<ChangedCopy> copies;

    /// The one name that people see.
    const std::string& name() const { return cell.empty() ? scriptName : cell; }
    std::string beforeText() const { return before ? before->text : "added"; }
    std::string afterText() const { return after ? after->text : "removed"; }
    std::vector<std::string> files() const;
    /// What undoing it would be.
    Change reversed() const;
};

/// Changes that differ only in their copies become one, in the place of the first.
std::vector<Change> withCopiesJoined(std::vector<Change> changes);

}  // namespace lupatch
