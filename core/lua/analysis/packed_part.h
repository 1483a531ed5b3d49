#pragma once

#include <memory>
#include <mutex>

#include "base/bytes.h"

namespace lupatch {

struct Mention;
struct ScriptRecords;

/// A part of a script's analysis, which may be in the form that the index keeps. It is unpacked on first use, by any
/// thread.
template <class Part>
class PackedPart {
public:
    PackedPart() = default;
    explicit PackedPart(Part part);
    /// `bytes` lie in `owner`.
    PackedPart(std::shared_ptr<const Bytes> owner, ByteView bytes) : owner_(std::move(owner)), bytes_(bytes) {}

    const Part& unpacked() const;

private:
    std::shared_ptr<const Bytes> owner_;
    ByteView bytes_;
    mutable std::once_flag once_;
    mutable std::shared_ptr<const Part> unpacked_;
};

using PackedRecords = PackedPart<ScriptRecords>;
using PackedMentions = PackedPart<std::vector<Mention>>;

}  // namespace lupatch
