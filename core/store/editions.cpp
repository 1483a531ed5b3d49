#include "store/editions.h"

#include "change/record_claims.h"
#include "change/take_script.h"
#include "files/payload.h"
#include "files/text_payload.h"

namespace lupatch {
namespace {

/// A backup of the modded game may be copied back, and holds changes that the layers no longer have.
bool wasWrittenByUs(const HistoryView& view, const std::string& name, const Digest& version) {
    const History& history = view.history();
    for (const std::vector<Blob>* ships : {&history.ships, &history.undone, &history.setAside}) {
        for (const Blob& blob : *ships) {
            const ShipRecord ship = view.readShip(blob);
            const auto tracked = ship.after.files.find(name);
            if (tracked != ship.after.files.end() && tracked->second.shipped == version &&
                tracked->second.original != version)
                return true;
        }
    }
    return std::ranges::count(history.kept, KeptVersion{name, version}) != 0;
}

bool holdsText(const Payload& original, const Payload& ours, const Payload& present) {
    const lu::Strings first = stringsIn(original.bytes);
    const lu::Strings now = stringsIn(present.bytes);
    return std::ranges::any_of(stringsIn(ours.bytes), [&](const auto& string) {
        const auto has = [&](const lu::Strings& strings) {
            return strings.contains(string.first) && strings.at(string.first) == string.second;
        };
        return has(now) && !has(first);
    });
}

bool holdsChangesTo(const Payload& original, const ScriptClaims& claims, const Payload& present,
                    ScriptComputer& computer) {
    const ComputedScript ours = computer.compute(original, claims);
    if (original.language == Language::Text) return holdsText(original, ours.payload, present);
    const std::vector<Datum> values = valuesIn(present);
    const Origins origins = computer.follow(ours.payload, present);
    for (size_t i = 0; i < origins.size(); ++i) {
        const auto origin = origins[i];
        if (!origin || ours.places[*origin].isAdded()) continue;
        if (values[i] == ours.values[*origin] && values[i] != ours.written[*origin]) return true;
    }
    if (claims.code.empty()) return false;
    // A row that an update adds can look like one of ours, so it is the whole script that must be nearer to our
    // version.
    return statementsBetween(ours.payload, present, computer) < statementsBetween(original, present, computer);
}

/// A third version of an asset is more likely painted over ours than an update's, unless the scripts are new as well.
bool holdsReplacedAsset(const Ledger& ledger, const std::string& name, FileVersion& present, bool hasNewScripts) {
    std::optional<AssetReader> assets;
    for (const auto& [key, winner] : recordWinnersOf(ledger.stack)) {
        if (key.file != name || winner.change->isOriginal()) continue;
        if (!assets) assets.emplace(present.bytes());
        const std::optional<Bytes> bytes = assets->read(winner.change->id, key.index);
        if (!bytes) continue;
        const Digest digest = digestOf(*bytes);
        if (digest == winner.change->bytes.digest || (!hasNewScripts && digest != winner.change->original)) return true;
    }
    return false;
}

bool holdsOurChanges(const HistoryView& history, const Ledger& ledger, const std::string& name, const Digest& digest,
                     const Catalog& catalog) {
    const TrackedFile& tracked = ledger.files.at(name);
    const fs::path path = history.pathOf(name);
    const SourceFile file{name, path, kindOfFile(name, InputFile(path))};
    FileVersion present(file, path, digest, catalog);
    FileVersion original(file, history.versionFile(tracked.original), tracked.original, catalog);
    ScriptComputer computer([&](const Blob& blob) { return history.readBlob(blob); });
    bool hasNewScripts = false;
    for (const auto& [script, entry] : present.scripts()) {
        hasNewScripts = hasNewScripts || entry.digest != original.digestOfScript(script);
        const Payload& payload = *present.payload(script);
        if (!payload.whyUnreadable.empty()) return true;
        const auto shipped = ledger.scripts.find({name, script});
        if (shipped == ledger.scripts.end() || entry.digest == original.digestOfScript(script)) continue;
        if (entry.digest == shipped->second.digest) return true;
        // Of a script that is broken now, nobody can tell.
        if (payload.language != Language::Text && payload.language != Language::JsonRules &&
            !*ScriptReader().codeOf(payload))
            return true;
        if (holdsChangesTo(originalScript(original, script, payload), claimsOn(ledger.stack, {name, script}), payload,
                           computer))
            return true;
    }
    if (tracked.base != tracked.original) {
        FileVersion base(file, history.versionFile(tracked.base), tracked.base, catalog);
        const Digest rest = present.open().digestOfRest();
        if (rest == base.open().digestOfRest() && rest != original.open().digestOfRest()) return true;
    }
    return holdsReplacedAsset(ledger, name, present, hasNewScripts);
}

}  // namespace

bool isNewEdition(const HistoryView& history, const Ledger& ledger, const std::string& name, const Digest& present,
                  const Catalog& catalog) {
    const TrackedFile& tracked = ledger.files.at(name);
    const bool isKnown = present == tracked.original || present == tracked.shipped || present == tracked.base;
    if (present.empty() || isKnown || tracked.isAdded || history.history().isLost) return false;
    try {
        return !holdsOurChanges(history, ledger, name, present, catalog) && !wasWrittenByUs(history, name, present);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace lupatch
