#include "game/script_outline.h"

#include "base/text.h"

namespace lupatch {

ScriptOutline outlineOf(const ScriptValues& values) {
    const ScriptRecords& found = values.records();
    ScriptOutline outline{.heldHashes = found.heldHashes};
    for (const Use& use : values.uses) {
        if (!isScoring(use.role)) outline.otherNames.push_back(shortHashOf(asBytes(use.name)));
    }
    std::vector<uint32_t>& linked = outline.linkedNames;
    for (const Signature& signature : found.signatures) hashNameParts(signature.function, linked);
    for (const Record& record : found.records) hashNameParts(record.variable, linked);
    std::ranges::sort(linked);
    linked.erase(std::unique(linked.begin(), linked.end()), linked.end());
    return outline;
}

void hashNameParts(std::string_view name, std::vector<uint32_t>& hashes) {
    if (name.empty()) return;
    for (const std::string_view part : split(name, '.'))
        hashes.push_back(static_cast<uint32_t>(shortHashOf(asBytes(part))));
}

}  // namespace lupatch
