#include "tables/build_table.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "tables/row_names.h"

namespace lupatch {
namespace {

/// A table has at most this many places for each that is filled, so its size stays in proportion to the scripts'.
constexpr size_t kMostPlacesPerCell = 128;
/// A field that one record writes more often than this is a variable at work, and its further values get no column.
constexpr int kMostWritesOfField = 9;

bool matchesAny(const std::vector<std::string>& patterns, std::string_view text) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matchesPattern(pattern, text); });
}

class TableBuilder {
public:
    TableBuilder(GameRecords& game, const TableDefinition& definition,
                 std::unordered_set<const RecordField*>& usedFields)
        : game_(game), definition_(definition), usedFields_(usedFields) {
        for (const ColumnDefinition& column : definition.columns) {
            if (column.name == "*") continue;
            const size_t position = columnNamed(column.name);
            columns_[position] = columnFrom(column);
        }
        definedColumns_ = columns_.size();
    }

    Table run(const std::vector<FoundRecord>& records) {
        const auto takesLargest = [](const ColumnDefinition& column) { return matchesAny(column.from, kFromLargest); };
        if (std::ranges::any_of(definition_.columns, takesLargest)) largestPath_ = pathOfLargestNumbers(records);
        for (NamedRow& named : nameRows(game_, definition_, records)) addRow(std::move(named));
        return finish();
    }

private:
    struct Source {
        const RecordScript* version = nullptr;
        const RecordField* field = nullptr;
    };

    struct RowDraft {
        TableRow row;
        /// By column. There is at most one source from each version of a script.
        std::map<size_t, std::vector<Source>> cells;
        /// Only for a row that belongs to one level.
        const RecordScript* levelScript = nullptr;
    };

    /// The original amounts are used, so that no edit moves a column.
    std::string pathOfLargestNumbers(const std::vector<FoundRecord>& records) {
        std::map<std::string, double> sums;
        for (const FoundRecord& found : records) {
            for (const RecordField& field : found.record->fields) {
                const auto isThisHash = [&](const RowKey& key) { return key.literal == field.literal; };
                if (field.isComputed() || std::ranges::any_of(found.record->keys, isThisHash)) continue;
                for (const Copy& copy : game_.copiesOf(*found.version, field.literal)) {
                    const Use& use = copy.original ? *copy.original : *copy.use;
                    if (use.type == DatumType::Number && !use.isHash) sums[field.path] += use.value.asDouble();
                }
            }
        }
        const auto largest = std::ranges::max_element(sums, {}, [](const auto& sum) { return sum.second; });
        return largest == sums.end() ? "" : largest->first;
    }

    size_t columnNamed(const std::string& name) {
        const auto [entry, isNew] = columnOfName_.try_emplace(name, columns_.size());
        if (isNew) columns_.push_back({.name = name});
        return entry->second;
    }

    /// The column that the definition gives a field of this path, or none.
    std::optional<size_t> definedColumnFor(std::string_view path) {
        for (const ColumnDefinition& column : definition_.columns) {
            for (const std::string& from : column.from) {
                if (from == kFromLargest ? path != largestPath_ : !matchesPattern(from, path)) continue;
                return columnNamed(column.name == "*" ? partUnderStar(from, path) : column.name);
            }
        }
        return std::nullopt;
    }

    /// `named` is the path with the parameter's name in place of `arg3`. None for a field that is skipped.
    std::optional<size_t> columnFor(std::string_view path, const std::string& named) {
        const auto [entry, isNew] = columnOfPath_.try_emplace(fmt::format("{} {}", path, named));
        std::optional<size_t>& column = entry->second;
        if (!isNew) return column;
        column = definedColumnFor(named);
        if (!column) column = definedColumnFor(path);
        if (column) noteField(*column, named);
        if (column || matchesAny(definition_.skip, path) || matchesAny(definition_.skip, named)) return column;
        // A field is not what the catalog describes just because it has the name of a column.
        const auto namesake = columnOfName_.find(named);
        column =
            columnNamed(namesake != columnOfName_.end() && namesake->second < definedColumns_ ? named + "_" : named);
        noteField(*column, named);
        return column;
    }

    /// A field's own name says more than the position of an argument.
    void noteField(size_t column, const std::string& path) {
        std::string& field = columns_[column].field;
        if (field.empty() || argumentInPath(field) != 0) field = path;
    }

