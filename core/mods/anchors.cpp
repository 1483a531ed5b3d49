#include "mods/anchors.h"

#include <unordered_map>

#include "files/script_code.h"
#include "patch/anchor.h"

namespace lupatch {

std::vector<std::string> anchorsOfValues(const Payload& script, const std::vector<uint32_t>& positions) {
    std::vector<std::string> anchors(positions.size());
    const std::optional<CodeText> code = *ScriptReader().codeOf(script);
    if (!code) return anchors;
    std::vector<size_t> shown;
    std::vector<size_t> offsets;
    for (size_t i = 0; i < positions.size(); ++i) {
        const std::optional<size_t> offset = code->offsets.at(positions[i]);
        if (!offset) continue;
        shown.push_back(i);
        offsets.push_back(*offset);
    }
    std::vector<std::string> found = patch::anchorsOf(code->text, offsets);
    for (size_t i = 0; i < found.size(); ++i) anchors[shown[i]] = std::move(found[i]);
    return anchors;
}

std::map<std::string, uint32_t> findAnchoredValues(const Payload& script, const std::vector<std::string>& anchors) {
    const std::optional<CodeText> code = anchors.empty() ? std::nullopt : *ScriptReader().codeOf(script);
    if (!code) return {};
    std::unordered_map<size_t, uint32_t> positionAt;
    for (uint32_t i = 0; i < code->offsets.size(); ++i) {
        if (const auto offset = code->offsets[i]) positionAt.emplace(*offset, i);
    }
    const std::vector<std::optional<size_t>> offsets = patch::findAnchors(code->text, anchors);
    std::map<std::string, uint32_t> positions;
    for (size_t i = 0; i < anchors.size(); ++i) {
        if (const auto offset = offsets[i]; offset && positionAt.contains(*offset))
            positions[anchors[i]] = positionAt.at(*offset);
    }
    return positions;
}

}  // namespace lupatch
