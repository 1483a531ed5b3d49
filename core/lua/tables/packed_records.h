#pragma once

#include <memory>
#include <mutex>

#include "base/bytes.h"

namespace lupatch {

struct ScriptRecords;

/// A script's records, which may be in the form that the index keeps. They are unpacked on first use, by any thread.
class PackedRecords {
public:
    PackedRecords() = default;
    explicit PackedRecords(ScriptRecords records);
    /// `bytes` lie in `owner`.
    PackedRecords(std::shared_ptr<const Bytes> owner, ByteView bytes) : owner_(std::move(owner)), bytes_(bytes) {}

    const ScriptRecords& unpacked() const;

private:
    std::shared_ptr<const Bytes> owner_;
    ByteView bytes_;
    mutable std::once_flag once_;
    mutable std::shared_ptr<const ScriptRecords> unpacked_;
};

}  // namespace lupatch
