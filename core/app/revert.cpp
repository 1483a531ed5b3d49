#include "app/revert.h"

#include "base/text.h"
#include "store/journal.h"

namespace lupatch {
namespace {

void refuseForeign(const std::vector<std::string>& files) {
    if (files.empty()) return;
    fail(
        "changed or removed by another program since lupatch wrote there: {}. No file was changed. With --force, that "
        "version is kept in the history and then replaced",
        listSome(files, 20));
}

}  // namespace

ShipRecord undoLastShip(Writer& writer, bool force) {
    const HistoryView& view = writer.view();
    const std::vector<const ShipRecord*> ships = view.ships();
    if (ships.empty()) {
        fail("there is no ship to undo{}",
             view.history().files.empty() ? "" : ". 'lupatch restore' brings back the original files");
    }
    ShipRecord undone = *ships.back();
    const auto position = ships.back() - view.history().ships.data();
    for (const ShipRecord& later : std::span(view.history().ships).subspan(position + 1)) {
        for (const ShippedFile& file : later.files) {
            if (std::ranges::count(undone.files, file.name, &ShippedFile::name) == 0) continue;
            fail("ship {} also changed {}, which a later ship changed again. Undo in {} instead", undone.number,
                 view.shownName(file.name), pathText(view.store().home()));
        }
    }

    std::vector<FileWrite> writes;
    std::vector<std::string> foreign;
    std::map<std::string, Digest> shipped;
    for (const ShippedFile& file : undone.files) {
        const fs::path path = view.pathOf(file.name);
        const std::optional<FileStamp> stamp = stampOf(path);
        const Digest present = digestOfFile(path);
        if (present == file.before) continue;
        if (present != file.after) foreign.push_back(view.shownName(file.name));
        shipped[file.name] = file.after;
        writes.push_back(writer.versionWrite(path, file.before));
        writes.back().expected = stamp;
    }
    if (!force) refuseForeign(foreign);

    ShipRecord shown = undone;
    for (ShippedFile& file : shown.files) file.name = view.shownName(file.name);
    writer.commit(writes, [&](History& history, const std::vector<Swap>& swaps) {
        for (const Swap& swap : swaps) {
            if (swap.before != shipped[swap.name]) keepForeignVersion(writer, history, swap);
        }
        for (const ShippedFile& file : undone.files) {
            TrackedFile& tracked = history.files[file.name];
            tracked.shipped = file.trackedBefore.shipped;
            tracked.foreign = file.trackedBefore.foreign;
        }
        std::erase_if(history.mods,
                      [&](const AppliedMod& mod) { return std::ranges::count(undone.modsAdded, mod.name) != 0; });
        history.mods.insert(history.mods.end(), undone.modsRemoved.begin(), undone.modsRemoved.end());
        history.ships.erase(history.ships.begin() + position);
    });
    return shown;
}

std::vector<std::string> restoreOriginals(Writer& writer, const FileFilter& filter, bool force) {
    const HistoryView& view = writer.view();
    std::vector<std::string> known =
        view.scope().file.empty() ? scanFolder(view.scope().folder).files : std::vector{view.scope().file};
    std::vector<FileWrite> writes;
    std::vector<std::string> restored;
    std::vector<std::string> foreign;
    std::vector<AppliedMod> mods = view.history().mods;
    for (const auto& [name, tracked] : view.history().files) {
        if (!view.inScope(name)) continue;
        known.push_back(view.shownName(name));
        if (!filter.admits(known.back())) continue;
        for (AppliedMod& mod : mods)
            std::erase_if(mod.copies, [&, &file = name](const ModdedCopy& copy) { return copy.file == file; });
        const fs::path path = view.pathOf(name);
        const std::optional<FileStamp> stamp = stampOf(path);
        const Digest present = digestOfFile(path);
        if (present == tracked.original) continue;
        if (present != tracked.shipped || tracked.foreign) foreign.push_back(known.back());
        restored.push_back(known.back());
        writes.push_back(writer.versionWrite(path, tracked.original));
        writes.back().expected = stamp;
    }
    filter.requireKnown({known.begin(), known.end()});
    if (!force) refuseForeign(foreign);
    std::erase_if(mods, [](const AppliedMod& mod) { return mod.copies.empty(); });
    if (writes.empty() && mods == view.history().mods) return {};
    writer.commit(writes, [&](History& history, const std::vector<Swap>& swaps) {
        ShipRecord record{.title = "restore"};
        history.replaceMods(mods, record);
        recordShip(writer, history, std::move(record), swaps);
    });
    return restored;
}

}  // namespace lupatch
