#include "mods/line_edit.h"

#include "base/sha.h"
#include "base/text.h"
#include "lua/lexer.h"

namespace lupatch {
namespace {

/// A hunk has a fingerprint of this many lines on each side.
constexpr size_t kContextLines = 3;

std::string printOf(std::string_view lines) {
    constexpr size_t kPrintDigits = 16;
    return hexOf(sha256Of(asBytes(lines))).substr(0, kPrintDigits);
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
    explicit HunkPlacer(std::vector<std::string> plainLines) : lines_(std::move(plainLines)) {}

    /// The index of the hunk's first line.
    size_t place(const LineEdit::Hunk& hunk) {
        return hunk.at >= 1 && fits(hunk, hunk.at - 1) ? hunk.at - 1 : onlyPlace(hunk);
    }

    /// The same, with no regard to its line number.
    size_t onlyPlace(const LineEdit::Hunk& hunk) {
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
        return printOf(join(some, "\n"));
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

/// Lines that take the place of those from one index up to another.
struct PlacedHunk {
    size_t end = 0;
    const LineEdit::Hunk* hunk = nullptr;
};

std::string withHunks(std::string_view script, const std::multimap<size_t, PlacedHunk>& byStart) {
    const std::string text = withLineEnds(std::string(script), "\n");
    const std::vector<std::string_view> oldLines = split(text, '\n');
    std::vector<std::string> lines;
    size_t done = 0;
    for (const auto& [start, placed] : byStart) {
        if (start < done) fail("this hunk overlaps another:\n{}", trim(placed.hunk->text()));
        lines.insert(lines.end(), oldLines.begin() + static_cast<ptrdiff_t>(done),
                     oldLines.begin() + static_cast<ptrdiff_t>(start));
        lines.insert(lines.end(), placed.hunk->newLines.begin(), placed.hunk->newLines.end());
        done = placed.end;
    }
    lines.insert(lines.end(), oldLines.begin() + static_cast<ptrdiff_t>(done), oldLines.end());
    return join(lines, "\n");
}

/// The variables that some lines use, and those that they declare or assign. Fields are neither.
struct NamesInLines {
    std::set<std::string> used;
    std::set<std::string> given;

    void add(const std::string& lines) {
        const std::vector<lua::Token> tokens = lua::codeTokens(lines);
        bool isInDeclaration = false;
        for (size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view word = tokens[i].text;
            const std::string_view before = i > 0 ? tokens[i - 1].text : "";
            const std::string_view after = i + 1 < tokens.size() ? tokens[i + 1].text : "";
            if (word == "local" || word == "for" || word == "function") {
                isInDeclaration = true;
            } else if (tokens[i].type != lua::Token::Type::Name) {
                isInDeclaration = isInDeclaration && (word == "," || word == "(" || word == "." || word == ":");
            } else if (before != "." && before != ":") {
                const bool isKey = after == "=" && (before == "{" || before == ",");
                const bool isCapitalGlobal = after == "=" && upperCase(word) == word && !isDigit(word.back());
                if (!isKey || isInDeclaration) (isInDeclaration || isCapitalGlobal ? given : used).emplace(word);
            }
        }
    }
};

/// Our decompiled text in the shape of Seam Ripper's, which has a comment as its first line and no blank ones.
class DecompiledPlacer {
public:
    DecompiledPlacer(std::string_view script, bool isAuthorsScript) : isAuthorsScript_(isAuthorsScript) {
        const std::vector<std::string> ours = plainLinesOf(script);
        for (size_t i = 0; i < ours.size(); ++i) {
            if (ours[i].empty()) continue;
            lines_.push_back(ours[i]);
            ourIndexes_.push_back(i);
        }
        ourIndexes_.push_back(ours.size());
    }

    /// Gives our lines that the hunk replaces, and adds the names in those that placed it to `known`.
    std::pair<size_t, size_t> place(const LineEdit::Hunk& hunk, NamesInLines& known) const {
        if (isAuthorsScript_ && hunk.oldLines == 0 && hunk.afterPrint == printOf(""))
            return {ourIndexes_.back(), ourIndexes_.back()};
        if (isAuthorsScript_ && hunk.oldLines == 0 && hunk.at <= 2) return {0, 0};
        const size_t start = HunkPlacer(lines_).onlyPlace(hunk);
        const size_t end = start + hunk.oldLines;
        bool hasTellingLine = false;
        for (size_t i = start - std::min(start, kContextLines); i < std::min(end + kContextLines, lines_.size()); ++i) {
            hasTellingLine = hasTellingLine || (i > 0 && std::ranges::count(lines_, lines_[i]) == 1);
            known.add(lines_[i]);
        }
        // A run of common lines may be the only one of its kind here, and yet not the one that the author saw.
        if (!hasTellingLine) fail("the lines around this hunk are too common to place it:\n{}", trim(hunk.text()));
        return {ourIndexes_[start], hunk.oldLines == 0 ? ourIndexes_[start] : ourIndexes_[end - 1] + 1};
    }

private:
    bool isAuthorsScript_;
    std::vector<std::string> lines_ = {""};
    /// For each of those lines, and for their end.
    std::vector<size_t> ourIndexes_ = {0};
};

}  // namespace

std::string applyLineEdit(std::string_view script, const LineEdit& edit) {
    HunkPlacer placer(plainLinesOf(script));
    std::multimap<size_t, PlacedHunk> byStart;
    for (const LineEdit::Hunk& hunk : edit.hunks) {
        const size_t start = placer.place(hunk);
        byStart.emplace(start, PlacedHunk{start + hunk.oldLines, &hunk});
    }
    return withHunks(script, byStart);
}

std::string applyLineEditToDecompiled(std::string_view script, const LineEdit& edit, bool isAuthorsScript,
                                      const std::function<bool(const std::string&)>& isGlobal) {
    const DecompiledPlacer placer(script, isAuthorsScript);
    NamesInLines ofPatch;
    for (const LineEdit::Hunk& hunk : edit.hunks) ofPatch.add(join(hunk.newLines, "\n"));
    std::multimap<size_t, PlacedHunk> byStart;
    for (const LineEdit::Hunk& hunk : edit.hunks) {
        NamesInLines around;
        const auto [start, end] = placer.place(hunk, around);
        NamesInLines added;
        added.add(join(hunk.newLines, "\n"));
        for (const std::string& name : added.used) {
            if (name == "HASH" || name == "self" || ofPatch.given.contains(name) || around.used.contains(name) ||
                around.given.contains(name) || isGlobal(name))
                continue;
            fail("this hunk uses {}, which may be a local that Seam Ripper has named:\n{}", name, trim(hunk.text()));
        }
        byStart.emplace(start, PlacedHunk{end, &hunk});
    }
    return withHunks(script, byStart);
}

}  // namespace lupatch
