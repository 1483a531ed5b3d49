#include "lua/analysis/packed_part.h"

#include "lua/analysis/packing.h"

namespace lupatch {

template <class Part>
PackedPart<Part>::PackedPart(Part part) : unpacked_(std::make_shared<const Part>(std::move(part))) {}

template <class Part>
const Part& PackedPart<Part>::unpacked() const {
    std::call_once(once_, [this] {
        if (unpacked_) return;
        const auto part = std::make_shared<Part>();
        if (!bytes_.empty()) Unpacker{{bytes_, "the index"}}.field(*part);
        unpacked_ = part;
    });
    return *unpacked_;
}

template class PackedPart<ScriptRecords>;
template class PackedPart<std::vector<Mention>>;

}  // namespace lupatch
