#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lupatch {

/// What a number means to the score engine.
enum class Role : uint8_t {
    Multiplier,
    Threshold,
    Extra,
    ComboMax,
    Award,
    Bonus,
    Unlock,
    Grade,
    Level,
    Scoring,  ///< It has to do with scores, but its meaning is unknown.
    // The rest are not scoring values.
    Setting,
    Identifier,
};

constexpr std::array<std::string_view, 12> kRoleNames = {"multiplier", "threshold", "extra",   "combo_max",
                                                         "award",      "bonus",     "unlock",  "grade",
                                                         "level",      "scoring",   "setting", "identifier"};

constexpr std::string_view roleName(Role role) {
    return kRoleNames[static_cast<size_t>(role)];
}

constexpr bool isScoring(Role role) {
    return role < Role::Setting;
}

}  // namespace lupatch
