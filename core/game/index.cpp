#include "game/index.h"

#include <chrono>
#include <random>

#include "lua/analysis/packing.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

constexpr uint64_t kSecond = 1'000'000'000;
constexpr size_t kChecksumSize = 32;
constexpr size_t kKeptIndexes = 32;

void transferScript(auto& codec, auto& script) {
    transfer(codec, script.slot, script.name, script.path, script.language, script.fixedSize, script.digest,
             script.whyUnreadable, script.key);
}
void transferStamp(auto& codec, auto& stamp) {
    transfer(codec, stamp.size, stamp.modified, stamp.changed, stamp.identity);
}

void removeOldestIndexes(const fs::path& folder) {
    std::multimap<uint64_t, fs::path> byAge;
    for (const FolderEntry& entry : listFolder(folder))
        byAge.emplace(stampOf(below(folder, entry.name)).value_or(FileStamp()).modified, below(folder, entry.name));
    for (; byAge.size() > kKeptIndexes; byAge.erase(byAge.begin())) Disk::real().remove(byAge.begin()->second);
}

}  // namespace

Index::Index(const Scope& scope, const Catalog& catalog, std::string_view subject)
    : key_(LUPATCH_ANALYSIS_DIGEST + catalog.digest()),
      start_(std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::system_clock::now().time_since_epoch())
                 .count()) {
    const auto folder = cacheFolder();
    if (!folder) return;
    path_ = *folder / "index" / digestOf(asBytes(pathText(scope.path()))).append(subject);
    try {
        const InputFile file(path_);
        limits::require(file.size(), limits::kImageBytes, "the index's size");
        parse(std::make_shared<const Bytes>(file.read(0, file.size())));
    } catch (const Error&) {
        entries_.clear();
    }
}

void Index::parse(const std::shared_ptr<const Bytes>& content) {
    const ByteView bytes = *content;
    Unpacker in{{bytes, "the index"}};
    if (asText(in.reader.take(kChecksumSize)) != digestOf(bytes.subspan(kChecksumSize)) ||
        asText(in.reader.take(key_.size())) != key_)
        return;

    std::vector<SharedValues> analyses;
    for (size_t left = in.count(); left > 0; --left) analyses.emplace_back(content, in.block());
    for (size_t left = in.count(); left > 0; --left) {
        std::string path;
        in.field(path);
        Content& entry = entries_[path].content;
        transferStamp(in, entry.stamp);
        in.field(entry.notes);
        entry.scripts.resize(in.count());
        for (Script& script : entry.scripts) {
            transferScript(in, script);
            const uint64_t analysis = in.number();
            if (analysis >= analyses.size()) fail("the index is damaged");
            script.values = analyses[static_cast<size_t>(analysis)];
        }
    }
}

Bytes Index::serialise() const {
    std::unordered_map<std::string, size_t> placeOf;
    std::vector<const SharedValues*> analyses;
    Packer files;
    files.number(remembered_.size());
    for (const auto& [path, entry] : remembered_) {
        files.field(path);
        transferStamp(files, entry.stamp);
        files.field(entry.notes);
        files.number(entry.scripts.size());
        for (const Script& script : entry.scripts) {
            const auto [place, isNew] = placeOf.try_emplace(script.digest + script.name, placeOf.size());
            transferScript(files, script);
            files.number(place->second);
            if (isNew) analyses.push_back(&script.values);
        }
    }
    Packer out{toBytes(key_)};
    size_t size = key_.size() + files.bytes.size();
    for (const SharedValues* values : analyses) size += values->packed().size() + sizeof(uint64_t);
    out.bytes.reserve(size);
    out.number(analyses.size());
    for (const SharedValues* values : analyses) {
        if (values->packed().empty()) {
            out.block(SharedValues::pack(**values, values->outline()));
        } else {
            out.block(values->packed());
        }
    }
    append(out.bytes, files.bytes);
    return std::move(out.bytes);
}

const Index::Content* Index::findContent(const fs::path& file, const FileStamp& stamp) {
    const auto entry = entries_.find(pathText(file));
    if (entry == entries_.end() || entry->second.content.stamp != stamp) return nullptr;
    entry->second.used = true;
    return &entry->second.content;
}

void Index::rememberContent(const fs::path& file, Content content) {
    // A file that changed within the last tick of its clock could change again under the same stamp. FAT's tick is 2 s.
    const uint64_t tick = content.stamp.changed % (kSecond / 100) == 0 ? 2 * kSecond : kSecond / 50;
    if (content.stamp.changed + tick > start_) return;
    const std::lock_guard lock(mutex_);
    remembered_[pathText(file)] = std::move(content);
}

std::optional<std::vector<Script>> Index::find(const fs::path& file, const FileStamp& stamp) {
    const Content* content = findContent(file, stamp);
    return content ? std::optional(content->scripts) : std::nullopt;
}

void Index::remember(const fs::path& file, const FileStamp& stamp, const std::vector<Script>& scripts) {
    rememberContent(file, {stamp, scripts});
}

Bytes Index::notesOn(const fs::path& file, const std::function<Bytes()>& make, std::string_view topic) {
    const FileStamp stamp = stampOf(file).value_or(FileStamp());
    if (const Content* content = findContent(file / topic, stamp)) return toBytes(content->notes);
    Bytes notes = make();
    rememberContent(file / topic, {stamp, {}, std::string(asText(notes))});
    return notes;
}

void Index::save() {
    if (remembered_.empty() || path_.empty()) return;
    for (auto& [path, entry] : entries_) {
        if (entry.used) remembered_.try_emplace(path, std::move(entry.content));
    }
    try {
        const Bytes bytes = serialise();
        const fs::path draft = path_.parent_path() / fmt::format("{:08x}.tmp", std::random_device()());
        makeFolders(path_.parent_path());
        removeOldestIndexes(path_.parent_path());
        {
            const auto file = Disk::real().create(draft, {});
            file->write(asBytes(digestOf(bytes)));
            file->write(bytes);
        }
        Disk::real().rename(draft, path_);
    } catch (const Error&) {
        // The next run reads the game again.
    }
}

}  // namespace lupatch
