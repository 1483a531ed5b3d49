#include "state/code_hints.h"

#include "lua/lexer.h"

namespace lupatch::gui {
namespace {

constexpr size_t kMostNames = 10;
/// A call is followed over this many lines, and this many bytes.
constexpr size_t kLinesOfCall = 4;
constexpr size_t kBytesOfCall = 2000;

using Tokens = std::span<const lua::Token>;

/// The path before a final dot or colon. None if the tokens end otherwise, and empty if the path is not plain.
std::optional<std::string> ownerAtEndOf(Tokens tokens) {
    if (tokens.empty() || (tokens.back().text != "." && tokens.back().text != ":")) return std::nullopt;
    std::string owner;
    while (tokens.size() >= 2 && tokens[tokens.size() - 2].type == lua::Token::Type::Name) {
        owner = fmt::format("{}{}{}", tokens[tokens.size() - 2].text, owner.empty() ? "" : ".", owner);
        tokens = tokens.first(tokens.size() - 2);
        if (tokens.empty() || tokens.back().text != ".") break;
    }
    return owner;
}

void addNames(Tokens before, std::string_view word, const checks::Completion& completion,
              const std::vector<std::string>& ownNames, CodeHints& hints) {
    const std::optional<std::string> owner = ownerAtEndOf(before);
    hints.names = completion.namesFor(owner, word, kMostNames);
    std::vector<std::string> own;
    for (auto name = std::ranges::lower_bound(ownNames, word);
         !owner && name != ownNames.end() && name->starts_with(word) && own.size() < kMostNames / 2; ++name) {
        if (*name != word && std::ranges::count(hints.names, *name) == 0) own.push_back(*name);
    }
    hints.names.insert(hints.names.begin(), own.begin(), own.end());
    hints.names.resize(std::min(hints.names.size(), kMostNames));
    if (hints.names.size() == 1 && hints.names[0] == word) hints.names.clear();
}

void addCall(Tokens tokens, const checks::Completion& completion, CodeHints& hints) {
    int depth = 0;
    for (; !tokens.empty(); tokens = tokens.first(tokens.size() - 1)) {
        const std::string_view sign = tokens.back().text;
        if (sign == "function" && depth == 0) return;
        if (sign == ")" || sign == "}" || sign == "]") ++depth;
        if (sign == "," && depth == 0) ++hints.argument;
        if ((sign != "(" && sign != "{" && sign != "[") || depth-- > 0) continue;
        depth = 0;
        if (sign == "(" && tokens.size() >= 2 && tokens[tokens.size() - 2].type == lua::Token::Type::Name) break;
        // The commas so far were those of a table inside the call.
        hints.argument = 0;
    }
    if (tokens.empty()) return;
    const std::string name(tokens[tokens.size() - 2].text);
    const Tokens before = tokens.first(tokens.size() - 2);
    const bool isMethod = !before.empty() && before.back().text == ":";
    if (const auto arguments = completion.argumentsOf(ownerAtEndOf(before), name, isMethod)) {
        hints.function = name;
        hints.arguments = *arguments;
    }
}

}  // namespace

CodeHints hintsAtCursor(const TextBuffer& buffer, const checks::Completion& completion,
                        const std::vector<std::string>& ownNames, bool asked) {
    const size_t cursor = buffer.selection().cursor;
    const size_t line = buffer.lineAt(cursor);
    const size_t from =
        std::max(buffer.lineStart(line - std::min(line, kLinesOfCall)), cursor - std::min(cursor, kBytesOfCall));
    // The space keeps a `#` from being taken for a script's first line.
    const std::string text = " " + buffer.text().substr(from, cursor - from);
    std::vector<lua::Token> tokens = lua::tokenize(text);
    const lua::Token last = tokens.back();
    CodeHints hints{cursor};
    if (last.type == lua::Token::Type::Comment || !buffer.selection().empty()) return hints;
    std::erase_if(tokens, [](const lua::Token& token) { return !token.isCode(); });
    addCall(tokens, completion, hints);

    const bool isInWord = last.type == lua::Token::Type::Name || (asked && last.type == lua::Token::Type::Keyword);
    const std::string_view word = isInWord ? last.text : "";
    const Tokens before = Tokens(tokens).first(tokens.size() - (isInWord ? 1 : 0));
    const bool followsDot = (isInWord || last.text == "." || last.text == ":") && ownerAtEndOf(before);
    hints.wordStart = cursor - word.size();
    if (word.size() >= 2 || followsDot || (asked && last.type != lua::Token::Type::String))
        addNames(before, word, completion, ownNames, hints);
    return hints;
}

}  // namespace lupatch::gui
