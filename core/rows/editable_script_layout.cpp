// Turns the edits of an EditableScript into text. New code gets the indentation, separators and line ends of the code
// beside it, and removing what was added gives the earlier bytes back.
#include <algorithm>

#include "base/text.h"
#include "files/payload.h"
#include "lua/compiler.h"
#include "lua/lexer.h"
#include "rows/editable_script.h"

namespace lupatch::rows {
namespace {

size_t startOfLine(std::string_view text, size_t at) {
    return at == 0 ? 0 : text.find_last_of("\r\n", at - 1) + 1;
}

bool startsLine(std::string_view text, size_t at) {
    const size_t start = startOfLine(text, at);
    return text.substr(start, at - start).find_first_not_of(" \t") == std::string_view::npos;
}

/// Where the line ends, if no more than a comment follows `at` on it.
std::optional<size_t> endOfLineAfter(std::string_view text, size_t at) {
    const size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    const std::string_view rest = trim(text.substr(at, end - at));
    const bool isComment = rest.starts_with("--") && !rest.starts_with("--[");
    return rest.empty() || isComment ? std::optional(end) : std::nullopt;
}

size_t startOfNextLine(std::string_view text, size_t lineEnd) {
    return std::min(lineEnd + (text.substr(lineEnd).starts_with("\r\n") ? 2 : 1), text.size());
}

/// The start of the line above the one that starts at `start`, if that line is empty.
std::optional<size_t> emptyLineAbove(std::string_view text, size_t start) {
    if (start == 0) return std::nullopt;
    const size_t end = start - (text.substr(0, start).ends_with("\r\n") ? 2 : 1);
    return startsLine(text, end) ? std::optional(startOfLine(text, end)) : std::nullopt;
}

}  // namespace

class EditableScript::Writer {
public:
    explicit Writer(const EditableScript& script)
        : script_(script), tree_(script.tree_), text_(script.code_.text), splices_(script.replacements_) {
        const size_t first = text_.find_first_of("\r\n");
        if (first != std::string_view::npos) lineEnd_ = text_.substr(first, startOfNextLine(text_, first) - first);
    }

    std::string write() {
        for (const auto& [element, texts] : script_.after_) addAfter(element, texts);
        for (const auto& [element, texts] : script_.before_) addBefore(element, texts);
        for (const auto& [list, texts] : script_.inEmptyList_) addToEmptyList(list, texts);
        for (const auto& [arguments, texts] : script_.arguments_) changeArguments(arguments, texts);
        for (const NodeId element : script_.removed_) remove(element);
        std::ranges::stable_sort(splices_, {}, &patch::Splice::at);
        std::string written;
        size_t done = 0;
        for (const patch::Splice& splice : splices_) {
            if (splice.at > done) written.append(text_.substr(done, splice.at - done));
            written += splice.inserted;
            done = std::max(done, splice.at + splice.removed);
        }
        return written.append(text_.substr(done));
    }

private:
    void insert(size_t at, std::string text) { splices_.push_back({at, 0, std::move(text)}); }
    void erase(size_t from, size_t to) { splices_.push_back({from, to - from, {}}); }

    bool isInTable(NodeId element) const { return tree_[tree_[element].parent].type == NodeType::Table; }
    bool isRemoved(NodeId element) const { return script_.removed_.contains(element); }

    std::string separatorOf(NodeId element) const {
        const patch::Node& node = tree_[element];
        return std::string(text_.substr(node.end, node.separatorEnd - node.end));
    }

    /// What goes before a new element beside this one. A text that starts with a line end asks for an empty line.
    std::string lead(NodeId element, bool onOwnLine, std::string_view text) const {
        const patch::Node& node = tree_[element];
        const bool wantsEmptyLine = text.starts_with('\n');
        text.remove_prefix(wantsEmptyLine ? 1 : 0);
        if (!onOwnLine) return gapBefore(element, text) + std::string(text);
        const size_t start = startOfLine(text_, node.begin);
        const std::string_view indent = text_.substr(start, text_.find_first_not_of(" \t", start) - start);
        return fmt::format("{}{}{}{}", wantsEmptyLine ? lineEnd_ : "", lineEnd_, indent, text);
    }

