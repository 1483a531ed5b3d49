#include "state/screen_scale.h"

#include <gtest/gtest.h>

namespace lupatch::test {

using gui::ScreenScale;

TEST(ScreenScaleTest, AWindowThatIsMeasuredInPixelsGetsTheWholeScale) {
    EXPECT_FLOAT_EQ(ScreenScale::of(2, 2560, 2560).layout, 2);
    EXPECT_FLOAT_EQ(ScreenScale::of(2, 2560, 2560).pixelsPerUnit, 1);
    EXPECT_FLOAT_EQ(ScreenScale::of(1.5F, 0, 0).layout, 1.5F);
}

TEST(ScreenScaleTest, WhatWaylandEnlargesIsNotEnlargedAgain) {
    EXPECT_FLOAT_EQ(ScreenScale::of(2, 1280, 2560).layout, 1);
    EXPECT_FLOAT_EQ(ScreenScale::of(2, 1280, 2560).pixelsPerUnit, 2);
    EXPECT_FLOAT_EQ(ScreenScale::of(3, 1280, 2560).layout, 1.5F);
}

}  // namespace lupatch::test
