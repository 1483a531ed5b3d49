// Makes pictures pending changes: those that are dropped or chosen, and those that a paint program saves.
#pragma once

#include "app/textures.h"
#include "state/editor.h"

namespace lupatch::gui {

/// The record that is pending for the texture, if one is.
std::optional<Blob> pendingRecordOf(const Session& session, uint32_t hash);
/// What the texture shows with any pending change.
Bytes presentPngOf(const Session& session, uint32_t hash);

class TextureEdits {
public:
    explicit TextureEdits(Editor& editor) : editor_(editor) {}

    /// It works in the background, as `texture import` does.
    void takePictures(const std::function<std::vector<GivenPicture>(const Feedback&)>& read);
    void replace(uint32_t hash, const fs::path& file);
    void bringBackOriginal(uint32_t hash);

    void openInPaintProgram(uint32_t hash);
    /// Returns whether a file had been saved.
    bool takeSavedFiles();
    void forgetFiles() { painted_.clear(); }

private:
    struct PaintedFile {
        fs::path path;
        std::optional<FileStamp> stamp;
    };

    Editor& editor_;
    std::map<uint32_t, PaintedFile> painted_;
};

}  // namespace lupatch::gui
