#include "app/session.h"

#include <atomic>

#include "base/text.h"
#include "game/derived_games.h"

namespace lupatch {
namespace {

constexpr size_t kUndoSteps = 500;

/// Takes code that no longer fits out of `pending`, and says so in `dropped`.
GamePointer gameWithPendingCode(const Workspace& workspace, ChangeSet& pending, std::vector<std::string>& dropped) {
    if (pending.code.empty()) return workspace.gamePointer();
    const Stack stack = stackWith(workspace, {.code = pending.code});
    std::vector<ScriptKey> scripts;
    for (const auto& entry : pending.code) scripts.push_back(entry.first);
    std::vector<ScriptReplacement> replacements;
    forEachOriginal(workspace, scripts, [&](const ScriptKey& key, const Payload& original) {
        ComputedScript script = workspace.computer().compute(original, claimsOn(stack, key));
        const auto isPending = [](const LeftOutCode& code) { return code.layer.kind == LayerKind::Pending; };
        if (const auto misfit = std::ranges::find_if(script.leftOut, isPending); misfit != script.leftOut.end()) {
            dropped.push_back(fmt::format("the code of {} in {} ({})", original.name, key.file, misfit->cause));
            pending.code.erase(key);
            return;
        }
        replacements.push_back({workspace.game().findCopy(key.file, key.script), std::move(script.payload),
                                Places(std::move(script.places))});
    });
    return gameWithScripts(workspace.game(), replacements);
}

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
    if (!game_ || pending.code != pending_->code) {
        game_ = gameWithPendingCode(*workspace_, pending, dropped);

        checked_.reset();
    }
    ChangeSet unplaced;
    Edits edits = editsOf(*game_, pending, unplaced);
    for (const auto& [key, change] : unplaced.values)
        dropped.push_back(fmt::format("{}={} in {}", change.name, shownText(change.value), key.file));
    showEdits(std::move(edits), std::move(pending.code));
    return dropped;
}

void Session::showEdits(Edits edits, std::map<ScriptKey, CodeChange> code) {
    edits_ = std::move(edits);
    changes_ = edits_.changes(*game_);
    ChangeSet pending{changeSetOf(changes_).values, std::move(code)};
    if (pending != *pending_) pending_ = std::make_shared<const ChangeSet>(std::move(pending));

    std::set<std::string_view> names;
    for (const Change& change : changes_) names.insert(change.name);
    for (const auto& entry : pending_->code) names.insert(entry.second.name);
    pendingCount_ = names.size();
    preview_.reset();
    checkShown();
}

void Session::checkShown() {
    static std::atomic<uint64_t> revisions = 0;
    revision_ = ++revisions;
    findings_ = checked_ ? score::checkAgain(*game_, shown(), std::move(findings_),
                                             shown().differencesFrom(*checked_).changes(*game_))
                         : score::check(*game_, shown());
    checked_ = shown();
}

Edits Session::editsDropping(std::span<const Copy> copies) const {
    Edits edits = edits_;
    for (const Copy& copy : copies) {
        if (edits.has(copy)) edits.set(copy, copy.use->datum());
    }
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
    std::shared_ptr<const ChangeSet> before = pending_;
    showEdits(std::move(edits), pending_->code);
    rememberStep(std::move(before));
}

std::vector<std::string> Session::putScript(const EditedScript& script, bool force) {
    ChangeSet pending = *pending_;
    std::vector<std::string> notes = putScripts(*workspace_, pending, {script}, force);
    replacePending(std::move(pending));
    return notes;
}

void Session::dropCode(const std::vector<ScriptKey>& copies) {
    ChangeSet pending = *pending_;
    for (const ScriptKey& key : copies) pending.code.erase(key);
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
        edits.set(copy, copy.use->datum());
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

std::vector<std::string> leftUneven(const Game& game, const std::vector<Change>& changes) {
    Edits edits;
    for (const Change& change : changes) edits.set(change.copy, change.value);
    std::set<Cell> seen;
    std::vector<std::string> names;
    for (const Change& change : changes) {
        const Cell cell = game.tables().cellOf(change.copy);
        const auto differs = [&](const Copy& copy) { return !edits.datumOf(copy).means(change.value); };
        if (seen.insert(cell).second && std::ranges::any_of(cell.copies(), differs)) names.push_back(cell.name());
    }
    return names;
}

}  // namespace lupatch
