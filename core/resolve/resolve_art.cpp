#include "resolve/resolve_art.h"

#include "base/encoding.h"
#include "base/sha.h"
#include "base/text.h"
#include "game/game_assets.h"
#include "lu/difference.h"
#include "mods/srpatch.h"
#include "resolve/resolve_code.h"
#include "texture/import.h"
#include "texture/record.h"

namespace lupatch {
namespace {

/// What one of a mod's files makes of one original record.
struct NewAsset {
    bool fits = true;
    /// None if the file asks for no change.
    std::optional<Blob> bytes;
    std::vector<std::string> notes;
};

NewAsset makeAsset(const ModAsset& asset, ByteView original) {
    const ByteView content = *asset.content.bytes;
    NewAsset made;
    if (asset.form == ModAsset::Form::Difference) {
        made.fits = lu::isDifferenceFrom(original, content);
        if (made.fits) made.bytes = Blob::of(lu::withDifference(original, content));
    } else if (asset.form == ModAsset::Form::Vertices) {
        // A vertex is known by its number, which means another one in another mesh.
        made.fits = asset.originalSha.empty() || asset.originalSha == hexOf(sha256Of(original));
        if (made.fits) made.bytes = Blob::of(mesh::withVertices(original, parseVertexEdits(content)));
    } else if (!texture::shapeOf(original, original.size())) {
        made.fits = false;
    } else if (!texture::showsTheSame(original, content)) {
        texture::Imported imported = texture::importPicture(original, content);
        made = {true, Blob::of(std::move(imported.record)), std::move(imported.notes)};
        if (!asset.originalSha.empty() && asset.originalSha != hexOf(sha256Of(original)))
            made.notes.emplace_back("the game's texture is not the one that the author had");
    }
    return made;
}

std::string subjectOfAsset(const Mod& mod, const ModAsset& asset) {
    return fmt::format("{} changes {}", mod.name, asset.id.name());
}

std::vector<AssetCopy> copiesMeantBy(const GameAssets& assets, const Mod& mod, const ModAsset& asset,
                                     Remarks& remarks) {
    std::vector<AssetCopy> copies =
        asset.form == ModAsset::Form::Picture ? assets.copiesOfTexture(asset.id.hash) : assets.copiesOf(asset.id);
    if (asset.form == ModAsset::Form::Vertices)
        std::ranges::copy(assets.copiesOf({mesh::kSequelType, asset.id.hash}), std::back_inserter(copies));
    if (copies.empty()) {
        remarks.mismatches.push_back(subjectOfAsset(mod, asset) + ", which this game does not have");
        return {};
    }
    return keepOnly(copies, asset.only, subjectOfAsset(mod, asset), remarks.mismatches);
}

void resolveAssets(Originals& originals, const Mod& mod, const std::map<RecordKey, RecordChange>& earlier,
                   std::map<RecordKey, RecordChange>& changes, Remarks& remarks) {
    std::vector<AssetCopy> copies;
    std::vector<const ModAsset*> assets;
    for (const ModAsset& asset : mod.assets) {
        std::ranges::copy(copiesMeantBy(originals.game().assets(), mod, asset, remarks), std::back_inserter(copies));
        assets.resize(copies.size(), &asset);
    }
    std::unordered_map<std::string, Blob> madeEarlier;
    for (const auto& entry : earlier) madeEarlier[entry.second.takenFrom] = entry.second.bytes;

    Memo<NewAsset> memo;
    std::vector<std::shared_ptr<const NewAsset>> results(copies.size());
    std::vector<RecordChange> records(copies.size());
    forEachAsset(copies, "Encoding", {}, [&](size_t i, const Bytes& original) {
        RecordChange& change =
            records[i] = {.name = copies[i].id.name(), .id = copies[i].id, .original = digestOf(original)};
        change.takenFrom = digestOf(asBytes(change.original + assets[i]->content.digest + assets[i]->originalSha));
        results[i] = memo.get(change.takenFrom, [&] {
            if (madeEarlier.contains(change.takenFrom)) return NewAsset{true, madeEarlier.at(change.takenFrom)};
            return within(fmt::format("{}: {}", mod.name, printable(assets[i]->file)),
                          [&] { return makeAsset(*assets[i], original); });
        });
    });

    // A file may have several records with one hash, and a mod several differences for them.
    std::map<std::pair<const GameFile*, AssetId>, const ModAsset*> unfit;
    std::set<std::string> notes;
    for (size_t i = 0; i < copies.size(); ++i) unfit[{copies[i].file, copies[i].id}] = assets[i];
    for (size_t i = 0; i < copies.size(); ++i) {
        const NewAsset& made = *results[i];
        if (!made.fits) continue;
        unfit.erase({copies[i].file, copies[i].id});
        for (const std::string& note : made.notes) notes.insert(printable(assets[i]->file) + ": " + note);
        const RecordKey key{copies[i].file->historyName, copies[i].index};
        changes.erase(key);
        if (!made.bytes) continue;
        records[i].bytes = *made.bytes;
        changes[key] = std::move(records[i]);
    }
    for (const auto& [where, asset] : unfit) {
        remarks.mismatches.push_back(
            fmt::format("{}, and the one in {} {}", subjectOfAsset(mod, *asset), where.first->name,
                        asset->form == ModAsset::Form::Picture ? "is of a kind that lupatch does not understand"
                                                               : "is not the one that the mod was made from"));
    }
    remarks.notes.insert(remarks.notes.end(), notes.begin(), notes.end());
}

void resolveFile(Originals& originals, const Mod& mod, const ModFile& file, std::map<RecordKey, RecordChange>& changes,
                 Remarks& remarks) {
    const GameFile* neighbour = originals.typicalContainer();
    if (!neighbour) fail("{} adds {}, so open the game's whole folder of containers", mod.name, file.bareName());
    for (const GameFile& own : originals.game().files()) {
        if (originals.isAdded(own) || lowerCase(stemOf(own.name)) != lowerCase(stemOf(file.bareName()))) continue;
        if (!isContainerName(file.file)) return;
        if (digestOf(*own.openBytes()) == file.content.digest)
            return remarks.notes.push_back(fmt::format("{} adds {}, which the game has already", mod.name, own.name));
        fail("{} adds {}, and the game has a {} of its own. A mod never replaces a container", mod.name,
             file.bareName(), own.name);
    }
    if (isContainerName(file.file)) {
        const lu::Format format = lu::readContainer(MemorySource(*file.content.bytes)).format;
        if (!originals.game().assets().hasContainerOf(format))
            fail("{} adds {}, which has the format {}, and no container of this game has", mod.name, file.bareName(),
                 lu::formatName(format));
    }
    changes[{nameBeside(neighbour->historyName, file.bareName()), RecordKey::kWholeFile}] = {file.bareName(),
                                                                                             file.content};
}

}  // namespace

std::map<RecordKey, RecordChange> resolveArt(Originals& originals, const Mod& mod,
                                             const std::map<RecordKey, RecordChange>& earlier, Remarks& remarks) {
    std::map<RecordKey, RecordChange> changes;
    for (const ModFile& file : mod.files) resolveFile(originals, mod, file, changes, remarks);
    if (!mod.assets.empty()) resolveAssets(originals, mod, earlier, changes, remarks);
    return changes;
}

}  // namespace lupatch
