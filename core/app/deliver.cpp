#include "app/deliver.h"

#include "app/record_ship.h"
#include "base/text.h"
#include "platform/whole_file.h"
#include "store/guards.h"
#include "store/journal.h"
#include "store/outputs.h"

namespace lupatch {
namespace {

constexpr size_t kObjectionsShown = 20;

using WarningsByFile = std::vector<std::vector<std::string>>;

void requireGoAhead(const Plan& plan, const Delivery& delivery) {
    if (!plan.hiddenCopies.empty() && !delivery.skipUnreadable) {
        std::set<std::string> lines;
        for (const Problem& problem : plan.hiddenCopies) lines.insert(problem.file + ": " + problem.cause);
        failWith(Remedy::SkipUnreadable, "{}\nA copy of a value may be in there, so nothing was changed",
                 join({lines.begin(), lines.end()}, "\n"));
    }
    if (!plan.objections.empty() && !delivery.force) {
        std::vector<std::string> lines = plan.objections;
        lines.resize(std::min(lines.size(), kObjectionsShown));
        if (plan.objections.size() > lines.size())
            lines.push_back(fmt::format("and {} more", plan.objections.size() - lines.size()));
        failWith(Remedy::Force, "{}\nNo file was changed", join(lines, "\n"));
    }
    if (delivery.folder) return;
    if (plan.workspace) plan.workspace->history();
    requireOneGame(*plan.history);
    requireOriginalsKnown(*plan.history);
}

/// Where each file goes.
std::vector<fs::path> destinationsOf(const Plan& plan, const Delivery& delivery) {
    std::vector<fs::path> paths;
    if (!delivery.folder) {
        for (const FilePlan& file : plan.files) paths.push_back(file.file.path);
        return paths;
    }
    const fs::path out = fullPath(*delivery.folder);
    const bool isHidden = isWithin(out, plan.scope.folder) &&
                          ("/" + relativeName(out, plan.scope.folder)).find("/.") != std::string::npos;
    if (plan.scope.contains(out) && !isHidden) {
        fail("{} is inside the game, where the new files would count as more copies. Name a folder outside it",
             pathText(*delivery.folder));
    }
    for (const FilePlan& file : plan.files) {
        if (!file.base) fail("this takes {} out of the game, which no file in another folder can do", file.file.name);
        const fs::path& path = paths.emplace_back(below(out, file.file.name));
        if (fullPath(path) == fullPath(file.file.path))
            fail("{} is the game's own file. Name another folder", pathText(path));
        fs::path existing = path.parent_path();
        while (!pathExists(existing) && existing != existing.parent_path()) existing = existing.parent_path();
        if (!isFolder(existing)) fail("{}: expected a folder, but this is a file", pathText(existing));
        if (isFolder(path)) fail("{}: expected a file, but this is a folder", pathText(path));
    }
    return paths;
}

/// An output folder gets copied over a game, so a history in it would replace the game's. Replaced files are set aside.
void commitWithoutHistory(Writer& writer, std::vector<FileWrite> writes) {
    const fs::path out = writer.view()->scope().folder;
    const fs::path aside = out / ".lupatch-replaced";
    std::vector<std::string> replaced;
    for (size_t i = 0, count = writes.size(); i < count; ++i) {
        const fs::path old = writes[i].path;
        const Digest digest = digestOfFile(old);
        if (digest.empty()) continue;
        replaced.push_back(relativeName(old, out));
        writes.push_back(copyOf(old, digest, below(aside / digest, replaced.back())));
    }
    writer.commit(writes, [](History& /*history*/, const std::vector<Swap>& /*swaps*/) {});
    if (replaced.empty()) return;
    writer.feedback().warn(fmt::format("replaced, not merged with what was there: {}. The earlier files are kept in {}",
                                       listSome(replaced), pathText(aside)));
}

void commitPlan(Writer& writer, const Plan& plan, const std::vector<FileWrite>& writes) {
    const std::shared_ptr<const HistoryView> view = writer.view();
    if (view->fingerprint() != plan.history->fingerprint())
        fail("another ship was made since the game was read. Read the game again, and repeat the change");
    std::vector<KeptVersion> kept;
    writer.commit(writes, [&](History& history, const std::vector<Swap>& swaps) {
        kept = recordPlan(*view, history, plan, swaps);
    });
    const char* byWhom = view->history().isLost ? "" : " by another program";
    for (const KeptVersion& version : kept) {
        if (version.isEarlierOriginal) continue;
        writer.feedback().warn(fmt::format("{} had been changed{}. That version is kept as {}",
                                           view->shownName(version.file), byWhom,
                                           pathText(view->store().versionFile(version.digest))));
    }
}

/// A folder with a history is a game of its own, where the new files arrive as a ship that can be undone.
void writeToFolder(const fs::path& folder, const Plan& plan, std::vector<FileWrite> writes, const Feedback& feedback) {
    makeFolders(folder);
    Writer writer({folder, {}}, feedback);
    if (writer.view()->history().ledger.files.empty()) return commitWithoutHistory(writer, std::move(writes));
    std::map<fs::path, Blob> contents;
    for (size_t i = 0; i < writes.size(); ++i) {
        if (pathExists(writes[i].path)) contents[writes[i].path] = Blob::of(produceInMemory(plan.files[i]));
    }
    commitPlan(writer, planReplacing(writer.view(), plan.workspace->game().catalog(), contents, plan.title), writes);
}

void rememberAsOutput(const Plan& plan, const std::vector<fs::path>& paths, const Feedback& feedback) {
    try {
        const HistoryView& view = *plan.workspace->history();
        std::vector<Swap> swaps;
        std::vector<uint64_t> sizes;
        for (size_t i = 0; i < paths.size(); ++i) {
            swaps.push_back({plan.files[i].name, plan.files[i].present, digestOfFile(paths[i])});
            sizes.push_back(InputFile(paths[i]).size());
        }
        History next = view.history();
        recordPlan(view, next, plan, swaps);
        rememberOutput(view, next, sizes);
    } catch (const Error& error) {
        feedback.warn(
            fmt::format("if you copy these files over the game, keep its originals yourself: {}", error.what()));
    }
}

}  // namespace

void deliver(Plan& plan, const Delivery& delivery, const Feedback& feedback, Writer* writer) {
    requireGoAhead(plan, delivery);
    const std::vector<fs::path> paths = destinationsOf(plan, delivery);
    WarningsByFile warnings(plan.files.size());
    std::vector<FileWrite> writes;
    for (size_t i = 0; i < plan.files.size(); ++i) {
        if (!plan.step) plan.files[i].compression = delivery.compression;
        writes.push_back(plan.files[i].writeTo(paths[i], warnings[i]));
    }

    if (delivery.dryRun) {
        forEachIndex(paths.size(), "Checking", feedback, [&](size_t i) {
            within(plan.files[i].file.name, [&] {
                requireReplaceable(paths[i]);
                warnings[i] = plan.files[i].review();
            });
        });
    } else if (delivery.folder) {
        if (!paths.empty()) {
            writeToFolder(fullPath(*delivery.folder), plan, std::move(writes), feedback);
            rememberAsOutput(plan, paths, feedback);
        }
    } else if (!plan.changesNothing()) {
        std::optional<Writer> own;
        commitPlan(writer ? *writer : own.emplace(plan.scope, feedback), plan, writes);
    }
    for (size_t i = 0; i < warnings.size(); ++i) {
        for (const std::string& warning : warnings[i]) feedback.warn(plan.files[i].file.name + ": " + warning);
    }
    for (const std::string& objection : plan.objections) feedback.warn("forced: " + objection);
    for (const std::string& note : plan.notes) feedback.warn(note);
    for (const std::string& note : plan.effects.notes) feedback.warn(note);
}

Plan planReplacing(const std::shared_ptr<const HistoryView>& history, const Catalog& catalog,
                   const std::map<fs::path, Blob>& contents, std::string title) {
    Plan plan{.title = std::move(title),
              .scope = history->scope(),
              .history = history,
              .catalog = std::make_shared<const Catalog>(catalog),
              .ledger = history->history().ledger};
    ScriptComputer computer([&](const Blob& blob) { return history->readBlob(blob); });
    for (const auto& [path, content] : contents) {
        const std::string name = history->nameOf(path);
        const Digest present = digestOfFile(path);
        if (present == content.digest) continue;
        const TrackedFile before = plan.ledger.files.try_emplace(name, TrackedFile::untouched(present)).first->second;
        if (before.isAdded)
            fail("a mod has added {}, so replace it in that mod, and apply the mod again", history->shownName(name));
        if (present != before.shipped && present != before.original) plan.replacesForeign.insert(name);
        plan.ledger.resetFiles({name});

        const SourceFile file{history->shownName(name), path, kindOfFile(name, MemorySource(*content.bytes))};
        const auto version = std::make_shared<FileVersion>(file, content, *plan.catalog);
        FileVersion original(file, before.original == present ? path : history->versionFile(before.original),
                             before.original, catalog);
        try {
            takeScripts(plan.ledger, LayerKind::Own, name, original, *version, computer, catalog);
        } catch (const Error&) {
            // What was there first is damaged or no file of this kind, so there are no values to follow.
            plan.ledger.resetFiles({name});
        }
        rebaseFile(plan.ledger, name, content.digest, ReplacedBy::User);
        plan.files.push_back({name, file, present, version});
    }
    return plan;
}

Bytes produceInMemory(const FilePlan& file) {
    std::vector<std::string> warnings;
    const FileWrite write = file.writeTo({}, warnings);
    MemorySink written;
    write.produce(written);
    write.confirm(MemorySource(written.bytes));
    return std::move(written.bytes);
}

}  // namespace lupatch
