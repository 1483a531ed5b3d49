// A game's tables, and the ways into them: by name, and from a copy to its cell.
#pragma once

#include <map>
#include <unordered_set>

#include "tables/numbers.h"

namespace lupatch {

class GameRecords;
class HashNames;
struct Record;
struct RecordField;

constexpr std::string_view kTextTable = "text";

/// Get it from `Game::tables()`. Each of the catalog's tables is made when it is first needed, and so are the numbers,
/// the text, and the tables that are found by their shape. These last take longest, and need all of the catalog's.
class Tables {
public:
    explicit Tables(const Game& game);

    const Numbers& numbers() const;
    const HashNames& hashNames() const;

    /// Those that have rows, in the catalog's order.
    std::vector<const Table*> ofCatalog() const;
    /// The catalog's, and then those found by their shape.
    std::vector<const Table*> ofScripts() const;
    /// Those of the scripts, and then the text if the game has any.
    std::vector<const Table*> all() const;

    /// These take any letter case, and give null or none for an unknown name. A row also answers to its aliases, and
    /// to any name whose hash is its key.
    const Table* find(std::string_view name) const;
    const TableRow* findRow(const Table& table, std::string_view name) const;
    static std::optional<size_t> findColumn(const Table& table, std::string_view name);

    /// The cell that has this copy as its own; of several, the earliest. The copy must be of this game.
    Cell cellOf(const Copy& copy) const;
    /// What stored changes call the copy, and JSON and CSV give as `name`. A script names only numbers and text, so for
    /// anything else it is the cell's name.
    std::string scriptNameOf(const Copy& copy) const;
    /// The names of the further cells that this copy's one literal is in.
    std::vector<std::string> otherCellsOf(const Copy& copy) const;
    /// The flag, string or symbol at this position of the script, if it is in a cell.
    std::optional<Copy> wordAt(const Script& script, uint32_t literal) const;

private:
    struct OwnCopy {
        Cell cell;
        const Copy* copy = nullptr;
    };

    /// Tables that are made together.
    struct Part {
        explicit Part(std::vector<Table> found, std::unordered_set<const RecordField*> fields = {});

        const OwnCopy* find(const Script& script, const Use& use) const;

        std::vector<Table> tables;
        /// The fields that have become its cells.
        std::unordered_set<const RecordField*> usedFields;
        std::unordered_map<std::string, const Table*> tableOfName;
        std::unordered_map<std::string, std::unordered_map<std::string, const TableRow*>> rowsOfTable;
        /// By the position of the value. One literal can be in several cells.
        std::unordered_map<const Script*, std::multimap<uint32_t, OwnCopy>> cellsOfScript;
    };

    using RecordsByLiteral = std::unordered_map<uint32_t, std::vector<const Record*>>;

    const Part& catalogPart(size_t position) const;
    const Part& shapePart() const;
    const Part& textPart() const;
    const Part& partNamed(const std::string& table) const;
    std::span<const Record* const> recordsWith(const Script& script, uint32_t literal) const;
    /// Null for a loose number, and for a word that is in no cell.
    const OwnCopy* findInTables(const Script& script, const Use& use) const;

    const Game& game_;
    Lazy<std::shared_ptr<const Numbers>> numbers_;
    Lazy<std::shared_ptr<const HashNames>> hashNames_;
    /// One for each table that the catalog defines.
    std::vector<Lazy<Part>> catalog_;
    Lazy<Part> shapes_;
    Lazy<Part> text_;
    mutable std::mutex catalogRecordsMutex_;
    mutable std::shared_ptr<GameRecords> catalogRecords_;
    mutable std::mutex recordsByLiteralMutex_;
    mutable std::unordered_map<const void*, RecordsByLiteral> recordsByLiteral_;
};

}  // namespace lupatch
