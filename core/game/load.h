#pragma once

#include "game/game.h"

namespace lupatch {

/// A file's first version, as the history keeps it.
struct KeptOriginal {
    fs::path path;
    Digest digest;
};

/// What a Game is made of, while the places of its values are still to be filled in.
struct GameParts {
    std::vector<GameFile> files;
    std::vector<Problem> folderProblems;
    /// The folders and files that were left out as backups.
    std::set<std::string> backups;
    /// Empty unless a kept original cannot be used.
    std::string originalsProblem;
};

/// Writes nothing into the game. A file or script that cannot be read is listed with the cause. `originalOf` returns
/// none for a file that lupatch has never changed.
GameParts readGame(const Scope& scope, const Catalog& catalog,
                   const std::function<std::optional<KeptOriginal>(const fs::path&)>& originalOf,
                   const Feedback& feedback);

/// A container that is not on disk, with its scripts. Raises an Error if it cannot be opened.
GameFile containerInMemory(SourceFile source, std::shared_ptr<const Bytes> content, const Catalog& catalog);

/// The files that have changed or gone since the game was read.
std::vector<std::string> changedOnDisk(const Game& game);

/// Reads the file again, and raises an Error if its scripts are no longer those that were loaded.
class OpenGameFile {
public:
    OpenGameFile(const GameFile& file, const Catalog& catalog, Purpose purpose = Purpose::Read);

    const ByteSource& bytes() const { return *input_; }
    const ScriptFile& scripts() const { return *scripts_; }
    Payload payloadOf(const Script& script) const;

private:
    std::unique_ptr<ByteSource> input_;
    std::unique_ptr<ScriptFile> scripts_;
};

/// The digest of the file as it is now. Raises an Error if its scripts are no longer those that were loaded.
Digest presentDigestOf(const GameFile& file, const Catalog& catalog);

/// Reads the whole file for one script. For many scripts, use forEachPayload.
Payload readPayload(const Game& game, const GameFile& file, const Script& script);

/// Calls `work` with the index and the payload of each copy, on several threads. Each file is read only once.
void forEachPayload(const Game& game, const std::vector<ScriptCopy>& copies, std::string_view stage,
                    const Feedback& feedback, const std::function<void(size_t, const Payload&)>& work);

}  // namespace lupatch
