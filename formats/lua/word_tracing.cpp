// Finds the token that each compiled use of a word came from.
//
// The text is compiled with each token on a line of its own, which gives the same instructions. An instruction's line
// then tells how far the compiler had read when it wrote that instruction. Operands wait on a stack until they are
// written, so each use takes the latest token with its word that no other use has taken.
#include <algorithm>
#include <tuple>

#include "lua/compiler.h"
#include "lua/string_literal.h"
#include "lua/words.h"

namespace lupatch::lua {
namespace {

using WordKey = std::pair<DatumType, std::string>;

WordKey keyOfWord(const Datum& word) {
    return {word.type(), word.text()};
}

struct TracedWord {
    ConstantUse use;
    Datum word;
    /// Where its token starts in the source. None for a word that the compiler made up.
    std::optional<size_t> offset;
};

/// The uses of words in each function.
using TracedWords = std::vector<std::vector<TracedWord>>;

class WordTracer {
public:
    explicit WordTracer(std::string_view source) : code_(codeTokens(source)) {
        for (size_t i = 0; i < code_.size(); ++i) {
            // Lua refuses a call whose bracket starts a line.
            const bool startsLine = i > 0 && code_[i].text != "(";
            spread_ += startsLine ? '\n' : ' ';
            if (startsLine) lastTokenOfLine_.emplace_back();
            lastTokenOfLine_.back() = i;
            const bool isString = code_[i].type == Token::Type::String;
            spread_ += isString ? oneLineString(stringValue(code_[i].text)) : std::string(code_[i].text);
        }
    }

    const std::string& spreadText() const { return spread_; }

    /// `chunk` must have been compiled from the spread text.
    TracedWords trace(const Chunk& chunk) {
        TracedWords traced;
        std::vector<Claim> claims;
        forEachFunction(chunk.main, [&](const Function& function) {
            const auto claim = [&](const ConstantUse& use, std::optional<size_t> word) {
                claims.push_back({lastTokenOfLine_.at(function.lines.at(use.pc) - 1), traced.size() - 1, use,
                                  wordAt(function, use), word});
            };
            std::vector<TracedWord>& words = traced.emplace_back();
            for (const ConstantUse& use : wordUses(function)) {
                claim(use, words.size());
                words.push_back({use, wordAt(function, use), std::nullopt});
            }
            // A key is no word, but it must take its token so that no word does.
            for (const ConstantUse& use : constantUses(function)) {
                const Constant& key = function.constants[use.constant];
                if (isKeyOperand(function, use) && (key.isString() || key.type == Constant::Type::Boolean))
                    claim(use, std::nullopt);
            }
        });
        std::ranges::sort(claims, {}, [](const Claim& claim) {
            return std::tuple(claim.lastTokenRead, SIZE_MAX - claim.function, claim.use.pc,
                              claim.use.field != Field::C);
        });
        for (const Claim& claim : claims) {
            const std::optional<size_t> offset = takeToken(claim);
            if (claim.wordIndex) traced[claim.function][*claim.wordIndex].offset = offset;
        }
        return traced;
    }

private:
    struct Claim {
        size_t lastTokenRead = 0;
        size_t function = 0;
        ConstantUse use;
        Datum word;
        std::optional<size_t> wordIndex;
    };

    void readToken(size_t i) {
        const Token& token = code_[i];
        const std::string_view before = i > 0 ? code_[i - 1].text : "";
        const bool isFlag = token.text == "true" || token.text == "false";
        if (token.type == Token::Type::Name) {
            const bool isField = before == "." || before == ":" || (i + 1 < code_.size() && code_[i + 1].text == "=");
            waiting_[{isField ? DatumType::String : DatumType::Symbol, std::string(token.text)}].push_back(i);
        } else if (token.type == Token::Type::String || (isFlag && before != "not")) {
            waiting_[keyOfWord(wordOf(token))].push_back(i);
        }
    }

