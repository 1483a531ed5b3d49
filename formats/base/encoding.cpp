#include "base/encoding.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace lupatch {
namespace {

constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char32_t kInvalid = 0xFFFFFFFF;

// Windows-1252 differs from Latin-1 only in the bytes 0x80 to 0x9F.
constexpr std::array<char32_t, 32> kWindows1252 = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                   0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                   0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};

bool isCharacter(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

bool isBigEndian(Encoding encoding) {
    return encoding == Encoding::Utf16Big || encoding == Encoding::Utf32Big;
}

void appendUtf8(std::string& out, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> kLead = {0, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(kLead[following] | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

char32_t takeUtf8(std::string_view text, size_t& at) {
    const auto lead = static_cast<uint8_t>(text[at++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return kInvalid;
    const int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t code = lead & (0x3FU >> following);
    for (int i = 0; i < following; ++i, ++at) {
        if (at == text.size() || (text[at] & 0xC0) != 0x80) return kInvalid;
        code = code << 6 | (text[at] & 0x3FU);
    }
    constexpr std::array<char32_t, 4> kSmallest = {0, 0x80, 0x800, 0x10000};
    return code >= kSmallest[following] && isCharacter(code) ? code : kInvalid;
}

char32_t takeUnit(Reader& reader, Encoding encoding) {
    const ByteView unit = reader.take(unitSize(encoding));
    char32_t code = 0;
    for (size_t i = 0; i < unit.size(); ++i) code = code << 8 | unit[isBigEndian(encoding) ? i : unit.size() - 1 - i];
    return code;
}

void appendUnit(Bytes& out, char32_t code, Encoding encoding) {
    const size_t size = unitSize(encoding);
    for (size_t i = 0; i < size; ++i) {
        out.push_back(static_cast<uint8_t>(code >> (8 * (isBigEndian(encoding) ? size - 1 - i : i))));
    }
}

void appendCharacter(Bytes& out, char32_t code, Encoding encoding) {
    if (encoding == Encoding::Windows1252) {
        const auto special = std::ranges::find(kWindows1252, code) - kWindows1252.begin();
        if (special < 32) code = static_cast<char32_t>(0x80 + special);
        if (code > 0xFF) fail("the character U+{:04X} does not exist in the file's encoding", uint32_t{code});
    } else if (unitSize(encoding) == 2 && code >= 0x10000) {
        appendUnit(out, 0xD800 + ((code - 0x10000) >> 10), encoding);
        code = 0xDC00 + (code & 0x3FF);
    }
    appendUnit(out, code, encoding);
}

}  // namespace

size_t unitSize(Encoding encoding) {
    if (encoding == Encoding::Utf8 || encoding == Encoding::Windows1252) return 1;
    return encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big ? 2 : 4;
}

size_t byteOrderMarkSize(TextForm form) {
    if (!form.byteOrderMark) return 0;
    return form.encoding == Encoding::Utf8 ? 3 : unitSize(form.encoding);
}

TextForm detectTextForm(ByteView bytes) {
    using namespace std::string_view_literals;
    const std::string_view text = asText(bytes);
    if (text.starts_with("\xEF\xBB\xBF")) return {Encoding::Utf8, true};
    if (text.starts_with("\xFF\xFE\0\0"sv)) return {Encoding::Utf32Little, true};
    if (text.starts_with("\0\0\xFE\xFF"sv)) return {Encoding::Utf32Big, true};
    if (text.starts_with("\xFF\xFE")) return {Encoding::Utf16Little, true};
    if (text.starts_with("\xFE\xFF")) return {Encoding::Utf16Big, true};
    if (text.size() >= 2 && text.size() % 2 == 0 && (text[0] == 0) != (text[1] == 0)) {
        return {text[0] == 0 ? Encoding::Utf16Big : Encoding::Utf16Little, false};
    }
    return {isUtf8(text) ? Encoding::Utf8 : Encoding::Windows1252, false};
}

std::string toUtf8(ByteView bytes, Encoding encoding) {
    if (encoding == Encoding::Utf8) {
        if (!isUtf8(asText(bytes))) fail("the text starts as UTF-8 but is not valid UTF-8; save it again as UTF-8");
        return std::string(asText(bytes));
    }
    std::string text;
    for (Reader reader(bytes, "the text"); reader.remaining() != 0;) {
        char32_t code = takeUnit(reader, encoding);
        if (encoding == Encoding::Windows1252 && code >= 0x80 && code < 0xA0) code = kWindows1252[code - 0x80];
        if (unitSize(encoding) == 2 && code >> 10 == 0x36) {
            const char32_t low = takeUnit(reader, encoding);
            code = low >> 10 == 0x37 ? 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF)) : kInvalid;
        }
        if (!isCharacter(code)) fail("the text is not valid Unicode near byte {}", reader.position());
        appendUtf8(text, code);
    }
    return text;
}

std::string decodeText(ByteView bytes) {
    const TextForm form = detectTextForm(bytes);
    return toUtf8(bytes.subspan(byteOrderMarkSize(form)), form.encoding);
}

Bytes encodeText(std::string_view utf8, TextForm form) {
    std::string text;
    if (form.byteOrderMark) appendUtf8(text, kByteOrderMark);
    text += utf8;
    if (form.encoding == Encoding::Utf8) return toBytes(text);
    Bytes out;
    for (size_t at = 0; at < text.size();) appendCharacter(out, takeUtf8(text, at), form.encoding);
    return out;
}

bool isUtf8(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        if (takeUtf8(text, at) == kInvalid) return false;
    }
    return true;
}

size_t characterCount(std::string_view utf8) {
    return static_cast<size_t>(std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string printable(std::string_view bytes) {
    const std::string text = isUtf8(bytes) ? std::string(bytes) : toUtf8(asBytes(bytes), Encoding::Windows1252);
    std::string shown;
    for (size_t at = 0; at < text.size();) {
        const char32_t code = takeUtf8(text, at);
        appendUtf8(shown, code < 0x20 || (code >= 0x7F && code < 0xA0) ? U'?' : code);
    }
    return shown;
}

}  // namespace lupatch
