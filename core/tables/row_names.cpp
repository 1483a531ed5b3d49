#include "tables/row_names.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {
namespace {

using RowNaming = TableDefinition::Naming;

/// The place that is most likely to hold the key, among those that tell most of the records apart.
std::string likeliestKeySource(const std::vector<FoundRecord>& records) {
    struct Candidate {
        std::set<std::pair<std::string_view, uint32_t>> keys;
        size_t rank = SIZE_MAX;
    };
    std::map<std::string_view, Candidate> candidates;
    size_t mostKeys = 0;
    for (const FoundRecord& found : records) {
        const std::vector<RowKey>& keys = found.record->keys;
        for (size_t i = 0; i < keys.size(); ++i) {
            Candidate& candidate = candidates[keys[i].source];
            candidate.keys.emplace(keys[i].text, keys[i].hash);
            candidate.rank = std::min(candidate.rank, i);
            mostKeys = std::max(mostKeys, candidate.keys.size());
        }
    }
    std::string_view best;
    for (const auto& [source, candidate] : candidates) {
        if (3 * candidate.keys.size() < 2 * mostKeys) continue;
        const bool isBetter =
            best.empty() || candidate.rank < candidates[best].rank ||
            (candidate.rank == candidates[best].rank && candidate.keys.size() > candidates[best].keys.size());
        if (isBetter) best = source;
    }
    return std::string(best);
}

class RowNamer {
public:
    RowNamer(GameRecords& game, const TableDefinition& definition) : game_(game), definition_(definition) {}

    std::vector<NamedRow> run(const std::vector<FoundRecord>& records) {
        const std::string source = definition_.key.empty() ? likeliestKeySource(records) : lowerCase(definition_.key);
        std::map<std::pair<const RecordScript*, std::string>, size_t> timesSeen;
        std::map<std::tuple<std::string_view, std::string, size_t>, size_t> rowOf;
        for (const FoundRecord& found : records) {
            NamedRow named = nameOne(found, source);
            const size_t turn = timesSeen[{found.version, named.row.name}]++;
            const auto [entry, isNew] =
                rowOf.try_emplace({found.version->identity, named.row.name, turn}, rows_.size());
            const auto key = std::ranges::find(found.record->keys, named.keySource, &RowKey::source);
            if (isNew) rows_.push_back(std::move(named));
            for (const ScriptCopy& copy : found.version->copies) {
                rows_[entry->second].row.sources.push_back(
                    {copy, found.record, key == found.record->keys.end() ? nullptr : &*key});
            }
            rows_[entry->second].records.push_back(found);
        }
        separateRowsOfOneName();
        return std::move(rows_);
    }

private:
    /// What people call a hash. Empty if nothing is known.
    std::string wordsForHash(uint32_t hash, const std::string& comment) {
        if (definition_.naming == RowNaming::Text && !game_.hashNames().isGiven(hash)) {
            if (const std::string_view text = game_.hashNames().textOf(hash); !text.empty()) return std::string(text);
        }
        return comment.empty() ? std::string(game_.hashNames().nameOrTextOf(hash)) : comment;
    }

    std::string shortened(const std::string& words) const {
        return std::string(trim(partUnderStar(definition_.shorten, words)));
    }

    void nameAfterKey(TableRow& row, const FoundRecord& found, const RowKey& key) {
        const bool isHash = key.type == RowKey::Type::Hash;
        const std::string words = isHash ? wordsForHash(key.hash, key.text) : key.text;
        row.label = printable(shortened(words));
        row.name = tableWord(shortened(words));
        if (isHash) {
            row.aliases.push_back(fmt::format("{:08x}", key.hash));
            if (row.name.empty()) row.name = row.aliases.back();
            if (definition_.naming == RowNaming::Text)
                row.aliases.push_back(tableWord(game_.hashNames().nameOf(key.hash)));
        }
        if (key.literal == Use::kComputed) return;
        // A row whose key has been changed still answers to the name that it had.
        for (const Copy& copy : game_.copiesOf(*found.version, key.literal)) {
            if (!copy.original || !copy.isChanged()) continue;
            const auto hash = static_cast<uint32_t>(copy.original->value.bits());
            row.aliases.push_back(tableWord(shortened(isHash ? wordsForHash(hash, "") : copy.original->text)));
            if (isHash) row.aliases.push_back(fmt::format("{:08x}", hash));
        }
    }

    NamedRow nameOne(const FoundRecord& found, const std::string& source) {
        NamedRow named;
        if (definition_.naming == RowNaming::Level) {
            const std::string& level = found.version->level;
            named.row.name = level.empty() ? levelNamedBy(game_, *found.record) : level;
            addLevelAliases(game_.game().catalog(), named.row, "", named.row.name);
            if (named.row.name.empty()) named.row.name = tableWord(found.version->script().name);
            return named;
        }
        const std::vector<RowKey>& keys = found.record->keys;
        auto key = std::ranges::find(keys, source, &RowKey::source);
        if (key == keys.end()) key = keys.begin();
        if (key == keys.end()) return named;
        named.keySource = key->source;
        nameAfterKey(named.row, found, *key);
        return named;
    }

