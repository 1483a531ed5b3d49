// One script that is open in the editor. It keeps the typed text and the session in step, in both directions.
//
// The agreed text is the last one that meant the same as the session's script. While the buffer differs from it, there
// is untaken text. Taking it makes it a pending change, and leaves the buffer as it is. When the session's script
// changes in another way, changed values are written into the buffer one by one, and changed code replaces the buffer.
// If that would cost untaken text, the document stays behind until the user has chosen a side.
//
// Undo goes through the buffer's own steps for as long as the session has not seen them, and then through the
// session's. The typed text of each earlier state is remembered here, with the steps that led to it.
#pragma once

#include <deque>

#include <future>
#include "app/session.h"
#include "state/script_outline.h"
#include "state/text_buffer.h"
#include "state/value_spans.h"

namespace lupatch::gui {

/// The position of the version that has this copy.
std::optional<size_t> findVersion(const Game& game, const std::vector<ScriptVersion>& versions, const ScriptKey& key);

/// The copy whose text stands for all of them. It is the one with the most pending values, as some may be unticked.
ScriptCopy shownCopy(const Session& session, const ScriptVersion& version);

class ScriptDocument {
public:
    struct Refusal {
        enum class Kind : uint8_t { Fault, NeedsForce, ChangedElsewhere };

        Kind kind = Kind::Fault;
        std::string message;
        /// From 0.
        std::optional<size_t> line;
    };

    /// The document is for this copy, and for all that have the same bytes.
    explicit ScriptDocument(ScriptKey key);
    ~ScriptDocument();
    ScriptDocument(const ScriptDocument&) = delete;
    ScriptDocument& operator=(const ScriptDocument&) = delete;

    /// Takes in what has changed in the session. It costs nothing if that is nothing.
    void follow(const Session& session);

    /// Lets go of the game until the next `follow`, so that scripts out of sight do not keep old games in memory.
    void releaseGame();

    const ScriptKey& key() const { return key_; }
    /// As of the last `follow`. It has no copies if the game no longer has the script.
    const ScriptVersion& version() const { return state_.version; }
    TextBuffer& buffer() { return buffer_; }
    const TextBuffer& buffer() const { return buffer_; }
    /// Why the script cannot be edited, or empty if it can.
    const std::string& whyReadOnly() const { return state_.whyReadOnly; }

    bool hasUntakenText() const {
        return buffer_.revision() != state_.agreedRevision && buffer_.text() != state_.agreed;
    }
    /// Whether the buffer has changed since the last `take`.
    bool isUntried() const { return buffer_.revision() != state_.triedRevision; }
    /// Makes the text a pending change. Returns false, and keeps the text, if that is refused.
    bool take(Session& session) { return put(session, false); }
    /// The same on another thread. What comes of it counts only if neither the text nor the session changes meanwhile.
    void startTaking(const Session& session);
    bool isTaking() const { return taking_.valid(); }
    /// Returns whether that has ended now.
    bool finishTaking(Session& session, bool waits = false);
    /// The text as it was when it was last tried and not taken. Null if it was taken.
    const std::shared_ptr<const UnfinishedText>& unfinished() const { return state_.unfinished; }
    /// Brings back such a text from a draft.
    void resume(const Session& session, const UnfinishedText& typed);
    /// Takes the text in spite of a refusal that is not a Fault.
    bool insist(Session& session);
    void dropUntakenText(const Session& session);
    /// Of the last `take`.
    const std::optional<Refusal>& refusal() const { return state_.refusal; }
    const std::vector<std::string>& notes() const { return state_.notes; }

    /// The cursor goes to the change. Each returns whether the text has changed.
    bool undo(Session& session);
    bool redo(Session& session);

    /// Where each of the script's values is in the buffer. The span is empty for one that is not there.
    const std::vector<Span>& valueSpans();
    /// The buffer's line for a line of the text that lupatch makes of the script. Both count from 0.
    size_t lineFor(size_t madeLine) const;
    /// As of the last `take`.
    const ScriptOutline& outline() const { return state_.outline; }
    /// For a script that must keep its size, how many bytes of code it can still gain.
    std::optional<size_t> bytesLeft() const { return state_.bytesLeft; }
    /// From the script as it was before lupatch changed anything, to the buffer.
    std::string diff() const;

private:
    struct Remembered {
        /// Of the text that lupatch made of the script.
        Digest made;
        std::string typed;
        TextBuffer::History history;
    };

    /// All but the buffer, which the user goes on changing while another thread reads this.
    struct State {
        GamePointer game;
        ScriptVersion version;
        uint64_t sessionRevision = 0;
        std::string whyReadOnly;

        /// The script's text without pending values, which is slow to make, and a digest of what it is made from.
        Decompiled unedited;
        Digest uneditedDigest;
        std::string original;
        Digest originalDigest;
        /// The text that lupatch makes of the script now, and the one that it made when the text was last agreed.
        Decompiled made;
        Decompiled madeAtAgreement;
        bool isBehind = false;
        bool mayOverwrite = false;

        std::string agreed;
        std::vector<TextBuffer::Edit> agreedUndo;
        uint64_t agreedRevision = 0;
        uint64_t triedRevision = 0;
        /// Where the session's last change to the buffer starts.
        size_t changedAt = 0;
        std::deque<Remembered> remembered;

        std::optional<Refusal> refusal;
        std::vector<std::string> notes;
        std::shared_ptr<const UnfinishedText> unfinished;
        ScriptOutline outline;
        std::optional<size_t> bytesLeft;
    };

    struct Taking;

    /// Waits for the other thread, and drops what it has done.
    void stopTaking();
    std::shared_ptr<const UnfinishedText> typedText() const;
    void readScript(const Session& session);
    void readOriginal(const Session& session, const ScriptCopy& copy);
    void catchUp();
    void agreeOn(std::string text);
    void remember(TextBuffer::History history);
    bool put(Session& session, bool force);
    bool stepSession(Session& session, void (Session::*step)());
    void markChangedLines();

    ScriptKey key_;
    State state_;
    TextBuffer buffer_;
    std::optional<std::pair<uint64_t, std::vector<Span>>> spansOfRevision_;
    std::unique_ptr<Taking> lastTaking_;
    /// Last, so that its thread ends first.
    std::future<std::unique_ptr<Taking>> taking_;
};

}  // namespace lupatch::gui
