#include "lua/tables/packed_records.h"

#include "lua/analysis/packing.h"

namespace lupatch {

PackedRecords::PackedRecords(ScriptRecords records)
    : unpacked_(std::make_shared<const ScriptRecords>(std::move(records))) {}

const ScriptRecords& PackedRecords::unpacked() const {
    std::call_once(once_, [this] {
        if (unpacked_) return;
        const auto records = std::make_shared<ScriptRecords>();
        if (!bytes_.empty()) Unpacker{{bytes_, "the index"}}.field(*records);
        unpacked_ = records;
    });
    return *unpacked_;
}

}  // namespace lupatch
