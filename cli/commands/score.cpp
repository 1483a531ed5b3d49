// score, check and balance
#include <cmath>

#include "app/scoring.h"
#include "base/text.h"
#include "change/assign.h"
#include "commands/score_report.h"
#include "commands/shipment.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kTry{"--set", "Try NAME=VALUE without writing it; repeatable", "EDIT", Count::Any};

std::vector<Parameter> withPlayOptions(std::vector<Parameter> parameters) {
    parameters.insert(
        parameters.begin(),
        {kGame,
         {"EVENT",
          "An award's name, perhaps with a count such as x3; 'wait SECONDS'; 'reset'; or 'seen TOTAL'",
          {},
          Count::Any},
         {"--play", "Read the events from this file, or - for standard input", "FILE"},
         {"--level", "The level whose gates, bridges and medals count, such as ep1_story", "LEVEL"},
         {"--grades", "The set of medals that counts, in place of the level's own", "SET"},
         {"--gain", "Combo score gained for each point (1, or the kept fit)", "NUMBER"},
         {"--decay", "Combo score lost each second (0, or the kept fit), or 'extra' for the step's third value",
          "NUMBER"},
         {"--bonus", "Count these awards as bonuses, which are not multiplied; repeatable", "PATTERN", Count::Any},
         {"--not-bonus", "Multiply these awards; repeatable", "PATTERN", Count::Any},
         {"--only", "Where copies differ, use this container's; repeatable", "CONTAINER", Count::Any},
         {"--except", "Where copies differ, do not use this container's; repeatable", "CONTAINER", Count::Any}});
    return parameters;
}

double rateOf(const Call& call, std::string_view option) {
    const auto number = Number::parse(call.text(option));
    if (!number || number->isNegative() || !std::isfinite(number->asDouble()))
        throw WrongCall(fmt::format("{} is a number from 0 up, such as 0.5", option));
    return number->asDouble();
}

score::PlayOptions playOptions(const Call& call) {
    score::PlayOptions options{{.bonus = call.all("--bonus"), .notBonus = call.all("--not-bonus")},
                               call.text("--level"),
                               call.text("--grades")};
    if (call.has("--gain")) options.assumptions.gain = rateOf(call, "--gain");
    if (call.has("--decay"))
        options.assumptions.decay =
            lowerCase(call.text("--decay")) == "extra" ? std::nullopt : std::optional(rateOf(call, "--decay"));
    return options;
}

/// The flags win over the fit that is kept for the game.
void takeKeptFit(const Call& call, const Game& game, score::Assumptions& assumptions) {
    const score::Assumptions defaults = assumptionsFor(game.scope());
    assumptions.kept = defaults.kept;
    if (!call.has("--gain")) assumptions.gain = defaults.gain;
    if (!call.has("--decay")) assumptions.decay = defaults.decay;
}

bool hasPlay(const Call& call) {
    return call.has("--play") || call.has("EVENT");
}

void forEachStep(const Call& call, const score::TakeStep& take) {
    if (call.has("--play")) score::readPlay(call.path("--play"), take);
    for (const score::PlayStep& step : score::parsePlayLine(join(call.all("EVENT"), " "))) take(step);
}

Edits triedEdits(Call& call, const Game& game) {
    Edits edits;
    warnAll(call.console, assign(game, assignmentsOf(call, "--set"), {.retype = call.has("--retype")}, edits));
    for (const score::Finding& finding : score::checkEdits(game, edits)) call.console.warn(finding.text);
    return edits;
}

void requireOneQuestion(const Call& call) {
    const auto exclude = [&](std::string_view flag, std::initializer_list<std::string_view> others) {
        for (const std::string_view other : others) {
            if (call.has(flag) && call.has(other)) throw WrongCall(fmt::format("{} does not go with {}", flag, other));
        }
    };
    exclude("--campaign", {"--level", "--grades", "--fit"});
    exclude("--keep", {"--forget-fit"});
    if (call.has("--keep") && !call.has("--fit")) throw WrongCall("--keep needs --fit");
    if ((call.has("--campaign") || call.has("--fit")) && !hasPlay(call))
        throw WrongCall("a play is needed: events, or --play FILE");
}

void runFit(Call& call, score::PlayRun& run, const score::ForEachStep& play) {
    if (call.has("--gain") || call.has("--decay"))
        call.console.warn("--fit looks for both rates, whatever --gain and --decay say");
    const score::Fit fit = score::fitAssumptions(run, play);
    if (call.has("--keep")) keepFit(run.reading().game().scope(), fit);
    const score::Assumptions& given = run.options().assumptions;
    reportFit(call, fit, run.assumed({fit.gain, fit.decay, given.bonus, given.notBonus}));
}

void runPlay(Call& call, score::PlayRun& run, const score::ForEachStep& play) {
    const bool keepsSteps = call.has("--json") ? call.has("--steps") : !call.has("--total");
    std::vector<score::StepResult> steps;
    play([&](const score::PlayStep& step) {
        score::StepResult result = run.apply(step);
        if (keepsSteps && step.stepCount() != 0) steps.push_back(std::move(result));
    });
    reportPlay(call, run, steps, run.options());
}

