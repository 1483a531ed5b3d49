#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "platform/whole_file.h"

namespace lupatch::bench {

inline double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median of several measurements.
inline double typical(int rounds, const std::function<double()>& measure) {
    std::vector<double> results(rounds);
    std::ranges::generate(results, measure);
    std::ranges::sort(results);
    return results[results.size() / 2];
}

/// One row of a Markdown table.
inline void report(std::string_view work, std::string_view target, const std::string& result) {
    fmt::print("| {} | {} | {} |\n", work, target, result);
    std::fflush(stdout);
}

void benchCodec(const fs::path& streams);
void benchGame(const fs::path& scratch);
void benchGrowth(const fs::path& scratch, bool showsEachStep);
void benchHistory(const fs::path& scratch);
void benchImages(const fs::path& scratch);
void benchLimits(const fs::path& scratch);
void benchPictures(const fs::path& scratch);
void benchReading(const fs::path& scratch);
void benchRows(const fs::path& scratch);
void benchScores(const fs::path& scratch);
void benchEditor(const fs::path& scratch);
void benchEditorCode(const fs::path& scratch);

}  // namespace lupatch::bench
