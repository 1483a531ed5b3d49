#include "state/script_document.h"

#include <charconv>

#include "base/limits.h"
#include "base/text.h"
#include "change/authored_text.h"
#include "change/shown_text.h"
#include "lua/lexer.h"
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

}  // namespace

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
    const bool isNew = sessionRevision_ != session.revision();
    if (isNew) readScript(session);
    if (isBehind_ && (isNew || !hasUntakenText())) catchUp();
}

void ScriptDocument::releaseGame() {
    version_ = {};
    game_.reset();
    sessionRevision_ = 0;
}

void ScriptDocument::readScript(const Session& session) {
    sessionRevision_ = session.revision();
    if (game_ != session.gamePointer()) {
        game_ = session.gamePointer();
        const std::vector<ScriptVersion> versions = scriptVersions(*game_);
        const std::optional<size_t> found = findVersion(*game_, versions, key_);
        version_ = found ? versions[*found] : ScriptVersion();
    }
    try {
        if (version_.copies.empty()) fail("the game no longer has this script");
        const ScriptCopy copy = shownCopy(session, version_);
        const Digest digest = copy.script->digest + (copy.script->authored ? copy.script->authored->digest() : "");
        if (uneditedDigest_ != digest) unedited_ = textWithAllValues(*game_, copy);
        uneditedDigest_ = digest;
        Decompiled made = inUtf8(withEdits(unedited_, copy, session.edits()));
        if (made.text != made_.text) {
            isBehind_ = true;
            mayOverwrite_ = false;
        }
        made_ = std::move(made);
        whyReadOnly_ = copy.script->hasText() ? "" : copy.script->whyUnreadable;
        readOriginal(session, copy);
    } catch (const Error& error) {
        whyReadOnly_ = error.what();
    }
}

void ScriptDocument::readOriginal(const Session& session, const ScriptCopy& copy) {
    const ScriptKey key = keyOf(copy);
    const ScriptCopy shipped = session.workspace()->game().findCopy(key.file, key.script);
    const Script* original = shipped.script ? shipped.file->originalOf(*shipped.script) : nullptr;
    if (!original || original->digest == originalDigest_) return;
    originalDigest_ = original->digest;
    if (original->digest == uneditedDigest_) {
        original_ = inUtf8({unedited_.text}).text;
    } else if (original->hasText()) {
        const HashNames& names = game_->tables().hashNames();
        forEachOriginal(*session.workspace(), {key}, [&](const ScriptKey& /*key*/, const Payload& payload) {
            original_ = inUtf8(scriptText(payload, *original->values, &names)).text;
        });
    }
}

void ScriptDocument::catchUp() {
    if (version_.copies.empty()) return;
    const Script& script = version_.script();
    const bool hasSameCode = codeWithoutValues(madeAtAgreement_, script) == codeWithoutValues(made_, script);
    const auto withNewValues = [&](std::string_view typed) {
        return hasSameCode ? withChangedValues(typed, madeAtAgreement_, made_) : std::nullopt;
    };
    if (hasUntakenText()) {
        const std::optional<std::string> agreed = withNewValues(agreed_);
        const std::optional<std::string> typed = withNewValues(buffer_.text());
        // The next attempt to take the text says that the script has changed, or finds that it has changed back.
        triedRevision_ = 0;
        if (!agreed || !typed) return;
        if (*typed != buffer_.text()) {
            // The buffer's steps no longer fit the text, so all that is untaken becomes one step.
            buffer_.reset(*typed, {.undo = {{0, *agreed, *typed, buffer_.selection()}}});
            agreedUndo_.clear();
        }
        agreeOn(*agreed);
        return;
    }

    remember(buffer_.history());
    const Digest digest = digestOf(asBytes(made_.text));
    const auto earlier = std::ranges::find(remembered_, digest, &Remembered::made);
    const bool isKnown = earlier != remembered_.end();
    std::optional<std::string> text = agreed_ == madeAtAgreement_.text ? std::nullopt : withNewValues(agreed_);
    if (!text) text = isKnown ? earlier->typed : made_.text;
    const bool isFirst = agreed_.empty();
    changedAt_ = buffer_.reset(*text, isKnown && earlier->typed == *text ? earlier->history : TextBuffer::History());
    if (isFirst) buffer_.select({});
    agreedUndo_ = buffer_.history().undo;
    triedRevision_ = buffer_.revision();
    refusal_.reset();
    notes_.clear();
    agreeOn(std::move(*text));
}

void ScriptDocument::agreeOn(std::string text) {
    agreed_ = std::move(text);
    agreedRevision_ = agreed_ == buffer_.text() ? buffer_.revision() : 0;
    madeAtAgreement_ = made_;
    isBehind_ = false;
    spansOfRevision_.reset();
    markChangedLines();
}

void ScriptDocument::remember(TextBuffer::History history) {
    const Digest digest = digestOf(asBytes(madeAtAgreement_.text));
    std::erase_if(remembered_, [&](const Remembered& state) { return state.made == digest; });
    if (agreed_ == madeAtAgreement_.text && history.undo.empty() && history.redo.empty()) return;
    remembered_.push_back({digest, agreed_, std::move(history)});
    while (remembered_.size() * agreed_.size() > kRememberedBytes) remembered_.pop_front();
}

