// A game as it was on disk when it was read: its files, their scripts, and the values in those.
#pragma once

#include <memory>
#include <set>
#include <unordered_map>

#include "files/script_file.h"
#include "game/place.h"
#include "game/shared_values.h"
#include "game/top_folder.h"
#include "platform/lazy.h"
#include "platform/parallel.h"

namespace lupatch {

struct AuthoredCode;
class GameAssets;
class GameText;
class Tables;
class Vocabulary;
namespace kano {
struct Rules;
}

struct Script {
    uint32_t slot = 0;
    std::string name;
    std::string path;
    Language language = Language::Bytecode;
    bool fixedSize = false;
    Digest digest;
    /// Shared by identical scripts.
    SharedValues values;
    /// Why the script cannot be parsed, or empty if it can. An unreadable script has an empty list of values.
    std::string whyUnreadable;
    /// As in Payload.
    std::string key;
    /// Present if its folders are in front of its values' names, because another script has the same file name.
    std::optional<std::string> folderPrefix;
    /// The identity of each value, by the position that a Use gives as its `literal`.
    Places places;
    /// The keys of the rows that layers have added to it, and the names that their code hashes. Bytecode may hold no
    /// more than the hashes.
    std::vector<std::string> givenNames;
    /// Null unless layers have changed its code. See change/authored_text.h.
    std::shared_ptr<const AuthoredCode> authored;
    /// Only in a game that is seen with code that has not been shipped: the bytes in place of the file's.
    std::shared_ptr<const Bytes> pendingBytes;
    /// Only for the text of a language file that lupatch has changed: the text of its first version.
    std::shared_ptr<const Script> originalText;
    /// The positions of its scoring uses, sorted by their literals. The Game fills this in.
    std::vector<uint32_t> scoringByLiteral;

    bool isReadable() const { return whyUnreadable.empty(); }
    /// True if it can be shown. Source that does not parse is still text, but damaged bytecode is not.
    bool hasText() const { return isReadable() || language != Language::Bytecode; }
};

struct GameFile : SourceFile {
    FileStamp stamp;
    /// Its name in the history, which may belong to a folder above the one that was opened.
    std::string historyName;
    /// In the order of their slots, the unreadable ones included.
    std::vector<Script> scripts;
    /// Where lupatch has changed the file: its first version, and that version's scripts. A file that only has code
    /// which is not shipped yet has the scripts alone.
    std::optional<fs::path> originalPath;
    std::vector<Script> originalScripts;
    /// Only for a language file that lupatch has changed. They show another program's work without the text being read.
    Digest textDigest;
    Digest originalTextDigest;
    /// Only for a container that lupatch has changed. Its scripts do not show another program's work on its assets.
    Digest digest;
    /// For a container that a mod has added, the digest of that mod's file, which is its original.
    Digest addedAs;
    /// Only for a container that a mod is about to add: its bytes, which are not at `path` yet.
    std::shared_ptr<const Bytes> content;
    /// Only in a game that is seen with strings that have not been shipped: their hashes.
    std::set<uint32_t> pendingStrings;
    /// Why the file cannot be opened, or empty if it can. Such a file has no scripts.
    std::string whyUnreadable;
    /// For a file that cannot be opened, the names of the scripts that it may hold. Absent if it may hold any.
    std::optional<std::set<std::string>> possibleScripts;

    bool isReadable() const { return whyUnreadable.empty(); }
    const Script* originalOf(const Script& script) const;
    std::unique_ptr<ByteSource> openBytes() const;
};

/// One script in one file.
struct ScriptCopy {
    const GameFile* file = nullptr;
    const Script* script = nullptr;
};

/// For each of the script's uses, the same value in `original`, or null if it had none.
std::vector<const Use*> originalUses(const Script& script, const Script* original);

/// A value in one script of one file.
struct Copy {
    const GameFile* file = nullptr;
    const Script* script = nullptr;
    const Use* use = nullptr;
    /// The same as `use` in an unchanged script, and null for a value that the original did not have.
    const Use* original = nullptr;

    bool isChanged() const {
        return original != use &&
               (!original || original->datum() != use->datum() || original->isComputed() != use->isComputed());
    }
    /// An amount that was changed to a large, odd number does not become a hash.
    bool isHash() const { return use->isHash && (!original || original->isHash || !use->hashName.empty()); }
    /// True for hashes, markers and identifiers. They are not quantities, so patterns and mass edits skip them.
    bool isProtected() const { return isHash() || use->isMarker || use->role == Role::Identifier; }
    Place place() const { return script->places.of(use->literal); }
    /// The other script names that this copy's literal has.
    std::vector<std::string> sharedWith() const;
};

/// Never changes once made, so copies and cells can point into it.
class Game {
public:
    Game(Scope scope, Catalog catalog, std::vector<GameFile> files, std::vector<Problem> folderProblems,
         std::string historyProblem);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const Scope& scope() const { return scope_; }
    const Catalog& catalog() const { return catalog_; }
    const std::vector<GameFile>& files() const { return files_; }
    /// Every folder, file and script that cannot be read.
    const std::vector<Problem>& problems() const { return problems_; }
    /// The folders that cannot be listed, of whose content nothing is known.
    const std::vector<Problem>& folderProblems() const { return folderProblems_; }
    /// The problems that stand in the way of changing these scripts, because a further copy of one of them may be in
    /// what cannot be read. An unreadable script that is itself being replaced is not in the way.
    std::vector<Problem> problemsBlocking(const std::vector<ScriptCopy>& changed) const;

    /// Null if it has no such file, or no such script.
    const GameFile* findFile(const std::string& historyName) const;
    ScriptCopy findCopy(const std::string& historyName, const std::string& scriptKey) const;
    /// The words of its language files, which are read when this is first called. See game/game_text.h.
    const GameText& text() const;
    /// See game/game_assets.h.
    const GameAssets& assets() const;
    /// See game/vocabulary.h.
    const Vocabulary& vocabulary() const;
    /// See tables/tables.h.
    const Tables& tables() const { return *tables_; }
    const TopFolder& topFolder() const { return topFolder_; }
    bool isKano() const { return files_.front().kind == FileKind::JsonFile; }
    /// Empty for any other game. See kano/rules.h.
    const kano::Rules& kanoRules() const;

    /// Why the originals are not known; empty where they are.
    const std::string& historyProblem() const { return historyProblem_; }
    void requireOriginals() const;

private:
    std::shared_ptr<const Tables> tables_;
    Scope scope_;
    Catalog catalog_;
    std::vector<GameFile> files_;
    TopFolder topFolder_;
    std::vector<Problem> folderProblems_;
    std::vector<Problem> problems_;
    std::string historyProblem_;
    std::unordered_map<std::string_view, const GameFile*> fileOfName_;
    std::map<std::pair<const GameFile*, std::string_view>, const Script*> scriptOfKey_;
    Lazy<std::shared_ptr<const GameText>> text_;
    Lazy<std::shared_ptr<const GameAssets>> assets_;
    Lazy<std::shared_ptr<const Vocabulary>> vocabulary_;
    Lazy<std::shared_ptr<const kano::Rules>> kanoRules_;
};

using GamePointer = std::shared_ptr<const Game>;

}  // namespace lupatch
