#include "app/installed_mods.h"

#include "app/ship.h"

namespace lupatch {
namespace {

/// A contest among very many mods names only this many losers to each of them.
constexpr size_t kLosersNamed = 8;

class ModLister {
public:
    explicit ModLister(const Workspace& workspace)
        : workspace_(workspace), stack_(workspace.ledger().stack), present_(workspace.game()) {}

    std::vector<InstalledMod> list() {
        const HistoryView& history = *workspace_.history();
        std::vector<ScriptKey> withLeftOutCode;
        for (const auto& [script, claims] : claimsOf(stack_)) {
            if (!history.inScope(script.file)) continue;
            for (const auto& [place, onValue] : claims.values) noteValue({script, place}, onValue);
            const auto shipped = workspace_.ledger().scripts.find(script);
            const bool isOpen = workspace_.game().findCopy(script.file, script.script).script != nullptr;
            if (isOpen && shipped != workspace_.ledger().scripts.end() && !shipped->second.leftOut.empty())
                withLeftOutCode.push_back(script);
        }
        forEachOriginal(workspace_, withLeftOutCode,
                        [&](const ScriptKey& script, const Payload& original) { noteCode(script, original); });

        std::vector<InstalledMod> mods;
        for (const auto& [info, changes] : std::span(stack_.layers).first(stack_.modCount())) {
            std::set<std::string> open = changes.files();
            std::erase_if(open, [&](const std::string& name) { return !history.inScope(name); });
            if (open.empty() && !changes.empty()) continue;
            std::set<std::string_view> values;
            for (const auto& [key, change] : changes.values) {
                if (open.contains(key.file)) values.insert(change.name);
            }
            InstalledMod& mod = mods.emplace_back(InstalledMod{info, values.size(), overridden_[info.id()].size()});
            for (const auto& [key, change] : changes.code) {
                if (open.contains(key.file)) mod.scripts.insert(change.name);
            }
            mod.contests = std::move(contests_[info.id()]);
        }
        return mods;
    }

private:
    void noteValue(const ValueKey& key, const ValueClaims& claims) {
        const std::optional<Datum> now = present_.find(key);
        const Claim<ValueChange>* winner = winnerOf(claims);
        std::vector<const LayerInfo*> losers;
        const std::vector<bool> counts = findCountingClaims(claims);
        for (size_t i = 0; i < claims.size(); ++i) {
            const Claim<ValueChange>& claim = claims[i];
            if (!now || !counts[i]) {
                if (now && claim.change->formula.empty() && claim.change->value.means(*now)) continue;
                overridden_[claim.layer->id()].insert(claim.change->name);
                losers.push_back(claim.layer);
            }
        }
        if (now && winner && !losers.empty()) noteContest(winner->change->name, *winner->layer, losers);
    }

    void noteCode(const ScriptKey& script, const Payload& original) {
        for (const LeftOutCode& code :
             workspace_.computer().applyCode(original, claimsOn(stack_, script).code).leftOut) {
            const std::string name = "the script " + original.name;
            if (code.rival) {
                noteContest(name, *code.rival, {&code.layer});
            } else {
                contests_[code.layer.id()].insert({name, "the script as it is", {code.layer.title()}});
            }
        }
    }

    void noteContest(const std::string& name, const LayerInfo& winner, const std::vector<const LayerInfo*>& losers) {
        Contest contest{name, winner.title()};
        for (const LayerInfo* loser : std::span(losers).last(std::min(losers.size(), kLosersNamed)))
            contest.losers.push_back(loser->title());
        contests_[winner.id()].insert(contest);
        for (const LayerInfo* loser : losers) contests_[loser->id()].insert(contest);
    }

    const Workspace& workspace_;
    const Stack& stack_;
    ValuesByKey present_;
    /// These two are by the layers' ids.
    std::map<std::string, std::set<std::string>> overridden_;
    std::map<std::string, std::set<Contest>> contests_;
};

}  // namespace

std::vector<InstalledMod> installedMods(const Workspace& workspace) {
    return ModLister(workspace).list();
}

}  // namespace lupatch
