// Everything that the encoder writes must satisfy libmspack as well as our decoder.
#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "lzx/bit_reader.h"
#include "lzx/format.h"
#include "lzx/framing.h"
#include "lzx/huffman_code.h"
#include "lzx/lzx.h"
#include "support/mspack_lzx.h"

namespace lupatch::lzx {
namespace {

Bytes lzxNoise(size_t size, uint32_t seed, uint32_t alphabet = 256) {
    std::mt19937 random(seed);
    Bytes bytes(size);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random() % alphabet);
    return bytes;
}

/// Skewed literals, and copies of all lengths from near and far whose offsets are multiples of `stride`.
Bytes lzxMixture(size_t size, uint32_t seed, size_t stride = 1) {
    std::mt19937 random(seed);
    const auto skewed = [&](unsigned bits) {
        const size_t range = size_t{2} << random() % bits;
        return random() % range;
    };
    Bytes bytes;
    size_t offset = stride;
    while (bytes.size() < size) {
        for (size_t count = skewed(3); count > 0; --count) bytes.push_back(static_cast<uint8_t>(skewed(8)));
        if (random() % 3 != 0) offset = (1 + skewed(17)) * stride;
        if (offset > bytes.size()) continue;
        for (size_t count = skewed(9); count > 0; --count) bytes.push_back(bytes[bytes.size() - offset]);
    }
    bytes.resize(size);
    return bytes;
}

class LzxEncode : public testing::TestWithParam<Level> {
protected:
    static Bytes roundTrip(const Bytes& plain, uint32_t window = 1U << 16) {
        Bytes stream = encode(plain, window, GetParam());
        EXPECT_TRUE(test::mspackDecode(stream, window, plain.size()) == plain) << plain.size() << " in " << window;
        EXPECT_TRUE(decode(stream, window, plain.size()) == plain) << plain.size() << " in " << window;
        return stream;
    }
};

TEST_P(LzxEncode, LibmspackDecodesItAtEveryWindow) {
    for (uint32_t window = kSmallestWindow; window <= kLargestWindow; window *= 2) {
        const Bytes plain = lzxMixture(70'001, window, window % 3 == 1 ? 8 : 1);
        EXPECT_LT(roundTrip(plain, window).size(), plain.size() / 2);
    }
}

TEST_P(LzxEncode, WritesOnlyTheTerminatorForEmptyInput) {
    EXPECT_EQ(roundTrip({}), Bytes(5));
}

TEST_P(LzxEncode, HandlesTinyInputs) {
    for (uint32_t size = 1; size < 24; ++size) {
        for (const uint32_t alphabet : {1U, 2U, 256U}) roundTrip(lzxNoise(size, size, alphabet));
    }
}

TEST_P(LzxEncode, HandlesSizesAroundTheEndOfAFrame) {
    for (const size_t size : {kFrameSize - 1, kFrameSize, kFrameSize + 1, kFrameSize + 2}) {
        roundTrip(lzxMixture(size, 1));
        EXPECT_LT(roundTrip(Bytes(size, 'a')).size(), 300U);
    }
}

TEST_P(LzxEncode, GivesEvenAFullLastFrameTheLongHeader) {
    const Bytes stream = roundTrip(Bytes(kFrameSize));
    EXPECT_EQ(toBytes(ByteView(stream).first(3)), (Bytes{0xFF, 0x80, 0x00}));
    EXPECT_EQ(Reader(stream, "the stream").seek(3).u16be(), stream.size() - 10);
    EXPECT_EQ(toBytes(ByteView(stream).last(5)), Bytes(5));
}

TEST_P(LzxEncode, BarelyGrowsIncompressibleInput) {
    const Bytes plain = lzxNoise(2 * kFrameSize + 1000, 2);
    EXPECT_LT(roundTrip(plain).size(), plain.size() + 400);
}

TEST_P(LzxEncode, NeverWritesAnOddUncompressedBlock) {
    for (const size_t size : {1U, 99U, 4097U}) {
        const Bytes stream = roundTrip(lzxNoise(size, 3));
        BitReader bits(splitFrames(stream, size).at(0).stored);
        const auto type = static_cast<BlockType>(bits.read(1 + kBlockTypeBits));
        EXPECT_TRUE(type != BlockType::Uncompressed || bits.read(kBlockSizeBits) % 2 == 0);
    }
}

TEST_P(LzxEncode, KeepsRecentOffsetsAcrossIncompressibleFrames) {
    Bytes plain = lzxMixture(kFrameSize, 4);
    append(plain, lzxNoise(kFrameSize - 8, 5));
    for (int i = 0; i < 3000; ++i) plain.push_back(plain[plain.size() - 1234]);
    roundTrip(plain);
}

TEST_P(LzxEncode, ReachesTheFarthestOffsetAndNoFarther) {
    for (const uint32_t window : {kSmallestWindow, 1U << 19}) {
        const auto sizeWithRepeatAt = [&](size_t offset) {
            const Bytes repeated = lzxNoise(2000, 6);
            Bytes plain = repeated;
            plain.resize(offset);
            append(plain, repeated);
            return roundTrip(plain, window).size();
        };
        EXPECT_LT(sizeWithRepeatAt(window - 3) + 1000, sizeWithRepeatAt(window - 2));
    }
}

TEST_P(LzxEncode, RejectsABadWindow) {
    for (const uint32_t window : {0U, 1U << 14, 100'000U, 1U << 22}) {
        EXPECT_THROW(encode(Bytes(9), window, GetParam()), Error);
    }
}

INSTANTIATE_TEST_SUITE_P(Levels, LzxEncode, testing::Values(Level::Game, Level::Fast, Level::Best),
                         [](const testing::TestParamInfo<Level>& level) {
                             return level.param == Level::Game ? "Game" : level.param == Level::Fast ? "Fast" : "Best";
                         });

TEST(LzxLevels, GameWritesOneVerbatimBlockAFrame) {
    Bytes plain = lzxMixture(kFrameSize, 7, 8);
    append(plain, lzxNoise(kFrameSize, 8));
    plain.resize(3 * kFrameSize + 2);
    const Bytes stream = encode(plain, 1U << 20, Level::Game);
    unsigned leadingBits = 1;
    for (const Frame& frame : splitFrames(stream, plain.size())) {
        BitReader bits(frame.stored);
        EXPECT_EQ(bits.read(std::exchange(leadingBits, 0U)), 0U);
        EXPECT_EQ(static_cast<BlockType>(bits.read(kBlockTypeBits)), BlockType::Verbatim);
        EXPECT_EQ(bits.read(kBlockSizeBits), frame.plainSize);
    }
}

TEST(LzxLevels, BestIsSmallerThanFastWhichIsSmallerThanGame) {
    const Bytes plain = lzxMixture(2 * kFrameSize, 9, 8);
    const auto sizeAt = [&](Level level) { return encode(plain, 1U << 16, level).size(); };
    EXPECT_LT(sizeAt(Level::Best), sizeAt(Level::Fast));
    EXPECT_LT(sizeAt(Level::Fast), sizeAt(Level::Game));
}

TEST(LzxLevels, BestStartsANewBlockWhereTheDataChanges) {
    Bytes plain = lzxNoise(10'001, 10, 16);
    for (const uint8_t byte : lzxNoise(10'000, 11, 16)) plain.push_back(byte | 0x80);
    append(plain, lzxNoise(20'001, 12));
    const Bytes stream = encode(plain, 1U << 16, Level::Best);
    EXPECT_LT(stream.size(), 32'500U);  // the entropy if the first two parts shared their trees
    EXPECT_TRUE(test::mspackDecode(stream, 1U << 16, plain.size()) == plain);
}

TEST(LzxFraming, RefusesAFrameThatACabinetCouldNotHold) {
    Bytes stream;
    appendFrame(stream, {Bytes(kLargestStoredFrame), kFrameSize}, false);
    EXPECT_THROW(appendFrame(stream, {Bytes(kLargestStoredFrame + 1), kFrameSize}, false), Error);
}

TEST(LzxHuffmanCode, StaysCompleteWithinItsLengthLimit) {
    std::vector<uint32_t> counts{1, 1};
    while (counts.size() < 30) counts.push_back(counts.back() + counts[counts.size() - 2]);
    for (const unsigned longest : {5U, 7U, 16U}) {
        Bytes lengths(counts.size());
        chooseCodeLengths(counts, longest, lengths);
        uint32_t space = 0;
        for (const unsigned length : lengths) {
            ASSERT_TRUE(length >= 1 && length <= longest);
            space += 1U << (longest - length);
        }
        EXPECT_EQ(space, 1U << longest);
    }
}

}  // namespace
}  // namespace lupatch::lzx
