#include "tables/tables.h"

#include "base/text.h"
#include "tables/catalog_tables.h"
#include "tables/shape_tables.h"
#include "tables/text_table.h"

namespace lupatch {
namespace {

std::vector<Table> unlessEmpty(Table table) {
    std::vector<Table> tables;
    if (!table.rows.empty()) tables.push_back(std::move(table));
    return tables;
}

/// Whether a table is worth building to look for a use. `records` are those that have its literal as a field.
bool mayHold(const TableDefinition& table, const Script& script, const Use& use,
             std::span<const Record* const> records) {
    if (table.rows == TableDefinition::Rows::Values)
        return isScoring(use.role) && use.name.starts_with(table.subject + ".");
    // A table makes its own Use, with no name, for each cell that the script computes.
    if (use.isComputed()) return use.name.empty();
    return std::ranges::any_of(records, [&](const Record* record) {
        // Such a record can be a later assignment to a row of any table.
        if (record->shape == Record::Shape::Fields) return true;
        return fitsSubject(table, *record) && isInScripts(table, script.name);
    });
}

}  // namespace

Tables::Part::Part(std::vector<Table> found, std::unordered_set<const RecordField*> fields)
    : tables(std::move(found)), usedFields(std::move(fields)) {
    for (const Table& table : tables) {
        tableOfName.emplace(table.name, &table);
        auto& rows = rowsOfTable[table.name];
        // A row's name goes before another row's alias.
        for (const TableRow& row : table.rows) rows.emplace(row.name, &row);
        for (const TableRow& row : table.rows) {
            for (const std::string& alias : row.aliases) rows.emplace(lowerCase(alias), &row);
        }
        for (const Cell& cell : cellsOf(table)) {
            for (const Copy& copy : cell.copies())
                cellsOfScript[copy.script].emplace(copy.use->literal, OwnCopy{cell, &copy});
        }
    }
}

const Tables::OwnCopy* Tables::Part::find(const Script& script, const Use& use) const {
    const auto cells = cellsOfScript.find(&script);
    if (cells == cellsOfScript.end()) return nullptr;
    const auto [first, last] = cells->second.equal_range(use.literal);
    const auto own = std::find_if(first, last, [&](const auto& entry) { return entry.second.copy->use == &use; });
    return own == last ? nullptr : &own->second;
}

Tables::Tables(const Game& game) : game_(game), catalog_(game.catalog().tables().size()) {}

const Numbers& Tables::numbers() const {
    return *numbers_.get([this] { return std::make_shared<const Numbers>(game_); });
}

const HashNames& Tables::hashNames() const {
    return *hashNames_.get([this] { return std::make_shared<const HashNames>(game_); });
}

const Tables::Part& Tables::catalogPart(size_t position) const {
    return catalog_[position].get([&] {
        const std::lock_guard lock(catalogRecordsMutex_);
        if (!catalogRecords_) catalogRecords_ = std::make_shared<GameRecords>(recordsForCatalogTables(game_));
        std::unordered_set<const RecordField*> usedFields;
        Table table = buildCatalogTable(*catalogRecords_, game_.catalog().tables()[position], usedFields);
        return Part(unlessEmpty(std::move(table)), std::move(usedFields));
    });
}

const Tables::Part& Tables::shapePart() const {
    return shapes_.get([this] {
        std::unordered_set<const RecordField*> usedFields;
        for (size_t i = 0; i < catalog_.size(); ++i)
            usedFields.insert(catalogPart(i).usedFields.begin(), catalogPart(i).usedFields.end());
        GameRecords records(game_);
        return Part(buildShapeTables(records, std::move(usedFields)));
    });
}

const Tables::Part& Tables::textPart() const {
    return text_.get([this] { return Part(unlessEmpty(textTable(game_))); });
}

const Tables::Part& Tables::partNamed(const std::string& table) const {
    if (table == kTextTable) return textPart();
    const std::vector<TableDefinition>& defined = game_.catalog().tables();
    const auto definition = std::ranges::find(defined, table, &TableDefinition::name);
    return definition == defined.end() ? shapePart() : catalogPart(static_cast<size_t>(definition - defined.begin()));
}

std::vector<const Table*> Tables::ofCatalog() const {
    std::vector<const Table*> tables;
    for (size_t i = 0; i < catalog_.size(); ++i) {
        for (const Table& table : catalogPart(i).tables) tables.push_back(&table);
    }
    return tables;
}

std::vector<const Table*> Tables::ofScripts() const {
    std::vector<const Table*> tables = ofCatalog();
    for (const Table& table : shapePart().tables) tables.push_back(&table);
    return tables;
}

std::vector<const Table*> Tables::all() const {
    std::vector<const Table*> tables = ofScripts();
    for (const Table& table : textPart().tables) tables.push_back(&table);
    return tables;
}

const Table* Tables::find(std::string_view name) const {
    const std::string lower = lowerCase(name);
    const auto& tableOfName = partNamed(lower).tableOfName;
    const auto found = tableOfName.find(lower);
    return found == tableOfName.end() ? nullptr : found->second;
}

const TableRow* Tables::findRow(const Table& table, std::string_view name) const {
    const auto& rows = partNamed(table.name).rowsOfTable.at(table.name);
    auto found = rows.find(lowerCase(name));
    if (found == rows.end()) found = rows.find(fmt::format("{:08x}", nameHash(name)));
    return found == rows.end() ? nullptr : found->second;
}

std::optional<size_t> Tables::findColumn(const Table& table, std::string_view name) {
    const auto found = std::ranges::find(table.columns, lowerCase(name), &TableColumn::name);
    return found == table.columns.end() ? std::nullopt : std::optional<size_t>(found - table.columns.begin());
}

std::span<const Record* const> Tables::recordsWith(const Script& script, uint32_t literal) const {
    const std::lock_guard lock(recordsByLiteralMutex_);
    const auto [entry, isNew] = recordsByLiteral_.try_emplace(script.values.identity());
    if (isNew) {
        for (const Record& record : script.values.records().records) {
            for (const RecordField& field : record.fields) {
                if (!field.isComputed()) entry->second[field.literal].push_back(&record);
            }
        }
    }
    const auto found = entry->second.find(literal);
    return found == entry->second.end() ? std::span<const Record* const>() : found->second;
}

const Tables::OwnCopy* Tables::findInTables(const Script& script, const Use& use) const {
    if (use.type == DatumType::Text) return textPart().find(script, use);
    const bool scores = isScoring(use.role);
    if (scores && !script.values.outline().mayHaveCatalogRows) return nullptr;
    const std::span<const Record* const> records = recordsWith(script, use.literal);
    // Tables that are named by the game's text come last, because it takes long to read.
    for (const bool needsText : {false, true}) {
        for (size_t i = 0; i < catalog_.size(); ++i) {
            const TableDefinition& table = game_.catalog().tables()[i];
            if ((table.naming == TableDefinition::Naming::Text) != needsText || !mayHold(table, script, use, records))
                continue;
            if (const OwnCopy* own = catalogPart(i).find(script, use)) return own;
        }
    }
    const bool mayHaveShape = use.isComputed() ? use.name.empty() : !scores && !records.empty();
    return mayHaveShape ? shapePart().find(script, use) : nullptr;
}

Cell Tables::cellOf(const Copy& copy) const {
    if (const OwnCopy* own = findInTables(*copy.script, *copy.use)) return own->cell;
    const std::optional<Cell> loose = numbers().find(copy.use->name);
    if (!loose) fail("the script {} has no cell for {}", copy.script->name, copy.use->name);
    return *loose;
}

std::string Tables::scriptNameOf(const Copy& copy) const {
    const bool isNamed = copy.use->type == DatumType::Number || copy.use->type == DatumType::Text;
    return isNamed && !copy.use->name.empty() ? copy.use->name : cellOf(copy).name();
}

std::vector<std::string> Tables::otherCellsOf(const Copy& copy) const {
    std::vector<std::string> names = copy.sharedWith();
    for (std::string& name : names) {
        if (const std::optional<Cell> other = numbers().find(name)) name = other->name();
    }
    if (!names.empty() || copy.use->isComputed()) return names;
    const OwnCopy* own = findInTables(*copy.script, *copy.use);
    if (!own) return names;
    const Part& part = partNamed(own->cell.table->name);
    const auto [first, last] = part.cellsOfScript.at(copy.script).equal_range(copy.use->literal);
    for (auto entry = first; entry != last; ++entry) {
        const Cell& cell = entry->second.cell;
        // Two tables can be two views of the same record.
        if (cell.table == own->cell.table && cell != own->cell) names.push_back(cell.name());
    }
    return names;
}

std::optional<Copy> Tables::wordAt(const Script& script, uint32_t literal) const {
    const Use* word = wordUseAt(script, literal);
    const OwnCopy* own = word ? findInTables(script, *word) : nullptr;
    return own ? std::optional(*own->copy) : std::nullopt;
}

}  // namespace lupatch
