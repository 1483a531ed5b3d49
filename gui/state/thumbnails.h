// Pictures of textures, made in the background for as long as they are asked for.
#pragma once

#include <map>

#include "change/change_set.h"
#include "game/game_assets.h"
#include "state/graphics.h"
#include "state/task.h"

namespace lupatch::gui {

class Thumbnails {
public:
    /// A record in a game's file, or one that is only pending.
    struct Source {
        GamePointer game;
        AssetCopy copy;
        std::optional<Blob> pending;
    };

    /// None is larger than `side`. Beyond `mostKept`, those that were not asked for lately are forgotten.
    Thumbnails(uint32_t side, size_t mostKept) : side_(side), mostKept_(mostKept) {}

    /// Call it at the start of each frame. It takes what is made, and starts on what the last frame asked for.
    void update(const UploadPicture& upload);
    /// Null until it is made. Its size is 0 if the record cannot be read.
    const ShownPicture* pictureOf(const Source& source);
    /// For when the game has been read again. Call it before `update`.
    void forgetAll() { kept_.clear(); }
    bool isBusy() const { return making_.isRunning() || !wanted_.empty(); }

private:
    /// The digest of a pending record, or else where the record is in a game that `Kept` keeps alive.
    using Key = std::tuple<Digest, const GameFile*, uint32_t>;

    struct Kept {
        ShownPicture picture;
        GamePointer game;
        uint64_t frame = 0;
    };

    uint32_t side_;
    size_t mostKept_;
    uint64_t frame_ = 0;
    std::map<Key, Kept> kept_;
    std::vector<std::pair<Key, Source>> wanted_;
    /// Last, so that its thread ends first.
    Task making_{[] {}};
};

}  // namespace lupatch::gui
