#include "kano/check.h"

#include <limits>

#include "base/encoding.h"
#include "base/text.h"
#include "kano/profile_score.h"

namespace lupatch::kano {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// The most that any profile can have of each variable.
class Ceilings {
public:
    Ceilings(const Rules& rules, const score::Reading& reading) : rules_(rules), reading_(reading) {
        double xp = 0;
        for (const XpRule& rule : rules.xp) {
            const double points = rule.pointsFor(reading.of(rule.value).value_or(0));
            if (points > 0) xp += points;
            if (points > 0 && rule.type == XpRule::Type::Counter) xp = kEndless;
            if (rule.type == XpRule::Type::Group) grouped_.insert(rule.app);
        }
        for (const auto& [number, name] : rules.levels) {
            if (score::reaches(xp, reading.of(name).value_or(0))) level_ = number;
        }
    }

    /// `causes` gets the value that sets the ceiling.
    double of(const Target& target, std::vector<std::string>& causes) const {
        if (target.app == "computed" && target.variable == "kano_level") return level_;
        if (target.app == "computed" && target.variable == "num_offline_badges") return offlineBadges;
        const auto top = rules_.maxLevels.find(target.app);
        // An app with groups counts its challenges, which max_level does not bound.
        if (target.variable != "level" || top == rules_.maxLevels.end() || grouped_.contains(target.app))
            return kEndless;
        causes.push_back(top->second);
        return reading_.of(top->second).value_or(kEndless);
    }

    double offlineBadges = -kEndless;

private:
    const Rules& rules_;
    const score::Reading& reading_;
    std::set<std::string> grouped_;
    double level_ = 0;
};

score::Unlock judgeBestCase(const UnlockRule& rule, const Rules& rules, const score::Reading& reading,
                            const Ceilings& ceilings, std::vector<std::string>& causes) {
    score::Unlock unlock{rule.name, rule.title};
    double sum = 0;
    for (const Target& target : rule.targets) {
        const double most = ceilings.of(target, causes);
        sum += std::max(most, 0.0);
        if (target.value.empty()) continue;
        causes.push_back(target.value);
        const std::string what = printable(target.app + " " + target.variable);
        if (const auto need = neededFor(target, rules, reading)) {
            unlock.require(what, most == -kEndless ? std::nullopt : std::optional(most), *need);
        } else {
            unlock.missing.push_back(what + ": no max_level in app_profiles.json");
        }
    }
    if (!rule.sum.empty()) unlock.require("the sum", sum, reading.of(rule.sum).value_or(0));
    return unlock;
}

}  // namespace

std::vector<score::Finding> check(const score::Reading& reading) {
    const Rules& rules = reading.game().kanoRules();
    std::vector<score::Finding> findings = score::checkOrder(reading.game(), levelLadder(rules, reading));
    Ceilings ceilings(rules, reading);
    for (const bool late : {false, true}) {
        double badges = 0;
        for (const UnlockRule& rule : rules.unlocks) {
            if (rule.pushBack != late) continue;
            std::vector<std::string> names = {rule.name};
            const score::Unlock unlock = judgeBestCase(rule, rules, reading, ceilings, names);
            badges += unlock.isOpen() && rule.isOfflineBadge() ? 1 : 0;
            if (unlock.isOpen()) continue;
            names.erase(std::unique(names.begin(), names.end()), names.end());
            findings.push_back(
                {false, fmt::format("no profile can reach {}; at best, {}", rule.name, join(unlock.missing, "; ")),
                 names});
        }
        ceilings.offlineBadges = badges;
    }
    return findings;
}

}  // namespace lupatch::kano
