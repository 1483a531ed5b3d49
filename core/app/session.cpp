#include "app/session.h"

#include <atomic>

#include "app/edit.h"
#include "base/text.h"
#include "change/add_strings.h"
#include "change/text_changes.h"

namespace lupatch {
namespace {

constexpr size_t kUndoSteps = 500;

}  // namespace

Session::Session(WorkspacePointer workspace, const Draft& draft, std::vector<std::string>& notes)
    : workspace_(std::move(workspace)) {
    const std::vector<std::string> dropped = show(pendingFrom(*workspace_, draft, notes));
    if (!dropped.empty())
        notes.push_back("These edits were dropped, since their scripts have no place for them now: " +
                        listSome(dropped, 20));
}

void Session::takeOverFrom(const Session& earlier) {
    const auto carry = [&](const Steps& steps, Steps& carried) {
        std::vector<std::string> ignored;
        for (const auto& step : steps) {
            Pending pending = pendingFrom(*workspace_, draftOf(*earlier.workspace_, *step), ignored);
            if (carried.empty() || *carried.back() != pending)
                carried.push_back(std::make_shared<const Pending>(std::move(pending)));
        }
        if (!carried.empty() && *carried.back() == *pending_) carried.pop_back();
    };
    carry(earlier.undo_, undo_);
    carry(earlier.redo_, redo_);
    unticked_ = earlier.unticked_;
}

std::vector<std::string> Session::show(Pending pending) {
    std::vector<std::string> dropped;
    if (!game_ || !makeSameGame(pending.changes, pending_->changes)) {
        game_ = gameWithPending(*workspace_, pending.changes, dropped);
        checked_.reset();
    }
    ChangeSet unplaced;
    Edits edits(*game_, std::move(pending.changes), unplaced);
    for (const auto& [key, change] : unplaced.values)
        dropped.push_back(fmt::format("{}={} in {}", change.name, shownText(change.value), key.file));
    showEdits(std::move(edits), pending.mods, pending.waiting);
    return dropped;
}

void Session::showEdits(Edits edits, const ModChoices& mods, const ChangeSet& waiting) {
    edits_ = std::move(edits);
    if (edits_.layer() != pending() || mods != pending_->mods || waiting != pending_->waiting)
        pending_ = std::make_shared<const Pending>(Pending{edits_.layer(), mods, waiting});

    std::set<std::string> names;
    for (const Copy& copy : edits_.copies(*game_)) names.insert(game_->tables().scriptNameOf(copy));
    for (const auto& entry : pending().code) names.insert(entry.second.name);
    for (const auto& entry : pending().records) names.insert(entry.second.name);
    pendingCount_ = names.size() + modChoices().lines().size();
    preview_.reset();
    checkShown();
}

void Session::checkShown() {
    static std::atomic<uint64_t> revisions = 0;
    revision_ = ++revisions;
    findings_ =
        checked_ ? score::checkAgain(*game_, shown(), std::move(findings_), shown().copiesThatDiffer(*game_, *checked_))
                 : score::check(*game_, shown());
    checked_ = shown();
}

Edits Session::editsDropping(std::span<const Copy> copies) const {
    Edits edits = edits_;
    for (const Copy& copy : copies) edits.drop(copy);
    return edits;
}

Edits Session::editsRetyping(std::span<const Copy> copies, Kind kind) const {
    Edits edits = edits_;
    for (const Copy& copy : copies) {
        if (!isTicked(copy) || copy.use->isComputed()) continue;
        const auto number = edits_.valueOf(copy).as(kind);
        if (!number) fail("{} is no whole number; round it first", edits_.valueOf(copy).text());
        edits.set(copy, *number);
    }
    return edits;
}

void Session::preview(std::optional<Edits> edits) {
    if (edits == preview_) return;
    preview_ = std::move(edits);
    checkShown();
}

void Session::commit(Edits edits) {
    if (!makeSameGame(edits.layer(), pending())) return replacePending(edits.layer());
    std::shared_ptr<const Pending> before = pending_;
    showEdits(std::move(edits), before->mods, before->waiting);
    rememberStep(std::move(before));
}

std::vector<std::string> Session::putScript(const EditedScript& script, bool force) {
    ChangeSet pending = pending_->changes;
    std::vector<std::string> notes = putScripts(*workspace_, pending, {script}, force);
    replacePending(std::move(pending));
    return notes;
}

std::vector<std::string> Session::edit(const Edits& first, std::vector<Assignment> edits) {
    ChangeSet pending = first.layer();
    std::vector<std::string> notes = applyEdits(workspace_, pending, std::move(edits));
    replacePending(std::move(pending));
    return notes;
}

void Session::dropCode(const std::vector<ScriptKey>& copies) {
    ChangeSet pending = pending_->changes;
    for (const ScriptKey& key : copies) pending.code.erase(key);
    replacePending(std::move(pending));
}

void Session::addString(const Assignment& assignment, std::string_view container) {
    std::vector<Assignment> assignments = {assignment};
    ChangeSet pending = pending_->changes;
    pending.add(takeAddedStrings(*game_, assignments, container));
    replacePending(std::move(pending));
}

void Session::setTextures(const std::set<uint32_t>& hashes, const ChangeSet& records) {
    ChangeSet pending = pending_->changes;
    std::erase_if(pending.records, [&](const auto& entry) { return hashes.contains(entry.second.id.hash); });
    pending.add(records);
    replacePending(std::move(pending));
}

void Session::chooseForMods(ModChoices choices) {
    takeNewStep({pending(), choicesStillToMake(*workspace_, std::move(choices)), pending_->waiting});
}

void Session::takeNewStep(Pending pending) {
    std::shared_ptr<const Pending> before = pending_;
    show(std::move(pending));
    rememberStep(std::move(before));
}

void Session::rememberStep(std::shared_ptr<const Pending> before) {
    if (pending_ == before) return;
    if (undo_.size() == kUndoSteps) undo_.erase(undo_.begin());
    undo_.push_back(std::move(before));
    redo_.clear();
}

void Session::takeStep(Steps& from, Steps& to) {
    if (from.empty()) return;
    std::shared_ptr<const Pending> before = pending_;
    show(*from.back());
    from.pop_back();
    to.push_back(std::move(before));
}

void Session::tick(std::span<const Copy> copies, const Copy& copy, bool ticked) {
    const auto edited = std::ranges::find_if(copies, [&](const Copy& other) { return edits_.has(other); });
    Edits edits = edits_;
    if (!ticked) {
        unticked_.insert(keyOf(copy));
        edits.drop(copy);
    } else {
        if (edited != copies.end() && copy.use->type != DatumType::Number)
            edits.set(copy, edits_.datumOf(*edited));
        else if (edited != copies.end())
            edits.set(copy, Expression(edits_.valueOf(*edited))
                                .evaluate(copy.use->value, {}, edited->use->value.kind() == copy.use->value.kind()));
        unticked_.erase(keyOf(copy));
    }
    commit(std::move(edits));
}

}  // namespace lupatch
