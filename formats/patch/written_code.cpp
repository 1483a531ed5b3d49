#include "patch/written_code.h"

#include "base/text.h"
#include "lua/lexer.h"
#include "lua/string_literal.h"

namespace lupatch::patch {
namespace {

bool hasLineEnd(std::string_view text) {
    return text.find_first_of("\r\n") != std::string_view::npos;
}

/// The blanks before `offset`, if nothing else is before it on its line.
std::string_view blanksBefore(std::string_view source, size_t offset) {
    const size_t start = source.substr(0, offset).find_last_not_of(" \t") + 1;
    return start == 0 || hasLineEnd(source.substr(start - 1, 1)) ? source.substr(start, offset - start) : "";
}

/// A patch's lines may gain or lose blanks at their ends, so a string must not depend on those.
bool survivesEditors(std::string_view string) {
    for (const std::string_view risk : {" \n", " \r", "\t\n", "\t\r", "\n\r", "\x1a"}) {
        if (string.find(risk) != std::string_view::npos) return false;
    }
    return true;
}

/// Adds a piece of code as lines. Its later lines lose `indent`, unless they are inside a string.
void addLines(std::vector<WrittenLine>& lines, std::string_view code, std::string_view indent) {
    const std::string padded = " " + std::string(code);
    std::string text;
    for (const lua::Token& token : lua::tokenize(padded)) {
        if (token.type == lua::Token::Type::String && !survivesEditors(token.text)) {
            text += lua::oneLineString(lua::stringValue(token.text));
            continue;
        }
        const std::string piece = withLineEnds(std::string(token.text.substr(token.at == 0 ? 1 : 0)), "\n");
        const bool isSpace = token.type == lua::Token::Type::Space;
        text += isSpace && !indent.empty() ? replaceAll(piece, "\n" + std::string(indent), "\n") : piece;
    }
    const size_t first = text.find_first_not_of(" \t\n");
    if (first == std::string::npos) return;
    const size_t lineStart = text.rfind('\n', first);
    const size_t start = lineStart == std::string::npos ? first : lineStart + 1;
    text = text.substr(start, text.find_last_not_of(" \t\n") + 1 - start);
    for (const std::string_view line : split(text, '\n')) {
        lines.push_back({std::string(line.substr(0, line.find_last_not_of(" \t") + 1)), std::nullopt});
    }
}

}  // namespace

std::vector<WrittenLine> linesOfCode(std::string_view code) {
    std::vector<WrittenLine> lines;
    addLines(lines, code, {});
    return lines;
}

WrittenCode::WrittenCode(const Tree& before, const Tree& after) : after_(after) {
    for (const lua::Token& token : lua::tokenize(before.source)) {
        if (token.type == lua::Token::Type::Comment) oldComments_.insert(token.text);
    }
}

std::string_view WrittenCode::gapBefore(const Node& list, size_t position) const {
    const size_t from = position == 0 ? list.begin : after_[list.children[position - 1]].separatorEnd;
    const size_t to = position == list.children.size() ? list.end : after_[list.children[position]].begin;
    return after_.source.substr(from, to - from);
}

std::string WrittenCode::leadingComments(const Node& first) const {
    std::string comments;
    bool isOnOwnLine = first.position == 0;
    for (const lua::Token& token : lua::tokenize(gapBefore(after_[first.parent], first.position))) {
        if (token.type == lua::Token::Type::Comment && isOnOwnLine && !oldComments_.contains(token.text)) {
            comments += std::string(token.text) + '\n';
        }
        isOnOwnLine = isOnOwnLine || hasLineEnd(token.text);
    }
    return comments;
}

std::string WrittenCode::trailingComment(const Node& last) const {
    for (const lua::Token& token : lua::tokenize(gapBefore(after_[last.parent], last.position + 1))) {
        if (token.type == lua::Token::Type::Comment && !oldComments_.contains(token.text))
            return " " + std::string(token.text);
        if (hasLineEnd(token.text)) break;
    }
    return {};
}

std::vector<WrittenLine> WrittenCode::linesOf(std::span<const NodeId> elements,
                                              const std::vector<KeptPart>& keptParts) const {
    const Node& first = after_[elements.front()];
    const Node& last = after_[elements.back()];
    const bool isBranches = after_[first.parent].type == NodeType::Branches;
    const std::string_view indent = blanksBefore(after_.source, first.begin);
    std::vector<WrittenLine> lines;
    std::string code = isBranches ? "" : leadingComments(first);
    size_t at = first.begin;
    const auto takeUpTo = [&](size_t end) {
        if (at < end) code += after_.source.substr(at, end - at);
        at = std::max(at, end);
    };
    auto part = keptParts.begin();
    for (const NodeId id : elements) {
        takeUpTo(after_[id].begin);
        if (after_[id].type == NodeType::Branch) {
            code += "elseif";
            at = after_[id].keywordEnd;
        }
        for (; part != keptParts.end() && after_[part->node].begin < after_[id].end; ++part) {
            const Node& kept = after_[part->node];
            takeUpTo(kept.begin);
            addLines(lines, code, indent);
            code.clear();
            std::string_view blanks =
                blanksBefore(after_.source, kept.isList() ? after_[kept.children[0]].begin : kept.begin);
            if (blanks.starts_with(indent)) blanks.remove_prefix(indent.size());
            lines.push_back({std::string(blanks), part->kept});
            // A kept field gets its comma when the patch is applied.
            at = kept.isElement() && part->kept.listType == NodeType::Table ? kept.separatorEnd : kept.end;
        }
        takeUpTo(after_[id].end);
    }
    addLines(lines, isBranches ? code : code + trailingComment(last), indent);
    return lines;
}

}  // namespace lupatch::patch
