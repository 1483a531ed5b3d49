#include "app/ship.h"

#include <mutex>
#include "base/text.h"
#include "game/load.h"
#include "game/payload.h"
#include "platform/whole_file.h"
#include "store/journal.h"

namespace lupatch {
namespace {

/// What a plan does to one file.
struct FileJob {
    const GameFile* file = nullptr;
    std::map<uint32_t, lua::NumberEdits> edits;
    NewPayloads payloads;
    /// Every script ends up as in the original.
    bool backToOriginal = false;
    std::vector<std::string> warnings;
};

bool isBackToOriginal(const FileJob& job) {
    return job.file->originalPath &&
           std::ranges::equal(
               job.file->scripts, job.file->originalScripts, [&](const Script& now, const Script& first) {
                   const auto changed = job.payloads.find(now.slot);
                   return first.digest == (changed == job.payloads.end() ? now.digest : digestOf(changed->second));
               });
}

/// Edits each distinct script once, so that most copies need not be opened before they are written.
class PayloadBuilder {
public:
    explicit PayloadBuilder(const Catalog& catalog) : catalog_(catalog) {}

    void build(FileJob& job) {
        const GameFile& file = *job.file;
        std::optional<OpenGameFile> open;
        std::optional<InputFile> originalBytes;
        std::unique_ptr<ScriptFile> originals;
        for (const Script& script : file.scripts) {
            if (const auto edits = job.edits.find(script.slot); edits != job.edits.end()) {
                if (job.payloads.contains(script.slot))
                    fail("script {} has both new numbers and new code; ship one of the two first", script.name);
                const Script* first = file.originalOf(script);
                const bool wasEdited = first && first->digest != script.digest;
                job.payloads[script.slot] = once(recipeOf(script, wasEdited ? first : nullptr, edits->second), [&] {
                    if (!open) open.emplace(file, catalog_);
                    if (wasEdited && !originals)
                        originals = ScriptFile::open(file, originalBytes.emplace(*file.originalPath), catalog_);
                    return within("script " + script.name, [&] {
                        return editPayload(*open->scripts().find(script.slot), edits->second,
                                           wasEdited ? originals->find(first->slot) : nullptr);
                    });
                });
            }
            const auto made = job.payloads.find(script.slot);
            if (made != job.payloads.end() && digestOf(made->second) == script.digest) job.payloads.erase(made);
        }
        job.backToOriginal = isBackToOriginal(job);
    }

private:
    static std::string recipeOf(const Script& script, const Script* original, const lua::NumberEdits& edits) {
        std::string recipe = fmt::format("{} {} {}", script.digest, script.fixedSize, original ? original->digest : "");
        for (const auto& [literal, number] : edits) recipe += fmt::format(" {}={}", literal, number.text());
        return recipe;
    }

    Bytes once(const std::string& recipe, const std::function<Bytes()>& make) {
        std::unique_lock lock(mutex_);
        if (const auto known = made_.find(recipe); known != made_.end()) return known->second;
        lock.unlock();
        Bytes bytes = make();
        lock.lock();
        return made_[recipe] = std::move(bytes);
    }

