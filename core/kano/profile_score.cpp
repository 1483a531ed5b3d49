#include "kano/profile_score.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "game/load.h"

namespace lupatch::kano {
namespace {

class ProfileScorer {
public:
    ProfileScorer(const Rules& rules, const score::Reading& reading, const Profile& profile)
        : rules_(rules), reading_(reading), profile_(profile) {}

    ProfileScore run() {
        addUpXp();
        findLevel();
        score_.unlocks.resize(rules_.unlocks.size());
        for (const bool late : {false, true}) {
            double badges = 0;
            for (size_t i = 0; i < rules_.unlocks.size(); ++i) {
                const UnlockRule& rule = rules_.unlocks[i];
                if (rule.pushBack != late) continue;
                score_.unlocks[i] = judge(rule);
                badges += rule.isOfflineBadge() && score_.unlocks[i].isOpen() ? 1 : 0;
            }
            offlineBadges_ = badges;
        }
        return std::move(score_);
    }

private:
    double timesEarned(const XpRule& rule) const {
        if (rule.type == XpRule::Type::Counter) return profile_.number(rule.app, {rule.key}).value_or(0);
        const auto reached = rule.type == XpRule::Type::Level
                                 ? profile_.number(rule.app, {"level"})
                                 : profile_.number(rule.app, {"groups", rule.key, "challengeNo"});
        return reached && score::reaches(*reached, rule.number) ? 1 : 0;
    }

    void addUpXp() {
        score::Tally<double> tally;
        for (const XpRule& rule : rules_.xp) {
            const double times = timesEarned(rule);
            const double points = rule.pointsFor(reading_.of(rule.value).value_or(0));
            if (times != 0) score_.xpByApp[rule.app] += tally.award(points, times);
        }
        const auto xp = Number::decimal(std::trunc(tally.total)).asInteger();
        if (!xp) fail("the profile's XP is too large to count");
        score_.xp = *xp;
    }

    void findLevel() {
        const score::Ladder ladder = levelLadder(rules_, reading_);
        const auto rung = ladder.at(static_cast<double>(score_.xp));
        const size_t next = rung ? *rung + 1 : 0;
        if (next < ladder.rungs.size()) score_.nextLevelAt = ladder.rungs[next].threshold;
        if (!rung) return;
        score_.level = std::ranges::find(rules_.levels, ladder.rungs[*rung].cell.use().name, [](const auto& level) {
                           return level.second;
                       })->first;
        score_.levelStart = ladder.rungs[*rung].threshold;
    }

    std::optional<double> amountOf(const Target& target) const {
        if (target.app == "computed" && target.variable == "kano_level") return score_.level;
        if (target.app == "computed" && target.variable == "num_offline_badges") return offlineBadges_;
        if (target.variable == "level") return profile_.level(target.app);
        return profile_.number(target.app, split(target.variable, '.'));
    }

    static std::string describe(const Target& target) {
        return printable(target.app == "computed" ? target.variable : target.app + " " + target.variable);
    }

    void requireTarget(const Target& target, score::Unlock& unlock) const {
        if (target.text) {
            const Json* have = profile_.find(target.app, target.variable);
            if (have && have->is_string() && have->get<std::string>() >= *target.text) return;
            unlock.missing.push_back(fmt::format("{}: at least \"{}\"", describe(target), printable(*target.text)));
        } else if (const auto need = neededFor(target, rules_, reading_)) {
            unlock.require(describe(target), amountOf(target), *need);
        } else {
            unlock.missing.push_back(describe(target) + ": the top level, which the rules do not give");
        }
    }

    score::Unlock judge(const UnlockRule& rule) const {
        score::Unlock unlock{rule.name, rule.title};
        if (rule.sum.empty()) {
            for (const Target& target : rule.targets) requireTarget(target, unlock);
            return unlock;
        }
        double sum = 0;
        std::set<std::string> variables;
        for (const Target& target : rule.targets) {
            sum += amountOf(target).value_or(0);
            variables.insert(printable(target.variable));
        }
        unlock.require(fmt::format("{} over {}", fmt::join(variables, ", "), counted(rule.targets.size(), "app")), sum,
                       reading_.of(rule.sum).value_or(0));
        return unlock;
    }

    const Rules& rules_;
    const score::Reading& reading_;
    const Profile& profile_;
    ProfileScore score_;
    /// Known only once the rules without `push_back` are judged.
    std::optional<double> offlineBadges_;
};

}  // namespace

Rules readRules(const Game& game) {
    Rules rules;
    for (const GameFile& file : game.files()) {
        if (file.kind != FileKind::JsonFile) continue;
        for (const Script& script : file.scripts)
            if (script.isReadable()) readRuleFile(script.name, readPayload(game, file, script).bytes, rules);
    }
    return rules;
}

score::Ladder levelLadder(const Rules& rules, const score::Reading& reading) {
    score::Ladder ladder;
    for (const auto& [number, name] : rules.levels) {
        const std::optional<Cell> cell = reading.game().tables().numbers().find(name);
        if (const auto start = reading.of(name); cell && start) ladder.rungs.push_back({*cell, *start});
    }
    return ladder;
}

std::optional<double> neededFor(const Target& target, const Rules& rules, const score::Reading& reading) {
    const auto need = reading.of(target.value);
    if (need != -1 || target.variable != "level") return need;
    const auto top = rules.maxLevels.find(target.app);
    return top == rules.maxLevels.end() ? std::nullopt : reading.of(top->second);
}

double ProfileScore::progress() const {
    return nextLevelAt && *nextLevelAt > levelStart
               ? std::clamp((static_cast<double>(xp) - levelStart) / (*nextLevelAt - levelStart), 0.0, 1.0)
               : 1;
}

std::vector<std::string> ProfileScore::unlocked() const {
    std::vector<std::string> names;
    for (const score::Unlock& unlock : unlocks) {
        if (unlock.isOpen()) names.push_back(unlock.name);
    }
    std::ranges::sort(names);
    return names;
}

ProfileScore scoreProfile(const Rules& rules, const score::Reading& reading, const Profile& profile) {
    return ProfileScorer(rules, reading, profile).run();
}

}  // namespace lupatch::kano
