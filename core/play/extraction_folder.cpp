#include "play/extraction_folder.h"

#include "base/hash.h"
#include "files/ports.h"
#include "files/wrong_input.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

/// Follows no link.
void removeContents(const fs::path& folder, Disk& disk) {
    for (const FolderEntry& entry : listFolder(folder)) {
        const fs::path path = below(folder, entry.name);
        if (entry.type == FolderEntry::Type::Folder && !entry.isLink) removeContents(path, disk);
        disk.remove(path);
    }
}

/// A link in its place would have us empty some other folder.
bool isRealFolder(const fs::path& path) {
    return isFolder(path) && fullPath(path) == path;
}

void requireNothingAt(const fs::path& path) {
    if (pathExists(path)) fail("{}: this has appeared meanwhile, and it will not be overwritten", pathText(path));
}

void emptyInto(const fs::path& from, const fs::path& to, Disk& disk) {
    std::vector<FolderEntry> entries = listFolder(from);
    // An emulator does not know our hidden folder, but it starts nothing without the game's program.
    std::ranges::stable_sort(entries, {}, [](const FolderEntry& entry) { return isXboxProgramName(entry.name); });
    for (const FolderEntry& entry : entries) {
        requireNothingAt(below(to, entry.name));
        disk.rename(below(from, entry.name), below(to, entry.name));
    }
    disk.remove(from);
}

}  // namespace

ExtractionFolder::ExtractionFolder(const fs::path& target, const Feedback& feedback, Disk& disk)
    : disk_(disk), target_(target) {
    requireEmptyTarget();
    const Digest nameDigest = digestOf(asBytes(pathText(target.filename())));
    const fs::path beside = target.parent_path() / fmt::format("{}-{}", kExtractingName, nameDigest.substr(0, 8));
    hidden_ = isFolder(target) ? target / kExtractingName : beside;
    makeFolders(hidden_, disk);
    if (!isRealFolder(hidden_)) fail("{}: this is a link. Remove it", pathText(hidden_));
    lock_.emplace(hidden_, [&] { feedback.warn("waiting for another lupatch to finish"); });

    // The other one may have filled the target, or have failed and removed the hidden folder.
    requireEmptyTarget();
    makeFolders(hidden_, disk);
    removeContents(hidden_, disk);
}

ExtractionFolder::~ExtractionFolder() {
    if (isComplete_) return;
    try {
        removeContents(hidden_, disk_);
        disk_.remove(hidden_);
    } catch (...) {
        // What is left is still hidden, and the next extraction clears it.
    }
}

void ExtractionFolder::requireEmptyTarget() const {
    std::error_code ignored;
    if (!isFolder(target_)) {
        if (pathExists(target_) || fs::is_symlink(target_, ignored))
            fail("{}: expected a new or empty folder, but this is a file or a broken link", pathText(target_));
        return;
    }
    for (const FolderEntry& entry : listFolder(target_)) {
        if (entry.name == kExtractingName) continue;
        fail("{}: the folder is not empty, and nothing in it will be overwritten. Name a new folder",
             pathText(target_));
    }
}

void ExtractionFolder::publish() {
    const bool isInside = hidden_.parent_path() == target_;
    const fs::path complete = isInside ? target_ / kExtractedName : target_;
    requireNothingAt(complete);
    disk_.rename(hidden_, complete);
    isComplete_ = true;
    if (isInside) emptyInto(complete, target_, disk_);
}

bool ExtractionFolder::finishInterrupted(const fs::path& target, Disk& disk) {
    const fs::path complete = target / kExtractedName;
    if (!isRealFolder(complete)) return false;
    const FolderLock lock(complete, [] {});
    if (!isFolder(complete)) return false;
    emptyInto(complete, target, disk);
    return true;
}

}  // namespace lupatch
