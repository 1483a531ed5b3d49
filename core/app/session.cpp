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

std::vector<std::string> Session::show(ChangeSet pending) {
    std::vector<std::string> dropped;
    if (!game_ || !makeSameGame(pending, *pending_)) {
        game_ = gameWithPending(*workspace_, pending, dropped);

        checked_.reset();
    }
    ChangeSet unplaced;
    Edits edits(*game_, std::move(pending), unplaced);
    for (const auto& [key, change] : unplaced.values)
        dropped.push_back(fmt::format("{}={} in {}", change.name, shownText(change.value), key.file));
    showEdits(std::move(edits));
    return dropped;
}

void Session::showEdits(Edits edits) {
    edits_ = std::move(edits);
    if (edits_.layer() != *pending_) pending_ = std::make_shared<const ChangeSet>(edits_.layer());

    std::set<std::string> names;
    for (const Copy& copy : edits_.copies(*game_)) names.insert(game_->tables().scriptNameOf(copy));
    for (const auto& entry : pending_->code) names.insert(entry.second.name);
    pendingCount_ = names.size();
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
    if (!makeSameGame(edits.layer(), *pending_)) return replacePending(edits.layer());
    std::shared_ptr<const ChangeSet> before = pending_;
    showEdits(std::move(edits));
    rememberStep(std::move(before));
}

std::vector<std::string> Session::putScript(const EditedScript& script, bool force) {
    ChangeSet pending = *pending_;
    std::vector<std::string> notes = putScripts(*workspace_, pending, {script}, force);
    replacePending(std::move(pending));
    return notes;
}

std::vector<std::string> Session::edit(std::vector<Assignment> edits) {
    ChangeSet pending = *pending_;
    std::vector<std::string> notes = applyEdits(workspace_, pending, std::move(edits));
    replacePending(std::move(pending));
    return notes;
}

void Session::dropCode(const std::vector<ScriptKey>& copies) {
    ChangeSet pending = *pending_;
    for (const ScriptKey& key : copies) pending.code.erase(key);
    replacePending(std::move(pending));
}

void Session::addString(const Assignment& assignment, std::string_view container) {
    std::vector<Assignment> assignments = {assignment};
    ChangeSet pending = *pending_;
    pending.add(takeAddedStrings(*game_, assignments, container));
    replacePending(std::move(pending));
}

void Session::replacePending(ChangeSet pending) {
    std::shared_ptr<const ChangeSet> before = pending_;
    show(std::move(pending));
    rememberStep(std::move(before));
}

void Session::rememberStep(std::shared_ptr<const ChangeSet> before) {
    if (pending_ == before) return;
    if (undo_.size() == kUndoSteps) undo_.erase(undo_.begin());
    undo_.push_back(std::move(before));
    redo_.clear();
}

void Session::takeStep(Steps& from, Steps& to) {
    if (from.empty()) return;
    std::shared_ptr<const ChangeSet> before = pending_;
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
