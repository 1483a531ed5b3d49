#include "state/script_document.h"

#include <charconv>

#include "base/limits.h"
#include "base/text.h"
#include "change/authored_text.h"
#include "change/shown_text.h"
#include "game/load.h"
#include "lua/lexer.h"
#include "lua/source_edit.h"
#include "patch/line_diff.h"

namespace lupatch::gui {
namespace {

/// Past this, the oldest typed texts are forgotten, and undo shows lupatch's own text for those states.
constexpr size_t kRememberedBytes = 64 * limits::kMiB;

/// The compiler and the readers of numbers and of JSON all say "line N".
std::optional<size_t> lineNamedIn(std::string_view message) {
    constexpr std::string_view kWord = "line ";
    const size_t at = message.find(kWord);
    size_t line = 0;
    if (at != std::string_view::npos)
        std::from_chars(message.data() + at + kWord.size(), message.data() + message.size(), line);
    return line == 0 ? std::nullopt : std::optional(line - 1);
}

/// The spaces that fill a record of fixed size are nobody's change.
std::string_view withoutPadding(std::string_view text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<size_t> bytesLeftIn(const Game& game, const ScriptCopy& copy) {
    if (!copy.script->fixedSize || copy.script->language != Language::LuaSource) return std::nullopt;
    return lua::spareSpacesIn(asText(readPayload(game, *copy.file, *copy.script).bytes));
}

}  // namespace

/// Copies of the session and of the document, in which the text is taken while the user goes on.
struct ScriptDocument::Taking {
    Taking(const Session& from, const ScriptKey& key, uint64_t typedRevision)
        : session(from), document(key), sessionRevision(from.revision()), bufferRevision(typedRevision) {}

