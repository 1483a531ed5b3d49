#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace lupatch::test {

/// Data that we did not make and do not distribute, kept beside the checkout.
inline std::filesystem::path referenceData() {
    return std::filesystem::path(LUPATCH_SOURCE_DIR).parent_path() / "shared";
}

}  // namespace lupatch::test

#define SKIP_WITHOUT_REFERENCE_DATA() \
    if (!std::filesystem::exists(::lupatch::test::referenceData() / "games")) GTEST_SKIP() << "no reference data"
