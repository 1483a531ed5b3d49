#include "platform/text_lines.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

/// How many of the bytes make whole lines. A final CR waits, since an LF may follow it.
size_t wholeLinesIn(ByteView bytes, Encoding encoding) {
    const size_t unit = unitSize(encoding);
    const Bytes feed = encodeText("\n", {encoding});
    const Bytes carriage = encodeText("\r", {encoding});
    const size_t last = bytes.size() / unit * unit;
    for (size_t end = last; end != 0; end -= unit) {
        const ByteView character = bytes.subspan(end - unit, unit);
        if (std::ranges::equal(character, feed) || (end != last && std::ranges::equal(character, carriage))) return end;
    }
    return 0;
}

}  // namespace

void forEachLine(const fs::path& path, const std::function<void(std::string_view, size_t)>& take) {
    std::optional<TextForm> form;
    Bytes pending;
    size_t number = 0;
    const auto handOver = [&](size_t count) {
        const ByteView bytes = ByteView(pending).first(count);
        const std::string text =
            unitSize(form->encoding) == 1 ? ensureUtf8(asText(bytes)) : toUtf8(bytes, form->encoding);
        for (const std::string_view line : splitLines(text)) take(line, ++number);
        pending.erase(pending.begin(), pending.begin() + static_cast<ptrdiff_t>(count));
    };
    readInPieces(path, UINT64_MAX, [&](ByteView piece) {
        if (!form) piece = piece.subspan(byteOrderMarkSize(form.emplace(detectTextForm(piece))));
        append(pending, piece);
        handOver(wholeLinesIn(pending, form->encoding));
        limits::require(pending.size(), limits::kLineBytes, "a line's length");
    });
    if (form) within(inputName(path), [&] { handOver(pending.size()); });
}

}  // namespace lupatch
