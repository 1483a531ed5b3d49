#include "files/text_payload.h"

#include <charconv>

#include "lu/language_file.h"

namespace lupatch {
namespace {

constexpr std::string_view kStringNamePrefix = "text.";
constexpr size_t kHashDigits = 8;

}  // namespace

std::string StringName::text() const {
    return fmt::format("{}{:08x}.{}", kStringNamePrefix, hash, language);
}

std::optional<StringName> StringName::parse(std::string_view name) {
    if (!name.starts_with(kStringNamePrefix)) return std::nullopt;
    name.remove_prefix(kStringNamePrefix.size());
    if (name.find('.') != kHashDigits) return std::nullopt;
    const std::optional<uint32_t> hash = parseHashDigits(name.substr(0, kHashDigits));
    const std::string_view language = name.substr(kHashDigits + 1);
    if (!hash || !lu::isLanguageCode(language)) return std::nullopt;
    return StringName{*hash, std::string(language)};
}

std::optional<uint32_t> parseHashDigits(std::string_view digits) {
    uint32_t hash = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != kHashDigits || std::from_chars(digits.data(), end, hash, 16).ptr != end) return std::nullopt;
    return hash;
}

Payload textPayload(const std::string& language, const lu::Strings& strings) {
    Payload payload{.slot = kTextSlot, .name = language, .language = Language::Text, .key = kTextKey};
    for (const auto& [hash, words] : strings) {
        appendU32be(payload.bytes, hash);
        appendU32be(payload.bytes, static_cast<uint32_t>(words.size()));
        append(payload.bytes, asBytes(words));
    }
    return payload;
}

lu::Strings stringsIn(ByteView payload) {
    lu::Strings strings;
    for (Reader reader(payload, "the text"); reader.remaining() != 0;) {
        const uint32_t hash = reader.u32be();
        strings.emplace_hint(strings.end(), hash, asText(reader.take(reader.u32be())));
    }
    return strings;
}

std::string describeDamage(const lu::DamagedString& damaged) {
    return fmt::format("text {:08x} is damaged: {}", damaged.hash, damaged.cause);
}

std::vector<std::string> faultsOf(const FileText& text) {
    if (!text.payload.whyUnreadable.empty()) return {"its text cannot be read: " + text.payload.whyUnreadable};
    std::vector<std::string> faults;
    for (const lu::DamagedString& damaged : text.damaged) faults.push_back(describeDamage(damaged));
    return faults;
}

}  // namespace lupatch
