// The tokens say which calls have the right shape. Whether a name is the global there, or a local, a parameter or a
// field, is asked of the compiler: it gets the text with a line for each HASH, and its code tells on which of those
// lines the global is read.
#include "lua/hash_calls.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/text.h"
#include "lua/compiler.h"
#include "lua/string_literal.h"

namespace lupatch::lua {
namespace {

constexpr std::string_view kHashFunction = "HASH";
constexpr std::string_view kHashComment = "--[[HASH:";
constexpr std::string_view kMeaningComment = "--[[MEANS:";

struct HashCall {
    /// Which HASH of the text it is, from 0.
    size_t ordinal = 0;
    size_t at = 0;
    size_t end = 0;
    /// With its quotes.
    std::string_view argument;
    bool isField = false;
};

/// Each HASH whose one argument is a string, with or without brackets.
std::vector<HashCall> findHashCalls(const std::vector<Token>& code) {
    const auto textAt = [&](size_t i) { return i < code.size() ? code[i].text : ""; };
    std::vector<HashCall> calls;
    size_t count = 0;
    for (size_t i = 0; i < code.size(); ++i) {
        if (code[i].text != kHashFunction) continue;
        ++count;
        const bool hasBrackets = textAt(i + 1) == "(" && textAt(i + 3) == ")";
        const size_t argument = hasBrackets ? i + 2 : i + 1;
        if (argument == code.size() || code[argument].type != Token::Type::String) continue;
        const Token& last = code[hasBrackets ? argument + 1 : argument];
        calls.push_back({count - 1, code[i].at, last.at + last.text.size(), code[argument].text,
                         i > 0 && (textAt(i - 1) == "." || textAt(i - 1) == ":")});
    }
    return calls;
}

bool mentionsHashInGlobalTable(const std::vector<Token>& code) {
    const std::array<std::string_view, 3> field = {"_G", ".", kHashFunction};
    const auto spells = [](const Token& token, std::string_view text) { return token.text == text; };
    return std::search(code.begin(), code.end(), field.begin(), field.end(), spells) != code.end();
}

/// The ordinals of the names that read the global. Empty where the script sets that global itself.
std::set<size_t> findReadsOfGlobalHash(const std::vector<Token>& code) {
    std::string probe;
    for (const Token& token : code) {
        probe += token.text == kHashFunction ? '\n' : ' ';
        // A string may span lines, which would spoil the count.
        probe += token.type == Token::Type::String ? "''" : token.text;
    }
    constexpr uint32_t kLineOfFirstHash = 2;
    std::set<size_t> reads;
    bool isDefined = mentionsHashInGlobalTable(code);
    const Chunk chunk = compile(probe);
    forEachFunction(chunk.main, [&](const Function& function) {
        for (const ConstantUse& use : constantUses(function)) {
            if (function.constants[use.constant].string != kHashFunction) continue;
            const Op op = function.code[use.pc].op();
            if (op == Op::GetGlobal) reads.insert(function.lines[use.pc] - kLineOfFirstHash);
            if (op == Op::SetGlobal) isDefined = true;
        }
    });
    return isDefined ? std::set<size_t>() : reads;
}

/// A name gives the same number whichever encoding its file was saved in.
std::string nameIn(const HashCall& call) {
    return ensureUtf8(stringValue(call.argument));
}

/// The comments and line ends inside a call.
std::string layoutInside(std::string_view call) {
    std::string kept;
    for (const Token& token : tokenize(call)) {
        const bool endsLine = token.type == Token::Type::Space && token.text.find_first_of("\r\n") != std::string::npos;
        if (endsLine || token.type == Token::Type::Comment) kept += token.text;
    }
    return kept;
}

std::string replaceCalls(std::string_view source, const std::vector<HashCall>& calls, HashForm form) {
    std::string out;
    size_t done = 0;
    for (const HashCall& call : calls) {
        out += source.substr(done, call.at - done);
        if (form == HashForm::Marked && call.argument.find_first_of("]\r\n") == std::string_view::npos)
            out += fmt::format("{}{}({})]]", out.ends_with('-') ? " " : "", kHashComment, call.argument);
        out += std::to_string(nameHash(nameIn(call)));
        out += layoutInside(source.substr(call.at, call.end - call.at));
        done = call.end;
        const bool wouldJoinNumber = done < source.size() && (isWordPart(source[done]) || source[done] == '.');
        if (wouldJoinNumber) out += ' ';
    }
    return out.append(source.substr(done));
}

std::vector<HashCall> findCallsInPiece(std::string_view code) {
    if (code.find(kHashFunction) == std::string_view::npos || mayDefineHash(code)) return {};
    std::vector<HashCall> calls = findHashCalls(codeTokens(code));
    std::erase_if(calls, [](const HashCall& call) { return call.isField; });
    return calls;
}

}  // namespace

std::string expandHashCalls(std::string_view source, HashForm form) {
    requireScriptSize(source);
    const std::vector<Token> code = codeTokens(source);
    std::vector<HashCall> calls = findHashCalls(code);
    if (calls.empty()) return std::string(source);
    checkSyntax(source);  // An error in the probe would name the wrong line.
    const std::set<size_t> reads = findReadsOfGlobalHash(code);
    std::erase_if(calls, [&](const HashCall& call) { return !reads.contains(call.ordinal); });
    return replaceCalls(source, calls, form);
}

std::string expandHashCallsInPiece(std::string_view code, HashForm form) {
    return replaceCalls(code, findCallsInPiece(code), form);
}

bool mayDefineHash(std::string_view code) {
    const std::vector<Token> tokens = codeTokens(code);
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != kHashFunction) continue;
        const std::string_view before = i == 0 ? "" : tokens[i - 1].text;
        const bool isCalled =
            i + 1 < tokens.size() && (tokens[i + 1].text == "(" || tokens[i + 1].type == Token::Type::String);
        if (before == "function" || (!isCalled && before != "." && before != ":")) return true;
    }
    return mentionsHashInGlobalTable(tokens);
}

std::vector<std::string> hashedNamesIn(std::string_view code) {
    std::vector<std::string> names;
    for (const HashCall& call : findCallsInPiece(code)) names.push_back(nameIn(call));
    return names;
}

std::optional<std::string> callMarkedBy(const Token& comment, const Token& number) {
    if (comment.type != Token::Type::Comment || !comment.text.starts_with(kHashComment) ||
        !comment.text.ends_with(")]]"))
        return std::nullopt;
    std::string call = std::string(kHashFunction).append(comment.text.substr(kHashComment.size()));
    call.resize(call.size() - 2);
    return expandHashCallsInPiece(call, HashForm::Number) == number.text ? std::optional(call) : std::nullopt;
}

bool describesHash(const Token& token) {
    return token.type == Token::Type::Comment &&
           (token.text.starts_with(kHashComment) || token.text.starts_with(kMeaningComment));
}

std::string restoreHashCalls(std::string_view code) {
    const std::vector<Token> tokens = tokenize(code);
    std::string out;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::optional<std::string> call =
            i + 1 < tokens.size() ? callMarkedBy(tokens[i], tokens[i + 1]) : std::nullopt;
        if (call) {
            out += *call;
            ++i;
        } else if (!describesHash(tokens[i]) || !tokens[i].text.starts_with(kMeaningComment)) {
            out += tokens[i].text;
        }
    }
    return out;
}

}  // namespace lupatch::lua