    /// Tables on one line are written as `{a=1,b=2}` or as `{a = 1, b = 2}`.
    std::string gapBefore(NodeId element, std::string_view text) const {
        const std::vector<NodeId>& siblings = tree_[tree_[element].parent].children;
        if (!isInTable(element)) return " ";
        if (siblings.size() > 1) return tree_[siblings[0]].separatorEnd == tree_[siblings[1]].begin ? "" : " ";
        return tree_[element].type == NodeType::Field && text.find(' ') == std::string_view::npos ? "" : " ";
    }

    void addAfter(NodeId element, const std::vector<std::string>& texts) {
        const patch::Node& node = tree_[element];
        const bool isBranch = node.type == NodeType::Branch;
        const size_t end = isBranch ? text_.find_last_not_of(" \t\r\n", node.end - 1) + 1 : node.separatorEnd;
        const std::optional<size_t> lineEnd = endOfLineAfter(text_, end);
        const bool onOwnLines = lineEnd && (startsLine(text_, node.begin) || !isInTable(element));
        const bool lacksSeparator = isInTable(element) && node.end == node.separatorEnd;
        if (lacksSeparator) insert(node.end, ",");
        // An empty line sets a row apart only where none of its siblings follows right below it.
        const bool isLast = node.position + 1 == tree_[node.parent].children.size();
        const bool touchesNext =
            lineEnd && !isLast &&
            text_.find_first_of("\r\n", startOfNextLine(text_, *lineEnd)) != startOfNextLine(text_, *lineEnd);
        std::string added;
        for (const std::string& text : texts) {
            const std::string code = text.substr(touchesNext && text.starts_with('\n') ? 1 : 0);
            added += lead(element, onOwnLines, isBranch ? fmt::format("elseif{}", code) : code);
            added += lacksSeparator && &text != &texts.back() ? "," : separatorOf(element);
        }
        // The spaces that fill the end of a script of fixed size stay at its end.
        insert(onOwnLines && *lineEnd != text_.size() ? *lineEnd : endOfCommentAfter(end, onOwnLines), added);
    }

    size_t endOfCommentAfter(size_t at, bool takesComment) const {
        return takesComment ? std::max(at, text_.find_last_not_of(" \t") + 1) : at;
    }

    void addBefore(NodeId element, const std::vector<std::string>& texts) {
        const size_t begin = tree_[element].begin;
        const bool onOwnLines = startsLine(text_, begin);
        const std::string separator = isInTable(element) ? "," : separatorOf(element);
        for (const std::string& text : texts) {
            const std::string_view code = std::string_view(text).substr(text.starts_with('\n') ? 1 : 0);
            insert(begin, fmt::format("{}{}{}", code, separator, lead(element, onOwnLines, "")));
        }
    }

    void addToEmptyList(NodeId list, const std::vector<std::string>& texts) {
        if (tree_[list].type == NodeType::Table) return insert(tree_[list].begin, join(texts, ", "));
        insert(tree_[list].end, fmt::format("{0}{1}{0}", lineEnd_, join(texts, lineEnd_)));
    }

    void changeArguments(NodeId id, const std::map<size_t, std::string>& texts) {
        const patch::Node& call = tree_[id];
        const auto textAt = [&](size_t position) -> std::string {
            const auto changed = texts.find(position);
            if (changed != texts.end()) return changed->second.empty() ? "nil" : changed->second;
            return position < call.children.size() ? script_.textOf(call.children[position]) : "nil";
        };
        size_t count = std::max(call.children.size(), texts.rbegin()->first + 1);
        while (count > 1 && textAt(count - 1) == "nil") --count;
        for (const auto& entry : texts) {
            if (entry.first >= std::min(count, call.children.size())) continue;
            const patch::Node& old = tree_[call.children[entry.first]];
            splices_.push_back({old.textBegin, old.textEnd - old.textBegin, textAt(entry.first)});
        }
        const size_t end = tree_[call.children.back()].textEnd;
        if (count < call.children.size()) return erase(tree_[call.children[count - 1]].textEnd, end);
        const bool lacksBrackets = text_[call.textBegin] != '(' && count > 1;
        if (lacksBrackets) insert(call.textBegin, "(");
        for (size_t position = call.children.size(); position < count; ++position) insert(end, ", " + textAt(position));
        if (lacksBrackets) insert(end, ")");
    }

