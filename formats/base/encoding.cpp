#include "base/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <array>

#include "base/error.h"

namespace lupatch {
namespace {

constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";

// Windows-1252 differs from Latin-1 only in the bytes 0x80 to 0x9F.
constexpr std::array<char32_t, 32> kWindows1252 = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                   0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                   0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};

constexpr size_t kLongestCharacter = 4;

/// Every character in common use fills only one half of its four bytes, and so does the byte order mark.
bool startsLikeUtf32(std::string_view text) {
    constexpr std::string_view kEmptyHalf("\0\0", 2);
    return text.size() >= 4 && (text.substr(0, 2) == kEmptyHalf) != (text.substr(2, 2) == kEmptyHalf);
}

std::string fromUtf16(ByteView bytes, Encoding encoding) {
    if (bytes.size() % 2 != 0) fail("the text is cut short in the middle of a character");
    Reader reader(bytes, "the text");
    std::u16string units(bytes.size() / 2, 0);
    for (char16_t& unit : units) unit = encoding == Encoding::Utf16Big ? reader.u16be() : reader.u16le();
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        fail("the text is not valid Unicode; save it again as UTF-8");
    }
}

/// Zero where no valid character starts.
size_t characterSizeAt(std::string_view text, size_t offset) {
    for (size_t size = 1; size <= kLongestCharacter; ++size) {
        if (utf8::is_valid(text.substr(offset, size))) return size;
    }
    return 0;
}

char32_t fromWindows1252(uint8_t byte) {
    return byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80] : byte;
}

uint8_t toWindows1252(char32_t code) {
    const auto special = std::ranges::find(kWindows1252, code);
    if (special != kWindows1252.end()) return static_cast<uint8_t>(0x80 + (special - kWindows1252.begin()));
    if (code > 0xFF) fail("the character U+{:04X} does not exist in the file's encoding", uint32_t{code});
    return static_cast<uint8_t>(code);
}

}  // namespace

size_t unitSize(Encoding encoding) {
    return encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big ? 2 : 1;
}

size_t byteOrderMarkSize(TextForm form) {
    if (!form.byteOrderMark) return 0;
    return form.encoding == Encoding::Utf8 ? 3 : unitSize(form.encoding);
}

TextForm detectTextForm(ByteView bytes) {
    const std::string_view text = asText(bytes);
    if (text.starts_with(kUtf8ByteOrderMark)) return {Encoding::Utf8, true};
    if (startsLikeUtf32(text)) fail("the text looks like UTF-32, which lupatch does not read; save it again as UTF-8");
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
    if (encoding == Encoding::Windows1252) {
        std::string text;
        for (const uint8_t byte : bytes) utf8::append(fromWindows1252(byte), text);
        return text;
    }
    return fromUtf16(bytes, encoding);
}

std::string ensureUtf8(std::string_view bytes) {
    return isUtf8(bytes) ? std::string(bytes) : toUtf8(asBytes(bytes), Encoding::Windows1252);
}

std::string decodeText(ByteView bytes) {
    const TextForm form = detectTextForm(bytes);
    // Without a mark, only valid UTF-8 is taken for UTF-8, so it needs no second check.
    if (form.encoding == Encoding::Utf8 && !form.byteOrderMark) return std::string(asText(bytes));
    return toUtf8(bytes.subspan(byteOrderMarkSize(form)), form.encoding);
}

Bytes encodeText(std::string_view text, TextForm form) {
    const std::string marked = std::string(form.byteOrderMark ? kUtf8ByteOrderMark : "").append(text);
    if (form.encoding == Encoding::Utf8) return toBytes(marked);
    if (!isUtf8(marked)) fail("the text is not valid UTF-8");
    Bytes out;
    if (form.encoding == Encoding::Windows1252) {
        for (const char32_t code : utf8::utf8to32(marked)) out.push_back(toWindows1252(code));
        return out;
    }
    for (const char16_t unit : utf8::utf8to16(marked))
        appendU16be(out, form.encoding == Encoding::Utf16Big ? unit : static_cast<uint16_t>(unit << 8 | unit >> 8));
    return out;
}

bool isUtf8(std::string_view text) {
    // Most text is ASCII throughout, which is far quicker to see than to validate.
    const std::string_view::const_iterator firstOther =
        std::find_if(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
    return utf8::is_valid(firstOther, text.end());
}

size_t characterCount(std::string_view text) {
    // Every cell of a printed table is counted, so this skips the validation that stepping does.
    return static_cast<size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

size_t characterStart(std::string_view text, size_t offset) {
    if (offset >= text.size()) return text.size();
    for (size_t back = 0; back < kLongestCharacter && back <= offset; ++back) {
        if (characterSizeAt(text, offset - back) > back) return offset - back;
    }
    return offset;
}

size_t characterEnd(std::string_view text, size_t offset) {
    if (offset >= text.size()) return text.size();
    const size_t start = characterStart(text, offset);
    return start + std::max<size_t>(characterSizeAt(text, start), 1);
}

std::string printable(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(bytes);
    std::string shown;
    for (const char32_t code : utf8::utf8to32(ensureUtf8(bytes))) {
        const bool isControl = code < 0x20 || (code >= 0x7F && code < 0xA0);
        utf8::append(isControl ? U'?' : code, shown);
    }
    return shown;
}

}  // namespace lupatch
