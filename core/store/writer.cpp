#include "store/writer.h"

#include <random>

#include "files/script_file.h"
#include "platform/whole_file.h"
#include "store/journal.h"

namespace lupatch {
namespace {

/// The stamp alone does not settle it: on exFAT and on network drives it changes though the bytes do not.
void requireUnchanged(const fs::path& path, const std::optional<FileStamp>& stamp, const Digest& digest) {
    requireReplaceable(path);
    if (stampOf(path) != stamp && digestOfFile(path) != digest) failAsChangedSinceRead();
}

std::set<std::string> namesInFolder(const fs::path& folder) {
    std::set<std::string> names;
    for (FolderEntry& entry : listFolder(folder)) names.insert(std::move(entry.name));
    return names;
}

}  // namespace

Writer::Writer(const Scope& scope, Feedback feedback, Disk& disk)
    : scope_(scope), feedback_(std::move(feedback)), disk_(disk) {
    bool told = false;
    const auto sayWaiting = [&] {
        if (!told) feedback_.warn("waiting for another lupatch that is shipping");
        told = true;
    };
    const std::optional<GameLink> link = findGameLink(scope);
    const Scope real = link ? Scope{link->target, {}} : scope;
    // Which folder to lock depends on the stores, and those can change until it is locked.
    for (fs::path home = real.folder;;) {
        lock_.reset();
        lock_.emplace(home, sayWaiting);
        const std::vector<Store> stores = findStores(real);
        if (!isWithin(stores.front().home(), home)) {
            home = stores.front().home();
            continue;
        }
        for (const Store& store : stores) {
            if (const auto outcome = Journal(store, disk_).recover()) feedback_.warn(*outcome);
        }
        break;
    }
}

const std::shared_ptr<const HistoryView>& Writer::view() {
    if (!view_) view_ = std::make_shared<const HistoryView>(scope_);
    return view_;
}

void Writer::keepVersion(const fs::path& from, const Digest& digest, size_t index) {
    const Store& store = view_->store();
    if (digestOfFile(store.versionFile(digest)) == digest) return;
    const fs::path draft = store.versionsFolder() / fmt::format("{}.draft", index);
    {
        const InputFile source(from);
        const auto copy = disk_.create(draft, {});
        copy->copy(source, 0, source.size());
        copy->flush();
    }
    if (digestOfFile(draft) != digest) fail("its backup does not read back the same");
    disk_.rename(draft, store.versionFile(digest));
}

void Writer::stage(const FileWrite& write, Swap& swap, size_t index) {
    const fs::path target = swapTarget(view_->store(), swap.name);
    swap.before = digestOfFile(target);
    if (swap.before != write.expected.value_or(swap.before)) failAsChangedSinceRead();
    if (write.produce) {
        const fs::path staged = stagedFile(target);
        {
            const auto file = disk_.create(staged, target);
            write.produce(*file);
            file->flush();
        }
        const InputFile written(staged);
        within("the new file does not read back as planned", [&] { write.confirm(written); });
        swap.after = digestOf(written);
    }
    if (!swap.before.empty()) keepVersion(target, swap.before, index);
}

void Writer::keepNeededVersions(const History& next, const std::vector<Swap>& swaps) {
    const Store& store = view_->store();
    // A new base is either about to be written, or lies in the game where another program left it.
    std::map<Digest, fs::path> inGame;
    for (const auto& [name, file] : next.ledger.files) inGame[file.shipped] = view_->pathOf(name);
    for (const Swap& swap : swaps) inGame[swap.after] = stagedFile(swapTarget(store, swap.name));
    const std::set<std::string> present = namesInFolder(store.versionsFolder());
    for (const Digest& digest : next.neededVersions()) {
        if (present.contains(digest)) continue;
        fs::path source = view_->versionFile(digest);
        if (!pathExists(source) && inGame.contains(digest)) source = inGame.at(digest);
        // A version that is lost already is missed when it is wanted. It is no reason to refuse other ships.
        if (digestOfFile(source) == digest) within(pathText(source), [&] { keepVersion(source, digest, 0); });
    }
}

void Writer::keepNeededBlobs(const History& next) {
    const Store& store = view_->store();
    const std::set<std::string> present = namesInFolder(store.blobsFolder());
    for (const auto& [digest, blob] : next.neededBlobs()) {
        if (present.contains(digest) || (!blob.bytes && view_->innerStores().empty())) continue;
        const fs::path draft = store.blobsFolder() / "blob.draft";
        writeFlushed(disk_, draft, view_->readBlob(blob));
        disk_.rename(draft, store.blobFile(digest));
    }
}

void Writer::commit(const std::vector<FileWrite>& writes,
                    const std::function<void(History&, const std::vector<Swap>&)>& record) {
    const std::shared_ptr<const HistoryView> before = view();
    std::vector<Swap> swaps;
    std::vector<std::optional<FileStamp>> stamps;
    for (const FileWrite& write : writes) {
        swaps.push_back({before->nameOf(write.path)});
        stamps.push_back(stampOf(write.path));
    }
    const auto forFile = [&](size_t i, auto&& work) { within(before->shownName(swaps[i].name), work); };

    Journal journal(before->store(), disk_);
    History next = before->history();
    try {
        for (size_t i = 0; i < writes.size(); ++i) forFile(i, [&] { requireReplaceable(writes[i].path); });
        journal.announce(swaps);
        for (const Swap& swap : swaps) makeFolders(swapTarget(before->store(), swap.name).parent_path(), disk_);
        // Much of this is waiting for the disk, so it takes more threads than there are cores.
        const size_t threads = threadCount() == 1 ? 1 : std::max<size_t>(threadCount(), 6);
        forEachIndex(
            writes.size(), "Writing", feedback_, [&](size_t i) { forFile(i, [&] { stage(writes[i], swaps[i], i); }); },
            threads);

        if (next.id.empty()) next.id = fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
        next.isLost = false;
        record(next, swaps);
        keepNeededVersions(next, swaps);
        keepNeededBlobs(next);
        for (size_t i = 0; i < writes.size(); ++i)
            forFile(i, [&] { requireUnchanged(writes[i].path, stamps[i], swaps[i].before); });
        journal.commit(swaps, next);
    } catch (const Error& error) {
        journal.tidy();
        if (pathExists(before->store().journalFile())) throw;
        failWith(error.remedy(), "{}\nNo file was changed", error.what());
    }
    dropInnerStores();
    std::set<Digest> spare = before->history().neededVersions();
    for (const Swap& swap : swaps) spare.insert(swap.before);
    journal.tidyAfter(next, spare);
    view_.reset();
}

void Writer::dropInnerStores() {
    for (const Store& inner : view_->innerStores()) {
        try {
            const std::set<Digest> versions = inner.readHistory(HistoryDepth::Files).neededVersions();
            disk_.remove(inner.originalsFile());
            disk_.remove(inner.historyFile());
            Journal(inner, disk_).tidy(versions);
        } catch (const Error&) {
            // It is marked as adopted, so it is ignored until a later ship removes it.
        }
    }
}

FileWrite copyOf(const fs::path& kept, const Digest& version, const fs::path& path) {
    const auto copy = [kept](ByteSink& out) {
        if (!pathExists(kept)) fail("its kept version, {}, is missing", pathText(kept));
        const InputFile source(kept);
        out.copy(source, 0, source.size());
    };
    const auto confirm = [kept, version](const ByteSource& written) {
        if (digestOf(written) != version) fail("its kept version, {}, is damaged", pathText(kept));
    };
    return {path, std::nullopt, copy, confirm};
}

}  // namespace lupatch
