#include "tables/row_text.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "game/game_text.h"
#include "lua/tables/records.h"
#include "tables/hash_names.h"
#include "tables/row_names.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

using TextHashes = std::vector<std::optional<uint32_t>>;

/// The first hash in the row's record, if no other row has it there.
std::optional<uint32_t> ownHashBesideKey(const Table& table, const TableRow& row) {
    const auto firstHashOf = [](const TableRow& one) -> std::optional<uint32_t> {
        if (one.sources.empty()) return std::nullopt;
        const std::vector<RowKey>& keys = one.sources[0].record->keys;
        const auto key = std::ranges::find(keys, RowKey::Type::Hash, &RowKey::type);
        return key == keys.end() ? std::nullopt : std::optional(key->hash);
    };
    const std::optional<uint32_t> hash = firstHashOf(row);
    return hash && std::ranges::count(table.rows, hash, firstHashOf) == 1 ? hash : std::nullopt;
}

/// The hashes that a row's key leads to. Each way of leading to one has the same position for every row.
TextHashes hashesFromKey(const Game& game, const TableRow& row) {
    const RowKey* key = row.sources.empty() ? nullptr : row.sources[0].key;
    if (key && key->type == RowKey::Type::Hash) return {key->hash};
    if (const auto held = key ? game.tables().hashNames().heldBy(key->text) : std::nullopt) return {held};
    TextHashes hashes = {std::nullopt};
    for (const std::string& name : hashedNamesOf(game.catalog(), key ? key->text : row.name))
        hashes.emplace_back(nameHash(name));
    return hashes;
}

/// The position of the first that has words, or past the last.
size_t firstWithText(const Game& game, const TextHashes& hashes) {
    const auto hasText = [&](std::optional<uint32_t> hash) { return hash && game.text().find(*hash); };
    return static_cast<size_t>(std::ranges::find_if(hashes, hasText) - hashes.begin());
}

const TableRow& baseRowOf(const Table& table, const TableRow& row) {
    return row.base ? table.rows[*row.base] : row;
}

}  // namespace

std::optional<uint32_t> textHashOf(const Game& game, const Table& table, const TableRow& row) {
    if (table.origin == Table::Origin::Text || game.text().strings().empty()) return std::nullopt;
    const TextHashes hashes = hashesFromKey(game, baseRowOf(table, row));
    if (const size_t way = firstWithText(game, hashes); way < hashes.size()) return hashes[way];
    const std::optional<uint32_t> other = hashes[0] ? std::nullopt : ownHashBesideKey(table, baseRowOf(table, row));
    return other && game.text().find(*other) ? other : std::nullopt;
}

std::optional<MissingText> missingTextOf(const Game& game, const Table& table, const TableRow& row) {
    const TextHashes own = hashesFromKey(game, baseRowOf(table, row));
    for (const TableRow& other : table.rows) {
        const TextHashes hashes = hashesFromKey(game, baseRowOf(table, other));
        const size_t way = firstWithText(game, hashes);
        if (way >= std::min(hashes.size(), own.size())) continue;
        const std::optional<uint32_t> hash = own[way];
        const std::optional<uint32_t> model = hashes[way];
        if (hash && model) return MissingText{*hash, *model};
    }
    return std::nullopt;
}

std::vector<std::string> hashedNamesOf(const Catalog& catalog, std::string_view word) {
    std::vector<std::string> names;
    for (const std::string& pattern : catalog.hashPatterns()) {
        if (pattern.find('#') == std::string::npos && pattern.find('{') != std::string::npos)
            names.push_back(replaceAll(replaceAll(pattern, "{word}", word), "{level}", word));
    }
    return names;
}

std::string shortenOf(const Game& game, const Table& table) {
    const auto definition = std::ranges::find(game.catalog().tables(), table.name, &TableDefinition::name);
    return definition == game.catalog().tables().end() ? "" : definition->shorten;
}

std::string shownLabelOf(const Game& game, const Table& table, const TableRow& row) {
    const auto hasChangedText = [](const GameFile& file) {
        return file.textDigest != file.originalTextDigest || !file.pendingStrings.empty();
    };
    // Reading the text takes long, so a game whose text is as it was is spared that.
    if (std::ranges::none_of(game.files(), hasChangedText)) return row.label;
    const std::optional<uint32_t> hash = textHashOf(game, table, row);
    const std::string* words = hash ? game.text().wordsOf(*hash) : nullptr;
    if (!words || words->empty()) return row.label;
    const std::string* original = game.text().originalWordsOf(*hash);
    return original && *original == *words ? row.label : printable(trim(partUnderStar(shortenOf(game, table), *words)));
}

}  // namespace lupatch