    void remove(NodeId element) {
        const patch::Node& node = tree_[element];
        const std::vector<NodeId>& siblings = tree_[node.parent].children;
        const auto stays = [&](NodeId sibling) { return !isRemoved(sibling); };
        const auto next = std::find_if(siblings.begin() + node.position, siblings.end(), stays);
        const auto previous = std::find_if(siblings.rend() - node.position, siblings.rend(), stays);
        if (node.type == NodeType::Branch) {
            // The first branch that stays takes over the `if`.
            if (previous != siblings.rend() || node.position != 0) return erase(node.begin, node.end);
            return erase(node.keywordEnd, tree_[*next].keywordEnd);
        }
        const bool endsTable = isInTable(element) && next == siblings.end() && previous != siblings.rend();
        if (endsTable && node.end == node.separatorEnd) erase(tree_[*previous].end, tree_[*previous].separatorEnd);
        // A statement that starts with a bracket would continue the one before it.
        const bool precedesBracket = !isInTable(element) && next != siblings.end() &&
                                     tree_[*next].position == node.position + 1 && text_[tree_[*next].begin] == '(';
        if (precedesBracket && previous != siblings.rend() && separatorOf(*previous).empty())
            insert(tree_[*previous].end, ";");
        const std::optional<size_t> lineEnd = endOfLineAfter(text_, node.separatorEnd);
        if (lineEnd && startsLine(text_, node.begin)) return removeLines(node, *lineEnd, next == siblings.end());
        if (next == siblings.end() || lineEnd)
            return erase(text_.find_last_not_of(" \t", node.begin - 1) + 1, node.separatorEnd);
        erase(node.begin, text_.find_first_not_of(" \t", node.separatorEnd));
    }

    /// An empty line that set the element apart goes with it.
    void removeLines(const patch::Node& element, size_t lineEnd, bool isLast) {
        size_t start = startOfLine(text_, element.begin);
        const size_t end = startOfNextLine(text_, lineEnd);
        const bool precedesEmptyLine = end == text_.size() || text_[end] == '\r' || text_[end] == '\n';
        if (isLast || precedesEmptyLine) start = emptyLineAbove(text_, start).value_or(start);
        // A last line that has no line end takes the one before it along.
        if (lineEnd == text_.size() && start != 0) start -= lineEnd_.size();
        erase(start, end);
    }

    const EditableScript& script_;
    const patch::Script& tree_;
    std::string_view text_;
    std::string_view lineEnd_ = "\n";
    std::vector<patch::Splice> splices_;
};

bool EditableScript::followsEmptyLine(NodeId element) const {
    const patch::Node& node = tree_[element];
    const bool hasSiblings = tree_[node.parent].children.size() > 1;
    const size_t begin = node.position == 0 && hasSiblings ? tree_[tree_.child(node.parent, 1)].begin : node.begin;
    return startsLine(code_.text, begin) && emptyLineAbove(code_.text, startOfLine(code_.text, begin));
}

Payload EditableScript::result() const {
    const std::string text = Writer(*this).write();
    if (payload_.language == Language::Bytecode) {
        ScriptReader reader;
        return scriptFromText(payload_, asBytes(text), false, reader);
    }
    lua::requireScriptSize(text);
    lua::checkSyntax(text);
    return withBytes(payload_, sourceBytes(text, payload_.bytes));
}

}  // namespace lupatch::rows
