#include "lu/script_record.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "lu/image.h"
#include "lua/chunk.h"
#include "lzx/format.h"

namespace lupatch::lu {
namespace {

constexpr size_t kPathField = 0x10;
constexpr size_t kPayloadSizeField = 0x1C;
constexpr size_t kTrailerField = 0x20;
constexpr size_t kFieldsEnd = 0x28;

constexpr std::string_view kLua51Signature = "\x1bLuaQ";
/// How far into a record of another type bytecode may start: past the fields and the longest path.
constexpr uint64_t kSignatureReach = 512;

bool hasScriptType(const Record& record) {
    return record.type == kScriptType && record.hasBytes();
}

/// For each segment, how many of its bytes are decoded to read the script records in it.
std::vector<size_t> bytesDecodedForScripts(const Container& container) {
    const uint64_t window = container.window;
    std::vector<size_t> decoded(container.segments.size());
    for (const Record& record : container.records) {
        if (!hasScriptType(record) || record.size > limits::kScriptBytes) continue;
        for (uint64_t index = record.offset / window; index * window < record.end(); ++index) {
            const uint64_t end = std::min(window, alignUp(record.end() - index * window, lzx::kFrameSize));
            decoded[index] = std::max(decoded[index], static_cast<size_t>(end));
        }
    }
    return decoded;
}

/// The records to look at, in the order of the image. The choice does not depend on how a segment is stored.
std::vector<uint32_t> recordsToRead(const Container& container) {
    const std::vector<size_t> decoded = bytesDecodedForScripts(container);
    std::vector<uint32_t> indexes;
    uint64_t total = 0;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        const Record& record = container.records[i];
        if (hasScriptType(record)) {
            limits::require(record.size, limits::kScriptBytes, fmt::format("the size of script record {}", i));
            limits::require(total += record.size, limits::kScriptBytesPerFile, "the size of all scripts together");
            indexes.push_back(i);
        } else if (record.hasBytes() && record.size <= limits::kScriptBytes) {
            const uint64_t peekEnd =
                record.offset % container.window + std::min<uint64_t>(record.size, kSignatureReach);
            if (peekEnd <= decoded[record.offset / container.window]) indexes.push_back(i);
        }
    }
    std::ranges::stable_sort(indexes, {}, [&](uint32_t i) { return container.records[i].offset; });
    return indexes;
}

/// Reads stretches that start in rising order. Where they overlap, no read of the image goes backwards.
class ForwardReader {
public:
    explicit ForwardReader(const Image& image) : image_(image) {}

    /// The view lasts until the next call.
    ByteView read(uint64_t at, uint64_t count) {
        if (at >= runAt_ + run_.size()) {
            run_.clear();
            runAt_ = at;
        }
        const uint64_t runEnd = runAt_ + run_.size();
        if (at + count > runEnd) append(run_, image_.read(runEnd, at + count - runEnd));
        return ByteView(run_).subspan(static_cast<size_t>(at - runAt_), static_cast<size_t>(count));
    }

private:
    const Image& image_;
    /// The latest run of overlapping stretches.
    Bytes run_;
    uint64_t runAt_ = 0;
};

/// A record of another type is a script only where it is valid bytecode, bare or in a script record's wrapping.
std::optional<ScriptRecord> parseRecordOfOtherType(ByteView body) {
    try {
        std::optional<ScriptRecord> script = asText(body).starts_with(kLua51Signature)
                                                 ? ScriptRecord{.body = toBytes(body), .payloadSize = body.size()}
                                                 : parseScriptRecord(toBytes(body));
        if (script) lua::readChunk(script->payload());
        return script;
    } catch (const Error&) {
        return std::nullopt;  // A texture or a sound may hold any bytes.
    }
}

/// The last run of printable characters that ends in ".lua".
std::string pathBefore(std::string_view bytes) {
    const size_t extension = lowerCase(bytes).rfind(".lua");
    if (extension == std::string::npos) return {};
    size_t start = extension;
    while (start > 0 && bytes[start - 1] >= ' ' && bytes[start - 1] <= '~') --start;
    return std::string(bytes.substr(start, extension + 4 - start));
}

}  // namespace

