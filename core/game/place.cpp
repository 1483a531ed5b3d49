#include "game/place.h"

namespace lupatch {

Places::Places(std::vector<Place> places) {
    for (uint32_t position = 0; position < places.size(); ++position) {
        if (places[position] == Place{Place::kOriginal, position}) continue;
        moved_ = std::make_shared<const std::vector<Place>>(std::move(places));
        return;
    }
}

Place Places::of(uint32_t position) const {
    return moved_ && position < moved_->size() ? (*moved_)[position] : Place{Place::kOriginal, position};
}

bool Places::operator==(const Places& other) const {
    return moved_ && other.moved_ ? *moved_ == *other.moved_ : moved_ == other.moved_;
}

}  // namespace lupatch
