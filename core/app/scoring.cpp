// docs/scoring.md describes the two files that this keeps.
#include "app/scoring.h"

#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kFitType{"lupatch-fit", 1};
constexpr DocumentType kProposalsType{"lupatch-proposals", 1};

using ProposalsByName = decltype(score::ThresholdPast::proposals);

fs::path scoringFile(const Scope& scope, const DocumentType& type) {
    const auto folder = configFolder();
    if (!folder) fail("the system names no configuration folder");
    return *folder / "scoring" / fmt::format("{}.{}.json", digestOf(asBytes(pathText(scope.path()))), type.format);
}

/// Does nothing if the game has no such file.
void readScoringFile(const Scope& scope, const DocumentType& type, const std::function<void(const Json&)>& read) {
    if (!configFolder() || !pathExists(scoringFile(scope, type))) return;
    const fs::path path = scoringFile(scope, type);
    const std::string text = readTextFile(path);
    within(pathText(path), [&] { readDocument(type, text, read); });
}

void writeScoringFile(const Scope& scope, const DocumentType& type, Json content) {
    content["game"] = escapeName(pathText(scope.path()));
    writeFile(scoringFile(scope, type), asBytes(writeDocument(type, content)));
}

ProposalsByName rememberedProposals(const Scope& scope) {
    ProposalsByName proposals;
    readScoringFile(scope, kProposalsType, [&](const Json& json) {
        for (const Json& entry : listAt(json, "proposals")) {
            proposals[unescapeName(entry.at("name").get<std::string>())][entry.at("value").get<double>()] =
                entry.at("intent").get<double>();
        }
    });
    return proposals;
}

}  // namespace

score::Assumptions assumptionsFor(const Scope& scope) {
    score::Assumptions assumptions;
    readScoringFile(scope, kFitType, [&](const Json& json) {
        assumptions.gain = json.at("gain").get<double>();
        assumptions.decay = json.at("decay") == "extra" ? std::nullopt : std::optional(json.at("decay").get<double>());
        if (assumptions.gain < 0 || assumptions.decay.value_or(0) < 0) fail("it is damaged: a rate is negative");
        assumptions.kept = {assumptions.gain, assumptions.decay};
    });
    return assumptions;
}

void keepFit(const Scope& scope, const score::Fit& fit) {
    if (!fit.settlesGain() && !fit.settlesDecay()) fail("the data settles nothing, so there is no fit to keep");
    writeScoringFile(scope, kFitType, {{"gain", fit.gain}, {"decay", fit.decay ? Json(*fit.decay) : Json("extra")}});
}

bool forgetFit(const Scope& scope) {
    const bool wasKept = pathExists(scoringFile(scope, kFitType));
    if (wasKept) Disk::real().remove(scoringFile(scope, kFitType));
    return wasKept;
}

score::Balanced proposeBalance(const Workspace& workspace, const Game& game, const Edits& edits,
                               const FileFilter& prefer, const score::PlayOptions& options,
                               const score::ForEachStep& forEachStep) {
    game.requireOriginals();
    score::ThresholdPast past{.proposals = rememberedProposals(game.scope())};
    for (const ShipRecord& ship : workspace.history()->ships()) {
        for (const Change& value : ship.values) {
            const auto before = Number::parse(value.beforeText());
            const auto after = Number::parse(value.afterText());
            if (before && after)
                past.ships[value.scriptName].push_back(
                    {before->asDouble(), after->asDouble(), ship.title == kBalanceTitle});
        }
    }
    return score::balance(game, edits, prefer, options, past, forEachStep);
}

void rememberProposals(const Scope& scope, const score::Balanced& balanced) {
    if (balanced.proposals.empty()) return;
    ProposalsByName proposals = rememberedProposals(scope);
    for (const auto& [name, intents] : balanced.proposals) {
        for (const auto& [value, intent] : intents) proposals[name][value] = intent;
    }
    Json entries = Json::array();
    for (const auto& [name, intents] : proposals) {
        for (const auto& [value, intent] : intents)
            entries.push_back({{"name", escapeName(name)}, {"value", value}, {"intent", intent}});
    }
    writeScoringFile(scope, kProposalsType, {{"proposals", entries}});
}

}  // namespace lupatch
