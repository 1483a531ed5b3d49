// Scores a Kano profile, and prints the result.
#include "base/text.h"
#include "commands/common.h"
#include "commands/score_report.h"
#include "kano/profile_score.h"
#include "table.h"

namespace lupatch::cli {
namespace {

Json profileJson(const kano::ProfileScore& result) {
    return {{"xp", result.xp}, {"level", result.level}, {"unlocked", result.unlocked()}};
}

std::string xpText(double xp) {
    return plainFigure(std::round(xp * 1e6) / 1e6);
}

void reportProfile(Call& call, const kano::ProfileScore& now, const kano::ProfileScore& original) {
    Console& console = call.console;
    if (call.has("--json")) {
        Json result = profileJson(now);
        result.update({{"xp_by_app", now.xpByApp},
                       {"progress", now.progress()},
                       {"next_level_at", now.nextLevelAt ? figureJson(*now.nextLevelAt) : Json()},
                       {"locked", Json::array()},
                       {"original", profileJson(original)}});
        for (const score::Unlock& unlock : now.unlocks) {
            if (!unlock.isOpen()) result["locked"].push_back({{"name", unlock.name}, {"missing", unlock.missing}});
        }
        return console.json(result);
    }
    if (!call.has("--total")) {
        Table unlocks({"UNLOCK", "STATE", "MISSING"});
        const auto state = [](const score::Unlock& unlock) { return unlock.isOpen() ? "unlocked" : "locked"; };
        for (size_t i = 0; i < now.unlocks.size(); ++i) {
            const score::Unlock& unlock = now.unlocks[i];
            unlocks.add(
                {unlock.name, withOriginal(state(unlock), state(original.unlocks[i])), join(unlock.missing, "; ")},
                unlock.isOpen() ? Tint::Plain : Tint::Faint);
        }
        unlocks.print(console);
        console.line("");
        Table apps({"APP", ">XP"});
        for (const auto& [app, xp] : now.xpByApp)
            apps.add({app, withOriginal(xpText(xp), xpText(original.xpByApp.at(app)))});
        apps.print(console);
        console.line("");
    }
    console.line("{}", console.tinted("XP: " + withOriginal(std::to_string(now.xp), std::to_string(original.xp)),
                                      Tint::Heading));
    console.line("Level: {}, {}", withOriginal(std::to_string(now.level), std::to_string(original.level)),
                 now.nextLevelAt ? fmt::format("{}% of the way to the next at {} XP", std::floor(now.progress() * 100),
                                               plainFigure(*now.nextLevelAt))
                                 : "the highest");
    console.line("Unlocked: {} of {}",
                 withOriginal(std::to_string(now.unlocked().size()), std::to_string(original.unlocked().size())),
                 now.unlocks.size());
}

}  // namespace

void scoreProfile(Call& call, const score::Reading& reading) {
    if (call.has("--play") || call.has("EVENT") || call.has("--level") || call.has("--grades"))
        fail("Kano rules score a profile, not a play. Name one with --profile");
    if (!reading.game().problems().empty()) fail("the rules cannot be scored until those files are mended");
    const kano::Rules& rules = reading.game().kanoRules();
    const kano::Profile profile = call.has("--profile") ? kano::Profile::read(call.path("--profile")) : kano::Profile();
    if (!call.has("--profile")) call.console.warn("no --profile was given, so this is a player who has done nothing");
    reportProfile(call, kano::scoreProfile(rules, reading, profile),
                  kano::scoreProfile(rules, reading.original(), profile));
}

}  // namespace lupatch::cli