int runScore(Call& call) {
    requireOneQuestion(call);
    score::PlayOptions options = playOptions(call);
    const GamePointer game = openGame(call);
    if (call.has("--forget-fit")) {
        const bool wasKept = forgetFit(game->scope());
        if (!hasPlay(call) && !call.has("--json")) {
            call.console.line("{}", wasKept ? "The kept fit is forgotten." : "No fit was kept for this game.");
            return kSuccess;
        }
    }
    takeKeptFit(call, *game, options.assumptions);
    fileFilter(call).requireKnown(*game);
    const Edits edits = triedEdits(call, *game);
    const score::Reading reading(*game, edits, fileFilter(call));
    if (game->isKano()) {
        scoreProfile(call, reading);
        return kSuccess;
    }
    if (call.has("--profile")) fail("--profile needs a Kano rule folder, and {} is none", call.text("GAME"));

    score::PlayRun run(reading, options);
    const score::ForEachStep play = [&](const score::TakeStep& take) { forEachStep(call, take); };
    if (call.has("--campaign")) {
        const score::Campaign campaign = score::scoreCampaign(run, play);
        reportCampaign(call, campaign, run.assumed(options.assumptions));
    } else if (call.has("--fit")) {
        runFit(call, run, play);
    } else if (hasPlay(call)) {
        runPlay(call, run, play);
    } else {
        reportAwards(call, run, reading, options.assumptions);
    }
    warnAll(call.console, hasPlay(call) ? run.notes() : reading.notes());
    return kSuccess;
}

int runCheck(Call& call) {
    const GamePointer game = openGame(call);
    const std::vector<score::Finding> findings = score::check(*game, {});
    const auto errors = static_cast<size_t>(std::ranges::count_if(findings, &score::Finding::isError));
    if (call.has("--json")) {
        call.console.json(findingsJson(findings));
    } else {
        for (const score::Finding& finding : findings) {
            call.console.line("{}: {}",
                              finding.isError ? call.console.tinted("error", Tint::Bad)
                                              : call.console.tinted("warning", Tint::Changed),
                              finding.text);
        }
        call.console.line("{}, {}{}.", counted(errors, "error"), counted(findings.size() - errors, "warning"),
                          game->problems().empty() ? "" : ", " + counted(game->problems().size(), "unreadable file"));
    }
    return errors == 0 && game->problems().empty() ? kSuccess : kFailure;
}

int runBalance(Call& call) {
    if (!hasPlay(call)) throw WrongCall("a play is needed: events, or --play FILE");
    score::PlayOptions options = playOptions(call);
    const bool applies = call.has("--apply") && !call.has("--dry-run");
    // Here --level names a level of the game, and says nothing about compression.
    Shipment shipment(call, {.dryRun = !applies,
                             .folder = call.has("--out") ? std::optional(call.path("--out")) : std::nullopt,
                             .compression = call.has("--compress") ? lu::Compression(lzx::Level::Game) : std::nullopt,
                             .skipUnreadable = call.has("--skip-unreadable"),
                             .force = call.has("--force")});
    if (shipment.game().isKano()) fail("balance works on a play of Naughty Bear, and these are Kano rules");
    fileFilter(call).requireKnown(shipment.game());
    takeKeptFit(call, shipment.game(), options.assumptions);
    const score::Balanced balanced =
        proposeBalance(*shipment.workspace(), shipment.game(), {}, fileFilter(call), options,
                       [&](const score::TakeStep& take) { forEachStep(call, take); });
    warnAll(call.console, balanced.notes);
    const int code = shipment.finish(balanced.edits.layer(), std::string(kBalanceTitle));
    if (call.has("--json")) return code;
    if (!applies && !balanced.edits.empty()) call.console.line("--apply ships these.");
    call.console.line("{}", call.console.tinted(balanced.assumptions, Tint::Faint));
    return code;
}

}  // namespace

Commands scoreCommands() {
    return {
        {"score",
         "Score a play or a Kano profile, as modded and as original",
         withPlayOptions({{"--profile", "A Kano profile: a folder of apps/APP/state.json, or one JSON file", "PATH"},
                          {"--campaign", "Score the play against every level, repeating it as needed"},
                          {"--fit", "Find the gain and decay that best explain the play's 'seen' totals"},
                          {"--keep", "With --fit, use the result for this game from now on"},
                          {"--forget-fit", "Drop the fit that is kept for this game"},
                          kTry,
                          kRetype,
                          {"--total", "Print only the result, not each step"},
                          {"--steps", "With --json, add each step"},
                          kCatalog,
                          kJson}),
         {"sample-game insane.normal insane.cop finishingscare x3 --set insane.cop=2500",
          "sample-game --play sample-game/plays/rampage.play --level ep1_story --grades 1",
          "sample-game --play sample-game/plays/rampage.play --campaign --set insane.cop=500",
          "sample-game insane.normal x2 seen 3000 --fit", "sample-game"},
         runScore},
        {"check", "Find rules that make no sense", {kGame, kCatalog, kJson}, {"sample-game"}, runCheck},
        {"balance",
         "Propose gates, bridges and grades that suit changed awards",
         withPlayOptions(withShipOptions({{"--apply", "Ship the proposed values"}})),
         {"sample-game --play sample-game/plays/rampage.play --level ep1_story --apply"},
         runBalance},
    };
}

}  // namespace lupatch::cli
