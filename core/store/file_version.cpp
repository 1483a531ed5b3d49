#include "store/file_version.h"

#include "change/record_claims.h"
#include "change/take_script.h"
#include "game/game_assets.h"
#include "lu/language_file.h"

namespace lupatch {

FileVersion::FileVersion(SourceFile file, fs::path where, Digest digest, const Catalog& catalog,
                         const std::vector<Script>* known)
    : file_(std::move(file)), where_(std::move(where)), digest_(std::move(digest)), catalog_(catalog) {
    // The text of a language file is not among the known scripts.
    if (!known || !lu::languageOfFile(file_.name).empty()) return;
    scripts_.emplace();
    for (const Script& script : *known) (*scripts_)[script.key] = {script.slot, script.digest};
}

FileVersion::FileVersion(SourceFile file, const Blob& content, const Catalog& catalog)
    : file_(std::move(file)), digest_(content.digest), catalog_(catalog), content_(content.bytes) {}

const ByteSource& FileVersion::bytes() {
    if (bytes_) return *bytes_;
    if (content_) {
        bytes_ = std::make_unique<MemorySource>(*content_);
        return *bytes_;
    }
    const bool isKept = where_ != file_.path;
    if (isKept && !pathExists(where_)) fail("its kept version, {}, is missing", pathText(where_));
    auto input = std::make_unique<InputFile>(where_);
    if (digestOf(*input) != digest_) {
        if (isKept) fail("its kept version, {}, is damaged", pathText(where_));
        failAsChangedSinceRead();
    }
    bytes_ = std::move(input);
    return *bytes_;
}

const ScriptFile& FileVersion::open(Purpose purpose) {
    if (!open_) open_ = ScriptFile::open(file_, bytes(), catalog_, purpose);
    return *open_;
}

void FileVersion::close() {
    open_.reset();
    bytes_.reset();
}

const std::map<std::string, FileVersion::ScriptEntry>& FileVersion::scripts() {
    if (scripts_) return *scripts_;
    std::map<std::string, ScriptEntry> found;
    for (const Payload& payload : open().payloads()) found[payload.key] = {payload.slot, digestOf(payload.bytes)};
    if (const FileText* text = open().text(); text && text->payload.whyUnreadable.empty())
        found[kTextKey] = {kTextSlot, digestOf(text->payload.bytes)};
    return scripts_.emplace(std::move(found));
}

Digest FileVersion::digestOfScript(const std::string& key) {
    const auto found = scripts().find(key);
    return found == scripts().end() ? Digest() : found->second.digest;
}

const Payload* FileVersion::payload(const std::string& key) {
    const auto found = scripts().find(key);
    return found == scripts().end() ? nullptr : open().find(found->second.slot);
}

Payload originalScript(FileVersion& original, const std::string& key, const Payload& model) {
    const Payload* payload = original.payload(key);
    return payload ? *payload : withBytes(model, {});
}

void takeScripts(Ledger& ledger, LayerKind kind, const std::string& name, FileVersion& original, FileVersion& version,
                 ScriptComputer& computer, const Catalog& catalog) {
    for (const auto& [script, entry] : version.scripts()) {
        const ScriptKey key{name, script};
        const auto shipped = ledger.scripts.find(key);
        if (entry.digest ==
            (shipped == ledger.scripts.end() ? original.digestOfScript(script) : shipped->second.digest))
            continue;
        const Payload& payload = *version.payload(script);
        const ComputedScript computed = takeScript(ledger.stack, kind, key, originalScript(original, script, payload),
                                                   {.payload = payload, .keepsBytes = true}, computer, catalog);
        // Computing may order the constants otherwise. The version's own bytes stand until the script changes again.
        ShippedScript& record = ledger.scripts[key] = ShippedScript::of(computed);
        record.digest = entry.digest;
    }
}

void takeAssets(Ledger& ledger, const GameFile& file, FileVersion& original, FileVersion& version) {
    const std::string& name = file.historyName;
    const RecordWinners winners = recordWinnersOf(ledger.stack);
    for (const auto& [key, winner] : winners) {
        if (key.file == name && !key.isWholeFile()) ledger.files.at(name).assetsOfLayers[key.index] = winner.change->id;
    }
    const AssetReader first(original.bytes());
    const AssetReader now(version.bytes());
    std::vector<AssetCopy> assets = assetsIn(file, now.header());
    std::ranges::stable_sort(assets, {}, &AssetCopy::offset);
    ChangeSet taken;
    for (const AssetCopy& asset : assets) {
        const std::optional<uint32_t> index = first.locate(asset.id, asset.index);
        if (!index) continue;
        const RecordKey key{name, *index};
        try {
            RecordChange change{asset.id.name(), Blob::of(now.read(asset.index)), asset.id,
                                digestOf(first.read(*index))};
            if (change.bytes.digest != (winners.contains(key) ? winners.at(key).change->bytes.digest : change.original))
                taken.records[key] = std::move(change);
        } catch (const Error&) {
            // A damaged asset is left as it is, and must not keep the game from being opened.
        }
    }
    ledger.stack.own().removeKeysOf(taken);
    ledger.stack.layers[ledger.stack.positionOf(LayerKind::OtherProgram)].changes.add(taken);
}

void rebaseFile(Ledger& ledger, const std::string& name, const Digest& version, ReplacedBy replacer) {
    TrackedFile& file = ledger.files.at(name);
    file.shipped = file.base = version;
    file.foreign = replacer == ReplacedBy::OtherProgram && version != file.original;
    file.compression.reset();
}

}  // namespace lupatch
