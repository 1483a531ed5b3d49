#include "app/session.h"

#include <atomic>

#include "score/profile_score.h"

namespace lupatch {
namespace {

constexpr size_t kUndoSteps = 500;

}  // namespace

Session::Session(GamePointer game, const Draft& draft, std::vector<std::string>& notes)
    : game_(std::move(game)), kanoRules_(score::readKanoRules(*game_)) {
    for (std::string& note : applyDraft(*game_, draft, edits_, scripts_)) notes.push_back(std::move(note));
    refresh();
}

void Session::refresh() {
    static std::atomic<uint64_t> revisions = 0;
    revision_ = ++revisions;
    changes_ = edits_.changes(*game_);
    std::set<std::string_view> names;
    for (const Change& change : changes_) names.insert(change.copy.use->name);
    for (const ScriptChange& change : scripts_) names.insert(change.script->name);
    pendingCount_ = names.size();
    findings_ = score::check(*game_, shown(), kanoRules_);
}

Edits Session::with(const Selection& values, const Expression& expression, bool retype) const {
    std::vector<Assignment> assignments;
    for (const Value* value : values) {
        if (values.size() > 1 && (value->use().isComputed() || value->use().isProtected())) continue;
        for (const Copy& copy : value->copies) {
            if (pendingScript(*copy.script))
                fail("the script {} has pending code; ship or drop that first", copy.script->name);
        }
        const bool allTicked = std::ranges::all_of(value->copies, [&](const Copy& copy) { return isTicked(copy); });
        if (allTicked) assignments.push_back({value->name(), expression});
        for (const Copy& copy : value->copies) {
            if (!allTicked && isTicked(copy)) assignments.push_back({value->name(), expression, {}, copy.file->name});
        }
    }
    if (assignments.empty())
        fail("{}", values.size() == 1 ? "no copy of it is ticked"
                                      : "computed values, hashes and identifiers take no mass edit");
    Edits edits = edits_;
    assign(*game_, assignments, {.retype = retype}, edits);
    return edits;
}

Edits Session::without(const Selection& values) const {
    Edits edits = edits_;
    for (const Value* value : values) {
        for (const Copy& copy : value->copies) edits.set(copy, copy.use->value);
    }
    return edits;
}

Edits Session::withKind(const Value& value, Kind kind) const {
    Edits edits = edits_;
    for (const Copy& copy : value.copies) {
        if (!isTicked(copy) || copy.use->isComputed()) continue;
        const auto number = edits_.valueOf(copy).as(kind);
        if (!number) fail("{} is no whole number; round it first", edits_.valueOf(copy).text());
        edits.set(copy, *number);
    }
    return edits;
}

const ScriptChange* Session::pendingScript(const Script& script) const {
    const auto found = std::ranges::find(scripts_, &script, &ScriptChange::script);
    return found == scripts_.end() ? nullptr : &*found;
}

void Session::dropScript(const ScriptVersion& version) {
    std::erase_if(scripts_, [&](const ScriptChange& change) {
        return std::ranges::count(version.copies, change.script, &ScriptCopy::script) != 0;
    });
    refresh();
}

void Session::putScript(const ScriptVersion& version, ByteView saved, bool force) {
    const std::vector<ScriptChange> planned = planPut(*game_, version, saved, force);
    dropScript(version);
    scripts_.insert(scripts_.end(), planned.begin(), planned.end());
    Edits edits = edits_;
    for (const Change& change : changes_) {
        if (pendingScript(*change.copy.script)) edits.set(change.copy, change.copy.use->value);
    }
    commit(std::move(edits));
}

void Session::discard() {
    scripts_.clear();
    commit({});
}

void Session::preview(std::optional<Edits> edits) {
    if (edits == preview_) return;
    preview_ = std::move(edits);
    refresh();
}

void Session::commit(Edits edits) {
    preview_.reset();
    if (edits != edits_) {
        if (undo_.size() == kUndoSteps) undo_.erase(undo_.begin());
        undo_.push_back(std::exchange(edits_, std::move(edits)));
        redo_.clear();
    }
    refresh();
}

void Session::travel(std::vector<Edits>& from, std::vector<Edits>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(edits_, std::move(from.back())));
    from.pop_back();
    preview_.reset();
    refresh();
}

void Session::tick(const Value& value, const Copy& copy, bool ticked) {
    const auto edited = std::ranges::find_if(value.copies, [&](const Copy& other) { return edits_.has(other); });
    Edits edits = edits_;
    if (!ticked) {
        unticked_.insert(Edits::keyOf(copy));
        edits.set(copy, copy.use->value);
    } else {
        if (edited != value.copies.end())
            edits.set(copy, Expression(edits_.valueOf(*edited))
                                .evaluate(copy.use->value, {}, edited->use->value.kind() == copy.use->value.kind()));
        unticked_.erase(Edits::keyOf(copy));
    }
    commit(std::move(edits));
}

std::vector<std::string> leftUneven(const Game& game, const std::vector<Change>& changes) {
    Edits edits;
    std::set<const Value*> values;
    for (const Change& change : changes) {
        edits.set(change.copy, change.value);
        values.insert(game.find(change.copy.use->name));
    }
    std::vector<std::string> names;
    for (const Value* value : values) {
        const auto differs = [&](const Copy& copy) {
            return !edits.valueOf(copy).sameAmount(edits.valueOf(value->copies[0]));
        };
        if (std::ranges::any_of(value->copies, differs)) names.push_back(value->name());
    }
    return names;
}

}  // namespace lupatch
