#include "patch/line_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "patch/sequence.h"

namespace lupatch::patch {
namespace {

using Lines = std::vector<std::string_view>;

constexpr size_t kContextLines = 3;

/// A run of lines that differs between the two texts.
struct ChangedLines {
    Link from;
    Link to;
};

Lines linesWithEnds(std::string_view text) {
    Lines lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

Lines linesWithoutEnds(std::string_view text) {
    Lines lines = linesWithEnds(text);
    for (std::string_view& line : lines) line = line.substr(0, line.find_first_of("\r\n"));
    return lines;
}

std::vector<ChangedLines> changedLines(const Lines& before, const Lines& after) {
    std::unordered_map<std::string_view, uint64_t> numbers;
    const auto numbered = [&](const Lines& lines) {
        std::vector<uint64_t> items;
        for (const std::string_view line : lines)
            items.push_back(numbers.try_emplace(line, numbers.size()).first->second);
        return items;
    };
    const std::vector<uint64_t> beforeItems = numbered(before);
    std::vector<Link> links = commonItems(beforeItems, numbered(after));
    links.push_back({before.size(), after.size()});
    std::vector<ChangedLines> changes;
    Link from = {0, 0};
    for (const Link link : links) {
        if (link.before != from.before || link.after != from.after) changes.push_back({from, link});
        from = {link.before + 1, link.after + 1};
    }
    return changes;
}

std::string lineRange(size_t from, size_t to) {
    if (to == from + 1) return std::to_string(to);
    return fmt::format("{},{}", to == from ? from : from + 1, to - from);
}

std::string markedLines(char mark, const Lines& lines, size_t from, size_t to) {
    std::string text;
    for (size_t i = from; i < to; ++i) text += fmt::format("{}{}\n", mark, lines[i]);
    return text;
}

}  // namespace

std::string unifiedDiff(std::string_view before, std::string_view after) {
    const Lines oldLines = linesWithoutEnds(before);
    const Lines newLines = linesWithoutEnds(after);
    const std::vector<ChangedLines> changes = changedLines(oldLines, newLines);
    std::string text;
    for (size_t next = 0; next < changes.size();) {
        const size_t lead = std::min(kContextLines, changes[next].from.before);
        const Link from = {changes[next].from.before - lead, changes[next].from.after - lead};
        Link to = from;
        std::string body;
        do {
            const ChangedLines& change = changes[next++];
            body += markedLines(' ', oldLines, to.before, change.from.before);
            body += markedLines('-', oldLines, change.from.before, change.to.before);
            body += markedLines('+', newLines, change.from.after, change.to.after);
            to = change.to;
        } while (next < changes.size() && changes[next].from.before - to.before <= 2 * kContextLines);
        const size_t trail = std::min(kContextLines, oldLines.size() - to.before);
        text += fmt::format("@@ -{} +{} @@\n{}{}", lineRange(from.before, to.before + trail),
                            lineRange(from.after, to.after + trail), body,
                            markedLines(' ', oldLines, to.before, to.before + trail));
    }
    return text;
}

std::vector<Splice> lineSplices(std::string_view before, std::string_view after) {
    const Lines oldLines = linesWithEnds(before);
    const Lines newLines = linesWithEnds(after);
    const auto offset = [](std::string_view text, const Lines& lines, size_t line) {
        return line < lines.size() ? static_cast<size_t>(lines[line].data() - text.data()) : text.size();
    };
    std::vector<Splice> splices;
    for (const auto& [from, to] : changedLines(oldLines, newLines)) {
        const size_t at = offset(before, oldLines, from.before);
        const size_t start = offset(after, newLines, from.after);
        splices.push_back({at, offset(before, oldLines, to.before) - at,
                           std::string(after.substr(start, offset(after, newLines, to.after) - start))});
    }
    return splices;
}

std::optional<std::string> mergeLines(std::string_view common, std::string_view edited, std::string_view present) {
    std::vector<Splice> splices = lineSplices(common, edited);
    std::ranges::move(lineSplices(common, present), std::back_inserter(splices));
    std::ranges::stable_sort(splices, {}, &Splice::at);
    std::string merged;
    size_t done = 0;
    for (const Splice& splice : splices) {
        if (splice.at < done) return std::nullopt;
        merged.append(common, done, splice.at - done).append(splice.inserted);
        done = splice.at + splice.removed;
    }
    return merged.append(common, done);
}

}  // namespace lupatch::patch