bool ScriptDocument::put(Session& session, bool force) {
    follow(session);
    triedRevision_ = buffer_.revision();
    refusal_.reset();
    if (!hasUntakenText()) {
        agreedRevision_ = buffer_.revision();
        agreedUndo_ = buffer_.history().undo;
        markChangedLines();
        return true;
    }
    const bool wasBehind = isBehind_;
    const ChangeSet pendingBefore = session.pending();
    if (!whyReadOnly_.empty()) {
        refusal_ = {Refusal::Kind::Fault, whyReadOnly_};
    } else if (isBehind_ && !mayOverwrite_) {
        refusal_ = {Refusal::Kind::ChangedElsewhere, "the script has changed in another way since you began to type"};
    } else {
        const std::string name = version_.script().name;
        try {
            notes_ = session.putScript(
                {name, keysOf(version_), toBytes(buffer_.text()), toBytes(agreed_), std::nullopt, true}, force);
        } catch (const Error& error) {
            std::string_view message = error.what();
            if (message.starts_with(name + ": ")) message.remove_prefix(name.size() + 2);
            refusal_ = {error.remedy() == Remedy::Force ? Refusal::Kind::NeedsForce : Refusal::Kind::Fault,
                        std::string(message), lineNamedIn(message)};
        }
    }
    if (refusal_) {
        markChangedLines();
        return false;
    }
    if (session.pending() != pendingBefore) {
        remember({.undo = agreedUndo_});
        buffer_.forgetUndo();
    }
    readScript(session);
    // Values that were set while the document was behind have been kept, and the typed text does not have them.
    if (wasBehind && !notes_.empty()) buffer_.reset(made_.text);
    triedRevision_ = buffer_.revision();
    agreedUndo_ = buffer_.history().undo;
    agreeOn(buffer_.text());
    return true;
}

bool ScriptDocument::insist(Session& session) {
    const Refusal::Kind kind = refusal_ ? refusal_->kind : Refusal::Kind::Fault;
    if (kind == Refusal::Kind::ChangedElsewhere) mayOverwrite_ = true;
    return put(session, kind == Refusal::Kind::NeedsForce);
}

void ScriptDocument::dropUntakenText(const Session& session) {
    // This leaves the dropped text as a step to redo.
    const TextBuffer::Edit typing{0, agreed_, buffer_.text(), buffer_.selection()};
    buffer_.reset(agreed_, {agreedUndo_, {typing}});
    agreedRevision_ = buffer_.revision();
    triedRevision_ = buffer_.revision();
    refusal_.reset();
    markChangedLines();
    follow(session);
}

bool ScriptDocument::stepSession(Session& session, void (Session::*step)()) {
    if (!take(session)) return false;
    const uint64_t revision = buffer_.revision();
    (session.*step)();
    follow(session);
    if (buffer_.revision() == revision) return false;
    buffer_.select({changedAt_, changedAt_});
    return true;
}

bool ScriptDocument::undo(Session& session) {
    return buffer_.undo() || stepSession(session, &Session::undo);
}

bool ScriptDocument::redo(Session& session) {
    return buffer_.redo() || stepSession(session, &Session::redo);
}

const std::vector<Span>& ScriptDocument::valueSpans() {
    if (!spansOfRevision_ || spansOfRevision_->first != buffer_.revision() || isBehind_)
        spansOfRevision_.emplace(buffer_.revision(), spansIn(buffer_.text(), made_));
    return spansOfRevision_->second;
}

size_t ScriptDocument::lineFor(size_t madeLine) const {
    Decompiled tokensOfLine{made_.text};
    for (const lua::Token& token : lua::codeTokens(made_.text)) {
        if (token.line == madeLine + 1) tokensOfLine.literals.push_back({token.at, token.text.size()});
    }
    for (const Span span : spansIn(buffer_.text(), tokensOfLine)) {
        if (span.size != 0) return buffer_.lineAt(span.at);
    }
    return std::min(madeLine, buffer_.lineCount() - 1);
}

std::string ScriptDocument::diff() const {
    return patch::unifiedDiff(withoutPadding(original_), withoutPadding(buffer_.text()));
}

void ScriptDocument::markChangedLines() {
    std::vector<size_t> lines;
    size_t growth = 0;
    for (const patch::Splice& splice : patch::lineSplices(withoutPadding(original_), withoutPadding(buffer_.text()))) {
        // Where lines were only removed, the one that follows them is marked.
        const size_t start = splice.at + growth;
        const size_t last = buffer_.lineAt(start + std::max<size_t>(splice.inserted.size(), 1) - 1);
        for (size_t line = buffer_.lineAt(start); line <= last; ++line) lines.push_back(line);
        growth += splice.inserted.size() - splice.removed;
    }
    buffer_.markOnly(lines);
}

}  // namespace lupatch::gui
