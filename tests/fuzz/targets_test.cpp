#include "fuzz/targets.h"

#include <random>

#include "support/sandbox.h"

namespace lupatch::test {

class FuzzTargets : public testing::TestWithParam<FuzzTarget> {};

TEST_P(FuzzTargets, AcceptTheirSeedsAndSurviveDamageToThem) {
    std::mt19937 random(1);
    const std::vector<Bytes> seeds = GetParam().seeds();
    for (const Bytes& seed : seeds) EXPECT_EQ(errorOf([&] { GetParam().run(seed); }), "");
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        Bytes input = seeds[random() % seeds.size()];
        input[random() % input.size()] = static_cast<uint8_t>(random());
        if (round % 8 == 0) input.resize(random() % input.size());
        refused += errorOf([&] { GetParam().run(input); }).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTargets, testing::ValuesIn(fuzzTargets()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace lupatch::test