    const Catalog& catalog_;
    std::mutex mutex_;
    std::map<std::string, Bytes> made_;
};

std::vector<FileJob> prepareJobs(const Game& game, const ShipPlan& plan, const Feedback& feedback) {
    std::map<const GameFile*, FileJob> byFile;
    for (const Change& change : plan.changes)
        byFile[change.copy.file].edits[change.copy.script->slot][change.copy.use->literal] = change.value;
    for (const ScriptChange& change : plan.scripts) byFile[change.file].payloads[change.script->slot] = change.payload;
    std::vector<FileJob> jobs;
    for (auto& [file, job] : byFile) {
        job.file = file;
        jobs.push_back(std::move(job));
    }
    PayloadBuilder builder(game.catalog());
    forEachIndex(jobs.size(), "Preparing", feedback,
                 [&](size_t i) { within(jobs[i].file->name, [&] { builder.build(jobs[i]); }); });
    std::erase_if(jobs, [](const FileJob& job) { return job.payloads.empty(); });
    return jobs;
}

/// Passes on each file's warnings, and returns the files' names.
std::vector<std::string> reportJobs(const std::vector<FileJob>& jobs, const Feedback& feedback) {
    std::vector<std::string> names;
    for (const FileJob& job : jobs) {
        for (const std::string& warning : job.warnings) feedback.warn(job.file->name + ": " + warning);
        names.push_back(job.file->name);
    }
    return names;
}

/// The file stays open only from when it is produced until it is confirmed.
FileWrite rewriteOf(FileJob& job, const Game& game, lu::Compression compression, const fs::path& path) {
    const auto open = std::make_shared<std::optional<OpenGameFile>>();
    const auto produce = [&job, &game, open, compression](ByteSink& out) {
        const ScriptFile& scripts = open->emplace(*job.file, game.catalog(), Purpose::Rewrite).scripts();
        job.warnings = scripts.review(job.payloads, compression);
        scripts.write(job.payloads, compression, out);
    };
    const auto confirm = [&job, open](const ByteSource& written) {
        (*open)->scripts().confirm(job.payloads, written);
        open->reset();
    };
    return {path, std::nullopt, produce, confirm};
}

/// Only lupatch has changed the file, and all of that is being taken back: then it gets its very first bytes.
bool canTakeOriginal(const Writer& writer, const FileJob& job) {
    const TrackedFile* tracked = writer.view().tracked(job.file->path);
    return job.backToOriginal && tracked && !tracked->foreign && digestOfFile(job.file->path) == tracked->shipped;
}

void commitPlan(Writer& writer, const std::vector<FileWrite>& writes, const ShipPlan& plan, bool withMods) {
    writer.commit(writes, [&](History& history, const std::vector<Swap>& swaps) {
        ShipRecord record{.title = plan.title};
        for (const ChangeSummary& change : summarise(plan.reportedChanges())) {
            record.values.push_back({change.name, change.before, change.after, change.files.size()});
        }
        if (withMods && plan.mods) history.replaceMods(*plan.mods, record);
        recordShip(writer, history, std::move(record), swaps);
    });
}

/// An output folder gets copied over a game, so a history in it would replace the game's. Replaced files are set aside.
void commitWithoutHistory(Writer& writer, std::vector<FileWrite> writes) {
    const fs::path& out = writer.view().scope().folder;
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

}  // namespace

std::vector<Change> ShipPlan::reportedChanges() const {
    std::vector<Change> all = changes;
    all.insert(all.end(), implied.begin(), implied.end());
    return all;
}

std::vector<ScriptCopy> ShipPlan::changedScripts() const {
    std::vector<ScriptCopy> copies;
    for (const Change& change : changes) copies.push_back({change.copy.file, change.copy.script});
    for (const ScriptChange& change : scripts) copies.push_back({change.file, change.script});
    return copies;
}

std::vector<ChangeSummary> summarise(const std::vector<Change>& changes) {
    std::vector<ChangeSummary> rows;
    std::map<std::tuple<std::string_view, std::string_view, std::string>, size_t> rowOf;
    for (const Change& change : changes) {
        const Use& use = *change.copy.use;
        const size_t row = rowOf.try_emplace({use.name, use.text, change.text()}, rows.size()).first->second;
        if (row == rows.size()) rows.push_back({use.name, use.text, change.text()});
        rows[row].files.push_back(change.copy.file->name);
    }
    return rows;
}

std::vector<std::string> rehearseShip(const Game& game, const ShipPlan& plan, const Feedback& feedback) {
    std::vector<FileJob> jobs = prepareJobs(game, plan, feedback);
    forEachIndex(jobs.size(), "Checking", feedback, [&](size_t i) {
        FileJob& job = jobs[i];
        job.warnings = within(job.file->name, [&] {
            return OpenGameFile(*job.file, game.catalog()).scripts().review(job.payloads, plan.compression);
        });
    });
    return reportJobs(jobs, feedback);
}

std::vector<std::string> ship(Writer& writer, const Game& game, const ShipPlan& plan) {
    std::vector<FileJob> jobs = prepareJobs(game, plan, writer.feedback());
    if (jobs.empty() && (!plan.mods || *plan.mods == writer.view().history().mods)) return {};
    std::vector<FileWrite> writes;
    for (FileJob& job : jobs) {
        const fs::path& path = job.file->path;
        writes.push_back(canTakeOriginal(writer, job) ? writer.versionWrite(path, writer.view().tracked(path)->original)
                                                      : rewriteOf(job, game, plan.compression, path));
        writes.back().expected = job.file->stamp;
    }
    commitPlan(writer, writes, plan, true);
    return reportJobs(jobs, writer.feedback());
}

std::vector<std::string> shipTo(const fs::path& folder, const Game& game, const ShipPlan& plan,
                                const Feedback& feedback) {
    const fs::path out = fullPath(folder);
    const bool hidden = isWithin(out, game.scope().folder) &&
                        ("/" + relativeName(out, game.scope().folder)).find("/.") != std::string::npos;
    if (game.scope().contains(out) && !hidden) {
        fail("{} is inside the game, where the new files would count as more copies. Name a folder outside it",
             pathText(folder));
    }
    std::vector<FileJob> jobs = prepareJobs(game, plan, feedback);
    if (jobs.empty()) return {};
    std::vector<FileWrite> writes;
    for (FileJob& job : jobs) {
        const fs::path path = below(out, job.file->name);
        if (fullPath(path) == fullPath(job.file->path))
            fail("{} is the game's own file. Name another folder", pathText(path));
        writes.push_back(rewriteOf(job, game, plan.compression, path));
    }
    makeFolders(out);
    Writer writer({out, {}}, feedback);
    writer.view().history().files.empty() ? commitWithoutHistory(writer, std::move(writes))
                                          : commitPlan(writer, writes, plan, false);
    return reportJobs(jobs, feedback);
}

std::optional<Bytes> shipInMemory(const Game& game, const ShipPlan& plan) {
    std::vector<FileJob> jobs = prepareJobs(game, plan, {});
    if (jobs.empty()) return std::nullopt;
    const FileWrite write = rewriteOf(jobs[0], game, plan.compression, {});
    MemorySink written;
    write.produce(written);
    write.confirm(MemorySource(written.bytes));
    return std::move(written.bytes);
}

void shipFile(FileWrite write, std::string title, const Feedback& feedback) {
    write.path = fullPath(write.path);
    if (isFolder(write.path))
        fail("{}: expected the name of a file to write, but this is a folder", pathText(write.path));
    makeFolders(write.path.parent_path());
    Writer writer({write.path.parent_path(), pathText(write.path.filename())}, feedback);
    commitPlan(writer, {write}, {.title = std::move(title)}, false);
}

}  // namespace lupatch
