#include "lua/tables/packed_records.h"

#include "lua/analysis/packing.h"

namespace lupatch {

PackedRecords::PackedRecords(const ScriptRecords& records) {
    Packer packer;
    packer.field(records);
    bytes_ = std::move(packer.bytes);
}

const ScriptRecords& PackedRecords::unpacked() const {
    std::call_once(once_, [this] {
        const auto records = std::make_shared<ScriptRecords>();
        if (!bytes_.empty()) Unpacker{{bytes_, "the index"}}.field(*records);
        unpacked_ = records;
    });
    return *unpacked_;
}

}  // namespace lupatch
