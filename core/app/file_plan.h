// Works out one file's new bytes: its base, with the scripts and records that the layers make.
#pragma once

#include "change/record_claims.h"
#include "store/file_version.h"
#include "store/writer.h"

namespace lupatch {

struct FilePlan {
    /// Its name in the history.
    std::string name;
    SourceFile file;
    /// What it holds now. Empty if it is not there.
    Digest present;
    /// The version to write into, which is copied as it is if there are no parts. Null to remove the file.
    std::shared_ptr<FileVersion> base;
    NewPayloads parts;
    lu::Compression compression;

    /// Raises an Error where it cannot be written, and returns what the user should know where it can.
    std::vector<std::string> review() const;
    /// A write of it to `path`, which fills `warnings` as `review` would. The plan must outlive the write.
    FileWrite writeTo(const fs::path& path, std::vector<std::string>& warnings) const;
};

/// What the builders of one plan share.
struct BuildContext {
    const Catalog& catalog;
    ScriptComputer& computer;
    /// Null only if no file has kept versions.
    const HistoryView* history = nullptr;
    /// What the layers are to want of each script.
    const std::map<ScriptKey, ScriptClaims>& claims;
    RecordWinners records;
    /// Identical copies of a script are computed once.
    Memo<ComputedScript> scripts;
};

class FileBuilder {
public:
    /// `tracked` is the file's entry in the ledger that is wanted. `known` is the loaded file, if there is one.
    FileBuilder(BuildContext& context, std::string name, const SourceFile& file, const TrackedFile& tracked,
                const Digest& present, const GameFile* known);

    /// Computes a script from its original and the claims on it. Null if the file no longer has that script.
    std::shared_ptr<const ComputedScript> compute(const std::string& script);
    /// Takes each script that has not been computed from whichever version has the bytes that the ledger names, and
    /// computes it only if none has.
    FilePlan finish(const Ledger& ledger);

    const std::map<std::string, std::shared_ptr<const ComputedScript>>& computed() const { return computed_; }

private:
    std::optional<Bytes> bytesOf(const std::string& script, const Ledger& ledger);
    void addAssets(const TrackedFile& tracked);

    BuildContext& context_;
    FilePlan plan_;
    std::shared_ptr<FileVersion> original_;
    /// Null if another program has changed it in ways that the ledger does not know.
    std::shared_ptr<FileVersion> present_;
    std::map<std::string, std::shared_ptr<const ComputedScript>> computed_;
    const GameFile* known_;
};

}  // namespace lupatch
