// An edit as it is typed. It is plain data that names no game, so a mod can keep it as one line of text.
#pragma once

#include "change/new_value.h"

namespace lupatch {

/// A test of a table's rows, such as `faction=*cop*`.
struct RowCondition {
    enum class Test : uint8_t { Differs, AtMost, AtLeast, Equals, Below, Above };

    std::string column;
    Test test = Test::Equals;
    /// For `=` and `!=` it is a pattern.
    std::string operand;

    static RowCondition parse(std::string_view text);
    std::string text() const;
};

struct Assignment {
    enum class Action : uint8_t {
        Set,
        /// The target is TABLE.KEY, and the value the name of the row to copy.
        AddRow,
        /// The target is TABLE.ROW.
        RemoveRow,
        /// Nothing is left to do, as rows/reshape.h has done it.
        Done,
    };

    /// A name or a pattern.
    std::string target;
    NewValue value;
    /// Where it was written, for errors.
    std::string location;
    /// Only the copies in this file; empty for all.
    std::string file;
    /// Only the cells of the rows that pass all of these.
    std::vector<RowCondition> where;
    Action action = Action::Set;

    static Assignment addingRow(const std::string& table, const std::string& key, const std::string& model);
    static Assignment removingRow(const std::string& table, const std::string& row);
    /// Whether a line says `add TABLE.KEY like ROW` or `remove TABLE.ROW`, or is a mistaken try at one of those.
    static bool isRowLine(std::string_view line);

    /// From NAME=VALUE. All that follows the `=` is the value.
    static Assignment parse(std::string_view text);
    /// From `NAME = VALUE where CONDITION and CONDITION # comment`, or a line about a row. None for a line with nothing
    /// but a comment.
    static std::optional<Assignment> parseLine(std::string_view line);
    /// The line that `parseLine` reads back. It does not hold `location` or `file`.
    std::string line() const;
};

}  // namespace lupatch
