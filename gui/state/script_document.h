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

#include "app/session.h"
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
    explicit ScriptDocument(ScriptKey key) : key_(std::move(key)) {}

    /// Takes in what has changed in the session. It costs nothing if that is nothing.
    void follow(const Session& session);

    /// Lets go of the game until the next `follow`, so that scripts out of sight do not keep old games in memory.
    void releaseGame();

    const ScriptKey& key() const { return key_; }
    /// As of the last `follow`. It has no copies if the game no longer has the script.
    const ScriptVersion& version() const { return version_; }
    TextBuffer& buffer() { return buffer_; }
    const TextBuffer& buffer() const { return buffer_; }
    /// Why the script cannot be edited, or empty if it can.
    const std::string& whyReadOnly() const { return whyReadOnly_; }

    bool hasUntakenText() const { return buffer_.revision() != agreedRevision_ && buffer_.text() != agreed_; }
    /// Whether the buffer has changed since the last `take`.
    bool isUntried() const { return buffer_.revision() != triedRevision_; }
    /// Makes the text a pending change. Returns false, and keeps the text, if that is refused.
    bool take(Session& session) { return put(session, false); }
    /// Takes the text in spite of a refusal that is not a Fault.
    bool insist(Session& session);
    void dropUntakenText(const Session& session);
    /// Of the last `take`.
    const std::optional<Refusal>& refusal() const { return refusal_; }
    const std::vector<std::string>& notes() const { return notes_; }

    /// The cursor goes to the change. Each returns whether the text has changed.
    bool undo(Session& session);
    bool redo(Session& session);

    /// Where each of the script's values is in the buffer. The span is empty for one that is not there.
    const std::vector<Span>& valueSpans();
    /// The buffer's line for a line of the text that lupatch makes of the script. Both count from 0.
    size_t lineFor(size_t madeLine) const;
    /// From the script as it was before lupatch changed anything, to the buffer.
    std::string diff() const;

private:
    struct Remembered {
        /// Of the text that lupatch made of the script.
        Digest made;
        std::string typed;
        TextBuffer::History history;
    };

    void readScript(const Session& session);
    void readOriginal(const Session& session, const ScriptCopy& copy);
    void catchUp();
    void agreeOn(std::string text);
    void remember(TextBuffer::History history);
    bool put(Session& session, bool force);
    bool stepSession(Session& session, void (Session::*step)());
    void markChangedLines();

    ScriptKey key_;
    GamePointer game_;
    ScriptVersion version_;
    uint64_t sessionRevision_ = 0;
    std::string whyReadOnly_;

    /// The script's text without pending values, which is slow to make, and a digest of what it is made from.
    Decompiled unedited_;
    Digest uneditedDigest_;
    std::string original_;
    Digest originalDigest_;
    /// The text that lupatch makes of the script now, and the one that it made when the text was last agreed.
    Decompiled made_;
    Decompiled madeAtAgreement_;
    bool isBehind_ = false;
    bool mayOverwrite_ = false;

    TextBuffer buffer_;
    std::string agreed_;
    std::vector<TextBuffer::Edit> agreedUndo_;
    uint64_t agreedRevision_ = 0;
    uint64_t triedRevision_ = 0;
    /// Where the session's last change to the buffer starts.
    size_t changedAt_ = 0;
    std::deque<Remembered> remembered_;
    std::optional<Refusal> refusal_;
    std::vector<std::string> notes_;
    std::optional<std::pair<uint64_t, std::vector<Span>>> spansOfRevision_;
};

}  // namespace lupatch::gui
