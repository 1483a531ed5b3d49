#include "store/history.h"

#include <algorithm>
#include <chrono>

#include "store/history_json.h"

namespace lupatch {

std::set<std::string> ShipRecord::fileNames() const {
    std::set<std::string> names = before.fileNames();
    names.merge(after.fileNames());
    for (const ShippedFile& file : files) names.insert(file.name);
    return names;
}

void ShipRecord::renameFiles(const RenameFile& newName) {
    for (ShippedFile& file : files) file.name = newName(file.name).value_or(file.name);
    before.renameFiles(newName);
    after.renameFiles(newName);
}

Blob History::keep(const ShipRecord& ship) {
    for (const LedgerPart* part : {&ship.before, &ship.after}) {
        for (const auto& [name, file] : part->files) {
            if (file.base != file.original) versionsOfShips.insert(file.base);
            const auto earlier = ship.before.files.find(name);
            if (!file.isAdded && earlier != ship.before.files.end() && earlier->second.original != file.original)
                versionsOfShips.insert({earlier->second.original, file.original});
        }
        for (const LedgerPart::LayerAt& entry : part->layers) {
            for (const Blob& blob : entry.layer.blobs()) blobsOfShips.try_emplace(blob.digest, blob);
        }
    }
    return Blob::of(toBytes(shipRecordText(ship)));
}

std::set<Digest> History::neededVersions() const {
    std::set<Digest> digests = versionsOfShips;
    for (const auto& [name, file] : ledger.files) {
        // An added file's original is among the blobs.
        if (!file.isAdded) digests.insert(file.original);
        if (file.base != file.original) digests.insert(file.base);
    }
    for (const KeptVersion& version : kept) digests.insert(version.digest);
    return digests;
}

std::map<Digest, Blob> History::neededBlobs() const {
    std::map<Digest, Blob> blobs = blobsOfShips;
    const auto add = [&](const std::vector<Blob>& more) {
        for (const Blob& blob : more) {
            if (Blob& known = blobs[blob.digest]; !known.bytes) known = blob;
        }
    };
    add(ships);
    add(undone);
    add(setAside);
    for (const Layer& layer : ledger.stack.layers) add(layer.blobs());
    return blobs;
}

std::string timeText(int64_t microseconds) {
    const std::chrono::sys_seconds time{std::chrono::seconds(microseconds / 1'000'000)};
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace lupatch
