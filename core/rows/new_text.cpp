#include "rows/new_text.h"

#include <algorithm>

#include "base/text.h"
#include "change/text_changes.h"
#include "files/text_payload.h"
#include "game/game_text.h"
#include "lu/language_file.h"
#include "platform/file.h"
#include "rows/new_names.h"

namespace lupatch::rows {
namespace {

void forEachCopyOfString(const Game& game, uint32_t hash, const std::function<void(const Copy&)>& work) {
    for (const std::vector<Copy>& copies : game.text().find(hash)->copiesByLanguage)
        std::ranges::for_each(copies, work);
}

}  // namespace

std::string labelFromKey(const std::string& key) {
    return styledLike("Word", replaceAll(key, "_", " "));
}

void addTextLike(const Game& game, uint32_t model, uint32_t hash, const std::string& words, ChangeSet& strings) {
    forEachCopyOfString(game, model,
                        [&](const Copy& copy) { strings.values.insert(stringAddition(*copy.file, hash, words)); });
}

void addTextOfCopy(const Game& game, const TableRow& model, uint32_t modelsHash, const std::string& key, uint32_t hash,
                   ChangeSet& strings) {
    const std::string label = labelFromKey(key);
    forEachCopyOfString(game, modelsHash, [&](const Copy& copy) {
        const std::string words = withPartReplaced(copy.use->text, model.label, label);
        strings.values.insert(stringAddition(*copy.file, hash, words.empty() ? label : words));
    });
}

bool outgrowsItsRecords(const Game& game, const ChangeSet& strings) {
    return std::ranges::any_of(strings.files(), [&](const std::string& name) {
        const GameFile& file = *game.findFile(name);
        const InputFile input(file.path);
        const auto open = ScriptFile::open(file, input, game.catalog(), Purpose::Rewrite);
        lu::Strings all = stringsIn(open->text()->payload.bytes);
        for (const ValueKey& key : strings.valuesOf({name, kTextKey}))
            all[key.place.index] = strings.values.at(key).value.text();
        const NewPayloads changes = {{kTextSlot, textPayload(open->text()->payload.name, all).bytes}};
        return std::ranges::count(open->review(changes, std::nullopt), lu::kTextOutgrowsRecord) != 0;
    });
}

}  // namespace lupatch::rows
