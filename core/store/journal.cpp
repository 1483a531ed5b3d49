#include "store/journal.h"

#include <set>

#include "base/text.h"
#include "platform/whole_file.h"
#include "store/history_json.h"

namespace lupatch {
namespace {

void swapIn(Disk& disk, const Swap& swap, const fs::path& target) {
    if (swap.after.empty()) {
        disk.remove(target);
    } else {
        disk.rename(stagedFile(target), target);
    }
}

std::vector<FolderEntry> entriesIfAny(const fs::path& folder) {
    return isFolder(folder) ? listFolder(folder) : std::vector<FolderEntry>();
}

}  // namespace

fs::path swapTarget(const Store& store, std::string_view name) {
    return fullPath(below(store.home(), name));
}

fs::path stagedFile(const fs::path& target) {
    // A name of fixed length fits wherever the file's own does, and needs no record.
    return target.parent_path() / fmt::format(".lupatch-{:.12}.new", digestOf(asBytes(pathText(target.filename()))));
}

Digest digestOfFile(const fs::path& path) {
    return pathExists(path) ? within(pathText(path), [&] { return digestOf(InputFile(path)); }) : Digest();
}

void writeFlushed(Disk& disk, const fs::path& path, ByteView bytes) {
    const auto file = disk.create(path, {});
    file->write(bytes);
    file->flush();
}

void Journal::flushFolders(const std::vector<Swap>& swaps) {
    std::set<fs::path> folders;
    for (const Swap& swap : swaps) folders.insert(swapTarget(store_, swap.name).parent_path());
    for (const fs::path& folder : folders) disk_.flushFolder(folder);
}

void Journal::announce(const std::vector<Swap>& swaps) {
    const bool isNew = !isFolder(store_.folder());
    makeFolders(store_.versionsFolder(), disk_);
    makeFolders(store_.blobsFolder(), disk_);
    if (isNew) disk_.flushFolder(store_.home());
    disk_.create(store_.stagingFile(), {})->write(asBytes(swapsText(swaps)));
}

void Journal::commit(const std::vector<Swap>& swaps, const History& next) {
    const fs::path draft = store_.folder() / "journal.draft";
    // New files alone, as in a fresh output folder, leave nothing to remember.
    const bool remembers = !next.ledger.files.empty() || !next.ships.empty() || pathExists(store_.historyFile());
    writeFlushed(disk_, store_.nextHistoryFile(), asBytes(historyText(next)));
    writeFlushed(disk_, draft, asBytes(swapsText(swaps)));
    disk_.flushFolder(store_.versionsFolder());
    disk_.flushFolder(store_.blobsFolder());
    disk_.flushFolder(store_.folder());
    disk_.rename(draft, store_.journalFile());
    try {
        disk_.flushFolder(store_.folder());
        for (const Swap& swap : swaps) {
            const fs::path target = swapTarget(store_, swap.name);
            swapIn(disk_, swap, target);
        }
        flushFolders(swaps);
        disk_.rename(store_.nextHistoryFile(), store_.historyFile());
    } catch (const Error& error) {
        within(fmt::format("{}\nThe ship is half done, and the next command that writes will put it right. Rolling it "
                           "back failed too",
                           error.what()),
               [&] { rollBack(swaps); });
        throw;
    }
    try {
        close();
        if (!remembers) disk_.remove(store_.historyFile());
    } catch (const Error&) {
        // The ship has happened. The next one finds the journal and removes it.
    }
}

void Journal::close() {
    disk_.flushFolder(store_.folder());
    // The list of staged files goes first, since on its own it means that a ship stopped before its journal.
    disk_.remove(store_.stagingFile());
    disk_.remove(store_.journalFile());
}

void Journal::finish(const std::vector<Swap>& swaps) {
    for (const Swap& swap : swaps) {
        const fs::path target = swapTarget(store_, swap.name);
        if (digestOfFile(target) == swap.after) continue;
        swapIn(disk_, swap, target);
    }
    flushFolders(swaps);
    disk_.rename(store_.nextHistoryFile(), store_.historyFile());
}

std::vector<std::string> Journal::rollBack(const std::vector<Swap>& swaps) {
    // The staged files go first: that frees room, and keeps a later recovery from going forward again.
    for (const Swap& swap : swaps) disk_.remove(stagedFile(swapTarget(store_, swap.name)));
    std::vector<std::string> foreign;
    for (const Swap& swap : swaps) {
        const fs::path target = swapTarget(store_, swap.name);
        const Digest present = digestOfFile(target);
        if (present != swap.before && present != swap.after) foreign.push_back(swap.name);
        if (present != swap.after || present == swap.before) continue;
        if (swap.before.empty()) {
            disk_.remove(target);
            continue;
        }
        within(swap.name, [&] {
            const InputFile kept(store_.versionFile(swap.before));
            if (digestOf(kept) != swap.before) fail("its kept version is damaged");
            const auto file = disk_.create(stagedFile(target), target);
            file->copy(kept, 0, kept.size());
            file->flush();
        });
        disk_.rename(stagedFile(target), target);
    }
    flushFolders(swaps);
    disk_.remove(store_.journalFile());
    // While the journal exists, a missing next history means that the ship is committed.
    disk_.flushFolder(store_.folder());
    return foreign;
}

void Journal::removeLitter(std::set<Digest> spare) {
    removeLitter(store_.readHistory(HistoryDepth::Files), std::move(spare));
}

void Journal::removeLitter(const History& history, std::set<Digest> spare) {
    const std::set<Digest> versions = history.neededVersions();
    if (pathExists(store_.stagingFile())) {
        std::vector<Swap> staged;
        try {
            staged = readSwaps(store_.stagingFile());
        } catch (const Error&) {
            // It was cut short, so staging had not begun.
        }
        // Reading the files again is only worth it while some version is neither needed nor known to be spare.
        const bool hasUnknownVersion = std::ranges::any_of(
            entriesIfAny(store_.versionsFolder()),
            [&](const FolderEntry& entry) { return !versions.contains(entry.name) && !spare.contains(entry.name); });
        for (const Swap& swap : staged) {
            const fs::path target = swapTarget(store_, swap.name);
            disk_.remove(stagedFile(target));
            if (hasUnknownVersion) spare.insert(digestOfFile(target));
        }
    }
    disk_.remove(store_.nextHistoryFile());
    disk_.remove(store_.folder() / "journal.draft");
    if (!history.ledger.files.empty() && !history.isLost) {
        const std::string originals = originalsText(history.ledger);
        if (digestOfFile(store_.originalsFile()) != digestOf(asBytes(originals)))
            writeFile(store_.originalsFile(), asBytes(originals), disk_);
    }
    // Only versions known to be spare are removed. One that no history names may be somebody's only original.
    for (const FolderEntry& entry : entriesIfAny(store_.versionsFolder())) {
        const bool isSpare = spare.contains(entry.name) && !versions.contains(entry.name);
        if (isSpare || entry.name.ends_with(".draft")) disk_.remove(store_.versionsFolder() / entry.name);
    }
    const std::map<Digest, Blob> blobs = history.neededBlobs();
    for (const FolderEntry& entry : entriesIfAny(store_.blobsFolder())) {
        if (!history.isLost && !blobs.contains(entry.name)) disk_.remove(store_.blobsFolder() / entry.name);
    }
    disk_.remove(store_.stagingFile());
    for (const fs::path& folder : {store_.versionsFolder(), store_.blobsFolder(), store_.folder()}) {
        if (isFolder(folder) && listFolder(folder).empty()) disk_.remove(folder);
    }
}

void Journal::tidyAfter(const History& committed, const std::set<Digest>& spare) {
    try {
        if (!pathExists(store_.journalFile())) removeLitter(committed, spare);
    } catch (const Error&) {
        // The ship has happened, and the next one tidies again.
    }
}

void Journal::tidy(std::set<Digest> spare) {
    try {
        if (!pathExists(store_.journalFile())) removeLitter(std::move(spare));
    } catch (const Error&) {
        // Litter harms nothing.
    }
}

std::optional<std::string> Journal::recover() {
    if (!store_.hasUnfinishedShip()) return std::nullopt;
    if (!pathExists(store_.journalFile())) {
        removeLitter({});
        return "rolled back an interrupted ship: no file holds any part of it";
    }
    const std::vector<Swap> swaps = readSwaps(store_.journalFile());
    std::set<Digest> spare = store_.readHistory(HistoryDepth::Files).neededVersions();
    for (const Swap& swap : swaps) spare.insert(swap.before);
    const bool committed = !pathExists(store_.nextHistoryFile());
    const bool canFinish =
        committed || std::ranges::all_of(swaps, [&](const Swap& swap) {
            const fs::path target = swapTarget(store_, swap.name);
            const Digest present = digestOfFile(target);
            return present == swap.after || (present == swap.before && digestOfFile(stagedFile(target)) == swap.after);
        });
    std::string outcome = fmt::format("{} an interrupted ship of {}", canFinish ? "finished" : "rolled back",
                                      counted(swaps.size(), "file"));
    if (canFinish) {
        if (!committed) finish(swaps);
        close();
    } else if (const std::vector<std::string> foreign = rollBack(swaps); !foreign.empty()) {
        outcome += "; left alone, because another program has changed them since: " + listSome(foreign);
    }
    removeLitter(std::move(spare));
    return outcome;
}

}  // namespace lupatch