    /// Calls `work` with each list of rows that have one name. Rows with no name yet are such a list too.
    void forEachClash(const std::function<void(const std::vector<NamedRow*>&)>& work) {
        std::map<std::string, std::vector<NamedRow*>> byName;
        for (NamedRow& named : rows_) byName[named.row.name].push_back(&named);
        for (const auto& [name, namesakes] : byName) {
            if (namesakes.size() > 1 || name.empty()) work(namesakes);
        }
    }

    /// Adds a word to the rows of one name, unless it is the same for all of them.
    void qualify(char separator, const std::function<std::string(const NamedRow&)>& wordFor) {
        forEachClash([&](const std::vector<NamedRow*>& namesakes) {
            std::vector<std::string> words;
            for (const NamedRow* named : namesakes) words.push_back(wordFor(*named));
            if (words.size() > 1 && std::ranges::count(words, words[0]) == std::ssize(words)) return;
            for (size_t i = 0; i < words.size(); ++i) {
                TableRow& row = namesakes[i]->row;
                if (words[i].empty() || words[i] == row.name) continue;
                if (separator == '.') addLevelAliases(game_.game().catalog(), row, row.name + ".", words[i]);
                row.name += row.name.empty() ? words[i] : separator + words[i];
            }
        });
    }

    /// One of the record's further strings or symbols, as it first was, so that editing it does not rename the row.
    std::string furtherKey(const NamedRow& named, size_t skipped) {
        const FoundRecord& found = named.records[0];
        for (const RowKey& key : found.record->keys) {
            if (key.source == named.keySource || key.type != RowKey::Type::Word || skipped-- > 0) continue;
            if (key.literal == Use::kComputed) return tableWord(key.text);
            const std::vector<Copy> copies = game_.copiesOf(*found.version, key.literal);
            return tableWord(!copies.empty() && copies[0].original ? copies[0].original->text : key.text);
        }
        return {};
    }

    void separateRowsOfOneName() {
        qualify('.', [](const NamedRow& named) { return named.records[0].version->level; });
        qualify('_', [](const NamedRow& named) { return tableWord(lastPartOf(named.records[0].record->variable)); });
        for (const size_t skipped : {0, 1})
            qualify('_', [&](const NamedRow& named) { return furtherKey(named, skipped); });
        qualify('_', [](const NamedRow& named) { return tableWord(named.records[0].version->script().name); });
        qualify('_', [](const NamedRow& named) {
            // A function with no name is called `fn2` or the like, which is only a position.
            const std::string_view name = lastPartOf(named.records[0].record->function);
            return name.starts_with("fn") && isAllDigits(name.substr(2)) ? ""
                                                                         : tableWord(named.records[0].record->function);
        });
        qualify('_', [](const NamedRow& named) {
            const std::vector<std::string_view> folders = split(named.records[0].version->identity, '.');
            return folders.size() < 2 ? "" : tableWord(folders[folders.size() - 2]);
        });
        std::set<std::string> taken;
        for (const NamedRow& named : rows_) taken.insert(named.row.name);
        forEachClash([&](const std::vector<NamedRow*>& namesakes) {
            size_t number = 0;
            for (NamedRow* named : namesakes) {
                const std::string stem = named->row.name.empty() ? "" : named->row.name + "_";
                do {
                    named->row.name = stem + std::to_string(++number);
                } while (!taken.insert(named->row.name).second);
                named->row.hasKey = false;
            }
        });
    }

    GameRecords& game_;
    const TableDefinition& definition_;
    std::vector<NamedRow> rows_;
};

}  // namespace

std::string partUnderStar(const std::string& pattern, std::string_view text) {
    return NameTemplate::Placeholder{.pattern = pattern}.shorten(text);
}

void addLevelAliases(const Catalog& catalog, TableRow& row, const std::string& prefix, const std::string& level) {
    for (const std::string& spelling : catalog.spellingsOfLevel(level)) {
        if (spelling != level) row.aliases.push_back(prefix + spelling);
    }
}

std::string levelNamedBy(GameRecords& game, const Record& record) {
    // The game goes by the hash. A string beside it may be no more than a title.
    std::string inString;
    for (const std::vector<RowKey>* keys : {&record.keys, &record.related}) {
        for (const RowKey& key : *keys) {
            if (key.type == RowKey::Type::Hash) {
                const std::string_view level = game.hashNames().levelOf(key.hash);
                if (!level.empty()) return std::string(level);
            } else if (key.type == RowKey::Type::Word && inString.empty()) {
                inString = levelInName(game.game().catalog(), key.text);
            }
        }
    }
    return inString;
}

std::vector<NamedRow> nameRows(GameRecords& game, const TableDefinition& definition,
                               const std::vector<FoundRecord>& records) {
    return RowNamer(game, definition).run(records);
}

}  // namespace lupatch
