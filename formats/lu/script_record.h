// A script record wraps a Lua payload with its path and a trailer of unknown meaning.
#pragma once

#include <optional>

#include "lu/container.h"
#include "lu/image.h"

namespace lupatch::lu {

struct ScriptRecord {
    uint32_t index = 0;
    uint32_t hash = 0;
    /// Empty where the record does not say.
    std::string path;
    Bytes body;
    size_t payloadAt = 0;
    size_t payloadSize = 0;

    ByteView payload() const { return ByteView(body).subspan(payloadAt, payloadSize); }
    /// The record's bytes with another payload.
    Bytes withPayload(ByteView newPayload) const;
};

/// None where the bytes hold no Lua.
std::optional<ScriptRecord> parseScriptRecord(Bytes body);

/// In record order. Decodes only the segments that hold scripts, and only as far as their last one.
std::vector<ScriptRecord> readScriptRecords(const ByteSource& file, const Container& container);
/// Decodes whole segments, and leaves the last one in the image for a rewrite to use.
std::vector<ScriptRecord> readScriptRecords(const Image& image);

Bytes buildScriptRecord(std::string_view path, ByteView payload, ByteView trailer);

}  // namespace lupatch::lu