std::optional<ScriptRecord> parseScriptRecord(Bytes body) {
    if (body.size() < kFieldsEnd) return std::nullopt;
    const std::string_view text = asText(body);
    Reader reader(body, "the script record");
    const uint64_t pathAt = reader.seek(kPathField).u32be();
    const uint64_t pathSize = reader.u32be();
    const uint64_t payloadAt = reader.u32be();
    const uint64_t payloadSize = reader.u32be();
    const uint64_t trailerAt = reader.u32be();

    ScriptRecord script;
    script.payloadSize = static_cast<size_t>(payloadSize);
    if (pathAt >= kFieldsEnd && pathAt + pathSize <= payloadAt && payloadAt + payloadSize == trailerAt &&
        trailerAt <= body.size() && payloadSize != 0) {
        const std::string_view path = asText(reader.seek(pathAt).take(pathSize));
        script.path = path.substr(0, path.find('\0'));
        script.payloadAt = static_cast<size_t>(payloadAt);
        const std::string_view payload = text.substr(script.payloadAt, script.payloadSize);
        if (!lua::isBytecode(asBytes(payload))) script.payloadSize = std::min(payload.find('\0'), payload.size());
        if (script.payloadSize == 0) return std::nullopt;
    } else {
        // Only two of the fields are confirmed for the first game, so go by the bytecode's signature.
        script.payloadAt = text.find("\x1bLua", kTrailerField + 4);
        if (script.payloadAt == std::string_view::npos) return std::nullopt;
        script.path = pathBefore(text.substr(0, script.payloadAt));
        if (payloadSize < 4 || payloadSize > body.size() - script.payloadAt) {
            script.whyUnreadable = fmt::format("its length is given as {}, which does not fit its record", payloadSize);
            script.payloadAt = 0;
            script.payloadSize = body.size();
        }
    }
    script.body = std::move(body);
    return script;
}

Bytes ScriptRecord::withPayload(ByteView newPayload) const {
    if (std::ranges::equal(newPayload, payload())) return body;
    if (!whyUnreadable.empty()) fail("{}", whyUnreadable);
    if (!lua::isBytecode(newPayload) && std::ranges::count(newPayload, 0) != 0)
        fail("the script holds a NUL byte, where it would be taken to end. In a string, write \\0");
    const bool isBare = payloadAt == 0;
    if (isBare) return toBytes(newPayload);
    Bytes out = toBytes(ByteView(body).first(payloadAt));
    append(out, newPayload);
    append(out, ByteView(body).subspan(payloadAt + payloadSize));
    const auto growth = static_cast<uint32_t>(newPayload.size() - payloadSize);
    for (const size_t field : {kPayloadSizeField, kTrailerField}) {
        storeU32be(out, field, Reader(body, "the script record").seek(field).u32be() + growth);
    }
    return out;
}

std::vector<ScriptRecord> readScriptRecords(const ByteSource& file, const Container& container) {
    Image image(file, container);
    image.expectOnly(bytesDecodedForScripts(container));
    return readScriptRecords(image);
}

std::vector<ScriptRecord> readScriptRecords(const Image& image) {
    std::vector<ScriptRecord> scripts;
    ForwardReader reader(image);
    uint64_t total = 0;
    for (const uint32_t index : recordsToRead(image.container())) {
        const Record& record = image.container().records[index];
        if (!hasScriptType(record)) {
            const ByteView start = reader.read(record.offset, std::min<uint64_t>(record.size, kSignatureReach));
            if (asText(start).find(kLua51Signature) == std::string_view::npos) continue;
        }
        limits::require(total += record.size, limits::kScriptBytesPerFile, "the size of all scripts together");
        const ByteView body = reader.read(record.offset, record.size);
        std::optional<ScriptRecord> script =
            hasScriptType(record) ? parseScriptRecord(toBytes(body)) : parseRecordOfOtherType(body);
        if (!script) continue;
        script->index = index;
        script->hash = record.hash;
        scripts.push_back(std::move(*script));
    }
    std::ranges::sort(scripts, {}, &ScriptRecord::index);
    return scripts;
}

std::vector<uint32_t> findRecordsWithBytecode(const Image& image) {
    std::vector<uint64_t> signatures;
    std::string piece;
    uint64_t pieceAt = 0;
    image.stream(0, image.size(), [&](ByteView bytes) {
        piece += asText(bytes);
        for (size_t at = piece.find(kLua51Signature); at != std::string::npos; at = piece.find(kLua51Signature, at + 1))
            signatures.push_back(pieceAt + at);
        // The last few bytes stay, as they may be the start of a signature.
        const size_t done = piece.size() - std::min(piece.size(), kLua51Signature.size() - 1);
        piece.erase(0, done);
        pieceAt += done;
    });
    std::vector<uint32_t> indexes;
    for (uint32_t i = 0; i < image.container().records.size(); ++i) {
        const Record& record = image.container().records[i];
        const auto next = std::ranges::lower_bound(signatures, record.offset);
        if (record.hasBytes() && next != signatures.end() && *next + kLua51Signature.size() <= record.end())
            indexes.push_back(i);
    }
    return indexes;
}

Bytes buildScriptRecord(std::string_view path, ByteView payload, ByteView trailer) {
    const auto payloadAt = static_cast<size_t>(alignUp(kFieldsEnd + path.size() + 1, 4));
    Bytes body;
    for (const size_t field :
         {size_t{nameHash(stemOf(path))}, size_t{kScriptType}, size_t{0}, size_t{0}, kFieldsEnd, path.size() + 1,
          payloadAt, payload.size(), payloadAt + payload.size(), trailer.size()}) {
        appendU32be(body, static_cast<uint32_t>(field));
    }
    append(body, asBytes(path));
    body.push_back(0);
    body.resize(payloadAt, kGapByte);
    append(body, payload);
    append(body, trailer);
    return body;
}

}  // namespace lupatch::lu
