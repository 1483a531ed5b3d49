// Values as rows and columns under their own names. A cell is called TABLE.ROW.COLUMN.
#pragma once

#include <deque>

#include "base/text.h"
#include "game/game.h"

namespace lupatch {

struct Record;
struct RowKey;

struct TableColumn {
    std::string name;
    std::string label;
    std::string help;
    /// What the retail game has, if that is known.
    std::optional<Range> range;
    /// The lowest amount that is known to hang the game.
    std::optional<double> hangsAt;
    /// For a string that must be the name of something that the game has, what that is: "weapon".
    std::string names;
    /// True for a field that the game does not use, and is known to hang on.
    bool hangsWithAnyValue = false;
    /// The path of the field behind it, such as `color.1`, in lower case. Empty if no row has that field.
    std::string field;

    /// For people: its label, or else its name written as words.
    std::string title() const;
};

struct TableCell {
    /// Empty if the script does not write this cell. A cell that is shown and cannot be set, such as a row's level, has
    /// a computed Use.
    std::vector<Copy> copies;
    /// True if the row has no value of its own here, and shows the copies of its base row.
    bool isInherited = false;
};

/// Where one copy of a script makes a row.
struct RowSource {
    ScriptCopy copy;
    const Record* record = nullptr;
    /// The one that names the row. Null if nothing in the record does.
    const RowKey* key = nullptr;
};

struct TableRow {
    std::string name;
    std::string label;
    /// Other names that it answers to, such as its hash in hexadecimal.
    std::vector<std::string> aliases;
    /// False if its name is only a position, which other editions of the game may give to another row.
    bool hasKey = true;
    /// For a level's own values, the position of the row that they override.
    std::optional<size_t> base;
    /// One for each column.
    std::vector<TableCell> cells;
    /// Only for game text: the containers whose language files hold the string, and the scripts that use its hash.
    std::vector<std::string> containers;
    std::vector<std::string> scripts;
    /// Empty for a level's own values, for text, and in a table of scoring values.
    std::vector<RowSource> sources;

    /// True if its name says only where it stands among the others, as for an item of a list.
    bool isNumbered() const { return !hasKey || (!sources.empty() && !sources[0].key && isAllDigits(name)); }
};

struct Table {
    enum class Origin : uint8_t { Catalog, Text, Shape, Numbers, Textures };

    std::string name;
    std::string label;
    Origin origin = Origin::Shape;
    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
    /// Owns the Uses of its computed cells.
    std::shared_ptr<const std::deque<Use>> computedUses;
    /// Only for the tables of tables/numbers.h, whose cells look there for their homes.
    const Game* game = nullptr;
    /// The names of the columns that matter most to a player.
    std::vector<std::string> first;
};

}  // namespace lupatch
