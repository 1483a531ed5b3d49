// Copies the script from the root down, and rebuilds only the lists that a hunk changes.
//
// Added code gets a line of its own, with its neighbour's indentation, wherever the list has one element a line. A
// removed element takes its line along if nothing else is on it. Commas between fields, the semicolon before a
// statement that starts with a bracket, and the keywords of branches are put in as the new order needs them.
#include "patch/weave.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "lua/lexer.h"

namespace lupatch::patch {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kLineEnds = "\r\n";

bool isLineEnd(char c) {
    return c == '\r' || c == '\n';
}

/// Tokenizes a piece of code, which may start with a `#` that is an operator. Offsets are one too high.
std::vector<lua::Token> tokensOfPiece(std::string& code) {
    code.insert(0, " ");
    return lua::tokenize(code);
}

/// One entry of a rebuilt list: an element that stays, or the code of a hunk.
struct Entry {
    NodeId element = kNoNode;
    const Fit* fit = nullptr;
};

class Weaver {
public:
    Weaver(const Script& script, const std::vector<Fit>& fits)
        : script_(script), source_(script.source), isRemoved_(script.nodes.size()), holdsChange_(script.nodes.size()) {
        const size_t first = source_.find_first_of(kLineEnds);
        if (first != std::string_view::npos)
            lineEnd_ = source_.substr(first, source_.substr(first).starts_with("\r\n") ? 2 : 1);
        for (const Fit& fit : fits) {
            if (!fit.hunk->lines.empty()) added_[fit.list].emplace(fit.position, &fit);
            markChanged(fit.list);
            for (const NodeId id : fit.removed) {
                isRemoved_[id] = true;
                markChanged(script_[id].parent);
            }
        }
    }

    Woven run() {
        copy(0, script_[script_.root].begin);
        putList(script_.root);
        return std::move(out_);
    }

private:
    void markChanged(NodeId id) {
        for (; id != kNoNode && !holdsChange_[id]; id = script_[id].parent) holdsChange_[id] = true;
    }

    /// Adds text, with a blank or a line end before it if it would otherwise run into what is there.
    void put(std::string_view text, const Stretch& origin) {
        if (text.empty()) return;
        const auto joins = [](char c) { return isWordPart(c) || c == '.'; };
        if (inLineComment_ && !isLineEnd(text[0])) out_.text += lineEnd_;
        if (!out_.text.empty() && joins(out_.text.back()) && joins(text[0])) out_.text += ' ';
        inLineComment_ = false;
        out_.stretches.push_back({out_.text.size(), origin.fit, origin.sourceAt});
        out_.text += text;
    }

    void write(std::string_view text, const Fit* fit = nullptr) { put(text, {0, fit, source_.size()}); }

    void copy(size_t from, size_t to) {
        if (from < to) put(source_.substr(from, to - from), {0, nullptr, from});
    }

    void putElement(NodeId element, size_t from) {
        if (holdsChange_[element]) {
            for (const NodeId list : script_.listsOf(element)) {
                copy(from, script_[list].begin);
                putList(list);
                from = script_[list].end;
            }
        }
        copy(from, script_[element].end);
    }

    void putList(NodeId list) {
        if (!written_.insert(list).second) fail("the patch keeps the same code twice");
        limits::require(out_.text.size(), limits::kTextFileBytes, "the size of the patched code");
        limits::require(++depth_, limits::kDecompiledNesting, "the nesting of the patched code");
        if (!holdsChange_[list]) {
            copy(script_[list].begin, script_[list].end);
        } else if (script_[list].type == NodeType::Branches) {
            putBranches(list);
        } else {
            putStatementsOrFields(list);
        }
        --depth_;
    }

    /// The hunks that add code at each position, each followed by the element there, whether it is removed or not.
    std::vector<Entry> entriesOf(NodeId list) {
        const std::vector<NodeId>& elements = script_[list].children;
        std::vector<Entry> entries;
        for (size_t at = 0; at <= elements.size(); ++at) {
            const auto [first, last] = added_[list].equal_range(at);
            Entry old{at < elements.size() ? elements[at] : kNoNode};
            for (auto hunk = first; hunk != last; ++hunk) {
                if (hunk->second->removed.empty()) {
                    entries.push_back({kNoNode, hunk->second});
                } else {
                    old.fit = hunk->second;
                }
            }
            if (old.element != kNoNode) entries.push_back(old);
        }
        return entries;
    }

    bool isDropped(const Entry& entry) const { return entry.fit == nullptr && isRemoved_[entry.element]; }

