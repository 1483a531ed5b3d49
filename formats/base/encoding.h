// Text arrives in many encodings. Inside lupatch it is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace lupatch {

enum class Encoding { Utf8, Utf16Little, Utf16Big, Utf32Little, Utf32Big, Windows1252 };

/// How a file's text is stored, so that it can be written back the same way.
struct TextForm {
    Encoding encoding = Encoding::Utf8;
    bool byteOrderMark = false;
};

/// Goes by the byte order mark, else by where the zero bytes are, else by whether the bytes are valid UTF-8.
TextForm detectTextForm(ByteView bytes);
size_t unitSize(Encoding encoding);
size_t byteOrderMarkSize(TextForm form);

/// Converts bytes that have no byte order mark.
std::string toUtf8(ByteView bytes, Encoding encoding);

std::string decodeText(ByteView bytes);
Bytes encodeText(std::string_view text, TextForm form);

bool isUtf8(std::string_view text);
size_t characterCount(std::string_view text);

/// Text from a file, made safe to show on one line: valid UTF-8 with no control characters.
std::string printable(std::string_view bytes);

}  // namespace lupatch
