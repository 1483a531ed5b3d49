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
    /// Source text ends at its first NUL. What follows that is kept, like the trailer.
    size_t payloadSize = 0;
    /// Why the Lua in the record cannot be delimited, or empty if it can. The payload is then the whole record.
    std::string whyUnreadable;

    ByteView payload() const { return ByteView(body).subspan(payloadAt, payloadSize); }
    /// The record's bytes with another payload.
    Bytes withPayload(ByteView newPayload) const;
};

/// None where the bytes hold no Lua.
std::optional<ScriptRecord> parseScriptRecord(Bytes body);

/// In record order. Decodes only the segments that hold scripts, and only as far as the frame with their last one.
/// A record of another type counts too where it starts in those bytes and holds bytecode.
std::vector<ScriptRecord> readScriptRecords(const ByteSource& file, const Container& container);
/// Decodes whole segments, and leaves the last one in the image for a rewrite to use.
std::vector<ScriptRecord> readScriptRecords(const Image& image);

/// Decodes everything, and gives each record of any type that has bytecode's signature anywhere in it.
std::vector<uint32_t> findRecordsWithBytecode(const Image& image);

Bytes buildScriptRecord(std::string_view path, ByteView payload, ByteView trailer);

}  // namespace lupatch::lu
