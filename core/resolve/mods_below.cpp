#include "resolve/mods_below.h"

#include "change/change_json.h"

namespace lupatch {

const Digest& ModsBelow::digest() {
    for (; modsInDigest_ < mods_.size(); ++modsInDigest_) {
        const Layer& mod = *mods_[modsInDigest_];
        digest_ = digestOf(asBytes(digest_ + mod.info.id() +
                                   changeSetJson(mod.changes).dump(-1, ' ', false, Json::error_handler_t::replace)));
    }
    return digest_;
}

GamePointer ModsBelow::gameWithCodeOf(const Layer& above) {
    std::vector<const Layer*> layers = mods_;
    layers.push_back(&above);
    return originals_.withCode(layers);
}

const Edits& ModsBelow::valuesIn(const GamePointer& game) {
    if (game != game_) {
        game_ = game;
        values_ = {};
        claims_.clear();
        modsInValues_ = 0;
    }
    std::set<ValueKey> claimed;
    for (; modsInValues_ < mods_.size(); ++modsInValues_) {
        const Layer& mod = *mods_[modsInValues_];
        for (const auto& [key, change] : mod.changes.values) {
            claims_[key].push_back({&mod.info, &change});
            claimed.insert(key);
        }
    }
    ValuesByKey values(*game);
    for (const ValueKey& key : claimed) {
        if (const std::optional<Copy> copy = values.findCopy(key))
            values_.set(*copy, valueUnder(claims_.at(key), copy->use->datum()));
    }
    return values_;
}

}  // namespace lupatch
