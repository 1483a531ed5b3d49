// Streams spelled out bit by bit, for what our encoder never writes, and damaged ones.
#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "lzx/block_writer.h"
#include "lzx/framing.h"
#include "lzx/lzx.h"
#include "support/mspack_lzx.h"

namespace lupatch::lzx {
namespace {

constexpr uint32_t kSpelledWindow = kSmallestWindow;

class SpelledStream {
public:
    explicit SpelledStream(uint32_t translationSize = 0) {
        bits(translationSize != 0 ? 1 : 0, 1);
        if (translationSize != 0) bits(translationSize, 32);
    }

    SpelledStream& bits(uint64_t value, unsigned count) {
        bits_.put(value, count);
        return *this;
    }

    SpelledStream& bytes(std::string_view text) {
        bits_.putBytes(asBytes(text));
        return *this;
    }

    SpelledStream& pad() { return bytes({"\0", 1}); }
    SpelledStream& header(uint32_t type, size_t size) { return bits(type, 3).bits(size, 24); }

    SpelledStream& uncompressed(std::string_view text, uint32_t recentOffset = 1) {
        Bytes offsets;
        for (int i = 0; i < 3; ++i) appendU32le(offsets, recentOffset);
        return header(3, text.size()).bits(0, 1).bytes(asText(offsets)).bytes(text);
    }

    SpelledStream& verbatim(size_t size, std::initializer_list<uint32_t> symbols) {
        return header(1, size).trees(symbols);
    }

    /// A main tree that gives one bit to each of `symbols`, and an empty length tree.
    SpelledStream& trees(std::initializer_list<uint32_t> symbols) {
        CodeLengths lengths;
        for (const uint32_t symbol : symbols) lengths.main.at(symbol) = 1;
        for (const CodeLengthChange& change : treeChanges({}, lengths, kSpelledWindow)) change.write(bits_);
        return *this;
    }

    SpelledStream& frame() {
        appendFrame(stream_, {bits_.finish(), kFrameSize}, false);
        return *this;
    }

