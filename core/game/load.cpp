#include "game/load.h"

#include <mutex>
#include <numeric>

#include "files/payload.h"
#include "game/cross_script.h"
#include "game/index.h"
#include "game/unreadable_files.h"
#include "lu/language_file.h"
#include "tables/catalog_tables.h"

namespace lupatch {
namespace {

/// Empty if the file has no text that can be read.
Digest digestOfText(const ScriptFile& file) {
    const FileText* text = file.text();
    return text && text->payload.whyUnreadable.empty() ? digestOf(text->payload.bytes) : Digest();
}

/// Analyses scripts for several threads at once, and identical ones only once.
class Analyser {
public:
    explicit Analyser(const Catalog& catalog) : catalog_(catalog) {}

    std::vector<Script> scriptsOf(const SourceFile& source, const ByteSource& bytes) {
        const auto file = ScriptFile::open(source, bytes, catalog_);
        std::vector<Script> scripts;
        for (const Payload& payload : file->payloads()) scripts.push_back(analyse(payload));
        return scripts;
    }

private:
    struct Analysis {
        std::once_flag once;
        SharedValues values;
        std::string failure;
    };

    /// Packed at once, a game's values take a fraction of the memory, and the index only has to copy them.
    SharedValues packedAnalysisOf(const Payload& payload) const {
        const ScriptValues values = analysePayload(payload, catalog_);
        ScriptOutline outline = outlineOf(values);
        outline.mayHaveCatalogRows = hasCatalogRows(catalog_, payload.name, values);
        const auto packed = std::make_shared<const Bytes>(SharedValues::pack(values, outline));
        return {packed, *packed};
    }

    Script analyse(const Payload& payload) {
        const Digest digest = digestOf(payload.bytes);
        std::unique_lock lock(mutex_);
        Analysis& analysis = analyses_[digest + payload.name + payload.whyUnreadable];
        lock.unlock();
        std::call_once(analysis.once, [&] {
            try {
                analysis.values = packedAnalysisOf(payload);
            } catch (const Error& error) {
                analysis.failure = error.what();
            }
        });
        return {payload.slot, payload.name,    payload.path,     payload.language, payload.fixedSize,
                digest,       analysis.values, analysis.failure, payload.key};
    }

    const Catalog& catalog_;
    std::mutex mutex_;
    std::unordered_map<std::string, Analysis> analyses_;
};

class Loader {
public:
    Loader(const Catalog& catalog, Index& index) : catalog_(catalog), index_(index), analyser_(catalog) {}

    /// Reads `path` as the given file. For an original it is another path, and must have that digest. Raises an Error
    /// if it cannot be opened.
    std::vector<Script> readScripts(const SourceFile& source, const fs::path& path, FileStamp& stamp,
                                    const Digest& digest = {}) {
        stamp = stampOf(path).value_or(FileStamp());
        // A loose script is named after its file, and two files can share one kept original.
        const fs::path key = path == source.path ? path : path / toPath(source.name);
        if (auto known = index_.find(key, stamp)) return std::move(*known);
        const InputFile input(path);
        stamp = input.stamp();
        if (!digest.empty() && digestOf(input) != digest) fail("it does not have the bytes that were kept");
        std::vector<Script> scripts = analyser_.scriptsOf(source, input);
        index_.remember(key, stamp, scripts);
        return scripts;
    }

    /// With this, a change to the text is seen without the index of all text.
    Digest readTextDigest(const SourceFile& source, const fs::path& path) {
        const auto read = [&] { return toBytes(digestOfText(*ScriptFile::open(source, InputFile(path), catalog_))); };
        return Digest(asText(index_.notesOn(path, read, "text digest")));
    }

