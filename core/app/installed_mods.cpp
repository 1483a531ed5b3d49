#include "app/installed_mods.h"

#include "app/requirements.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/record_claims.h"

namespace lupatch {
namespace {

/// A contest among very many mods names only this many of them to each.
constexpr size_t kLayersNamed = 8;

class ModLister {
public:
    ModLister(const Workspace& workspace, const Stack& stack)
        : workspace_(workspace), stack_(stack), present_(workspace.game()) {}

    std::vector<InstalledMod> list() {
        const HistoryView& history = *workspace_.history();
        std::vector<ScriptKey> withLeftOutCode;
        for (const auto& [script, claims] : claimsOf(stack_)) {
            if (!history.inScope(script.file)) continue;
            for (const auto& [place, onValue] : claims.values) noteValue({script, place}, onValue);
            const auto shipped = workspace_.ledger().scripts.find(script);
            const bool isOpen = workspace_.game().findCopy(script.file, script.script).script != nullptr;
            const bool hasLeftOut = shipped != workspace_.ledger().scripts.end() && !shipped->second.leftOut.empty();
            if (isOpen && (hasLeftOut || (!isShipped() && claims.code.size() > 1))) withLeftOutCode.push_back(script);
        }
        forEachOriginal(workspace_, withLeftOutCode,
                        [&](const ScriptKey& script, const Payload& original) { noteCode(script, original); });

        for (const auto& [key, claims] : recordClaimsOf(stack_)) {
            if (history.inScope(key.file)) noteRecord(claims);
        }

        std::set<std::string> waiting;
        for (const Layer* mod : workspace_.replaced().layers.enabledMods()) {
            for (const std::string& file : mod->changes.files()) {
                if (workspace_.replaced().names.contains(file)) waiting.insert(mod->info.id());
            }
        }
        const std::set<UnmetRequirement> unmet = unmetRequirements(stack_);
        std::vector<InstalledMod> mods;
        for (const auto& [info, changes] : stack_.mods()) {
            std::set<std::string> open = changes.files();
            std::erase_if(open, [&](const std::string& name) { return !history.inScope(name); });
            if (open.empty() && !changes.empty()) continue;
            std::set<std::string_view> values;
            for (const auto& [key, change] : changes.values) {
                if (open.contains(key.file)) values.insert(change.name);
            }
            InstalledMod& mod = mods.emplace_back(
                InstalledMod{info, values.size(), overridden_[info.id()].size(), gone_[info.id()].size()});
            mod.awaitsNextShip = waiting.contains(info.id());
            for (const std::string& file : info.restored) {
                if (history.inScope(file)) mod.restored.push_back(history.shownName(file));
            }
            for (const auto& [key, change] : changes.code) {
                if (open.contains(key.file)) mod.scripts.insert(change.name);
            }
            for (const auto& [key, change] : changes.records) {
                if (open.contains(key.file)) mod.art.insert(change.name);
            }
            for (auto one = unmet.lower_bound({info.name}); one != unmet.end() && one->mod == info.name; ++one)
                mod.needs.push_back(fmt::format("needs {}, which is {}", one->requirement, one->trouble));
            mod.contests = std::move(contests_[info.id()]);
        }
        return mods;
    }

private:
    bool isShipped() const { return &stack_ == &workspace_.ledger().stack; }

    void noteValue(const ValueKey& key, const ValueClaims& claims) {
        const std::optional<Copy> copy = present_.findCopy(key);
        // The game does not have the rows of a mod that is only about to be switched on.
        if (!copy && !isShipped()) return;
        const Datum value = copy && isShipped() ? copy->use->datum() : valueUnder(claims, claims[0].change->value);
        std::vector<const LayerInfo*> losers;
        std::vector<const LayerInfo*> counting;
        const std::vector<bool> counts = findCountingClaims(claims);
        for (size_t i = 0; i < claims.size(); ++i) {
            const auto [layer, change] = claims[i];
            if (!copy) {
                gone_[layer->id()].insert(change->name);
            } else if (counts[i]) {
                counting.push_back(layer);
            } else if (change->buildsOnOld() || !change->value.means(value)) {
                overridden_[layer->id()].insert(change->name);
                losers.push_back(layer);
            }
        }
        if (!copy || counting.empty() || losers.empty()) return;
        const Tables& tables = workspace_.game().tables();
        noteContest({tables.cellOf(*copy).name(), tables.scriptNameOf(*copy)}, counting, losers);
    }

    void noteRecord(const RecordClaims& claims) {
        const Claim<RecordChange>& winner = *winnerOf(claims);
        std::vector<const LayerInfo*> losers;
        for (const auto& [layer, change] : claims) {
            if (change->bytes == winner.change->bytes) continue;
            overridden_[layer->id()].insert(change->name);
            losers.push_back(layer);
        }
        if (!losers.empty()) noteContest({winner.change->name, winner.change->name}, {winner.layer}, losers);
    }

    void noteCode(const ScriptKey& script, const Payload& original) {
        for (const LeftOutCode& code :
             workspace_.computer().applyCode(original, claimsOn(stack_, script).code).leftOut) {
            const std::string name = "the script " + original.name;
            if (code.rival) {
                noteContest({.name = name, .scriptName = name, .leftOut = code.explanation()}, {&*code.rival},
                            {&code.layer});
            } else {
                contests_[code.layer.id()].insert(
                    {name, name, "the script as it is", {code.layer.title()}, {}, code.explanation()});
            }
        }
    }

    /// `counting` has the winner, and then those that build on it.
    void noteContest(Contest contest, const std::vector<const LayerInfo*>& counting,
                     const std::vector<const LayerInfo*>& losers) {
        const auto titlesOf = [](std::span<const LayerInfo* const> layers) {
            std::vector<std::string> titles;
            for (const LayerInfo* layer : layers.last(std::min(layers.size(), kLayersNamed)))
                titles.push_back(layer->title());
            return titles;
        };
        contest.winner = counting[0]->title();
        contest.losers = titlesOf(losers);
        contest.builders = titlesOf(std::span(counting).subspan(1));
        contests_[counting[0]->id()].insert(contest);
        for (const LayerInfo* loser : losers) contests_[loser->id()].insert(contest);
    }

    const Workspace& workspace_;
    const Stack& stack_;
    ValuesByKey present_;
    /// These three are by the layers' ids.
    std::map<std::string, std::set<std::string>> overridden_;
    std::map<std::string, std::set<std::string>> gone_;
    std::map<std::string, std::set<Contest>> contests_;
};

}  // namespace

std::string Contest::remark() const {
    if (builders.empty()) return {};
    return listSome(builders) + (builders.size() == 1 ? " builds on it" : " build on it");
}

std::string InstalledMod::note() const {
    std::vector<std::string> parts = needs;
    if (!info.enabled) parts.emplace_back("disabled");
    if (awaitsNextShip) parts.emplace_back("not in the updated files until the next ship");
    if (overridden != 0) parts.push_back(fmt::format("{} overridden", overridden));
    if (gone != 0) parts.push_back(counted(gone, "value whose row is gone", "values whose rows are gone"));
    if (!restored.empty()) parts.push_back("kept out of the restored " + listSome(restored, 3));
    return join(parts, "; ");
}

std::vector<InstalledMod> installedMods(const Workspace& workspace) {
    return installedMods(workspace, workspace.ledger().stack);
}

std::vector<InstalledMod> installedMods(const Workspace& workspace, const Stack& stack) {
    return ModLister(workspace, stack).list();
}

}  // namespace lupatch
