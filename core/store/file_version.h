// One version of one file: as it is now, as it was kept, or as it is about to be.
#pragma once

#include "game/game.h"
#include "store/ledger.h"

namespace lupatch {

/// It is opened only when that cannot be avoided, and is then checked against its digest. For one thread at a time.
class FileVersion {
public:
    struct ScriptEntry {
        uint32_t slot = 0;
        Digest digest;
    };

    /// `file` is the game's file, and `where` is where this version of it lies. `known` lists its scripts, if that
    /// has been read already.
    FileVersion(SourceFile file, fs::path where, Digest digest, const Catalog& catalog,
                const std::vector<Script>* known = nullptr);
    FileVersion(SourceFile file, const Blob& content, const Catalog& catalog);

    const Digest& digest() const { return digest_; }
    /// By key.
    const std::map<std::string, ScriptEntry>& scripts();
    /// Empty if it has no such script.
    Digest digestOfScript(const std::string& key);
    /// Null if it has no such script.
    const Payload* payload(const std::string& key);

    const ByteSource& bytes();
    const ScriptFile& open(Purpose purpose = Purpose::Read);
    /// Frees its memory and its handle. It can be opened again.
    void close();

private:
    SourceFile file_;
    fs::path where_;
    Digest digest_;
    const Catalog& catalog_;
    std::shared_ptr<const Bytes> content_;
    std::optional<std::map<std::string, ScriptEntry>> scripts_;
    std::unique_ptr<ByteSource> bytes_;
    std::unique_ptr<ScriptFile> open_;
};

/// The original of the script with this key. For a script that the original file lacks, it is `model` with no bytes.
Payload originalScript(FileVersion& original, const std::string& key, const Payload& model);

/// Changes the ledger's layer of that kind so that the layers make the scripts of `version`.
void takeScripts(Ledger& ledger, LayerKind kind, const std::string& name, FileVersion& original, FileVersion& version,
                 ScriptComputer& computer, const Catalog& catalog);

/// For the version of a container that another program made. Each asset that is not as the layers have it goes into
/// that program's layer.
void takeAssets(Ledger& ledger, const GameFile& file, FileVersion& original, FileVersion& version);

enum class ReplacedBy : uint8_t { User, OtherProgram };

/// Notes that the file has been replaced by this version, which from now on is its base.
void rebaseFile(Ledger& ledger, const std::string& name, const Digest& version, ReplacedBy replacer);

}  // namespace lupatch
