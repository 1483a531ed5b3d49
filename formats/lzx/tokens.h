// What parsers hand to the block writer: literals and matches, and how often each symbol occurs in them.
#pragma once

#include <span>
#include <vector>

#include "lzx/format.h"

namespace lupatch::lzx {

constexpr uint32_t matchSymbolOf(uint32_t slot, uint32_t length) {
    return kLiterals + slot * kLengthHeaders + std::min(length, kShortestLongMatch) - kShortestMatch;
}

class Token {
public:
    Token() = default;
    static Token literal(uint8_t byte) { return {1, byte}; }
    static Token match(uint32_t length, uint32_t offsetCode) { return {length, offsetCode}; }

    uint32_t length() const { return packed_ % (1U << kLengthBits); }
    bool isLiteral() const { return length() == 1; }
    uint32_t byte() const { return packed_ >> kLengthBits; }
    uint32_t offsetCode() const { return packed_ >> kLengthBits; }

private:
    static constexpr unsigned kLengthBits = 9;  // holds 257, and leaves more than the 21 bits of an offset code

    Token(uint32_t length, uint32_t value) : packed_(value << kLengthBits | length) {}

    uint32_t packed_ = 0;
};

using Tokens = std::vector<Token>;
using TokenView = std::span<const Token>;

struct SymbolCounts {
    std::array<uint32_t, kMostMainSymbols> main{};
    std::array<uint32_t, kLengthSymbols> length{};
    std::array<uint32_t, kAlignedSymbols> aligned{};
    size_t plainSize = 0;

    SymbolCounts() = default;
    explicit SymbolCounts(TokenView tokens) {
        for (const Token token : tokens) add(token);
    }

    void add(const SymbolCounts& other) {
        for (size_t i = 0; i < main.size(); ++i) main[i] += other.main[i];
        for (size_t i = 0; i < length.size(); ++i) length[i] += other.length[i];
        for (size_t i = 0; i < aligned.size(); ++i) aligned[i] += other.aligned[i];
        plainSize += other.plainSize;
    }

    void add(Token token) {
        plainSize += token.length();
        if (token.isLiteral()) {
            ++main[token.byte()];
            return;
        }
        ++main[matchSymbolOf(slotOf(token.offsetCode()), token.length())];
        if (token.length() >= kShortestLongMatch) ++length[token.length() - kShortestLongMatch];
        aligned[token.offsetCode() % kAlignedSymbols] += token.offsetCode() >= kFirstAlignedCode ? 1 : 0;
    }
};

}  // namespace lupatch::lzx
