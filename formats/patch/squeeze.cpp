#include "patch/squeeze.h"

#include <unordered_set>

#include "lua/lexer.h"
#include "lua/source_edit.h"
#include "patch/fingerprint.h"
#include "patch/sequence.h"

namespace lupatch::patch {
namespace {

using lua::Token;

std::vector<Token> withoutSpaces(std::string_view text) {
    std::vector<Token> tokens = lua::tokenize(text);
    std::erase_if(tokens, [](const Token& token) { return token.type == Token::Type::Space; });
    return tokens;
}

std::vector<uint64_t> printsOfTokens(const std::vector<Token>& tokens) {
    std::vector<uint64_t> prints;
    for (const Token& token : tokens) prints.push_back(printOfText(token.text));
    return prints;
}

bool endsALine(std::string_view spaces) {
    return spaces.find_first_of("\r\n") != std::string_view::npos;
}

/// The spaces after a comment that is dropped. If it had a line to itself, that line goes with it.
std::string_view spacesAfterComment(std::string_view spacesBefore, std::string_view spaces) {
    if (!endsALine(spacesBefore) || !endsALine(spaces)) return spaces;
    spaces.remove_prefix(spaces.find_first_of("\r\n"));
    return spaces.substr(spaces.starts_with("\r\n") ? 2 : 1);
}

}  // namespace

std::string squeezeAddedCode(std::string_view original, std::string_view edited) {
    const std::vector<Token> before = withoutSpaces(original);
    const std::vector<Token> after = withoutSpaces(edited);
    std::vector<bool> isAdded(after.size(), true);
    for (const Link link : commonItems(printsOfTokens(before), printsOfTokens(after))) isAdded[link.after] = false;
    std::unordered_set<std::string_view> gamesComments;
    for (const Token& token : before) {
        if (token.type == Token::Type::Comment) gamesComments.insert(token.text);
    }

    std::string squeezed;
    size_t done = 0;
    // The spaces since the last token that stays, without the comments between them.
    std::string gap;
    // The last token that stays, if it is added and no comment.
    std::string_view lastAddedCode;
    for (size_t i = 0; i < after.size(); ++i) {
        const Token& token = after[i];
        const std::string_view spaces = edited.substr(done, token.at - done);
        gap += spacesAfterComment(gap, spaces);
        done = token.at + token.text.size();
        const bool isComment = token.type == Token::Type::Comment;
        if (isComment && isAdded[i] && !gamesComments.contains(token.text) && !token.text.starts_with("--[[HASH:")) {
            if (gap.empty()) gap = " ";
            continue;
        }
        if (isAdded[i] && !lastAddedCode.empty()) {
            gap = lua::canTouch(lastAddedCode, token.text) ? "" : " ";
        } else if (isAdded[i] && endsALine(gap)) {
            gap.erase(gap.find_last_of("\r\n") + 1);
        }
        squeezed += gap;
        squeezed += token.text;
        gap.clear();
        lastAddedCode = isAdded[i] && !isComment ? token.text : "";
    }
    return squeezed.append(gap).append(spacesAfterComment(gap, edited.substr(done)));
}

}  // namespace lupatch::patch
