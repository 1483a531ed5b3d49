#include "platform/document.h"

#include <charconv>
#include <cmath>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"

namespace lupatch {
namespace {

Digest checksumOf(const Json& document) {
    return digestOf(asBytes(document.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

/// Looks at the text before a tree is built from it. Depth costs the parser's stack, each value costs up to a hundred
/// bytes of memory, and an object's keys cost their square in time.
void requireJsonWithinLimits(std::string_view text, uint64_t mostValues) {
    std::vector<uint64_t> keysAtEachDepth;
    uint64_t values = 0;
    bool inString = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') inString = !inString;
        if (inString && c == '\\') ++i;
        if (inString) continue;
        if (c == '[' || c == '{') {
            keysAtEachDepth.push_back(0);
            limits::require(keysAtEachDepth.size(), limits::kNesting, "the nesting");
        }
        // Each value in a list or an object follows one of these.
        if (c == '[' || c == '{' || c == ',') limits::require(++values, mostValues, "the number of JSON values");
        if (keysAtEachDepth.empty()) continue;
        if (c == ':') limits::require(++keysAtEachDepth.back(), limits::kJsonKeys, "the number of keys in one object");
        if (c == ']' || c == '}') keysAtEachDepth.pop_back();
    }
}

/// A long history must stay readable. So a file that only lupatch writes may hold more values, as long as it is no
/// denser than lupatch writes it: with a line for each value.
uint64_t mostValuesIn(const DocumentType& type, std::string_view text) {
    constexpr uint64_t kLeastBytesPerValue = 12;
    if (!type.checksummed) return limits::kJsonValues;
    const auto lines = static_cast<uint64_t>(std::ranges::count(text, '\n'));
    return limits::kJsonValues + std::min<uint64_t>(lines, text.size() / kLeastBytesPerValue);
}

Json parseJsonOfAtMost(uint64_t mostValues, std::string_view text) {
    requireJsonWithinLimits(text, mostValues);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        fail("it is not valid JSON: {}", printable(cause.substr(cause.find(']') + 2, 200)));
    }
}

}  // namespace

Json parseJson(std::string_view text) {
    return parseJsonOfAtMost(limits::kJsonValues, text);
}

std::string writeDocument(const DocumentType& type, const Json& content) {
    Json document = {{"format", type.format}, {"version", type.version}};
    document.update(content);
    if (type.checksummed) {
        const Digest checksum = checksumOf(document);
        document["checksum"] = checksum;
    }
    std::string text = document.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
    within("it could not be read again", [&] { requireJsonWithinLimits(text, mostValuesIn(type, text)); });
    return text;
}

Json openDocument(const DocumentType& type, std::string_view text) {
    Json document = parseJsonOfAtMost(mostValuesIn(type, text), text);
    if (!document.is_object() || document["format"] != type.format)
        fail("expected \"format\": \"{}\" in it", type.format);
    const Json& version = document["version"];
    if (!version.is_number_unsigned() || version == 0) fail("it is damaged: its version is not a whole number from 1");
    if (version.get<uint64_t>() > static_cast<uint64_t>(type.version)) {
        fail("it has format version {}, from a newer lupatch; this one reads up to version {}. Update lupatch",
             version.dump(), type.version);
    }
    if (type.checksummed) {
        const Json stated = document["checksum"];
        document.erase("checksum");
        if (stated != checksumOf(document)) fail("it is damaged: its checksum does not match");
    }
    return document;
}

const Json& listAt(const Json& object, const char* key) {
    const Json& list = object.at(key);
    if (!list.is_array()) fail("it is damaged: '{}' should be a list", key);
    return list;
}

Number numberAt(const Json& object, const char* key) {
    const auto text = object.at(key).get<std::string>();
    const auto number = Number::parse(text);
    if (!number || !std::isfinite(number->asDouble()))
        fail("it is damaged: '{}' is not a finite number", printable(text.substr(0, 40)));
    return *number;
}

std::string escapeToAscii(std::string_view text) {
    std::string plain;
    for (const char c : text)
        plain += c == '%' || (c & 0x80) != 0 ? fmt::format("%{:02X}", static_cast<uint8_t>(c)) : std::string(1, c);
    return plain;
}

std::string escapeName(std::string_view name) {
    return isUtf8(name) ? replaceAll(std::string(name), "%", "%25") : escapeToAscii(name);
}

std::string unescapeName(std::string_view stored) {
    std::string name;
    for (size_t i = 0; i < stored.size(); ++i) {
        auto byte = static_cast<uint8_t>(stored[i]);
        if (byte == '%' && i + 2 < stored.size()) {
            std::from_chars(stored.data() + i + 1, stored.data() + i + 3, byte, 16);
            i += 2;
        }
        name += static_cast<char>(byte);
    }
    return name;
}

}  // namespace lupatch
