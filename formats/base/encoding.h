// Text arrives in many encodings. Inside lupatch it is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace lupatch {

enum class Encoding { Utf8, Utf16Little, Utf16Big, Windows1252 };

/// How a file's text is stored, so that it can be written back the same way.
struct TextForm {
    Encoding encoding = Encoding::Utf8;
    bool byteOrderMark = false;
};

/// Goes by the byte order mark, else by where the zero bytes are, else by whether the bytes are valid UTF-8.
/// Refuses UTF-32, which would otherwise pass for UTF-16.
TextForm detectTextForm(ByteView bytes);
size_t unitSize(Encoding encoding);
size_t byteOrderMarkSize(TextForm form);

/// Converts bytes that have no byte order mark.
std::string toUtf8(ByteView bytes, Encoding encoding);
/// For bytes that cannot say how they are encoded, such as a name or a script's string: what is not valid UTF-8 is read
/// as Windows-1252, which has all the letters of Latin-1.
std::string ensureUtf8(std::string_view bytes);

std::string decodeText(ByteView bytes);
Bytes encodeText(std::string_view text, TextForm form);

bool isUtf8(std::string_view text);
size_t characterCount(std::string_view text);

/// The bounds of the character that the byte at `offset` belongs to. Past the text, both are its size. A byte that is
/// not valid UTF-8 counts as a character of its own.
size_t characterStart(std::string_view text, size_t offset);
size_t characterEnd(std::string_view text, size_t offset);

/// Text from a file, made safe to show on one line: valid UTF-8 with no control characters.
std::string printable(std::string_view bytes);

}  // namespace lupatch