    std::optional<size_t> takeToken(const Claim& claim) {
        while (tokensRead_ <= claim.lastTokenRead) readToken(tokensRead_++);
        std::vector<size_t>& tokens = waiting_[keyOfWord(claim.word)];
        if (tokens.empty()) return std::nullopt;
        // `not nil` is a LOADBOOL with no token, and must not take the `true` of an earlier `while true`.
        constexpr size_t kLongestWaitOfLoadBool = 3;
        const size_t token = tokens.back();
        if (claim.use.constant == kNoConstant && claim.lastTokenRead - token > kLongestWaitOfLoadBool)
            return std::nullopt;
        tokens.pop_back();
        return code_[token].at;
    }

    std::vector<Token> code_;
    std::string spread_;
    std::vector<size_t> lastTokenOfLine_ = {0};
    std::map<WordKey, std::vector<size_t>> waiting_;
    size_t tokensRead_ = 0;
};

TracedWords traceWords(std::string_view source) {
    WordTracer tracer(source);
    return tracer.trace(compile(tracer.spreadText()));
}

}  // namespace

WordPositions::WordPositions(const Chunk& bytecode) {
    auto position = static_cast<uint32_t>(literalsOf(bytecode).size());
    forEachFunction(bytecode.main, [&](const Function& function) {
        auto& positions = positions_.emplace_back();
        for (const ConstantUse& use : wordUses(function)) positions.emplace(std::pair(use.pc, use.field), position++);
    });
}

WordPositions::WordPositions(std::string_view source) {
    WordTracer tracer(source);
    const std::vector<SourceLiteral> numbers = findLiterals(tracer.spreadText());
    const std::vector<Token> words = findWords(source);
    for (const auto& function : tracer.trace(compileTraced(tracer.spreadText(), numbers).chunk)) {
        auto& positions = positions_.emplace_back();
        for (const TracedWord& traced : function) {
            if (!traced.offset) continue;
            const auto word = std::ranges::lower_bound(words, *traced.offset, {}, &Token::at);
            if (word == words.end() || word->at != *traced.offset) continue;
            positions.emplace(std::pair(traced.use.pc, traced.use.field), numbers.size() + (word - words.begin()));
        }
    }
}

std::optional<uint32_t> WordPositions::of(size_t function, int pc, Field field) const {
    if (function >= positions_.size()) return std::nullopt;
    const auto found = positions_[function].find({pc, field});
    return found == positions_[function].end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::optional<size_t>> wordOffsetsIn(std::string_view decompiled, const Chunk& chunk) {
    TracedWords traced = traceWords(decompiled);
    std::vector<const Function*> functions;
    forEachFunction(chunk.main, [&](const Function& function) { functions.push_back(&function); });
    if (traced.size() != functions.size()) traced.assign(functions.size(), {});

    // The text of an inexact function compiles to other instructions. So the uses of each word are paired in order,
    // and only if the text has as many of them.
    std::vector<std::optional<size_t>> offsets;
    for (size_t i = 0; i < functions.size(); ++i) {
        std::map<WordKey, std::vector<size_t>> positionsOfWord;
        std::map<WordKey, std::vector<std::optional<size_t>>> offsetsOfWord;
        for (const ConstantUse& use : wordUses(*functions[i])) {
            positionsOfWord[keyOfWord(wordAt(*functions[i], use))].push_back(offsets.size());
            offsets.emplace_back();
        }
        for (const TracedWord& word : traced[i]) offsetsOfWord[keyOfWord(word.word)].push_back(word.offset);
        for (const auto& [word, positions] : positionsOfWord) {
            const std::vector<std::optional<size_t>>& found = offsetsOfWord[word];
            if (found.size() != positions.size()) continue;
            for (size_t k = 0; k < found.size(); ++k) offsets[positions[k]] = found[k];
        }
    }
    return offsets;
}

std::vector<size_t> globalReadsIn(std::string_view source) {
    std::vector<size_t> offsets;
    for (const auto& function : traceWords(source)) {
        for (const TracedWord& traced : function) {
            if (traced.offset && traced.word.type() == DatumType::Symbol) offsets.push_back(*traced.offset);
        }
    }
    return offsets;
}

}  // namespace lupatch::lua
