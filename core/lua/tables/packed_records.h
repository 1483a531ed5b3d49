#pragma once

#include <memory>
#include <mutex>

#include "base/bytes.h"

namespace lupatch {

struct ScriptRecords;

/// A script's records in the form that the index keeps. They are unpacked on first use, by any thread.
class PackedRecords {
public:
    PackedRecords() = default;
    explicit PackedRecords(const ScriptRecords& records);
    explicit PackedRecords(ByteView bytes) : bytes_(bytes.begin(), bytes.end()) {}

    ByteView bytes() const { return bytes_; }
    const ScriptRecords& unpacked() const;

private:
    Bytes bytes_;
    mutable std::once_flag once_;
    mutable std::shared_ptr<const ScriptRecords> unpacked_;
};

}  // namespace lupatch
