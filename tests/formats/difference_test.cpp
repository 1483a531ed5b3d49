#include "lu/difference.h"

#include <random>

#include "support/pictures.h"
#include "support/sandbox.h"

namespace lupatch::lu {
namespace {

constexpr size_t kDifferenceHeaderBytes = 76;

/// What follows the header, in a difference that is checked to work.
Bytes stepsBetween(const Bytes& original, const Bytes& changed) {
    const Bytes difference = differenceOf(original, changed);
    EXPECT_EQ(withDifference(original, difference), changed);
    return toBytes(ByteView(difference).subspan(kDifferenceHeaderBytes));
}

}  // namespace

TEST(Difference, HoldsOnlyWhatIsNew) {
    const Bytes original = test::noisyPicture(50, 1).rgba;
    Bytes changed = original;
    changed[20] = 7;
    EXPECT_THAT(stepsBetween(original, changed), testing::ElementsAre(0, 0, 20, 1, 7, 21, 0xB3, 1));
    EXPECT_THAT(stepsBetween({}, {5}), testing::ElementsAre(1, 5, 0, 0));
    EXPECT_THAT(stepsBetween(original, {}), testing::IsEmpty());
}

TEST(Difference, FindsMovedRuns) {
    std::mt19937 random(1);
    const Bytes original = test::noisyPicture(64, 64).rgba;
    for (int round = 0; round < 20; ++round) {
        Bytes changed;
        for (int run = 0; run < 10; ++run) {
            append(changed, ByteView(original).subspan(random() % 15'000, 200 + random() % 1000));
            changed.push_back(static_cast<uint8_t>(random()));
        }
        EXPECT_LT(stepsBetween(original, changed).size(), 80U);
    }
}

TEST(Difference, StaysSmallOnPadding) {
    Bytes changed(1 << 18);
    changed[1000] = 1;
    EXPECT_LT(stepsBetween(Bytes(1 << 17), changed).size(), 30U);
}

TEST(Difference, RefusesWhatItCannotTrust) {
    using testing::HasSubstr;
    const Bytes original = {1, 2, 3};
    const Bytes good = differenceOf(original, Bytes{4, 5});
    EXPECT_TRUE(isDifferenceFrom(original, good));
    EXPECT_FALSE(isDifferenceFrom({}, good));
    EXPECT_THAT(test::errorOf([&] { withDifference({}, good); }), HasSubstr("another version of the record"));
    const auto withByte = [&](size_t at, uint8_t value) {
        Bytes damaged = good;
        damaged.at(at) = value;
        return test::errorOf([&] { withDifference(original, damaged); });
    };
    EXPECT_THAT(withByte(0, 0), HasSubstr("not a record's difference"));
    EXPECT_THAT(withByte(4, 2), HasSubstr("version 2"));
    EXPECT_THAT(withByte(8, 'x'), HasSubstr("header is damaged"));
    EXPECT_THAT(withByte(75, 4), HasSubstr("67108866 bytes, past lupatch's limit of 67108864"));
    EXPECT_THAT(withByte(77, 9), HasSubstr("does not give the record"));
    EXPECT_THAT(withByte(80, 3), HasSubstr("more than the 2 bytes"));
    for (size_t size = 0; size < good.size(); ++size)
        EXPECT_NE(test::errorOf([&] { withDifference(original, ByteView(good).first(size)); }), "");
}

}  // namespace lupatch::lu
