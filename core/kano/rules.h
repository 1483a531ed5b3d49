// One file of a Kano rule folder: its numbers under their names, and the rules that those numbers belong to.
#pragma once

#include <cmath>
#include <map>

#include "lua/analysis/use.h"

namespace lupatch::kano {

/// Rules hold no numbers, only the names of values, so that they can be read as edited or as original.
struct XpRule {
    enum class Type : uint8_t { Level, Group, Counter };

    Type type = Type::Level;
    std::string app;
    /// The group or the counter.
    std::string key;
    /// The level or challenge that earns it.
    int number = 0;
    std::string value;

    /// Kano's code truncates the award for a level or a challenge, but not a counter's multiplier.
    double pointsFor(double stated) const { return type == Type::Counter ? stated : std::trunc(stated); }
};

struct Target {
    std::string app;
    std::string variable;
    /// The least that will do: a value's name, or else text. Neither in a sum.
    std::string value;
    std::optional<std::string> text;
};

struct UnlockRule {
    std::string name;
    std::string title;
    std::vector<Target> targets;
    /// The name of what the targets must add up to; empty where each has its own.
    std::string sum;
    bool pushBack = false;

    bool isOfflineBadge() const { return name.starts_with("badges.") && !name.starts_with("badges.online."); }
};

struct Rules {
    std::vector<XpRule> xp;
    std::map<int, std::string> levels;
    std::map<std::string, std::string> maxLevels;
    std::vector<UnlockRule> unlocks;
};

/// `xp`, `levels`, `app_profiles` or `badges.online` for a path within a rule folder; empty for any other file.
std::string ruleFileName(std::string_view relativePath);

/// Adds the file's rules to `rules`, and returns its numbers. Errors name the line or the key.
ScriptValues readRuleFile(std::string_view name, ByteView bytes, Rules& rules);

}  // namespace lupatch::kano
