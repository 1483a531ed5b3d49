#include "state/code_findings.h"

#include "base/text.h"

namespace lupatch::gui {
namespace {

constexpr size_t kMostFindingsPlaced = 100;
constexpr ptrdiff_t kLinesMoved = 3;

std::optional<size_t> wholeWordIn(std::string_view line, std::string_view word) {
    for (size_t at = line.find(word); !word.empty() && at != std::string_view::npos; at = line.find(word, at + 1)) {
        const size_t end = at + word.size();
        if ((at == 0 || !isWordPart(line[at - 1])) && (end == line.size() || !isWordPart(line[end]))) return at;
    }
    return std::nullopt;
}

std::optional<size_t> offsetOfWord(const TextBuffer& buffer, size_t line, std::string_view word, ptrdiff_t reach) {
    for (ptrdiff_t turn = 0; turn <= 2 * reach; ++turn) {
        const size_t near = line + static_cast<size_t>(turn % 2 == 0 ? -turn / 2 : (turn + 1) / 2);
        if (near >= buffer.lineCount()) continue;
        if (const std::optional<size_t> at = wholeWordIn(buffer.line(near), word)) return buffer.lineStart(near) + *at;
    }
    return std::nullopt;
}

}  // namespace

std::vector<PlacedFinding> findingsIn(const Session& session, const ScriptDocument& document) {
    const TextBuffer& buffer = document.buffer();
    std::vector<PlacedFinding> placed;
    for (const score::Finding& finding : session.findings()) {
        if (placed.size() == kMostFindingsPlaced) break;
        const auto isThisCopy = [&](const ScriptCopy& copy) { return keyOf(copy) == finding.code->key; };
        if (!finding.code || std::ranges::none_of(document.version().copies, isThisCopy)) continue;
        const checks::CodeLocation& code = *finding.code;
        const size_t line = std::min(code.lineInScript, buffer.lineCount()) - 1;
        if (const std::optional<size_t> at = offsetOfWord(buffer, line, code.word, kLinesMoved)) {
            placed.push_back({&finding, *at, *at + code.word.size(), code.fix});
        } else if (!document.hasUntakenText()) {
            const std::string_view text = trim(buffer.line(line));
            const auto from =
                static_cast<size_t>(text.empty() ? buffer.lineStart(line) : text.data() - buffer.text().data());
            placed.push_back({&finding, from, from + text.size()});
        }
    }
    return placed;
}

}  // namespace lupatch::gui
