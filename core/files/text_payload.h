// All the strings of one language file, as one payload. Its bytes are a list of hashes and words in the order of the
// hashes, and say nothing of records. So two files with the same strings have the same payload, however they store
// them.
#pragma once

#include "files/script_file.h"

namespace lupatch {

/// One string in one language.
struct StringName {
    uint32_t hash = 0;
    std::string language;

    /// Such as `text.77abf47f.en_us`. This is the name of its Use, and never changes.
    std::string text() const;
    /// None for any other form of name.
    static std::optional<StringName> parse(std::string_view name);

    bool operator==(const StringName&) const = default;
    bool operator<(const StringName& other) const {
        return hash != other.hash ? hash < other.hash : language < other.language;
    }
};

/// The hash that exactly eight hexadecimal digits spell.
std::optional<uint32_t> parseHashDigits(std::string_view digits);

/// The payload's name is the language.
Payload textPayload(const std::string& language, const lu::Strings& strings);
lu::Strings stringsIn(ByteView payload);

/// What is damaged in a file's text, in words. A damaged string is named by its hash.
std::vector<std::string> faultsOf(const FileText& text);
std::string describeDamage(const lu::DamagedString& damaged);

}  // namespace lupatch