    Bytes end(size_t lastFrameSize) {
        appendFrame(stream_, {bits_.finish(), lastFrameSize}, true);
        appendTerminator(stream_);
        return stream_;
    }

private:
    BitWriter bits_;
    Bytes stream_;
};

/// The decoded text, or the message of the Error.
std::string lzxOutcome(ByteView stream, size_t size, uint32_t window = kSpelledWindow) {
    try {
        return std::string(asText(decode(stream, window, size)));
    } catch (const Error& error) {
        return error.what();
    }
}

Bytes lzxScriptText(size_t size) {
    std::mt19937 random(1);
    Bytes text;
    while (text.size() < size) append(text, asBytes(fmt::format("award(\"scare\", {})\n", random() % 5000)));
    text.resize(size);
    return text;
}

TEST(LzxDecode, ReadsAnOddBlockInTheMiddleEitherWay) {
    EXPECT_EQ(lzxOutcome(SpelledStream().uncompressed("odd").pad().uncompressed("even").end(7), 7), "oddeven");
    EXPECT_EQ(lzxOutcome(SpelledStream().uncompressed("odd").uncompressed("even").end(7), 7), "oddeven");
    EXPECT_EQ(lzxOutcome(SpelledStream().uncompressed("odd").verbatim(2, {'a', 'b'}).bits(2, 2).end(5), 5), "oddba");
}

TEST(LzxDecode, ReadsAnOddBlockAtTheEndEitherWay) {
    EXPECT_EQ(lzxOutcome(SpelledStream().uncompressed("odd").pad().end(3), 3), "odd");
    EXPECT_EQ(lzxOutcome(SpelledStream().uncompressed("odd").end(3), 3), "odd");
}

TEST(LzxDecode, ReadsAnOddBlockThatEndsWithItsFrame) {
    const std::string odd(kFrameSize - 1, 'x');
    const std::string all = "a" + odd + "yz";
    const auto start = [&] { return SpelledStream().verbatim(1, {'a', 'b'}).bits(0, 1).uncompressed(odd); };
    EXPECT_TRUE(lzxOutcome(start().pad().frame().uncompressed("yz").end(2), all.size()) == all);
    EXPECT_TRUE(lzxOutcome(start().frame().pad().uncompressed("yz").end(2), all.size()) == all);
    EXPECT_TRUE(lzxOutcome(start().frame().uncompressed("yz").end(2), all.size()) == all);
}

TEST(LzxDecode, SkipsAWholeWordWhenAnUncompressedHeaderEndsOnOne) {
    for (unsigned count = 1; count <= 16; ++count) {
        const Bytes stream =
            SpelledStream().verbatim(count, {'a', 'b'}).bits(0, count).uncompressed("cd").end(count + 2);
        EXPECT_EQ(lzxOutcome(stream, count + 2), std::string(count, 'a') + "cd");
        EXPECT_EQ(decode(stream, kSpelledWindow, count + 2), test::mspackDecode(stream, kSpelledWindow, count + 2));
    }
}

TEST(LzxDecode, TakesRecentOffsetsFromAnUncompressedBlock) {
    const Bytes stream =
        SpelledStream().uncompressed("abcd", 3).verbatim(5, {0, matchSymbolOf(2, 5)}).bits(1, 1).end(9);
    EXPECT_EQ(lzxOutcome(stream, 9), "abcdbcdbc");
}

TEST(LzxDecode, UndoesCallTranslationAsLibmspackDoes) {
    std::mt19937 random(2);
    Bytes code;
    while (code.size() < kFrameSize + 100) {
        code.insert(code.end(), 1 + random() % 5 / 4, 0xE8);
        appendU32le(code, static_cast<uint32_t>(random() % 120'000 - 50'000));
    }
    const std::string_view text = asText(code).substr(0, kFrameSize + 100);
    const Bytes stream = SpelledStream(60'000)
                             .uncompressed(text.substr(0, kFrameSize))
                             .frame()
                             .uncompressed(text.substr(kFrameSize))
                             .end(100);
    const Bytes plain = decode(stream, kSpelledWindow, text.size());
    EXPECT_TRUE(asText(plain) != text);
    EXPECT_TRUE(plain == test::mspackDecode(stream, kSpelledWindow, text.size()));
}

TEST(LzxDecode, CopiesOverlappingMatchesOfEveryPeriod) {
    for (uint32_t period = 1; period <= 40; ++period) {
        Bytes plain;
        Tokens tokens;
        for (uint32_t length = kShortestMatch; length <= kLongestMatch; length += length < 47 ? 1 : 35) {
            for (uint32_t i = 0; i < period; ++i) {
                plain.push_back(static_cast<uint8_t>(length + i));
                tokens.push_back(Token::literal(plain.back()));
            }
            for (uint32_t i = 0; i < length; ++i) plain.push_back(plain[plain.size() - period]);
            tokens.push_back(Token::match(length, period + kOffsetBias));
        }
        BlockWriter writer(plain, kSpelledWindow);
        writer.write(tokens, planBlock(SymbolCounts(tokens), {}, kSpelledWindow, BlockChoice::VerbatimOnly), {});
        EXPECT_TRUE(decode(writer.finish(), kSpelledWindow, plain.size()) == plain) << period;
    }
}

TEST(LzxDecode, StopsAfterTheFramesThatAreWanted) {
    const Bytes plain = lzxScriptText(3 * kFrameSize);
    Bytes stream = encode(plain, kSpelledWindow, Level::Game);
    EXPECT_TRUE(decode(stream, kSpelledWindow, plain.size(), plain.size() + 1) == plain);
    stream.resize(stream.size() - 100);
    for (const size_t wanted : {size_t{0}, size_t{1}, kFrameSize, kFrameSize + 1}) {
        const Bytes part = decode(stream, kSpelledWindow, plain.size(), wanted);
        ASSERT_EQ(part.size(), alignUp(wanted, kFrameSize));
        EXPECT_TRUE(std::equal(part.begin(), part.end(), plain.begin()));
    }
}

TEST(LzxDecode, AcceptsAnAbsentOrLongerTerminator) {
    Bytes stream = SpelledStream().uncompressed("ok").end(2);
    stream.resize(stream.size() - 5);
    EXPECT_EQ(lzxOutcome(stream, 2), "ok");
    stream.resize(stream.size() + 99);
    EXPECT_EQ(lzxOutcome(stream, 2), "ok");
    EXPECT_EQ(lzxOutcome({}, 0), "");
}

TEST(LzxDamage, RejectsABadWindow) {
    for (const uint32_t window : {0U, 1U << 14, 100'000U, 1U << 22}) {
        EXPECT_THAT(lzxOutcome({}, 0, window), testing::HasSubstr("power of two"));
    }
}

TEST(LzxDamage, RejectsFramesThatDoNotAddUp) {
    const Bytes stream = encode(Bytes(2 * kFrameSize), kSpelledWindow, Level::Game);
    for (const size_t size : {size_t{0}, size_t{5}, kFrameSize, 2 * kFrameSize - 1, 2 * kFrameSize + 1, SIZE_MAX}) {
        EXPECT_THAT(lzxOutcome(stream, size), testing::HasSubstr("add up")) << size;
    }
}

TEST(LzxDamage, RejectsFramesTooSmallForTheirPlainSizeBeforeDecoding) {
    EXPECT_THAT(lzxOutcome(Bytes{0, 2, 1, 1}, SIZE_MAX), testing::HasSubstr("2 bytes cannot hold 32768"));
}

TEST(LzxDamage, RejectsBadBlockHeaders) {
    EXPECT_THAT(lzxOutcome(SpelledStream().header(0, 2).end(2), 2), testing::HasSubstr("block type 0"));
    EXPECT_THAT(lzxOutcome(SpelledStream().header(4, 2).end(2), 2), testing::HasSubstr("block type 4"));
    EXPECT_THAT(lzxOutcome(SpelledStream().header(1, 3).end(2), 2), testing::HasSubstr("claims 3 bytes"));
}

TEST(LzxDamage, RejectsTreesThatAreNotComplete) {
    const auto outcome = [](SpelledStream& stream) { return lzxOutcome(stream.bits(0, 48).bits(0, 48).end(2), 2); };
    EXPECT_THAT(outcome(SpelledStream().verbatim(2, {})), testing::HasSubstr("main tree is incomplete"));
    EXPECT_THAT(outcome(SpelledStream().verbatim(2, {1})), testing::HasSubstr("main tree is incomplete"));
    EXPECT_THAT(outcome(SpelledStream().verbatim(2, {1, 2, 3})), testing::HasSubstr("main tree is oversubscribed"));
    EXPECT_THAT(outcome(SpelledStream().header(1, 2)), testing::HasSubstr("pretree is incomplete"));
    EXPECT_THAT(outcome(SpelledStream().header(2, 2).bits(0, 24).trees({1, 2})),
                testing::HasSubstr("aligned tree is incomplete"));
}

TEST(LzxDamage, RejectsALongMatchWithoutALengthTree) {
    const Bytes stream = SpelledStream().verbatim(10, {'a', matchSymbolOf(0, 9)}).bits(1, 2).end(10);
    EXPECT_THAT(lzxOutcome(stream, 10), testing::HasSubstr("length tree, which is empty"));
}

TEST(LzxDamage, RejectsOffsetsBeforeTheStartOrOutsideTheWindow) {
    EXPECT_THAT(lzxOutcome(SpelledStream().verbatim(2, {'a', matchSymbolOf(0, 2)}).bits(1, 1).end(2), 2),
                testing::HasSubstr("before the start"));
    for (const uint32_t offset : {0U, kSpelledWindow + 1}) {
        EXPECT_THAT(lzxOutcome(SpelledStream().uncompressed("ab", offset).end(2), 2),
                    testing::HasSubstr("outside the window"));
    }
}

TEST(LzxDamage, RejectsAMatchThatCrossesABlockOrFrame) {
    const std::initializer_list<uint32_t> symbols{'a', matchSymbolOf(0, 4)};
    EXPECT_THAT(lzxOutcome(SpelledStream().verbatim(4, symbols).bits(1, 2).end(9), 9), testing::HasSubstr("crosses"));

    SpelledStream stream;
    stream.uncompressed(std::string(kFrameSize - 2, 'x')).verbatim(4, symbols).bits(1, 1).frame().bits(0, 16);
    EXPECT_THAT(lzxOutcome(stream.end(2), kFrameSize + 2), testing::HasSubstr("crosses"));
}

TEST(LzxDamage, DoesNotReadMissingBitsAsZeros) {
    EXPECT_THAT(lzxOutcome(SpelledStream().verbatim(20, {'a', 'b'}).end(20), 20), testing::HasSubstr("cut short"));
}

TEST(LzxDamage, RejectsStoredBytesThatAreLeftOver) {
    EXPECT_THAT(lzxOutcome(SpelledStream().uncompressed("ab").bytes("cd").end(2), 2), testing::HasSubstr("left over"));
}

TEST(LzxDamage, RejectsEveryTruncation) {
    const Bytes plain = lzxScriptText(600);
    const Bytes stream = encode(plain, kSpelledWindow, Level::Game);
    const ByteView stored = splitFrames(stream, plain.size()).at(0).stored;
    for (size_t size = 0; size < stored.size(); ++size) {
        EXPECT_THROW(decode(toBytes(ByteView(stream).first(size + 5)), kSpelledWindow, plain.size()), Error) << size;
        Bytes reframed;
        appendFrame(reframed, {stored.first(size), plain.size()}, true);
        EXPECT_THAT(lzxOutcome(reframed, plain.size()), testing::HasSubstr("cut short")) << size;
    }
}

TEST(LzxDamage, AFlippedBitGivesAnErrorOrWhatLibmspackGives) {
    const Bytes plain = lzxScriptText(1500);
    const Bytes stream = encode(plain, kSpelledWindow, Level::Best);
    for (size_t at = 0; at < stream.size(); ++at) {
        Bytes damaged = stream;
        damaged[at] ^= static_cast<uint8_t>(1U << at % 8);
        Bytes decoded;
        try {
            decoded = decode(damaged, kSpelledWindow, plain.size());
        } catch (const Error&) {
            continue;
        }
        EXPECT_TRUE(decoded == test::mspackDecode(damaged, kSpelledWindow, plain.size())) << at;
    }
}

}  // namespace
}  // namespace lupatch::lzx
