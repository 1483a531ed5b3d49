#include "layer_model.h"

#include <algorithm>
#include <cmath>

namespace layer_model {
namespace {

bool reaches(const Line& line, const Cell& cell) {
    return line.column == cell.column && (line.row == "*" || line.row == cell.row);
}

/// The files that a mod has anything for, whether or not its conditions hold.
std::set<std::string> filesOf(const Mod& mod, const Values& original) {
    std::set<std::string> files;
    if (!mod.adds.empty()) files.insert(kBearFile);
    for (const auto& entry : original) {
        if (std::ranges::any_of(mod.lines, [&](const Line& line) { return reaches(line, entry.first); }))
            files.insert(entry.first.file);
    }
    return files;
}

template <class Mods>
auto positionOf(Mods& mods, const std::string& name) {
    return std::ranges::find_if(mods, [&](const Installed& installed) { return installed.mod.name == name; });
}

}  // namespace

const Installed* State::find(const std::string& name) const {
    const auto found = positionOf(mods_, name);
    return found == mods_.end() ? nullptr : &*found;
}

Values State::written(size_t position) const {
    Values values = original_;
    for (size_t below = 0; below < position; ++below) {
        const Installed& installed = mods_[below];
        if (installed.enabled) values.insert(installed.mod.adds.begin(), installed.mod.adds.end());
    }
    return values;
}

bool State::yields(const Cell& cell, const Claim& claim, const Claims& rivals) const {
    return std::ranges::any_of(rivals, [&](const Claim& rival) {
        return choices_.contains({cell, claim.layer, rival.layer});
    });
}

std::optional<State::Claim> State::winner(const Cell& cell, const Claims& rivals) const {
    for (auto claim = rivals.rbegin(); claim != rivals.rend(); ++claim) {
        if (!yields(cell, *claim, rivals)) return *claim;
    }
    return std::nullopt;
}

Values State::valuesUnder(size_t position, const std::map<Cell, Claims>& claims) const {
    Values values = written(position);
    for (const auto& [cell, rivals] : claims) {
        double& value = values.at(cell);
        for (const Claim& claim : rivals) {
            if (yields(cell, claim, rivals)) continue;
            value = value * claim.line.times + claim.line.plus;
            if (cell.isWhole()) value = std::round(value);
        }
    }
    return values;
}

std::map<Cell, Line> State::wishes(size_t position, const Values& below) const {
    std::map<Cell, Line> wishes;
    for (const Line& line : mods_[position].mod.lines) {
        for (const auto& entry : below) {
            const Cell& cell = entry.first;
            if (!reaches(line, cell) || mods_[position].restored.contains(cell.file)) continue;
            if (!line.leadershipAbove || below.at({cell.file, cell.row, "leadership"}) > *line.leadershipAbove)
                wishes[cell] = line;
        }
    }
    return wishes;
}

std::map<Cell, State::Claims> State::claims() const {
    std::map<Cell, Claims> claims;
    for (size_t position = 0; position < mods_.size(); ++position) {
        if (!mods_[position].enabled) continue;
        for (const auto& [cell, line] : wishes(position, valuesUnder(position, claims)))
            claims[cell].push_back({mods_[position].mod.name, position, line});
    }
    const Values present = written(mods_.size());
    for (const auto& [cell, value] : edits_) {
        if (present.contains(cell)) claims[cell].push_back({kOwn, mods_.size(), {.plus = value}});
    }
    return claims;
}

Values State::values() const {
    return valuesUnder(mods_.size(), claims());
}

Values State::winningEdits() const {
    Values winning;
    for (const auto& [cell, rivals] : claims()) {
        if (winner(cell, rivals).value().layer == kOwn) winning[cell] = edits_.at(cell);
    }
    return winning;
}

bool State::anyModWants(const Cell& cell) const {
    const std::map<Cell, Claims> all = claims();
    return all.contains(cell) && all.at(cell).front().layer != kOwn;
}

bool State::isChanged(const std::string& file) const {
    return (hasOwnCode_ && file == kBearFile) || std::ranges::any_of(values(), [&](const auto& entry) {
               const auto& [cell, value] = entry;
               return cell.file == file && (!original_.contains(cell) || original_.at(cell) != value);
           });
}

bool State::isPlainList() const {
    return std::ranges::all_of(choices_, [](const Choice& choice) { return choice.loser == kOwn; }) &&
           std::ranges::all_of(mods_, [](const Installed& installed) { return installed.restored.empty(); });
}

bool State::settle(const Cell& cell, const Claim& newcomer, Claims rivals, bool heldBefore, Prefer prefer) {
    std::erase_if(rivals, [&](const Claim& claim) { return claim.layer == newcomer.layer; });
    const std::optional<Claim> holder = winner(cell, rivals);
    if (!holder) return false;
    const bool holderIsMod = holder->layer != kOwn;
    const bool holderIsBelow = holder->position < newcomer.position;

    // An update keeps the standing that the mod had.
    const bool hadWon = choices_.contains({cell, holder->layer, newcomer.layer});
    if (heldBefore && (hadWon || (holderIsMod && prefer == Prefer::Current))) return false;
    if (holderIsMod && (holderIsBelow ? newcomer : *holder).line.isFormula()) return false;
    if (!newcomer.line.isFormula() && !holder->line.isFormula() && newcomer.line.plus == holder->line.plus)
        return false;

    // An edit that only took back another mod's value does not stand in a new mod's way.
    const bool wasOnlySetBack = !holderIsMod && original_.contains(cell) && original_.at(cell) == holder->line.plus;
    if (prefer == Prefer::New || wasOnlySetBack) {
        std::erase_if(choices_,
                      [&](const Choice& choice) { return choice.cell == cell && choice.loser == newcomer.layer; });
        for (const Claim& rival : rivals) {
            if (rival.position > newcomer.position) choices_.insert({cell, rival.layer, newcomer.layer});
        }
    } else if (holderIsBelow) {
        choices_.insert({cell, newcomer.layer, holder->layer});
    }
    return !wasOnlySetBack;
}

bool State::apply(const Mod& mod, Prefer prefer) {
    std::map<Cell, Claims> before = claims();
    if (const auto installed = positionOf(mods_, mod.name); installed != mods_.end()) {
        *installed = {mod, installed->enabled};
    } else {
        mods_.push_back({mod});
    }
    bool hadConflict = false;
    for (const auto& [cell, rivals] : claims()) {
        const auto newcomer = std::ranges::find(rivals, mod.name, &Claim::layer);
        if (newcomer == rivals.end()) continue;
        const bool heldBefore = std::ranges::count(before[cell], mod.name, &Claim::layer) != 0;
        if (settle(cell, *newcomer, rivals, heldBefore, prefer)) hadConflict = true;
    }
    dropIdleEdits();
    return hadConflict;
}

void State::remove(const std::string& name) {
    std::erase_if(choices_, [&](const Choice& choice) { return choice.loser == name || choice.winner == name; });
    mods_.erase(positionOf(mods_, name));
    dropIdleEdits();
}

void State::toggle(const std::string& name) {
    bool& enabled = positionOf(mods_, name)->enabled;
    enabled = !enabled;
}

void State::moveToTop(const std::string& name) {
    const auto moved = positionOf(mods_, name);
    std::rotate(moved, moved + 1, mods_.end());
    std::erase_if(choices_, [](const Choice& choice) { return choice.loser != kOwn; });
}

void State::set(const Cell& cell, double value) {
    // To ask for what a cell holds anyway is an edit only against an enabled mod.
    if (values().at(cell) == value && !anyModWants(cell)) return;
    edits_[cell] = value;
    std::erase_if(choices_, [&](const Choice& choice) { return choice.cell == cell && choice.loser == kOwn; });
    dropIdleEdits();
}

void State::restore(const std::string& file) {
    std::erase_if(edits_, [&](const auto& edit) { return edit.first.file == file; });
    std::erase_if(choices_, [&](const Choice& choice) { return choice.cell.file == file; });
    if (file == kBearFile) hasOwnCode_ = false;
    std::vector<std::string> emptied;
    for (Installed& installed : mods_) {
        const std::set<std::string> files = filesOf(installed.mod, original_);
        if (files.contains(file)) installed.restored.insert(file);
        if (files == installed.restored) emptied.push_back(installed.mod.name);
    }
    for (const std::string& name : emptied) remove(name);
}

/// An edit to the original value leaves no trace once no installed mod has a line for that cell.
void State::dropIdleEdits() {
    std::erase_if(edits_, [&](const auto& edit) {
        const Cell& cell = edit.first;
        const auto wants = [&](const Installed& installed) {
            return !installed.restored.contains(cell.file) &&
                   std::ranges::any_of(installed.mod.lines, [&](const Line& line) { return reaches(line, cell); });
        };
        return original_.contains(cell) && original_.at(cell) == edit.second && std::ranges::none_of(mods_, wants);
    });
    std::erase_if(choices_,
                  [&](const Choice& choice) { return choice.loser == kOwn && !edits_.contains(choice.cell); });
}

}  // namespace layer_model