    Digest readDigest(const fs::path& path) {
        return Digest(asText(index_.notesOn(
            path, [&] { return toBytes(digestOf(InputFile(path))); }, "digest")));
    }

private:
    const Catalog& catalog_;
    Index& index_;
    Analyser analyser_;
};

}  // namespace

GameParts readGame(const Scope& scope, const Catalog& catalog,
                   const std::function<std::optional<KeptOriginal>(const fs::path&)>& originalOf,
                   const Feedback& feedback) {
    GameParts parts;
    std::vector<GameFile>& files = parts.files;
    for (SourceFile& source : findSourceFiles(scope, parts.folderProblems, &parts.backups))
        files.push_back({std::move(source)});

    Index index(scope, catalog);
    Loader loader(catalog, index);
    std::vector<std::string> originalFailures(files.size());
    forEachIndex(files.size(), "Reading", feedback, [&](size_t i) {
        GameFile& file = files[i];
        try {
            file.scripts = loader.readScripts(file, file.path, file.stamp);
        } catch (const Error& error) {
            file.whyUnreadable = error.what();
        }
        const std::optional<KeptOriginal> original = originalOf(file.path);
        if (!original) return;
        try {
            FileStamp unused;
            file.originalScripts = loader.readScripts(file, original->path, unused, original->digest);
            file.originalPath = original->path;
            if (file.isReadable() && file.kind == FileKind::Container) file.digest = loader.readDigest(file.path);
            if (!file.isReadable() || lu::languageOfFile(file.name).empty()) return;
            file.originalTextDigest = loader.readTextDigest(file, original->path);
            file.textDigest = loader.readTextDigest(file, file.path);
        } catch (const Error& error) {
            originalFailures[i] = fmt::format("the kept original of {}, {}, is damaged: {}", file.name,
                                              pathText(original->path), error.what());
        }
    });
    for (size_t i = 0; i < files.size(); ++i) {
        if (!originalFailures[i].empty() && (!files[i].scripts.empty() || !lu::languageOfFile(files[i].name).empty()))
            parts.originalsProblem = originalFailures[i];
    }
    index.save();
    findPossibleScripts(files);
    separateNamesakes(files, TopFolder(scope, files));
    recogniseHashesWhenUnpacked(files);
    return parts;
}

GameFile containerInMemory(SourceFile source, std::shared_ptr<const Bytes> content, const Catalog& catalog) {
    GameFile file{std::move(source)};
    file.content = std::move(content);
    file.scripts = Analyser(catalog).scriptsOf(file, *file.openBytes());
    return file;
}

std::vector<std::string> changedOnDisk(const Game& game) {
    std::vector<std::string> names;
    for (const GameFile& file : game.files()) {
        if (stampOf(file.path).value_or(FileStamp()) != file.stamp) names.push_back(file.name);
    }
    return names;
}

OpenGameFile::OpenGameFile(const GameFile& file, const Catalog& catalog, Purpose purpose) : input_(file.openBytes()) {
    scripts_ = ScriptFile::open(file, *input_, catalog, purpose);
    const auto isAsRead = [](const Payload& payload, const Script& script) {
        return payload.slot == script.slot && (script.pendingBytes || digestOf(payload.bytes) == script.digest);
    };
    if (!std::ranges::equal(scripts_->payloads(), file.scripts, isAsRead)) failAsChangedSinceRead();
    if (!file.textDigest.empty() && digestOfText(*scripts_) != file.textDigest) failAsChangedSinceRead();
}

Payload OpenGameFile::payloadOf(const Script& script) const {
    const Payload& payload = *scripts_->find(script.slot);
    return script.pendingBytes ? withBytes(payload, *script.pendingBytes) : payload;
}

Digest presentDigestOf(const GameFile& file, const Catalog& catalog) {
    Digest digest = digestOf(InputFile(file.path));
    // Another stamp alone proves nothing: on exFAT and on network drives it changes though the bytes do not.
    if (stampOf(file.path) == file.stamp) return digest;
    return digestOf(OpenGameFile(file, catalog).bytes());
}

Payload readPayload(const Game& game, const GameFile& file, const Script& script) {
    return within(file.name, [&] { return OpenGameFile(file, game.catalog()).payloadOf(script); });
}

void forEachPayload(const Game& game, const std::vector<ScriptCopy>& copies, std::string_view stage,
                    const Feedback& feedback, const std::function<void(size_t, const Payload&)>& work) {
    struct SharedFile {
        std::mutex mutex;
        std::optional<OpenGameFile> open;
        size_t scriptsLeft = 0;
    };
    std::unordered_map<const GameFile*, SharedFile> files;
    for (const ScriptCopy& copy : copies) ++files[copy.file].scriptsLeft;

    // The scripts are taken file by file, and a file is closed after its last one, so few are in memory at a time.
    std::vector<size_t> order(copies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t index) { return copies[index].file; });
    forEachIndex(order.size(), stage, feedback, [&](size_t turn) {
        const ScriptCopy& copy = copies[order[turn]];
        SharedFile& file = files.at(copy.file);
        std::unique_lock lock(file.mutex);
        if (!file.open) within(copy.file->name, [&] { file.open.emplace(*copy.file, game.catalog()); });
        const Payload payload = file.open->payloadOf(*copy.script);
        if (--file.scriptsLeft == 0) file.open.reset();
        lock.unlock();
        work(order[turn], payload);
    });
}

}  // namespace lupatch
