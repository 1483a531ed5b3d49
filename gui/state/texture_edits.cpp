#include "state/texture_edits.h"

#include "base/text.h"
#include "game/game_assets.h"
#include "platform/process.h"
#include "platform/whole_file.h"
#include "state/outside_editor.h"
#include "texture/record.h"

namespace lupatch::gui {

std::optional<Blob> pendingRecordOf(const Session& session, uint32_t hash) {
    for (const auto& entry : session.pending().records) {
        if (entry.second.id.hash == hash) return entry.second.bytes;
    }
    return std::nullopt;
}

Bytes presentPngOf(const Session& session, uint32_t hash) {
    if (const std::optional<Blob> pending = pendingRecordOf(session, hash))
        return texture::pngOf(texture::pictureOf(*pending->bytes));
    for (const AssetCopy& copy : session.workspace()->game().assets().copiesOfTexture(hash)) {
        const Bytes record = AssetReader(*copy.file->openBytes()).read(copy.index);
        if (texture::shapeOf(record, record.size())) return texture::pngOf(texture::pictureOf(record));
    }
    fail("this game has no texture {:08x}", hash);
}

void TextureEdits::takePictures(const std::function<std::vector<GivenPicture>(const Feedback&)>& read) {
    const auto work = [&editor = editor_, read,
                       workspace = editor_.session->workspace()](const Feedback& feedback) -> Task::Finish {
        const std::vector<GivenPicture> pictures = read(feedback);
        std::set<uint32_t> hashes;
        for (const GivenPicture& picture : pictures) hashes.insert(picture.hash);
        return [&editor, hashes,
                records = importTextures(*workspace, pictures, feedback)](const std::vector<std::string>& notes) {
            editor.session->setTextures(hashes, records);
            const std::string outcome =
                records.empty() ? "That shows what the game has already." : "The picture is pending until you ship it.";
            notes.empty() ? editor.report(outcome) : editor.note(outcome + " " + listSome(notes, 2));
        };
    };
    editor_.task.start("Importing", true, work);
}

void TextureEdits::replace(uint32_t hash, const fs::path& file) {
    takePictures([=](const Feedback& /*feedback*/) { return std::vector{readPictureFor(hash, file)}; });
}

void TextureEdits::bringBackOriginal(uint32_t hash) {
    editor_.session->setTextures({hash}, originalTexture(*editor_.session->workspace(), hash));
}

void TextureEdits::openInPaintProgram(uint32_t hash) {
    const Bytes png = presentPngOf(*editor_.session, hash);
    const fs::path file = writeWorkFile("pictures", fmt::format("{:08x}", hash), ".png", png);
    painted_[hash] = {file, stampOf(file)};
    editor_.note("Save " + pathText(file) + " to make it a pending change.");
    openInOwnProgram(OwnProgram::Paint, file);
}

bool TextureEdits::takeSavedFiles() {
    for (auto& [hash, file] : painted_) {
        const std::optional<FileStamp> stamp = stampOf(file.path);
        // A program may empty the file before it writes it.
        if (!stamp || stamp->size == 0 || stamp == file.stamp) continue;
        file.stamp = stamp;
        replace(hash, file.path);
        return true;
    }
    return false;
}

}  // namespace lupatch::gui