    void putCell(RowDraft& draft, size_t column, Source source) {
        const std::string name = columns_[column].name;
        for (int write = 2; write <= kMostWritesOfField + 1; ++write) {
            std::vector<Source>& sources = draft.cells[column];
            const auto earlier = std::ranges::find(sources, source.version, &Source::version);
            if (earlier == sources.end() || !source.field->isConditional) {
                (earlier == sources.end() ? sources.emplace_back() : *earlier) = source;
                usedFields_.insert(source.field);
                return;
            }
            column = columnNamed(fmt::format("{}_{}", name, write));
        }
    }

    void addOwnFields(RowDraft& draft, const FoundRecord& found, const std::string& keySource) {
        const bool isCall = found.record->shape == Record::Shape::Call;
        const std::span<const std::string> parameters = isCall ? game_.argumentNames(found) : std::span<std::string>();
        const bool skipsKey = std::ranges::count(definition_.skip, kFromKey) != 0;
        for (const RecordField& field : found.record->fields) {
            if ((skipsKey && field.path == keySource) || found.version->isDead(field)) continue;
            std::string named = field.path;
            const size_t argument = isCall ? argumentInPath(field.path) : 0;
            if (argument != 0 && argument <= parameters.size()) {
                const std::string& name = parameters[argument - 1];
                if (!name.empty() && std::ranges::count(parameters, name) == 1) named.replace(0, named.find('.'), name);
            }
            if (const auto column = columnFor(field.path, named)) putCell(draft, *column, {found.version, &field});
        }
    }

    /// What sets an assignment apart from the record itself. Empty if it always runs right after the record is made.
    static std::string occasionOf(const LaterStore& assignment, const FoundRecord& base) {
        const auto& [version, record] = assignment.from;
        if (version->identity != base.version->identity)
            return version->level.empty() ? tableWord(version->identity) : version->level;
        if (record->function != base.record->function)
            return tableWord(record->function.empty() ? "later" : record->function);
        return assignment.field->isConditional ? "sometimes" : "";
    }

    void addRow(NamedRow named) {
        RowDraft base{std::move(named.row)};
        if (!named.records[0].version->level.empty()) base.levelScript = named.records[0].version;
        std::map<std::string, RowDraft, decltype(&naturalLess)> variants(naturalLess);
        std::unordered_set<const RecordField*> seen;
        for (const FoundRecord& found : named.records) {
            addOwnFields(base, found, named.keySource);
            for (const LaterStore& assignment : game_.assignmentsTo(found)) {
                const auto column = columnFor(assignment.path, std::string(assignment.path));
                if (!column || !seen.insert(assignment.field).second) continue;
                const std::string occasion = occasionOf(assignment, found);
                RowDraft& draft = occasion.empty() ? base : variants[occasion];
                if (occasion == assignment.from.version->level && !occasion.empty())
                    draft.levelScript = assignment.from.version;
                putCell(draft, *column, {assignment.from.version, assignment.field});
            }
        }
        const TableRow baseRow = base.row;
        const size_t basePosition = drafts_.size();
        rowNames_.insert(baseRow.name);
        drafts_.push_back(std::move(base));
        for (auto& [occasion, draft] : variants) {
            const std::string name = baseRow.name + "." + occasion;
            draft.row = {.name = name, .label = baseRow.label, .hasKey = baseRow.hasKey, .base = basePosition};
            addLevelAliases(game_.game().catalog(), draft.row, baseRow.name + ".", occasion);
            for (const std::string& alias : baseRow.aliases)
                draft.row.aliases.push_back(fmt::format("{}.{}", alias, occasion));
            drafts_.push_back(std::move(draft));
        }
    }

    /// Every defined column, and of the others those that have the most cells that can be set.
    std::vector<size_t> columnsToKeep() const {
        std::vector<size_t> cellCounts(columns_.size());
        for (const RowDraft& draft : drafts_) {
            for (const auto& [column, sources] : draft.cells)
                cellCounts[column] += sources[0].field->isComputed() ? 0 : 1;
        }
        std::vector<size_t> kept;
        for (size_t column = 0; column < columns_.size(); ++column) {
            if (column < definedColumns_ || cellCounts[column] > 0) kept.push_back(column);
        }
        const size_t cells = std::accumulate(cellCounts.begin(), cellCounts.end(), size_t{0});
        const size_t most = definedColumns_ + kMostPlacesPerCell * cells / std::max<size_t>(drafts_.size(), 1) + 1;
        if (kept.size() > most) {
            std::stable_sort(kept.begin() + static_cast<ptrdiff_t>(definedColumns_), kept.end(),
                             [&](size_t a, size_t b) { return cellCounts[a] > cellCounts[b]; });
            kept.resize(most);
            std::ranges::sort(kept);
        }
        return kept;
    }

