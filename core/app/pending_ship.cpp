#include "app/pending_ship.h"

#include "app/put.h"
#include "app/session.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/table_view.h"

namespace lupatch {

PendingShip::PendingShip(const Session& session)
    : workspace_(session.workspace()),
      game_(session.gamePointer()),
      edits_(session.edits()),
      mods_(session.modChoices()) {}

size_t PendingShip::tickCount() const {
    const ChangeSet& layer = edits_.layer();
    return layer.values.size() + layer.code.size() + layer.records.size() + (mods_.empty() ? 0 : 1);
}

ChangeReport PendingShip::report(const Effects& effects) const {
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(workspace_->ledger().stack);
    std::map<ValueKey, size_t> tickOf;
    for (const auto& entry : edits_.layer().values) tickOf.emplace(entry.first, tickOf.size());
    ReportBuilder builder(*game_);
    std::set<std::pair<std::string, std::string>> listed;
    const auto list = [&](const Change& change) { listed.emplace(change.name(), change.copies[0].file); };
    // A numbered row has another name once code has added one before it, so a value is also known by its key.
    const auto isListed = [&](const Change& change) {
        const ChangedCopy& copy = change.copies[0];
        return listed.contains({change.name(), copy.file}) || (copy.key && tickOf.contains(*copy.key));
    };
    ValuesByKey shipped(workspace_->game());
    for (const Copy& copy : edits_.copies(*game_)) {
        const ValueKey key = keyOf(copy);
        Change change = changeOf(*game_, copy, edits_);
        change.copies[0].tick = tickOf.at(key);
        const LayerInfo* holder = claimsIn(claims, key).holderOf(key.place);
        if (holder && holder->kind != LayerKind::Own) change.holder = holder->title();
        if (!shipped.findCopy(key)) change.before.reset();
        list(change);
        builder.addValue(std::move(change));
    }
    size_t tick = tickOf.size();
    for (const auto& entry : edits_.layer().code) {
        const ScriptCopy copy = game_->findCopy(entry.first.file, entry.first.script);
        Change change{.scriptName = copy.script->name, .copies = {{copy.file->name, tick++}}};
        for (const Change& code : effects.code) {
            if (code.name() == change.name() &&
                std::ranges::count(code.copies, copy.file->name, &ChangedCopy::file) != 0)
                change.diff += code.diff;
        }
        list(change);
        builder.addCode(std::move(change));
    }
    for (const auto& [key, record] : edits_.layer().records) {
        const Change change{.scriptName = record.name,
                            .after = ShownValue{record.isOriginal() ? "original" : "your picture"},
                            .copies = {{game_->findFile(key.file)->name, tick++}}};
        list(change);
        builder.addValue(change);
    }
    for (const auto& [name, choice] : mods_.lines())
        builder.addModChoice({.scriptName = name, .after = ShownValue{choice}, .copies = {{{}, tick}}});
    // Values alone do just what is listed. Names shift when code changes, so what follows from that is listed apart.
    if (hasOnlyValues()) return builder.finish();
    for (const Change& change : effects.values) {
        if (!isListed(change)) builder.addValueThatFollows(change);
    }
    for (const Change& change : effects.code) {
        if (!isListed(change)) builder.addCode(change);
    }
    return builder.finish();
}

Edits PendingShip::ticked(const Ticks& ticks) const {
    ChangeSet chosen;
    size_t tick = 0;
    for (const auto& value : edits_.layer().values) {
        if (ticks[tick++]) chosen.values.insert(value);
    }
    for (const auto& code : edits_.layer().code) {
        if (ticks[tick++]) {
            chosen.code.insert(code);
            continue;
        }
        for (const ValueKey& key : chosen.valuesOf(code.first)) {
            if (key.place.author == code.second.author()) chosen.values.erase(key);
        }
    }
    for (const auto& record : edits_.layer().records) {
        if (ticks[tick++]) chosen.records.insert(record);
    }
    ChangeSet unplaced;
    return {*game_, std::move(chosen), unplaced};
}

std::vector<std::string> PendingShip::leftUneven(const Ticks& ticks) const {
    const Edits chosen = ticked(ticks);
    std::set<Cell> seen;
    std::vector<std::string> names;
    for (const Copy& edited : chosen.copies(*game_)) {
        const Cell cell = game_->tables().cellOf(edited);
        const auto differs = [&](const Copy& copy) { return !chosen.datumOf(copy).means(chosen.datumOf(edited)); };
        if (seen.insert(cell).second && std::ranges::any_of(cell.copies(), differs)) names.push_back(cell.name());
    }
    std::map<std::string, std::set<bool>> ticksOfScript;
    for (const auto& [key, code] : edits_.layer().code)
        ticksOfScript[code.name].insert(chosen.layer().code.contains(key));
    for (const auto& [script, states] : ticksOfScript) {
        if (states.size() > 1) names.push_back("the script " + script);
    }
    return names;
}

Plan PendingShip::plan(const Ticks& ticks, const Feedback& feedback) const {
    const ChangeSet chosen = ticked(ticks).layer();
    if (shipsModChoices(ticks)) return planModChoices(workspace_, mods_, chosen, feedback);
    std::string title = chosen.values.empty() && !chosen.records.empty() ? "texture import" : "set";
    if (!chosen.code.empty()) title = "put " + listSome(scriptNamesIn(*game_, chosen));
    return planShip(workspace_, chosen, title, feedback);
}

}  // namespace lupatch
