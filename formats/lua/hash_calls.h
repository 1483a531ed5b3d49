// `HASH("name")` in code. The games have no such function, so a call becomes the number before it reaches them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lua/lexer.h"

namespace lupatch::lua {

enum class HashForm : uint8_t {
    Number,
    /// The number behind a comment, `--[[HASH:("name")]]`, from which the call can be had again.
    Marked,
};

/// The source with each call replaced. Lines keep their numbers. Strings, comments, fields and methods stay, and so do
/// calls of a HASH that the script itself defines.
std::string expandHashCalls(std::string_view source, HashForm form = HashForm::Number);
/// The same for code that may not compile by itself. Where it may define a HASH, nothing is replaced.
std::string expandHashCallsInPiece(std::string_view code, HashForm form);
/// True unless every HASH in the code is a field, or is called with a string.
bool mayDefineHash(std::string_view code);
/// The names in its calls.
std::vector<std::string> hashedNamesIn(std::string_view code);

/// The call that a comment is the mark of, if that gives this number.
std::optional<std::string> callMarkedBy(const Token& comment, const Token& number);
/// Whether it is a comment in which lupatch or the game says what the next number is the hash of.
bool describesHash(const Token& token);
/// Turns marked numbers back into calls, and drops the comments that quote the game's text for a hash.
std::string restoreHashCalls(std::string_view code);

}  // namespace lupatch::lua
