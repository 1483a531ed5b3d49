#include "app/textures.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/record_claims.h"
#include "game/derived_games.h"
#include "platform/whole_file.h"
#include "texture/import.h"

namespace lupatch {
namespace {

bool isUnderstood(ByteView record) {
    return texture::shapeOf(record, record.size()).has_value();
}

[[noreturn]] void failAsNotUnderstood(uint32_t hash) {
    fail("the texture {:08x} is of a kind that lupatch does not understand, so it is left alone", hash);
}

std::vector<AssetCopy> requireTexture(const Game& game, uint32_t hash) {
    std::vector<AssetCopy> copies = game.assets().copiesOfTexture(hash);
    if (copies.empty()) fail("this game has no texture {:08x}", hash);
    return copies;
}

/// The first copy of each.
std::vector<AssetCopy> texturesToExport(const Game& game, const std::vector<std::string>& hashes,
                                        std::vector<Problem>& problems, const Feedback& feedback) {
    std::vector<AssetCopy> copies;
    if (hashes.empty()) {
        TextureList list = listTextures(game, feedback);
        for (const ListedTexture& listed : list.textures) copies.push_back(listed.copies[0]);
        problems = std::move(list.problems);
    }
    std::set<uint32_t> seen;
    for (const std::string& typed : hashes) {
        const std::optional<uint32_t> hash = hashAtStartOf(typed.starts_with("texture.") ? typed.substr(8) : typed);
        if (!hash) fail("'{}' is no texture's hash, which has eight hex digits", printable(typed));
        if (seen.insert(*hash).second) copies.push_back(requireTexture(game, *hash)[0]);
    }
    return copies;
}

std::vector<std::string> notesOnPartlyChanged(const Workspace& workspace, const std::vector<AssetCopy>& exported) {
    const std::set<uint32_t> changed = changedTexturesOf(workspace.ledger().stack);
    const RecordWinners winners = recordWinnersOf(workspace.ledger().stack);
    const auto isChanged = [&](const AssetCopy& copy) {
        const auto winner = winners.find({copy.file->historyName, copy.index});
        return winner != winners.end() && !winner->second.change->isOriginal();
    };
    std::vector<std::string> notes;
    for (const AssetCopy& copy : exported) {
        if (!changed.contains(copy.id.hash) ||
            std::ranges::all_of(workspace.game().assets().copiesOfTexture(copy.id.hash), isChanged))
            continue;
        notes.push_back(fmt::format("only some copies of {} are changed. The picture is of the {} one in {}",
                                    copy.id.name(), isChanged(copy) ? "changed" : "unchanged", copy.file->name));
    }
    return notes;
}

bool isPictureOf(ByteView record, const fs::path& file) {
    try {
        return texture::showsTheSame(record, readFile(file, limits::kModFileBytes));
    } catch (const Error&) {
        return false;
    }
}

bool looksLikePicture(const std::string& name) {
    const std::string lower = lowerCase(name);
    return lower.ends_with(".png") || lower.ends_with(".dds");
}

void addPicture(const fs::path& path, std::map<uint32_t, GivenPicture>& pictures, uint64_t& total) {
    const std::string name = pathText(path);
    if (!pathExists(path)) fail("{}: there is no such file or folder", name);
    const std::optional<uint32_t> hash = hashAtStartOf(pathText(path.filename()));
    if (!hash)
        fail("{}: a picture's name starts with its texture's hash, in eight hex digits, as in 26ca1642.png", name);
    const GivenPicture picture = readPictureFor(*hash, path);
    limits::require(total += picture.content.bytes->size(), 4 * limits::kModFileBytes,
                    name + ": the size of all pictures together");
    const auto [other, isNew] = pictures.try_emplace(*hash, picture);
    if (!isNew && other->second.content != picture.content)
        fail("{} and {} are both for the texture {:08x}. Name one of them", other->second.name, name, *hash);
}

RecordChange changeTo(const AssetCopy& copy, Blob bytes, ByteView original) {
    return {copy.id.name(), std::move(bytes), copy.id, digestOf(original)};
}

/// The pictures that do not show what `exportTextures` would write now.
std::vector<const GivenPicture*> paintedOnes(const Game& game, const std::vector<GivenPicture>& pictures,
                                             const Feedback& feedback) {
    std::vector<AssetCopy> firstCopies;
    for (const GivenPicture& picture : pictures)
        firstCopies.push_back(within(picture.name, [&] { return requireTexture(game, picture.hash)[0]; }));
    std::vector<const GivenPicture*> painted(pictures.size());
    forEachAsset(firstCopies, "Comparing", feedback, [&](size_t i, const Bytes& record) {
        within(pictures[i].name, [&] {
            if (!isUnderstood(record) || !texture::showsTheSame(record, *pictures[i].content.bytes))
                painted[i] = &pictures[i];
        });
    });
    std::erase(painted, nullptr);
    return painted;
}

}  // namespace

ExportedTextures exportTextures(const Workspace& workspace, const std::vector<std::string>& hashes,
                                const fs::path& folder, PictureFormat format, bool replacesFiles,
                                const Feedback& feedback) {
    const Game& game = workspace.game();
    ExportedTextures exported;
    const std::vector<AssetCopy> copies = texturesToExport(game, hashes, exported.problems, feedback);
    if (copies.empty()) fail("this game has no texture that lupatch understands");
    if (pathExists(folder) && !isFolder(folder)) fail("{}: expected a folder, but this is a file", pathText(folder));
    const auto nameOf = [&](const AssetCopy& copy) {
        return fmt::format("{:08x}.{}", copy.id.hash, format == PictureFormat::Png ? "png" : "dds");
    };
    std::vector<AssetCopy> written;
    for (const AssetCopy& copy : copies) {
        exported.files.push_back(nameOf(copy));
        if (!replacesFiles && pathExists(folder / nameOf(copy))) written.push_back(copy);
    }
    forEachAsset(written, "Comparing", feedback, [&](size_t i, const Bytes& record) {
        const fs::path path = folder / nameOf(written[i]);
        if (!isPictureOf(record, path))
            failWith(Remedy::Force,
                     "{} does not show the game's texture, so nothing was written. Going ahead replaces it",
                     pathText(path));
    });
    exported.notes = notesOnPartlyChanged(workspace, copies);
    makeFolders(folder);
    forEachAsset(copies, "Exporting", feedback, [&](size_t i, const Bytes& record) {
        if (!isUnderstood(record)) failAsNotUnderstood(copies[i].id.hash);
        const fs::path path = folder / nameOf(copies[i]);
        if (replacesFiles || !pathExists(path))
            writeScratchFile(path, format == PictureFormat::Png ? texture::pngOf(texture::pictureOf(record))
                                                                : texture::ddsOf(record));
    });
    return exported;
}

GivenPicture readPictureFor(uint32_t hash, const fs::path& file) {
    GivenPicture picture{hash, pathText(file), Blob::of(readFile(file, limits::kModFileBytes))};
    within(picture.name, [&] { texture::checkPictureHeader(*picture.content.bytes); });
    return picture;
}

std::vector<GivenPicture> readPictures(const std::vector<fs::path>& paths, const Feedback& feedback) {
    std::map<uint32_t, GivenPicture> byHash;
    uint64_t total = 0;
    for (const fs::path& path : paths) {
        if (!isFolder(path)) {
            addPicture(path, byHash, total);
            continue;
        }
        const FolderScan scan = scanFolder(fullPath(path));
        if (!scan.problems.empty())
            fail("{}: {}", pathText(below(path, scan.problems[0].file)), scan.problems[0].cause);
        std::vector<std::string> unread;
        for (const std::string& name : scan.files) {
            if (looksLikePicture(name) && hashAtStartOf(name.substr(name.rfind('/') + 1))) {
                addPicture(below(path, name), byHash, total);
            } else {
                unread.push_back(printable(name));
            }
        }
        const std::string rule = "a PNG or DDS file whose name starts with a texture's hash";
        if (unread.size() == scan.files.size())
            fail("{}: it holds no picture to import, which is {}{}", pathText(path), rule,
                 unread.empty() ? "" : ". It has " + listSome(unread));
        if (!unread.empty()) feedback.warn(fmt::format("not read, as not {}: {}", rule, listSome(unread)));
    }
    std::vector<GivenPicture> pictures;
    for (auto& entry : byHash) pictures.push_back(std::move(entry.second));
    return pictures;
}

ChangeSet importTextures(const Workspace& workspace, const std::vector<GivenPicture>& pictures,
                         const Feedback& feedback) {
    // A picture goes into the original record, so that a mod which holds it gives the same bytes.
    const GamePointer original = originalGame(workspace.gamePointer());
    std::vector<AssetCopy> copies;
    std::vector<const GivenPicture*> pictureOfCopy;
    for (const GivenPicture* picture : paintedOnes(workspace.game(), pictures, feedback)) {
        std::ranges::copy(within(picture->name, [&] { return requireTexture(*original, picture->hash); }),
                          std::back_inserter(copies));
        pictureOfCopy.resize(copies.size(), picture);
    }
    Memo<std::pair<Blob, std::vector<std::string>>> memo;
    std::vector<std::optional<RecordChange>> records(copies.size());
    std::vector<std::vector<std::string>> notes(copies.size());
    forEachAsset(copies, "Encoding", feedback, [&](size_t i, const Bytes& record) {
        if (!isUnderstood(record)) {
            notes[i] = {fmt::format("the copy in {} is not understood, and is left alone", copies[i].file->name)};
            return;
        }
        const Blob& picture = pictureOfCopy[i]->content;
        const auto made = memo.get(picture.digest + digestOf(record), [&] {
            texture::Imported imported = within(pictureOfCopy[i]->name, [&] {
                return texture::showsTheSame(record, *picture.bytes) ? texture::Imported{record}
                                                                     : texture::importPicture(record, *picture.bytes);
            });
            return std::pair(Blob::of(std::move(imported.record)), std::move(imported.notes));
        });
        records[i].emplace(changeTo(copies[i], made->first, record)).picture = picture;
        notes[i] = made->second;
    });

    ChangeSet changes;
    std::set<const GivenPicture*> unused(pictureOfCopy.begin(), pictureOfCopy.end());
    std::set<std::string> warnings;
    for (size_t i = 0; i < copies.size(); ++i) {
        for (const std::string& note : notes[i]) warnings.insert(pictureOfCopy[i]->name + ": " + note);
        const std::optional<RecordChange>& record = records[i];
        if (!record) continue;
        changes.records[{copies[i].file->historyName, copies[i].index}] = *record;
        unused.erase(pictureOfCopy[i]);
    }
    for (const GivenPicture* picture : unused) within(picture->name, [&] { failAsNotUnderstood(picture->hash); });
    for (const std::string& warning : warnings) feedback.warn(warning);
    return changes;
}

ChangeSet originalTexture(const Workspace& workspace, uint32_t hash) {
    const GamePointer original = originalGame(workspace.gamePointer());
    ChangeSet changes;
    if (!changedTexturesOf(workspace.ledger().stack).contains(hash)) return changes;
    for (const AssetCopy& copy : requireTexture(*original, hash)) {
        const Bytes record = AssetReader(*copy.file->openBytes()).read(copy.index);
        changes.records[{copy.file->historyName, copy.index}] = changeTo(copy, Blob::of(record), record);
    }
    return changes;
}

}  // namespace lupatch
