#include "state/script_outline.h"

#include <set>

#include "lua/lexer.h"

namespace lupatch::gui {
namespace {

bool isInPath(const lua::Token& token) {
    return token.type == lua::Token::Type::Name || token.text == "." || token.text == ":";
}

/// It stands after the word `function`, or before the `=` in front of that. Empty if the function has none.
std::string nameOfFunction(const std::vector<lua::Token>& tokens, size_t keyword) {
    std::string name;
    for (size_t i = keyword + 1; i < tokens.size() && isInPath(tokens[i]); ++i) name += tokens[i].text;
    if (!name.empty() || keyword < 2 || tokens[keyword - 1].text != "=") return name;
    for (size_t i = keyword - 1; i > 0 && isInPath(tokens[i - 1]); --i) {
        const bool followsAName = tokens[i].type == lua::Token::Type::Name && tokens[i - 1].type == tokens[i].type;
        if (followsAName) break;
        name.insert(0, tokens[i - 1].text);
    }
    return name;
}

}  // namespace

ScriptOutline outlineOf(const TextBuffer& buffer) {
    const std::vector<lua::Token> tokens = lua::codeTokens(buffer.text());
    ScriptOutline outline;
    std::set<std::string_view> names;
    // For each block that is open, the function that it is the body of.
    std::vector<std::optional<size_t>> blocks;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text;
        if (tokens[i].type == lua::Token::Type::Name) names.insert(word);
        if (tokens[i].type != lua::Token::Type::Keyword) continue;
        if (word == "function" || word == "do" || word == "if") blocks.emplace_back();
        if (std::string name = word == "function" ? nameOfFunction(tokens, i) : ""; !name.empty()) {
            blocks.back() = outline.functions.size();
            outline.functions.push_back({std::move(name), buffer.lineAt(tokens[i].at)});
        }
        if (word != "end" || blocks.empty()) continue;
        if (const std::optional<size_t> ended = blocks.back()) {
            ScriptOutline::Function& function = outline.functions[*ended];
            for (size_t line = function.line, last = buffer.lineAt(tokens[i].at); line <= last; ++line)
                function.isChanged = function.isChanged || buffer.isMarked(line);
        }
        blocks.pop_back();
    }
    outline.names.assign(names.begin(), names.end());
    return outline;
}

}  // namespace lupatch::gui
