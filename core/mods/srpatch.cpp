#include "mods/srpatch.h"

#include <charconv>

#include "base/encoding.h"
#include "base/sha.h"
#include "base/text.h"
#include "change/new_value.h"
#include "lua/lexer.h"
#include "platform/document.h"

namespace lupatch {
namespace {

constexpr std::string_view kSeamRipperFormat = "seamripper-patch";
constexpr int kNewestSeamRipperVersion = 2;
/// A hunk has a fingerprint of this many lines on each side.
constexpr size_t kContextLines = 3;
constexpr size_t kPrintDigits = 16;

std::string unescapeSeamRipperText(std::string_view escaped) {
    std::string text;
    for (size_t i = 0; i < escaped.size(); ++i) {
        const size_t which = escaped[i] == '\\' && i + 1 < escaped.size()
                                 ? std::string_view("nt\\").find(escaped[i + 1])
                                 : std::string_view::npos;
        text += which == std::string_view::npos ? escaped[i] : "\n\t\\"[which];
        if (which != std::string_view::npos) ++i;
    }
    return text;
}

/// `file` is a language file's name, such as global.en_us.lu.
void readStringsEdit(const std::string& file, const std::string& member, std::string_view text, Mod& mod) {
    const std::vector<std::string_view> parts = split(file, '.');
    if (parts.size() < 3) fail("it changes strings in {}, which is no language file", printable(file));
    size_t number = 0;
    for (std::string_view line : splitLines(text)) {
        const std::string place = fmt::format("{}, line {}", printable(member), ++number);
        if (trim(line).empty() || line.starts_with('#')) continue;
        const bool adds = line.starts_with('+');
        line.remove_prefix(adds ? 1 : 0);
        line.remove_prefix(line.starts_with("0x") ? 2 : 0);
        uint32_t hash = 0;
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), hash, 16);
        line.remove_prefix(static_cast<size_t>(end - line.data()));
        if (error != std::errc() || !line.starts_with('\t')) fail("{}: expected a hash, a tab and the text", place);
        mod.values.push_back(
            {.name = printable(fmt::format("text.{:08x}.{}", hash, lowerCase(parts[parts.size() - 2]))),
             .value = NewValue::of({DatumType::Text, unescapeSeamRipperText(line.substr(1))}).text(),
             .only = {file},
             .adds = adds,
             .location = place});
    }
}

LineEdit lineEditFrom(const std::string& file, const Json& json) {
    LineEdit edit{file, printable(lowerCase(stemOf(json.at("name").get<std::string>()))),
                  json.value("index", uint32_t{0}), lowerCase(json.value("script_sha", ""))};
    for (const Json& hunk : listAt(json, "hunks")) {
        if (!hunk.at("at").is_number_unsigned() || !hunk.at("old").is_number_unsigned())
            fail("it is damaged: a hunk has no line number");
        edit.hunks.push_back({hunk.at("at"), hunk.at("old"), hunk.at("old_fp"), hunk.at("before_fp"),
                              hunk.at("after_fp"), listAt(hunk, "new")});
    }
    return edit;
}

Mod seamRipperModFrom(const Json& json, ModArchive& zip, std::string_view fallbackName) {
    const Json& version = json.at("format_version");
    if (!version.is_number_unsigned() || version == 0)
        fail("it is damaged: its format_version is not a whole number from 1");
    if (version > kNewestSeamRipperVersion)
        fail("it has format version {}, from a newer Seam Ripper; lupatch reads up to version {}", version.dump(),
             kNewestSeamRipperVersion);
    Mod mod{json.value("name", ""), json.value("version", ""), json.value("author", ""), json.value("description", ""),
            json.value("game", "")};
    if (trim(mod.name).empty()) mod.name = fallbackName;
    mod.cleanWords();
    for (const Json& target : listAt(json, "targets")) {
        const std::string file = target.at("file");
        if (file.find_first_of("/\\:") != std::string::npos || !staysInside(file))
            fail("it is damaged: '{}' is not a bare file name", printable(file));
        for (const Json& edit : listAt(target, "edits")) {
            const std::string kind = edit.at("kind");
            if (kind == "script") {
                mod.lineEdits.push_back(lineEditFrom(file, edit));
            } else if (kind == "strings") {
                readStringsEdit(file, edit.at("source"), zip.readText(edit.at("source")), mod);
            } else {
                fail("it has an edit of the kind '{}' in {}. lupatch applies only scripts and strings", printable(kind),
                     printable(file));
            }
        }
    }
    if (mod.empty()) fail("it changes nothing");
    return mod;
}

