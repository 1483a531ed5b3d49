#include "lu/script_record.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "lu/image.h"

namespace lupatch::lu {
namespace {

constexpr size_t kPathField = 0x10;
constexpr size_t kPayloadSizeField = 0x1C;
constexpr size_t kTrailerField = 0x20;
constexpr size_t kFieldsEnd = 0x28;

bool mayHoldScript(const Record& record) {
    return record.type == kScriptType && record.hasBytes();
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
    } else {
        // Only two of the fields are confirmed for the first game, so go by the bytecode's signature.
        script.payloadAt = text.find("\x1bLua", kTrailerField + 4);
        if (script.payloadAt == std::string_view::npos) return std::nullopt;
        if (payloadSize < 4 || payloadSize > body.size() - script.payloadAt) {
            fail("the script's length is given as {}, which does not fit its record", payloadSize);
        }
        script.path = pathBefore(text.substr(0, script.payloadAt));
    }
    script.body = std::move(body);
    return script;
}

Bytes ScriptRecord::withPayload(ByteView newPayload) const {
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
    std::vector<Record> wanted;
    std::ranges::copy_if(container.records, std::back_inserter(wanted), mayHoldScript);
    Image image(file, container);
    image.expectOnly(wanted);
    return readScriptRecords(image);
}

std::vector<ScriptRecord> readScriptRecords(const Image& image) {
    const Container& container = image.container();
    std::vector<uint32_t> indexes;
    uint64_t total = 0;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        const Record& record = container.records[i];
        if (!mayHoldScript(record)) continue;
        limits::require(record.size, limits::kScriptBytes, fmt::format("the size of script record {}", i));
        limits::require(total += record.size, limits::kScriptBytesPerFile, "the size of all scripts together");
        indexes.push_back(i);
    }
    std::ranges::stable_sort(indexes, {}, [&](uint32_t i) { return container.records[i].offset; });

    std::vector<ScriptRecord> scripts;
    Bytes run;  // the latest stretch of overlapping records, so that no read goes backwards
    uint64_t runAt = 0;
    for (const uint32_t index : indexes) {
        const Record& record = container.records[index];
        if (record.offset >= runAt + run.size()) {
            run.clear();
            runAt = record.offset;
        }
        const uint64_t runEnd = runAt + run.size();
        if (record.end() > runEnd) append(run, image.read(runEnd, record.end() - runEnd));
        const ByteView body = ByteView(run).subspan(static_cast<size_t>(record.offset - runAt), record.size);
        auto script = within(fmt::format("record {}", index), [&] { return parseScriptRecord(toBytes(body)); });
        if (!script) continue;
        script->index = index;
        script->hash = record.hash;
        scripts.push_back(std::move(*script));
    }
    std::ranges::sort(scripts, {}, &ScriptRecord::index);
    return scripts;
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
