// Game text for rows that have none: a copy's, and that of a row which is given a label.
#pragma once

#include "change/change_set.h"
#include "tables/table.h"

namespace lupatch::rows {

/// `Big Bruno` for `big_bruno`.
std::string labelFromKey(const std::string& key);

/// Adds the words under `hash` to every language file that has the string `model`.
void addTextLike(const Game& game, uint32_t model, uint32_t hash, const std::string& words, ChangeSet& strings);

/// The same with the model's words in each language, where the new key stands in place of the model's label.
void addTextOfCopy(const Game& game, const TableRow& model, uint32_t modelsHash, const std::string& key, uint32_t hash,
                   ChangeSet& strings);

/// True if the strings would make a table of the sequel's text grow, which is untried in the game.
bool outgrowsItsRecords(const Game& game, const ChangeSet& strings);

}  // namespace lupatch::rows