    /// The blanks that start the line on which `offset` lies. It gives up on long lines, to stay linear.
    std::string_view indentAt(size_t offset) const {
        constexpr size_t kFarthest = 200;
        const std::string_view near = source_.substr(0, offset).substr(offset - std::min(offset, kFarthest));
        const size_t start = near.find_last_of(kLineEnds);
        if (start == std::string_view::npos) return {};
        const std::string_view line = near.substr(start + 1);
        return line.substr(0, line.find_first_not_of(kBlanks));
    }

    /// The end of the line at `from`, if only blanks and comments come before it and it is not past `to`.
    std::optional<size_t> endOfLine(size_t from, size_t to) const {
        std::string gap(source_.substr(from, to - from));
        for (const lua::Token& token : tokensOfPiece(gap)) {
            const size_t end = token.text.find_first_of(kLineEnds);
            if (token.type == lua::Token::Type::Space && end != std::string_view::npos)
                return from + token.at + end - 1;
        }
        return to == source_.size() ? std::optional(to) : std::nullopt;
    }

    bool startsWithBracket(const Entry& entry) const {
        NodeId element = entry.element;
        if (entry.fit != nullptr && entry.fit->kept[0].empty())
            return trim(entry.fit->hunk->lines[0].text).starts_with('(');
        if (entry.fit != nullptr) element = entry.fit->kept[0][0];
        return source_.substr(script_[element].begin).starts_with('(');
    }

    void putStatementsOrFields(NodeId list) {
        const Node& node = script_[list];
        const std::vector<Entry> entries = entriesOf(list);
        size_t at = node.begin;
        size_t position = 0;
        for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
            if (isDropped(*entry)) {
                at = drop(script_[entry->element], at);
                ++position;
                continue;
            }
            const auto next =
                std::find_if(entry + 1, entries.end(), [&](const Entry& other) { return !isDropped(other); });
            std::string_view separator;
            if (next != entries.end() && node.type == NodeType::Table) separator = ",";
            if (next != entries.end() && node.type == NodeType::Block && startsWithBracket(*next)) separator = ";";
            if (entry->element == kNoNode) {
                at = insert(*entry->fit, node, position, at, separator);
                continue;
            }
            const Node& element = script_[entry->element];
            copy(at, element.begin);
            if (element.separatorEnd != element.end)
                separator = source_.substr(element.end, element.separatorEnd - element.end);
            if (entry->fit != nullptr) {
                putWritten(*entry->fit, indentAt(element.begin), separator);
            } else {
                putElement(entry->element, element.begin);
                write(separator);
            }
            at = element.separatorEnd;
            ++position;
        }
        copy(at, node.end);
    }

    /// Copies from `at` up to a removed element, and gives the offset at which to go on.
    size_t drop(const Node& element, size_t at) {
        const size_t end = std::min(source_.find_first_not_of(kBlanks, element.separatorEnd), source_.size());
        size_t start = element.begin;
        while (start > at && kBlanks.find(source_[start - 1]) != std::string_view::npos) --start;
        const bool startsLine = start == lua::preambleSize(source_.substr(0, 4)) || isLineEnd(source_[start - 1]);
        if (!startsLine || end == source_.size() || !isLineEnd(source_[end])) {
            copy(at, startsLine ? element.begin : start);
            return startsLine ? end : element.separatorEnd;
        }
        if (start == at) return end + (source_.substr(end).starts_with("\r\n") ? 2 : 1);
        // The line end before it goes, so that code which is added after it still finds one.
        copy(at, start - (source_.substr(at, start - at).ends_with("\r\n") ? 2 : 1));
        return end;
    }

    /// Adds a hunk's code before the element at `position`, and gives the offset at which to go on.
    size_t insert(const Fit& fit, const Node& list, size_t position, size_t at, std::string_view separator) {
        const bool isLast = position == list.children.size();
        const size_t next = isLast ? list.end : script_[list.children[position]].begin;
        std::string indent(indentAt(isLast && position > 0 ? script_[list.children.back()].begin : next));
        if (list.children.empty() && list.parent != kNoNode) indent += '\t';
        const std::optional<size_t> lineEnd = endOfLine(at, next);
        const bool startsLine = out_.text.empty() || out_.text == "\xEF\xBB\xBF" || isLineEnd(out_.text.back());
        if (startsLine) {
            write(indent);
            putWritten(fit, indent, separator);
            write(lineEnd_);
            return at;
        }
        if (lineEnd) {
            copy(at, *lineEnd);
            write(lineEnd_ + indent);
        } else if (position > 0 || list.type == NodeType::Block) {
            write(" ");
        }
        putWritten(fit, indent, separator);
        return lineEnd.value_or(at);
    }

