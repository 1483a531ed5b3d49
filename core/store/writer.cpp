#include "store/writer.h"

#include <random>

#include "platform/whole_file.h"
#include "store/journal.h"

namespace lupatch {
namespace {

void requireUnchanged(const fs::path& path, const std::optional<FileStamp>& stamp) {
    requireReplaceable(path);
    if (stampOf(path) != stamp) fail("it has changed since it was read. Read the game again, and repeat the change");
}

}  // namespace

Writer::Writer(const Scope& scope, Feedback feedback, Disk& disk) : feedback_(std::move(feedback)), disk_(disk) {
    bool told = false;
    const auto sayWaiting = [&] {
        if (!std::exchange(told, true)) feedback_.warn("waiting for another lupatch that is shipping");
    };
    // Which folder to lock depends on the stores, and those can change until it is locked.
    for (fs::path home = scope.folder;;) {
        lock_.reset();
        lock_.emplace(home, sayWaiting);
        const std::vector<Store> stores = findStores(scope);
        if (!isWithin(stores.front().home(), home)) {
            home = stores.front().home();
            continue;
        }
        for (const Store& store : stores) {
            if (const auto outcome = Journal(store, disk_).recover()) feedback_.warn(*outcome);
        }
        break;
    }
    view_.emplace(scope);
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

void Writer::stage(const FileWrite& write, const std::optional<FileStamp>& stamp, Swap& swap, size_t index) {
    const fs::path target = swapTarget(view_->store(), swap.name);
    swap.before = digestOfFile(target);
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
    requireUnchanged(target, stamp);
    if (!swap.before.empty()) keepVersion(target, swap.before, index);
}

void Writer::commit(const std::vector<FileWrite>& writes,
                    const std::function<void(History&, const std::vector<Swap>&)>& record) {
    const Store& store = view_->store();
    std::vector<Swap> swaps;
    std::vector<std::optional<FileStamp>> stamps;
    for (const FileWrite& write : writes) {
        swaps.push_back({view_->nameOf(write.path)});
        stamps.push_back(write.expected ? write.expected : stampOf(write.path));
    }
    const auto forFile = [&](size_t i, auto&& work) { within(view_->shownName(swaps[i].name), work); };
    const auto requireAllUnchanged = [&] {
        for (size_t i = 0; i < writes.size(); ++i) forFile(i, [&] { requireUnchanged(writes[i].path, stamps[i]); });
    };

    Journal journal(store, disk_);
    try {
        requireAllUnchanged();
        journal.announce(swaps);
        for (const Swap& swap : swaps) makeFolders(swapTarget(store, swap.name).parent_path(), disk_);
        // Much of this is waiting for the disk, so it takes more threads than there are cores.
        const size_t threads = threadCount() == 1 ? 1 : std::max<size_t>(threadCount(), 6);
        forEachIndex(
            writes.size(), "Writing", feedback_,
            [&](size_t i) { forFile(i, [&] { stage(writes[i], stamps[i], swaps[i], i); }); }, threads);

        History next = view_->history();
        if (next.id.empty()) next.id = fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
        record(next, swaps);
        for (const Digest& digest : view_->innerStores().empty() ? std::vector<Digest>() : next.neededVersions()) {
            const fs::path kept = view_->versionFile(digest);
            if (kept != store.versionFile(digest)) within(pathText(kept), [&] { keepVersion(kept, digest, 0); });
        }
        requireAllUnchanged();
        journal.commit(swaps, next);
    } catch (const Error& error) {
        journal.tidy();
        if (pathExists(store.journalFile())) throw;
        failWith(error.remedy(), "{}\nNo file was changed", error.what());
    }
    dropInnerStores();
    std::vector<Digest> spare = view_->history().neededVersions();
    for (const Swap& swap : swaps) spare.push_back(swap.before);
    journal.tidy(std::move(spare));
    view_.emplace(Scope(view_->scope()));
}

void Writer::dropInnerStores() {
    for (const Store& inner : view_->innerStores()) {
        try {
            if (!pathExists(inner.historyFile())) continue;
            for (const Digest& digest : inner.readHistory().neededVersions()) disk_.remove(inner.versionFile(digest));
            disk_.remove(inner.historyFile());
            Journal(inner, disk_).tidy();
        } catch (const Error&) {
            // It is marked as adopted, so it is ignored until a later ship removes it.
        }
    }
}

FileWrite Writer::versionWrite(const fs::path& path, const Digest& version) const {
    return version.empty() ? FileWrite{path} : copyOf(view_->versionFile(version), version, path);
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

void keepForeignVersion(const Writer& writer, History& history, const Swap& swap) {
    if (swap.before.empty()) return;
    history.kept.push_back({swap.name, swap.before});
    writer.feedback().warn(fmt::format("{} had been changed by another program. That version is kept as {}",
                                       writer.view().shownName(swap.name),
                                       pathText(writer.view().store().versionFile(swap.before))));
}

void recordShip(const Writer& writer, History& history, ShipRecord ship, const std::vector<Swap>& swaps) {
    for (const Swap& swap : swaps) {
        // A file that the ship creates has no earlier state to go back to.
        if (swap.before.empty() && !history.files.contains(swap.name)) continue;
        TrackedFile& tracked =
            history.files.try_emplace(swap.name, TrackedFile{swap.before, swap.before}).first->second;
        ship.files.push_back({swap.name, swap.before, swap.after, tracked});
        if (swap.before == tracked.original) tracked.foreign = false;
        const bool dropsForeignWork = tracked.foreign && swap.after == tracked.original;
        if (swap.before != tracked.original && (swap.before != tracked.shipped || dropsForeignWork)) {
            tracked.foreign = true;
            keepForeignVersion(writer, history, swap);
        }
        tracked.shipped = swap.after;
        if (swap.after == tracked.original) tracked.foreign = false;
    }
    if (!ship.files.empty() || !ship.modsAdded.empty() || !ship.modsRemoved.empty()) history.record(std::move(ship));
}

}  // namespace lupatch
