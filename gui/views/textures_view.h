#pragma once

#include "game/texture_list.h"
#include "state/texture_edits.h"
#include "state/thumbnails.h"

namespace lupatch::gui {

/// The game's textures as a gallery, and the chosen one beside its original.
class TexturesView {
public:
    explicit TexturesView(Editor& editor) : editor_(editor), edits_(editor) {}

    /// For another game.
    void startOver();
    void draw();
    void focusFilter() { focusesFilter_ = true; }
    /// One picture goes to the texture that it was dropped on. Others go by their names.
    void takeDropped(const std::vector<fs::path>& files, bool isOnGallery);
    bool takeSavedFiles() { return edits_.takeSavedFiles(); }
    bool isBusy() const { return thumbnails_.isBusy() || previews_.isBusy(); }

private:
    struct Listing {
        WorkspacePointer workspace;
        GamePointer original;
        TextureList list;
        /// For each texture, all that a filter can match.
        std::vector<std::string> words;
        std::set<uint32_t> shipped;
    };

    void follow();
    void filter();
    const ListedTexture* chosen() const;
    Thumbnails::Source presentOf(const ListedTexture& listed) const;
    void drawFilters();
    void takeKeys(size_t columns);
    void drawTile(size_t position, float side);
    void drawGallery();
    void drawPreview(const char* title, const Thumbnails::Source& source, float side);
    void drawActions(uint32_t hash, bool isChanged);
    void drawDetails();

    Editor& editor_;
    TextureEdits edits_;
    Listing listing_;
    /// The workspace that was last asked for its list.
    std::weak_ptr<const Workspace> askedFor_;
    std::shared_ptr<const Pending> filteredFor_;
    std::map<uint32_t, Blob> pending_;

    std::string words_;
    bool showsOnlyChanged_ = false;
    bool focusesFilter_ = false;
    /// Positions in the list.
    std::vector<size_t> shown_;
    size_t cursor_ = 0;
    bool revealsCursor_ = false;
    /// Each tile of the last frame, with its corners on the screen.
    std::vector<std::tuple<uint32_t, ImVec2, ImVec2>> tiles_;

    Thumbnails thumbnails_{128, 1000};
    Thumbnails previews_{1024, 8};
};

}  // namespace lupatch::gui
