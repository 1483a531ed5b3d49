// Taking pictures out of a game, and putting them in.
#pragma once

#include "app/workspace.h"
#include "game/texture_list.h"

namespace lupatch {

enum class PictureFormat : uint8_t { Png, Dds };

struct ExportedTextures {
    std::vector<std::string> files;
    /// The containers whose textures are missing from the folder.
    std::vector<Problem> problems;
    /// The textures of which the layers change only some copies, in words.
    std::vector<std::string> notes;
};

/// Writes each of these textures, or with none named every one, as HASH.png or HASH.dds. A file there that shows
/// something else may be somebody's work, so it stops the export unless `replacesFiles`.
ExportedTextures exportTextures(const Workspace& workspace, const std::vector<std::string>& hashes,
                                const fs::path& folder, PictureFormat format, bool replacesFiles,
                                const Feedback& feedback = {});

/// A PNG or DDS file for one texture.
struct GivenPicture {
    uint32_t hash = 0;
    /// What messages call it.
    std::string name;
    Blob content;
};

/// Reads these files, and those in these folders. Each file's name starts with a hash.
std::vector<GivenPicture> readPictures(const std::vector<fs::path>& paths, const Feedback& feedback = {});

/// For that texture, whatever the file is called.
GivenPicture readPictureFor(uint32_t hash, const fs::path& file);

/// The changes that give every copy of each texture its picture. One that shows the same as the game does is left out.
ChangeSet importTextures(const Workspace& workspace, const std::vector<GivenPicture>& pictures,
                         const Feedback& feedback = {});

/// The changes that give every copy of the texture its original bytes. Empty if all have those.
ChangeSet originalTexture(const Workspace& workspace, uint32_t hash);

}  // namespace lupatch
