// A script as its authors wrote it: with their comments, names of locals, layout and HASH calls. Bytecode has no room
// for those, and the sequel's scripts have little.
//
// Scripts are computed from plain text alone, so nothing here can change a game. An author's text is brought up to
// date with the computed script whenever it is needed, and is only used if it then means the same.
//
// These texts are in the encoding of textForPatches, and each HASH call in them is a marked number.
#pragma once

#include "change/compute.h"
#include "files/script_reader.h"

namespace lupatch {

/// What the layers have written in one script, from the bottom up.
struct AuthoredCode {
    struct File {
        std::string name;
        std::string text;
    };

    struct Piece {
        /// As LayerInfo::title gives it.
        std::string layer;
        bool isMod = false;
        CodeChange change;
        /// For a mod, reads its files for this script.
        std::function<std::vector<File>()> readFiles;
    };

    std::vector<Piece> pieces;
    ReadBlob readBlob;

    static AuthoredCode of(std::span<const Claim<CodeChange>> code, ReadBlob readBlob);
    std::vector<std::string> commentsOfModsIn(std::string_view text) const;
    /// Changes whenever the text may.
    Digest digest() const;
};

/// The text of `script`, which the code has made of `original`. None if it has no text, or none but the plain one.
std::optional<std::string> authoredText(const AuthoredCode& code, const std::function<Payload()>& original,
                                        const Payload& script, ScriptReader& reader);

/// `written` with the values and the statements that `script` has. Those that it lacks come from `plain`, which is a
/// text of the script. None if that does not succeed.
std::optional<std::string> updatedText(std::string_view written, const Payload& script, std::string_view plain,
                                       ScriptReader& reader);

/// Whether the change's patch has this comment.
bool holdsComment(const CodeChange& change, std::string_view comment);
/// A comment that has a line to itself takes that along.
std::string withoutComments(std::string_view text, const std::function<bool(std::string_view)>& goes);

/// Whether two texts are the same but for their numbers, and for what lupatch says about hashes.
bool hasSameWords(std::string_view one, std::string_view other);

}  // namespace lupatch
