// docs/reference/stored-formats.md lists the two files that this keeps.
#include "app/scoring.h"

#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr DocumentType kFitType{"lupatch-fit", 1};
constexpr DocumentType kProposalsType{"lupatch-proposals", 2};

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

/// A number that balancing proposed as a pending edit.
struct Proposal {
    std::string name;
    double value = 0;
    double intent = 1;
    /// The number of the last ship at that time. None in version 1.
    std::optional<uint64_t> afterShip;
};

std::vector<Proposal> rememberedProposals(const Scope& scope) {
    std::vector<Proposal> proposals;
    readScoringFile(scope, kProposalsType, [&](const Json& json) {
        for (const Json& entry : listAt(json, "proposals")) {
            proposals.push_back(
                {unescapeName(entry.at("name").get<std::string>()), entry.at("value"), entry.at("intent")});
            if (entry.contains("after_ship")) proposals.back().afterShip = entry.at("after_ship").get<uint64_t>();
        }
    });
    return proposals;
}

/// What a threshold became right after it was proposed is that proposal, perhaps adjusted. It is not the user's own
/// factor on the original.
void addProposals(const std::vector<ShipRecord>& ships, const Game& game, const Edits& edits,
                  score::ThresholdPast& past) {
    // The thresholds that were set after the ship of each number. Those after the last one are pending.
    std::map<std::pair<uint64_t, std::string>, double> setAfter;
    uint64_t previous = 0;
    for (const ShipRecord& ship : ships) {
        for (const Change& value : ship.title == "set" || ship.title.starts_with("put") ? std::span(ship.values)
                                                                                        : std::span<const Change>()) {
            if (const auto after = Number::parse(value.afterText()))
                setAfter[{previous, value.scriptName}] = after->asDouble();
        }
        previous = ship.number;
    }
    for (const Copy& copy : edits.copies(game)) setAfter[{previous, copy.use->name}] = edits.valueOf(copy).asDouble();
    for (const Proposal& proposal : rememberedProposals(game.scope())) {
        const auto adjusted = proposal.afterShip ? setAfter.find({*proposal.afterShip, proposal.name}) : setAfter.end();
        if (adjusted != setAfter.end() && proposal.value > 0)
            past.proposals[proposal.name][adjusted->second] = proposal.intent * adjusted->second / proposal.value;
        past.proposals[proposal.name][proposal.value] = proposal.intent;
    }
}

bool isThreshold(const Copy& copy) {
    return copy.use->role == Role::Unlock || copy.use->role == Role::Grade;
}

/// A mod's author chose its thresholds for its awards. So each counts as balanced for the game as far as that mod, with
/// whatever factor is left over.
void addThresholdsOfMods(const Stack& stack, const Game& game,
                         const std::function<score::Balanced(const Edits&)>& balance, score::ThresholdPast& past) {
    std::map<ValueKey, Copy> scoring;
    for (const Cell& cell : game.tables().numbers().scoring()) {
        for (const Copy& copy : cell.copies()) {
            if (copy.original && !copy.original->isComputed() && !copy.use->isComputed())
                scoring.emplace(keyOf(copy), copy);
        }
    }
    std::map<ValueKey, ValueClaims> claims;
    for (const Layer* mod : stack.enabledMods()) {
        std::vector<ValueKey> thresholds;
        for (const auto& [key, change] : mod->changes.values) {
            if (!scoring.contains(key)) continue;
            claims[key].push_back({&mod->info, &change});
            if (isThreshold(scoring.at(key))) thresholds.push_back(key);
        }
        if (thresholds.empty()) continue;
        Edits awards;
        for (const auto& [key, copy] : scoring)
            awards.set(copy,
                       isThreshold(copy) ? copy.original->datum() : valueUnder(claims[key], copy.original->datum()));
        const Edits balanced = balance(awards).edits;
        for (const ValueKey& key : thresholds) {
            const Copy& copy = scoring.at(key);
            const double value = valueUnder(claims[key], copy.original->datum()).number().asDouble();
            if (const double even = balanced.valueOf(copy).asDouble(); even > 0)
                past.proposals[copy.use->name][value] = value / even;
        }
    }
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
    const std::vector<ShipRecord> ships = workspace.history()->ships();
    score::ThresholdPast past;
    addProposals(ships, game, edits, past);
    // The play can be read only once, so it is kept if a mod needs it too.
    std::optional<score::Play> kept;
    const score::ForEachStep replay = [&](const score::TakeStep& take) {
        if (!kept) forEachStep([&play = kept.emplace()](const score::PlayStep& step) { play.push_back(step); });
        std::ranges::for_each(*kept, take);
    };
    addThresholdsOfMods(
        workspace.ledger().stack, game,
        [&](const Edits& awards) { return score::balance(game, awards, prefer, options, {}, replay); }, past);
    for (const ShipRecord& ship : ships) {
        for (const Change& value : ship.values) {
            const auto before = Number::parse(value.beforeText());
            const auto after = Number::parse(value.afterText());
            if (before && after)
                past.ships[value.scriptName].push_back(
                    {before->asDouble(), after->asDouble(), ship.title == kBalanceTitle});
        }
    }
    return score::balance(game, edits, prefer, options, past, kept ? replay : forEachStep);
}

void rememberProposals(const Workspace& workspace, const score::Balanced& balanced) {
    if (balanced.proposals.empty()) return;
    const Scope& scope = workspace.game().scope();
    const std::vector<ShipRecord> ships = workspace.history()->ships();
    std::vector<Proposal> proposals = rememberedProposals(scope);
    for (const auto& [name, intents] : balanced.proposals) {
        for (const auto& [value, intent] : intents)
            proposals.push_back({name, value, intent, ships.empty() ? 0 : ships.back().number});
    }
    Json entries = Json::array();
    std::set<std::pair<std::string, double>> seen;
    for (auto proposal = proposals.rbegin(); proposal != proposals.rend(); ++proposal) {
        if (!seen.emplace(proposal->name, proposal->value).second) continue;
        Json entry = {{"name", escapeName(proposal->name)}, {"value", proposal->value}, {"intent", proposal->intent}};
        if (const std::optional<uint64_t> ship = proposal->afterShip) entry["after_ship"] = *ship;
        entries.push_back(std::move(entry));
    }
    std::reverse(entries.begin(), entries.end());
    writeScoringFile(scope, kProposalsType, {{"proposals", entries}});
}

}  // namespace lupatch
