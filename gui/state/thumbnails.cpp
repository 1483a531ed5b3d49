#include "state/thumbnails.h"

#include "texture/record.h"
#include "texture/scaling.h"

namespace lupatch::gui {
namespace {

/// So few that the first appear at once, and that scrolling on leaves little work behind.
constexpr size_t kPicturesAtATime = 16;

/// From the smallest level that is large enough. It is empty if the record cannot be read.
texture::Picture thumbnailOf(const Thumbnails::Source& source, uint32_t side) {
    try {
        const Bytes record = source.pending ? *source.pending->bytes
                                            : AssetReader(*source.copy.file->openBytes()).read(source.copy.index);
        const texture::Shape shape = texture::shapeOf(record, record.size()).value_or(texture::Shape());
        uint32_t level = 0;
        while (level + 1 < shape.levels && std::max(shape.width, shape.height) >> (level + 1) >= side) ++level;
        texture::Picture picture = texture::pictureOf(record, level);
        const uint32_t longer = std::max(picture.width, picture.height);
        if (longer <= side) return picture;
        return texture::scaled(
            picture, {std::max(picture.width * side / longer, 1U), std::max(picture.height * side / longer, 1U)});
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace

const ShownPicture* Thumbnails::pictureOf(const Source& source) {
    const Key key =
        source.pending ? Key(source.pending->digest, nullptr, 0) : Key({}, source.copy.file, source.copy.index);
    const auto found = kept_.find(key);
    if (found == kept_.end()) {
        if (wanted_.size() < kPicturesAtATime) wanted_.emplace_back(key, source);
        return nullptr;
    }
    found->second.frame = frame_;
    return &found->second.picture;
}

void Thumbnails::update(const UploadPicture& upload) {
    if (kept_.size() > mostKept_) std::erase_if(kept_, [&](const auto& entry) { return entry.second.frame != frame_; });
    ++frame_;
    making_.poll();
    std::vector<std::pair<Key, Source>> wanted = std::exchange(wanted_, {});
    std::erase_if(wanted, [&](const auto& one) { return kept_.contains(one.first); });
    if (wanted.empty() || making_.isRunning()) return;
    making_.start({}, false, [this, wanted, upload](const Feedback& /*feedback*/) -> Task::Finish {
        std::vector<texture::Picture> pictures(wanted.size());
        forEachIndex(wanted.size(), {}, {}, [&](size_t i) { pictures[i] = thumbnailOf(wanted[i].second, side_); });
        return [this, wanted, upload, pictures = std::move(pictures)](const std::vector<std::string>& /*warnings*/) {
            for (size_t i = 0; i < wanted.size(); ++i) {
                kept_[wanted[i].first] = {pictures[i].rgba.empty() ? ShownPicture() : upload(pictures[i]),
                                          wanted[i].second.game, frame_};
            }
        };
    });
}

}  // namespace lupatch::gui