    Session session;
    ScriptDocument document;
    /// What the two had when they were copied.
    uint64_t sessionRevision = 0;
    uint64_t bufferRevision = 0;
    /// The text as it was then, for the draft.
    std::shared_ptr<const UnfinishedText> typed;
};

ScriptDocument::ScriptDocument(ScriptKey key) : key_(std::move(key)) {}

ScriptDocument::~ScriptDocument() = default;

std::optional<size_t> findVersion(const Game& game, const std::vector<ScriptVersion>& versions, const ScriptKey& key) {
    const Script* script = game.findCopy(key.file, key.script).script;
    for (size_t i = 0; i < versions.size(); ++i) {
        if (std::ranges::count(versions[i].copies, script, &ScriptCopy::script) != 0) return i;
    }
    return std::nullopt;
}

ScriptCopy shownCopy(const Session& session, const ScriptVersion& version) {
    return *std::ranges::max_element(
        version.copies, {}, [&](const ScriptCopy& copy) { return session.pending().valuesOf(keyOf(copy)).size(); });
}

void ScriptDocument::follow(const Session& session) {
    const bool isNew = state_.sessionRevision != session.revision();
    if (!isNew && isTaking()) return;
    stopTaking();
    if (isNew) readScript(session);
    if (state_.isBehind && (isNew || !hasUntakenText())) catchUp();
}

void ScriptDocument::releaseGame() {
    stopTaking();
    lastTaking_.reset();
    state_.version = {};
    state_.game.reset();
    state_.sessionRevision = 0;
}

void ScriptDocument::readScript(const Session& session) {
    state_.sessionRevision = session.revision();
    if (state_.game != session.gamePointer()) {
        state_.game = session.gamePointer();
        const std::vector<ScriptVersion> versions = scriptVersions(*state_.game);
        const std::optional<size_t> found = findVersion(*state_.game, versions, key_);
        state_.version = found ? versions[*found] : ScriptVersion();
    }
    try {
        if (state_.version.copies.empty()) fail("the game no longer has this script");
        const ScriptCopy copy = shownCopy(session, state_.version);
        const Digest digest = copy.script->digest + (copy.script->authored ? copy.script->authored->digest() : "");
        if (state_.uneditedDigest != digest) {
            state_.unedited = textWithAllValues(*state_.game, copy);
            state_.bytesLeft = bytesLeftIn(*state_.game, copy);
        }
        state_.uneditedDigest = digest;
        Decompiled made = inUtf8(withEdits(state_.unedited, copy, session.edits()));
        if (made.text != state_.made.text) {
            state_.isBehind = true;
            state_.mayOverwrite = false;
        }
        state_.made = std::move(made);
        state_.whyReadOnly = copy.script->hasText() ? "" : copy.script->whyUnreadable;
        readOriginal(session, copy);
    } catch (const Error& error) {
        state_.whyReadOnly = error.what();
    }
}

void ScriptDocument::readOriginal(const Session& session, const ScriptCopy& copy) {
    const ScriptKey key = keyOf(copy);
    const ScriptCopy shipped = session.workspace()->game().findCopy(key.file, key.script);
    const Script* original = shipped.script ? shipped.file->originalOf(*shipped.script) : nullptr;
    if (!original || original->digest == state_.originalDigest) return;
    state_.originalDigest = original->digest;
    if (original->digest == state_.uneditedDigest) {
        state_.original = inUtf8({state_.unedited.text}).text;
    } else if (original->hasText()) {
        const HashNames& names = state_.game->tables().hashNames();
        forEachOriginal(*session.workspace(), {key}, [&](const ScriptKey& /*key*/, const Payload& payload) {
            state_.original = inUtf8(scriptText(payload, *original->values, &names)).text;
        });
    }
}

void ScriptDocument::catchUp() {
    if (state_.version.copies.empty()) return;
    const Script& script = state_.version.script();
    const bool hasSameCode =
        codeWithoutValues(state_.madeAtAgreement, script) == codeWithoutValues(state_.made, script);
    const auto withNewValues = [&](std::string_view typed) {
        return hasSameCode ? withChangedValues(typed, state_.madeAtAgreement, state_.made) : std::nullopt;
    };
    if (hasUntakenText()) {
        const std::optional<std::string> agreed = withNewValues(state_.agreed);
        const std::optional<std::string> typed = withNewValues(buffer_.text());
        // The next attempt to take the text says that the script has changed, or finds that it has changed back.
        state_.triedRevision = 0;
        if (!agreed || !typed) return;
        if (*typed != buffer_.text()) {
            // The buffer's steps no longer fit the text, so all that is untaken becomes one step.
            buffer_.reset(*typed, {.undo = {{0, *agreed, *typed, buffer_.selection()}}});
            state_.agreedUndo.clear();
        }
        agreeOn(*agreed);
        return;
    }

    remember(buffer_.history());
    const Digest digest = digestOf(asBytes(state_.made.text));
    const auto earlier = std::ranges::find(state_.remembered, digest, &Remembered::made);
    const bool isKnown = earlier != state_.remembered.end();
    std::optional<std::string> text =
        state_.agreed == state_.madeAtAgreement.text ? std::nullopt : withNewValues(state_.agreed);
    if (!text) text = isKnown ? earlier->typed : state_.made.text;
    const bool isFirst = state_.agreed.empty();
    state_.changedAt =
        buffer_.reset(*text, isKnown && earlier->typed == *text ? earlier->history : TextBuffer::History());
    if (isFirst) buffer_.select({});
    state_.agreedUndo = buffer_.history().undo;
    state_.triedRevision = buffer_.revision();
    state_.refusal.reset();
    state_.notes.clear();
    agreeOn(std::move(*text));
}

void ScriptDocument::agreeOn(std::string text) {
    state_.agreed = std::move(text);
    state_.agreedRevision = state_.agreed == buffer_.text() ? buffer_.revision() : 0;
    state_.madeAtAgreement = state_.made;
    state_.isBehind = false;
    spansOfRevision_.reset();
    markChangedLines();
}

void ScriptDocument::remember(TextBuffer::History history) {
    const Digest digest = digestOf(asBytes(state_.madeAtAgreement.text));
    std::erase_if(state_.remembered, [&](const Remembered& state) { return state.made == digest; });
    if (state_.agreed == state_.madeAtAgreement.text && history.undo.empty() && history.redo.empty()) return;
    state_.remembered.push_back({digest, state_.agreed, std::move(history)});
    while (state_.remembered.size() * state_.agreed.size() > kRememberedBytes) state_.remembered.pop_front();
}

void ScriptDocument::startTaking(const Session& session) {
    follow(session);
    if (isTaking()) return;
    auto taking = std::make_unique<Taking>(session, key_, buffer_.revision());
    taking->document.buffer_ = buffer_;
    // Nothing changes `state_` until this has ended. The last result is freed here too, since that takes long.
    taking_ =
        std::async(std::launch::async, [this, taking = std::move(taking), last = std::move(lastTaking_)]() mutable {
            last.reset();
            taking->document.state_ = state_;
            taking->typed = taking->document.typedText();
            taking->document.take(taking->session);
            return std::move(taking);
        });
}

bool ScriptDocument::finishTaking(Session& session, bool waits) {
    if (!isTaking() || (!waits && taking_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return false;
    lastTaking_ = taking_.get();
    if (lastTaking_->sessionRevision != session.revision() || lastTaking_->bufferRevision != buffer_.revision()) {
        state_.unfinished = lastTaking_->typed;
        return true;
    }
    ScriptDocument& taken = lastTaking_->document;
    taken.buffer_.select(buffer_.selection());
    std::swap(buffer_, taken.buffer_);
    std::swap(state_, taken.state_);
    std::swap(session, lastTaking_->session);
    spansOfRevision_.reset();
    return true;
}

void ScriptDocument::stopTaking() {
    if (isTaking()) taking_.get();
}

std::shared_ptr<const UnfinishedText> ScriptDocument::typedText() const {
    if (!hasUntakenText()) return nullptr;
    return std::make_shared<const UnfinishedText>(UnfinishedText{key_, state_.agreed, buffer_.text()});
}

void ScriptDocument::resume(const Session& session, const UnfinishedText& typed) {
    follow(session);
    if (state_.agreed == typed.text) return;
    if (state_.agreed != typed.startedFrom) {
        // The script has changed since, so the user is to choose a side.
        state_.agreed = typed.startedFrom;
        state_.madeAtAgreement = {};
        state_.isBehind = true;
    }
    buffer_.reset(typed.text, {.undo = {{0, typed.startedFrom, typed.text}}});
    state_.agreedRevision = 0;
    state_.unfinished = typedText();
}

bool ScriptDocument::put(Session& session, bool force) {
    finishTaking(session, true);
    follow(session);
    state_.unfinished.reset();
    state_.triedRevision = buffer_.revision();
    state_.refusal.reset();
    if (!hasUntakenText()) {
        state_.agreedRevision = buffer_.revision();
        state_.agreedUndo = buffer_.history().undo;
        markChangedLines();
        return true;
    }
    const bool wasBehind = state_.isBehind;
    const ChangeSet pendingBefore = session.pending();
    if (!state_.whyReadOnly.empty()) {
        state_.refusal = {Refusal::Kind::Fault, state_.whyReadOnly};
    } else if (state_.isBehind && !state_.mayOverwrite) {
        state_.refusal = {Refusal::Kind::ChangedElsewhere,
                          "the script has changed in another way since you began to type"};
    } else {
        const std::string name = state_.version.script().name;
        try {
            state_.notes = session.putScript(
                {name, keysOf(state_.version), toBytes(buffer_.text()), toBytes(state_.agreed), std::nullopt, true},
                force);
        } catch (const Error& error) {
            std::string_view message = error.what();
            if (message.starts_with(name + ": ")) message.remove_prefix(name.size() + 2);
            state_.refusal = {error.remedy() == Remedy::Force ? Refusal::Kind::NeedsForce : Refusal::Kind::Fault,
                              std::string(message), lineNamedIn(message)};
        }
    }
    if (state_.refusal) {
        state_.unfinished = typedText();
        markChangedLines();
        return false;
    }
    if (session.pending() != pendingBefore) {
        remember({.undo = state_.agreedUndo});
        buffer_.forgetUndo();
    }
    readScript(session);
    // Values that were set while the document was behind have been kept, and the typed text does not have them.
    if (wasBehind && !state_.notes.empty()) buffer_.reset(state_.made.text);
    state_.triedRevision = buffer_.revision();
    state_.agreedUndo = buffer_.history().undo;
    agreeOn(buffer_.text());
    return true;
}

bool ScriptDocument::insist(Session& session) {
    stopTaking();
    const Refusal::Kind kind = state_.refusal ? state_.refusal->kind : Refusal::Kind::Fault;
    if (kind == Refusal::Kind::ChangedElsewhere) state_.mayOverwrite = true;
    return put(session, kind == Refusal::Kind::NeedsForce);
}

void ScriptDocument::dropUntakenText(const Session& session) {
    stopTaking();
    state_.unfinished.reset();
    // This leaves the dropped text as a step to redo.
    const TextBuffer::Edit typing{0, state_.agreed, buffer_.text(), buffer_.selection()};
    buffer_.reset(state_.agreed, {state_.agreedUndo, {typing}});
    state_.agreedRevision = buffer_.revision();
    state_.triedRevision = buffer_.revision();
    state_.refusal.reset();
    markChangedLines();
    follow(session);
}

bool ScriptDocument::stepSession(Session& session, void (Session::*step)()) {
    if (!take(session)) return false;
    const uint64_t revision = buffer_.revision();
    (session.*step)();
    follow(session);
    if (buffer_.revision() == revision) return false;
    buffer_.select({state_.changedAt, state_.changedAt});
    return true;
}

bool ScriptDocument::undo(Session& session) {
    return buffer_.undo() || stepSession(session, &Session::undo);
}

bool ScriptDocument::redo(Session& session) {
    return buffer_.redo() || stepSession(session, &Session::redo);
}

const std::vector<Span>& ScriptDocument::valueSpans() {
    if (!spansOfRevision_ || spansOfRevision_->first != buffer_.revision() || state_.isBehind)
        spansOfRevision_.emplace(buffer_.revision(), spansIn(buffer_.text(), state_.made));
    return spansOfRevision_->second;
}

size_t ScriptDocument::lineFor(size_t madeLine) const {
    Decompiled tokensOfLine{state_.made.text};
    for (const lua::Token& token : lua::codeTokens(state_.made.text)) {
        if (token.line == madeLine + 1) tokensOfLine.literals.push_back({token.at, token.text.size()});
    }
    for (const Span span : spansIn(buffer_.text(), tokensOfLine)) {
        if (span.size != 0) return buffer_.lineAt(span.at);
    }
    return std::min(madeLine, buffer_.lineCount() - 1);
}

std::string ScriptDocument::diff() const {
    return patch::unifiedDiff(withoutPadding(state_.original), withoutPadding(buffer_.text()));
}

void ScriptDocument::markChangedLines() {
    std::vector<size_t> lines;
    size_t growth = 0;
    for (const patch::Splice& splice :
         patch::lineSplices(withoutPadding(state_.original), withoutPadding(buffer_.text()))) {
        // Where lines were only removed, the one that follows them is marked.
        const size_t start = splice.at + growth;
        const size_t last = buffer_.lineAt(start + std::max<size_t>(splice.inserted.size(), 1) - 1);
        for (size_t line = buffer_.lineAt(start); line <= last; ++line) lines.push_back(line);
        growth += splice.inserted.size() - splice.removed;
    }
    buffer_.markOnly(lines);
    state_.outline = outlineOf(buffer_);
}

}  // namespace lupatch::gui
