#include "mesh/mesh.h"

#include <cmath>

#include "mesh/half_float.h"
#include "support/sandbox.h"

namespace lupatch::mesh {
namespace {

constexpr size_t kBuiltRadiusAt = 0x6C;

Bytes twoVertexMesh() {
    return buildRecord({{0, 0, 0}, {2, 0, 0}}, {9, 7, 9});
}

uint32_t meshWordAt(const Bytes& record, size_t at) {
    return Reader(record, "the mesh").seek(at).u32be();
}

std::string refusalOfEdit(const VertexEdit& edit, const Bytes& record = twoVertexMesh(), uint32_t part = 0) {
    return test::errorOf([&] { withVertices(record, {{part, edit}}); });
}

}  // namespace

TEST(HalfFloat, RoundsToTheNearestAndTheEven) {
    EXPECT_THAT((std::array{halfOf(0), halfOf(1), halfOf(-2), halfOf(65504), halfOf(0x1p-24), halfOf(1e-9),
                            halfOf(1 + 0x1p-11), halfOf(1 + 0x3p-11), halfOf(1.9999)}),
                testing::ElementsAre(0, 0x3C00, 0xC000, 0x7BFF, 1, 0, 0x3C00, 0x3C02, 0x4000));
    for (uint16_t half = 0; half < 0x7C00; ++half) ASSERT_EQ(halfOf(-valueOfHalf(half)), half | 0x8000);
}

TEST(Mesh, ListsItsTextures) {
    EXPECT_THAT(texturesOf(twoVertexMesh()), testing::ElementsAre(7, 9));
    EXPECT_THAT(texturesOf(Bytes(100, 0xBF)), testing::IsEmpty());
}

TEST(Mesh, WritesRowsInTheDeclaredTypesAndNothingElse) {
    Bytes expected = twoVertexMesh();
    size_t at = expected.size() - 28;
    for (const uint32_t word : {0x3F800000U, 0U, 0xBF800000U, 0U, 0x3F800000U, 0U, 0x38003C00U})
        storeU32be(expected, std::exchange(at, at + 4), word);
    EXPECT_EQ(withVertices(twoVertexMesh(), {{0, {2, {1}, {{1, 0, -1}}, {{0, 1, 0}}, {{0.5, 1}}}}}), expected);
}

TEST(Mesh, GrowsItsSphereAndRoundsUp) {
    EXPECT_EQ(meshWordAt(twoVertexMesh(), kBuiltRadiusAt), 0x40000000U);
    // The float that is nearest to the root of 8 lies just below it, and ends in F3.
    EXPECT_EQ(meshWordAt(withVertices(twoVertexMesh(), {{0, {2, {0}, {{2, 2, 0}}}}}), kBuiltRadiusAt), 0x403504F4U);
}

TEST(Mesh, RefusesAnEditThatDoesNotFit) {
    using testing::HasSubstr;
    EXPECT_EQ(refusalOfEdit({3}), "part 0: it has 2 vertices, but the edit is for one with 3");
    EXPECT_THAT(refusalOfEdit({2}, twoVertexMesh(), 1), HasSubstr("no part 1"));
    EXPECT_THAT(refusalOfEdit({2, {2}, {{0, 0, 0}}}), HasSubstr("no vertex 2"));
    EXPECT_THAT(refusalOfEdit({2, {0, 1}, {{0, 0, 0}}}), HasSubstr("2 ids, but 1 position rows"));
    EXPECT_THAT(refusalOfEdit({2, {0}, {{0, 0}}}), HasSubstr("has 2 numbers, and the mesh stores 3"));
    EXPECT_THAT(refusalOfEdit({2, {0}, {{0, 0, NAN}}}), HasSubstr("not a finite number"));
    EXPECT_THAT(refusalOfEdit({2, {0}, {}, {{0, 0, INFINITY}}}), HasSubstr("not a finite number"));
    EXPECT_THAT(refusalOfEdit({2, {0}, {{0, 0, 1e39}}}), HasSubstr("too large for the mesh's 32-bit"));
    EXPECT_THAT(refusalOfEdit({2, {0}, {}, {}, {{0, 70000}}}), HasSubstr("too large for the mesh's 16-bit"));

    Bytes record = twoVertexMesh();
    record.pop_back();
    EXPECT_THAT(refusalOfEdit({2}, record), HasSubstr("cut short"));
    storeU32be(record, 0x20, 2);
    EXPECT_THAT(refusalOfEdit({2}, record), HasSubstr("shadow"));
}

}  // namespace lupatch::mesh
