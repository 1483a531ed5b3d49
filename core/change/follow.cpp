#include "change/follow.h"

#include <unordered_map>

#include "files/payload.h"
#include "lua/compare.h"

namespace lupatch {
namespace {

Origins samePositions(size_t count) {
    Origins origins;
    for (uint32_t i = 0; i < count; ++i) origins.emplace_back(i);
    return origins;
}

/// For files in which a value's name is its own key, such as the path of a number in JSON.
Origins followByName(const Payload& before, const Payload& after, size_t count) {
    const Catalog noCatalog;
    std::unordered_map<std::string, uint32_t> positionOf;
    for (const Use& use : analysePayload(before, noCatalog).uses) positionOf.emplace(use.name, use.literal);
    Origins origins(count);
    for (const Use& use : analysePayload(after, noCatalog).uses) {
        const auto found = positionOf.find(use.name);
        if (found != positionOf.end() && use.literal < count) origins[use.literal] = found->second;
    }
    return origins;
}

Origins followThroughText(const CodeText& before, const CodeText& after, patch::Repeated repeated) {
    std::unordered_map<size_t, uint32_t> positionAt;
    std::vector<uint32_t> hiddenBefore;
    for (uint32_t i = 0; i < before.offsets.size(); ++i) {
        if (const auto offset = before.offsets[i]) {
            positionAt.emplace(*offset, i);
        } else {
            hiddenBefore.push_back(i);
        }
    }
    std::unordered_map<size_t, uint32_t> originAt;
    for (const patch::TokenPair& pair : patch::alignTokens(before.text, after.text, repeated)) {
        if (const auto found = positionAt.find(pair.before); found != positionAt.end())
            originAt.emplace(pair.after, found->second);
    }

    Origins origins(after.offsets.size());
    std::vector<uint32_t> hiddenAfter;
    for (uint32_t i = 0; i < after.offsets.size(); ++i) {
        const auto offset = after.offsets[i];
        if (!offset) hiddenAfter.push_back(i);
        if (auto origin = offset ? originAt.extract(*offset) : decltype(originAt)::node_type())
            origins[i] = origin.mapped();
    }
    // What the text does not show cannot have been edited in it, so it is all still there, or else unknown.
    if (hiddenAfter.size() == hiddenBefore.size()) {
        for (size_t i = 0; i < hiddenAfter.size(); ++i) origins[hiddenAfter[i]] = hiddenBefore[i];
    }
    return origins;
}

bool showsAShift(const Origins& origins) {
    for (uint32_t i = 0; i < origins.size(); ++i) {
        if (origins[i].value_or(i) != i) return true;
    }
    return false;
}

bool hasSameShape(const Payload& before, const Payload& after) {
    try {
        return lua::sameButForNumbers(asBytes(sourceText(before.bytes)), asBytes(sourceText(after.bytes)));
    } catch (const Error&) {
        return false;
    }
}

Origins followOnce(const Payload& before, const Payload& after, ScriptReader& reader, patch::Repeated repeated) {
    const std::vector<Datum> oldValues = *reader.valuesOf(before);
    const std::vector<Datum> newValues = *reader.valuesOf(after);
    if (before.bytes == after.bytes) return samePositions(newValues.size());
    if (oldValues.empty() || newValues.empty()) return Origins(newValues.size());
    if (after.language == Language::JsonRules) return followByName(before, after, newValues.size());

    const std::optional<CodeText> oldCode = *reader.codeOf(before);
    const std::optional<CodeText> newCode = *reader.codeOf(after);
    Origins origins = oldCode && newCode ? followThroughText(*oldCode, *newCode, repeated) : Origins(newValues.size());
    // Deleting one call and adding a like one keeps the shape too, so the shape alone does not settle it.
    if (oldValues.size() == newValues.size() && !showsAShift(origins) && hasSameShape(before, after))
        origins = samePositions(newValues.size());
    for (size_t i = 0; i < origins.size(); ++i) {
        if (const auto origin = origins[i]; origin && oldValues[*origin].type() != newValues[i].type())
            origins[i].reset();
    }
    return origins;
}

/// A patch is made with the old values put back, and there a changed value may look like another one that was removed.
/// Its change would then be made to a value that is gone. So this takes such values for new, and says if there were
/// any.
bool dropUnsteadyOrigins(const Payload& before, const Payload& after, Origins& origins, ScriptReader& reader,
                         patch::Repeated repeated) {
    const std::vector<Datum> oldValues = *reader.valuesOf(before);
    std::vector<Datum> values = *reader.valuesOf(after);
    std::vector<size_t> changed;
    for (size_t i = 0; i < values.size(); ++i) {
        const auto origin = origins[i];
        if (!origin || !values[i].isNumber() || values[i] == oldValues[*origin]) continue;
        values[i] = oldValues[*origin];
        changed.push_back(i);
    }
    if (changed.empty()) return false;
    try {
        const Origins again = followOnce(before, withBytes(after, withValues(after, values, reader)), reader, repeated);
        std::erase_if(changed, [&](size_t i) { return again[i] == origins[i]; });
    } catch (const Error&) {
        // The old values do not fit, so the patch is made from the script as it is.
        return false;
    }
    for (const size_t i : changed) origins[i].reset();
    return !changed.empty();
}

}  // namespace

Origins followValues(const Payload& before, const Payload& after, ScriptReader& reader, patch::Repeated repeated) {
    constexpr int kMostRounds = 4;
    Origins origins = followOnce(before, after, reader, repeated);
    if (after.language == Language::JsonRules || origins == samePositions(origins.size())) return origins;
    for (int round = 0; round < kMostRounds; ++round) {
        if (!dropUnsteadyOrigins(before, after, origins, reader, repeated)) break;
    }
    return origins;
}

bool keepsEveryPosition(const Origins& origins, size_t countBefore) {
    return origins == samePositions(countBefore);
}

MergedScript keepLaterValues(const Payload& madeFrom, const Payload& edited, const Payload& present,
                             ScriptReader& reader, const std::set<uint32_t>& replaceable) {
    if (madeFrom.bytes == present.bytes) return {edited};
    std::vector<uint32_t> kept;
    const std::vector<Datum> firstValues = *reader.valuesOf(madeFrom);
    const std::vector<Datum> presentValues = *reader.valuesOf(present);
    std::unordered_map<uint32_t, uint32_t> presentPositionOf;
    const Origins ofPresent = followValues(madeFrom, present, reader);
    for (uint32_t i = 0; i < ofPresent.size(); ++i) {
        if (const auto origin = ofPresent[i]; origin && !replaceable.contains(i)) presentPositionOf.emplace(*origin, i);
    }

    std::vector<Datum> values = *reader.valuesOf(edited);
    const Origins ofEdited = followValues(madeFrom, edited, reader);
    for (size_t i = 0; i < values.size(); ++i) {
        const auto origin = ofEdited[i];
        if (!origin || values[i] != firstValues[*origin] || !presentPositionOf.contains(*origin)) continue;
        const uint32_t position = presentPositionOf.at(*origin);
        if (values[i] == presentValues[position]) continue;
        values[i] = presentValues[position];
        kept.push_back(position);
    }
    return {withBytes(edited, withValues(edited, values, reader)), std::move(kept)};
}

}  // namespace lupatch