    void addComputed(TableCell& cell, const RecordScript& version, DatumType type, const std::string& text) {
        const Use* use = &computedUses_->emplace_back(Use{.type = type, .text = text});
        for (const auto& [file, script] : version.copies) cell.copies.push_back({file, script, use, use});
    }

    TableCell cellFrom(const std::vector<Source>& sources) {
        TableCell cell;
        for (const auto& [version, field] : sources) {
            if (field->isComputed()) {
                addComputed(cell, *version, DatumType::Number, field->expression);
            } else {
                std::ranges::copy(game_.copiesOf(*version, field->literal), std::back_inserter(cell.copies));
            }
        }
        // The versions of a script are not in the order of the game's files.
        std::ranges::stable_sort(cell.copies, {}, &Copy::file);
        return cell;
    }

    Table finish() {
        Table table{.name = definition_.name, .label = definition_.label, .computedUses = computedUses_};
        std::vector<std::optional<size_t>> positionOf(columns_.size());
        for (const size_t column : columnsToKeep()) {
            positionOf[column] = table.columns.size();
            table.columns.push_back(columns_[column]);
            table.columns.back().hangsWithAnyValue = matchesAny(definition_.hangsWith, columns_[column].name);
        }
        std::optional<size_t> levelColumn;
        for (const ColumnDefinition& column : definition_.columns) {
            if (column.from[0] == kFromLevel) levelColumn = positionOf[columnNamed(column.name)];
        }
        for (RowDraft& draft : drafts_) {
            TableRow& row = draft.row;
            while (row.base && !rowNames_.insert(row.name).second) row.name += "_";
            row.cells.resize(table.columns.size());
            if (row.base) row.cells = table.rows[*row.base].cells;
            for (TableCell& cell : row.cells) cell.isInherited = !cell.copies.empty();
            for (const auto& [column, sources] : draft.cells) {
                if (const std::optional<size_t> position = positionOf[column]) row.cells[*position] = cellFrom(sources);
            }
            if (levelColumn && draft.levelScript) {
                row.cells[*levelColumn] = {};
                addComputed(row.cells[*levelColumn], *draft.levelScript, DatumType::String, draft.levelScript->level);
            }
            table.rows.push_back(std::move(row));
        }
        dropAmbiguousAliases(table);
        return table;
    }

    GameRecords& game_;
    const TableDefinition& definition_;
    std::unordered_set<const RecordField*>& usedFields_;
    /// The defined ones come first.
    std::vector<TableColumn> columns_;
    size_t definedColumns_ = 0;
    std::unordered_map<std::string, size_t> columnOfName_;
    std::unordered_map<std::string, std::optional<size_t>> columnOfPath_;
    std::string largestPath_;
    std::vector<RowDraft> drafts_;
    std::unordered_set<std::string> rowNames_;
    std::shared_ptr<std::deque<Use>> computedUses_ = std::make_shared<std::deque<Use>>();
};

}  // namespace

size_t argumentInPath(std::string_view path) {
    const std::string_view first = path.substr(0, path.find('.'));
    const bool isArgument = first.starts_with("arg") && first.size() < 7 && isAllDigits(first.substr(3));
    return isArgument ? std::stoul(std::string(first.substr(3))) : 0;
}

TableColumn columnFrom(const ColumnDefinition& definition) {
    return {definition.name, definition.label, definition.help, definition.range, definition.hangsAt, definition.names};
}

void dropAmbiguousAliases(Table& table) {
    std::unordered_map<std::string, int> claims;
    for (TableRow& row : table.rows) {
        std::ranges::sort(row.aliases);
        row.aliases.erase(std::unique(row.aliases.begin(), row.aliases.end()), row.aliases.end());
        ++claims[row.name];
        for (const std::string& alias : row.aliases) ++claims[alias];
    }
    for (TableRow& row : table.rows)
        std::erase_if(row.aliases, [&](const std::string& alias) { return alias.empty() || claims[alias] > 1; });
}

Table buildTable(GameRecords& game, const TableDefinition& definition, const std::vector<FoundRecord>& records,
                 std::unordered_set<const RecordField*>& usedFields) {
    return TableBuilder(game, definition, usedFields).run(records);
}

}  // namespace lupatch