/// The script's lines as fingerprints see them: without comments, and with their words joined by one space.
std::vector<std::string> plainLinesOf(std::string_view script) {
    std::string code;
    const std::string text = withLineEnds(std::string(script), "\n");
    for (const lua::Token& token : lua::tokenize(text)) {
        if (token.type == lua::Token::Type::Comment) {
            code.append(static_cast<size_t>(std::ranges::count(token.text, '\n')), '\n');
        } else {
            code += token.text;
        }
    }
    std::vector<std::string> lines;
    for (const std::string_view line : split(code, '\n')) {
        std::string spaced = replaceAll(std::string(line), "\u00A0", " ");
        std::ranges::replace_if(
            spaced, [](char c) { return c == '\t' || c == '\f' || c == '\v'; }, ' ');
        std::vector<std::string> words;
        for (const std::string_view word : split(spaced, ' ')) {
            if (!word.empty()) words.emplace_back(word);
        }
        lines.push_back(join(words, " "));
    }
    return lines;
}

class HunkPlacer {
public:
    explicit HunkPlacer(std::string_view script) : lines_(plainLinesOf(script)) {}

    /// The index of the hunk's first line.
    size_t place(const LineEdit::Hunk& hunk) {
        if (hunk.at >= 1 && fits(hunk, hunk.at - 1)) return hunk.at - 1;
        if (startsByPrintBefore_.empty()) {
            for (size_t start = 0; start <= lines_.size(); ++start)
                startsByPrintBefore_.emplace(printBefore(start), start);
        }
        std::vector<size_t> places;
        const auto [first, last] = startsByPrintBefore_.equal_range(hunk.beforePrint);
        for (auto candidate = first; candidate != last && places.size() < 2; ++candidate) {
            if (fits(hunk, candidate->second)) places.push_back(candidate->second);
        }
        if (places.size() == 1) return places[0];
        fail("this hunk fits {}:\n{}", places.empty() ? "nowhere" : "in several places", trim(hunk.text()));
    }

private:
    std::string printOfLines(size_t start, size_t end) const {
        const std::vector<std::string> some(lines_.begin() + static_cast<ptrdiff_t>(start),
                                            lines_.begin() + static_cast<ptrdiff_t>(end));
        return hexOf(sha256Of(asBytes(join(some, "\n")))).substr(0, kPrintDigits);
    }

    std::string printBefore(size_t start) const { return printOfLines(start - std::min(start, kContextLines), start); }

    bool fits(const LineEdit::Hunk& hunk, size_t start) const {
        if (start > lines_.size() || hunk.oldLines > lines_.size() - start) return false;
        const size_t end = start + hunk.oldLines;
        const size_t contextEnd = std::min(end + kContextLines, lines_.size());
        // What follows the last line end may or may not have counted as a line.
        const bool mayEndSooner = contextEnd == lines_.size() && contextEnd > end && lines_.back().empty();
        return (printOfLines(end, contextEnd) == hunk.afterPrint ||
                (mayEndSooner && printOfLines(end, contextEnd - 1) == hunk.afterPrint)) &&
               printBefore(start) == hunk.beforePrint && printOfLines(start, end) == hunk.oldPrint;
    }

    std::vector<std::string> lines_;
    std::multimap<std::string, size_t> startsByPrintBefore_;
};

}  // namespace

bool isSeamRipperManifest(std::string_view manifest) {
    if (manifest.find(kSeamRipperFormat) == std::string_view::npos) return false;
    const Json json = parseJson(manifest);
    return json.is_object() && json.value("format", Json()) == kSeamRipperFormat;
}

Mod parseSeamRipperPatch(std::string_view manifest, ModArchive& zip, std::string_view fallbackName) {
    return namingDamage([&] { return seamRipperModFrom(parseJson(manifest), zip, fallbackName); });
}

std::string applyLineEdit(std::string_view script, const LineEdit& edit) {
    HunkPlacer placer(script);
    std::multimap<size_t, const LineEdit::Hunk*> byStart;
    for (const LineEdit::Hunk& hunk : edit.hunks) byStart.emplace(placer.place(hunk), &hunk);

    const std::string text = withLineEnds(std::string(script), "\n");
    const std::vector<std::string_view> oldLines = split(text, '\n');
    std::vector<std::string> lines;
    size_t done = 0;
    for (const auto& [start, hunk] : byStart) {
        if (start < done) fail("this hunk overlaps another:\n{}", trim(hunk->text()));
        lines.insert(lines.end(), oldLines.begin() + static_cast<ptrdiff_t>(done),
                     oldLines.begin() + static_cast<ptrdiff_t>(start));
        lines.insert(lines.end(), hunk->newLines.begin(), hunk->newLines.end());
        done = start + hunk->oldLines;
    }
    lines.insert(lines.end(), oldLines.begin() + static_cast<ptrdiff_t>(done), oldLines.end());
    return join(lines, "\n");
}

}  // namespace lupatch
