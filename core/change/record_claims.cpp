#include "change/record_claims.h"

#include "texture/record.h"

namespace lupatch {

std::map<RecordKey, RecordClaims> recordClaimsOf(const Stack& stack) {
    std::map<RecordKey, RecordClaims> all;
    for (const auto& [info, changes] : stack.layers) {
        if (!info.enabled) continue;
        for (const auto& [key, change] : changes.records) all[key].push_back({&info, &change});
    }
    return all;
}

const Claim<RecordChange>* winnerOf(const RecordClaims& claims) {
    if (claims.empty()) return nullptr;
    const auto wins = [&](const Claim<RecordChange>& claim) {
        return std::ranges::none_of(claim.change->yieldsTo, [&](const std::string& id) {
            return std::ranges::count(claims, id, [](const auto& other) { return other.layer->id(); }) != 0;
        });
    };
    const auto winner = std::find_if(claims.rbegin(), claims.rend(), wins);
    return winner == claims.rend() ? &claims.back() : &*winner;
}

RecordWinners recordWinnersOf(const Stack& stack) {
    RecordWinners winners;
    for (const auto& [key, claims] : recordClaimsOf(stack)) winners.emplace(key, *winnerOf(claims));
    return winners;
}

std::map<std::string, Blob> addedFilesOf(const Stack& stack) {
    std::map<std::string, Blob> files;
    for (const auto& [key, winner] : recordWinnersOf(stack)) {
        if (key.isWholeFile()) files[key.file] = winner.change->bytes;
    }
    return files;
}

std::set<uint32_t> changedTexturesOf(const Stack& stack) {
    std::set<uint32_t> hashes;
    for (const auto& [key, winner] : recordWinnersOf(stack)) {
        if (texture::isTextureType(winner.change->id.type) && !winner.change->isOriginal())
            hashes.insert(winner.change->id.hash);
    }
    return hashes;
}

std::string versionText(const RecordChange* change) {
    return !change || change->isOriginal() ? "original" : fmt::format("version {:.6}", change->bytes.digest);
}

std::vector<std::pair<RecordKey, Change>> changesBetween(const RecordWinners& before, const RecordWinners& after) {
    RecordWinners all = after;
    all.insert(before.begin(), before.end());
    std::vector<std::pair<RecordKey, Change>> changes;
    for (const auto& [key, named] : all) {
        const Claim<RecordChange> was = before.contains(key) ? before.at(key) : Claim<RecordChange>();
        const RecordChange* now = after.contains(key) ? after.at(key).change : nullptr;
        const auto digestIn = [&, &original = named.change->original](const RecordChange* change) {
            return change ? change->bytes.digest : original;
        };
        if (digestIn(was.change) == digestIn(now)) continue;
        const auto shown = [isFile = key.isWholeFile()](const RecordChange* change) {
            return isFile && !change ? std::nullopt : std::optional(ShownValue{versionText(change)});
        };
        changes.emplace_back(key, Change{.scriptName = named.change->name,
                                         .before = shown(was.change),
                                         .after = shown(now),
                                         .holder = was.layer ? was.layer->title() : "",
                                         .copies = {{key.file}}});
    }
    return changes;
}

}  // namespace lupatch