    void putBranches(NodeId list) {
        const Node& node = script_[list];
        const std::string_view indent = indentAt(node.begin);
        size_t ends = 0;
        bool isFirst = true;
        for (const Entry& entry : entriesOf(list)) {
            if (isDropped(entry)) continue;
            if (entry.fit != nullptr) {
                putWritten(*entry.fit, indent, "", isFirst);
                // A kept block brings the line end that comes before the next keyword.
                if (entry.fit->kept.back().empty()) write(lineEnd_ + std::string(indent));
            } else {
                const Node& branch = script_[entry.element];
                const bool keepsKeyword = branch.type == NodeType::Else || isFirst == (branch.position == 0);
                if (!keepsKeyword) write(isFirst ? "if" : "elseif");
                if (keepsKeyword && branch.hasOwnEnd) ++ends;
                putElement(entry.element, keepsKeyword ? branch.begin : branch.keywordEnd);
            }
            isFirst = false;
        }
        if (isFirst) return;
        const auto oldEnds = std::ranges::count_if(node.children, [&](NodeId id) { return script_[id].hasOwnEnd; });
        if (ends == static_cast<size_t>(oldEnds)) {
            copy(script_[node.children.back()].end, node.end);
            return;
        }
        for (size_t i = 0; i <= ends; ++i) write("end");
    }

    void putWritten(const Fit& fit, std::string_view indent, std::string_view separator, bool isFirstBranch = false) {
        const std::vector<WrittenLine>& lines = fit.hunk->lines;
        const auto isWholeList = [&](size_t line) {
            return !fit.kept[line].empty() && script_[fit.kept[line][0]].isList();
        };
        for (size_t line = 0; line < lines.size();) {
            // The content of a list brings its own line ends.
            if (line > 0 && !isWholeList(line) && !isWholeList(line - 1)) write(lineEnd_ + std::string(indent));
            if (isWholeList(line)) {
                putList(fit.kept[line++][0]);
            } else if (!fit.kept[line].empty()) {
                putKeptElements(fit.kept[line], indent, lines[line].text,
                                line + 1 == lines.size() ? std::optional(separator) : std::nullopt);
                ++line;
            } else {
                std::string code = lines[line].text;
                while (++line < lines.size() && fit.kept[line].empty()) code += '\n' + lines[line].text;
                putCode(fit, std::move(code), indent, line == lines.size() ? std::optional(separator) : std::nullopt,
                        isFirstBranch);
            }
            isFirstBranch = false;
        }
    }

    /// `ending` is the separator that must follow, if this is the end of the hunk's code.
    void putKeptElements(const std::vector<NodeId>& run, std::string_view indent, const std::string& ownIndent,
                         std::optional<std::string_view> ending) {
        for (const NodeId id : run) {
            if (id != run[0]) write(lineEnd_ + std::string(indent));
            write(ownIndent);
            putElement(id, script_[id].begin);
            const bool isField = script_[script_[id].parent].type == NodeType::Table;
            write(id == run.back() && ending ? *ending : isField ? "," : "");
        }
    }

    void putCode(const Fit& fit, std::string code, std::string_view indent, std::optional<std::string_view> ending,
                 bool isFirstBranch) {
        const std::vector<lua::Token> tokens = tokensOfPiece(code);
        const auto lastCode =
            std::find_if(tokens.rbegin(), tokens.rend(), [](const lua::Token& token) { return token.isCode(); });
        std::string text;
        for (const lua::Token& token : tokens) {
            std::string piece(token.text.substr(token.at == 0 ? 1 : 0));
            if (isFirstBranch && piece == "elseif") piece = "if";
            if (token.isCode()) isFirstBranch = false;
            if (ending && lastCode != tokens.rend() && &token == &*lastCode) {
                if (piece == "," || piece == ";") piece.clear();
                piece += *ending;
            }
            const bool isSpace = token.type == lua::Token::Type::Space;
            text += replaceAll(piece, "\n", lineEnd_ + std::string(isSpace ? indent : ""));
        }
        write(text, &fit);
        inLineComment_ = tokens.back().type == lua::Token::Type::Comment;
    }

    const Script& script_;
    std::string_view source_;
    std::string lineEnd_ = "\n";
    /// For each list, the hunks by the position at which they add code.
    std::unordered_map<NodeId, std::multimap<size_t, const Fit*>> added_;
    std::vector<bool> isRemoved_;
    std::vector<bool> holdsChange_;
    std::unordered_set<NodeId> written_;
    Woven out_;
    bool inLineComment_ = false;
    size_t depth_ = 0;
};

}  // namespace

const Stretch& Woven::stretchAt(size_t offset) const {
    return *(std::ranges::upper_bound(stretches, offset, {}, &Stretch::at) - 1);
}

Woven weave(const Script& script, const std::vector<Fit>& fits) {
    return Weaver(script, fits).run();
}

}  // namespace lupatch::patch
