#include "app/pending_ship.h"

#include "app/put.h"
#include "app/session.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/table_view.h"

namespace lupatch {

PendingShip::PendingShip(WorkspacePointer workspace, GamePointer game, std::vector<Change> changes,
                         const ChangeSet& pending)
    : workspace_(std::move(workspace)), game_(std::move(game)), changes_(std::move(changes)), code_(pending.code) {
    std::map<Edits::Key, size_t> ticks;
    for (const Change& change : changes_)
        tickOfChange_.push_back(ticks.try_emplace(Edits::keyOf(change.copy), ticks.size()).first->second);
    valueTicks_ = ticks.size();
}

Effects PendingShip::effectsOfCode(const Feedback& feedback) const {
    return planShip(workspace_, {.code = code_}, "put", feedback).effects;
}

ChangeReport PendingShip::report(const Effects& ofCode) const {
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(workspace_->ledger().stack);
    ReportBuilder builder(*game_);
    for (size_t i = 0; i < changes_.size(); ++i) {
        const Change& change = changes_[i];
        const ValueKey key = keyOf(change.copy);
        const auto script = claims.find(key);
        const LayerInfo* holder = script == claims.end() ? nullptr : script->second.holderOf(key.place);
        builder.addValue({.name = game_->tables().cellOf(change.copy).name(),
                          .before = shownText(change.copy, {}),
                          .after = change.text(),
                          .remark = holder && holder->kind != LayerKind::Own ? "was set by " + holder->title() : "",
                          .copies = {{change.copy.file->name, tickOfChange_[i]}}});
    }
    size_t tick = valueTicks_;
    for (const auto& [key, change] : code_) {
        const ScriptCopy copy = game_->findCopy(key.file, key.script);
        ReportedChange reported{.name = copy.script->name, .copies = {{copy.file->name, tick++}}};
        for (const CodeEffect& code : ofCode.code) {
            if (code.script == reported.name && std::ranges::count(code.files, copy.file->name) != 0)
                reported.diff += code.diff;
        }
        builder.addCode(std::move(reported));
    }
    for (const ValueEffect& effect : ofCode.values) builder.addValueOfCode(reportedChangeOf(effect));
    return builder.finish();
}

std::vector<Change> PendingShip::tickedValues(const Ticks& ticks) const {
    std::vector<Change> values;
    for (size_t i = 0; i < changes_.size(); ++i) {
        if (ticks[tickOfChange_[i]]) values.push_back(changes_[i]);
    }
    return values;
}

ChangeSet PendingShip::ticked(const Ticks& ticks) const {
    ChangeSet chosen = changeSetOf(tickedValues(ticks));
    size_t tick = valueTicks_;
    for (const auto& code : code_) {
        if (ticks[tick++]) {
            chosen.code.insert(code);
            continue;
        }
        for (const ValueKey& key : chosen.valuesOf(code.first)) {
            if (key.place.author == code.second.author()) chosen.values.erase(key);
        }
    }
    return chosen;
}

std::vector<std::string> PendingShip::leftUneven(const Ticks& ticks) const {
    std::vector<std::string> names = lupatch::leftUneven(*game_, tickedValues(ticks));
    std::map<std::string, std::set<bool>> ticksOfScript;
    size_t tick = valueTicks_;
    for (const auto& code : code_) ticksOfScript[code.second.name].insert(ticks[tick++]);
    for (const auto& [script, states] : ticksOfScript) {
        if (states.size() > 1) names.push_back("the script " + script);
    }
    return names;
}

Plan PendingShip::plan(const Ticks& ticks, const Feedback& feedback) const {
    const ChangeSet chosen = ticked(ticks);
    return planShip(workspace_, chosen, chosen.code.empty() ? "set" : "put " + listSome(scriptNamesIn(*game_, chosen)),
                    feedback);
}

}  // namespace lupatch
