// The JSON files that lupatch stores. Each says what it is and which version of that format it follows.
#pragma once

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/number.h"

namespace lupatch {

using Json = nlohmann::ordered_json;

struct DocumentType {
    std::string_view format;
    int version = 1;
    /// For files that nobody edits by hand: any change to them is damage.
    bool checksummed = false;
};

/// Refuses too many values and too deep a nesting before it builds anything, and says on which line a syntax error is.
Json parseJson(std::string_view text);

std::string writeDocument(const DocumentType& type, const Json& content);

/// Refuses another format, a newer version and a wrong checksum.
Json openDocument(const DocumentType& type, std::string_view text);

/// Runs `read`, which takes JSON apart, and turns a missing or mistyped key into an Error.
template <class Read>
auto namingDamage(Read&& read) {
    try {
        return read();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        fail("it is damaged: {}", cause.substr(cause.find(']') + 2));
    }
}

/// Hands the opened document to `read`.
template <class Read>
auto readDocument(const DocumentType& type, std::string_view text, Read&& read) {
    const Json document = openDocument(type, text);
    return namingDamage([&] { return read(document); });
}

/// The array under `key`.
const Json& listAt(const Json& object, const char* key);

/// Numbers are stored as their literal, which carries the kind.
Number numberAt(const Json& object, const char* key);

/// A file name need not be UTF-8, but JSON must be. Such bytes, and %, are stored as %XX.
std::string escapeName(std::string_view name);
/// The same for every byte outside ASCII.
std::string escapeToAscii(std::string_view text);
std::string unescapeName(std::string_view stored);

}  // namespace lupatch
