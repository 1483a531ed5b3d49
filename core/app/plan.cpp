#include "app/plan.h"

#include "app/added_files.h"
#include "app/carry_over.h"
#include "app/left_out_code.h"
#include "base/text.h"
#include "change/text_changes.h"
#include "game/load.h"
#include "store/editions.h"

namespace lupatch {
namespace {

using ClaimsByScript = std::map<ScriptKey, ScriptClaims>;

/// One file that the change of layers reaches.
struct FileJob {
    std::string name;
    std::set<std::string> scripts;
    bool changesRecords = false;
    const GameFile* file = nullptr;
    Digest present;
    std::map<std::string, std::shared_ptr<const ComputedScript>> computed;
    std::optional<FilePlan> plan;
};

class LayerPlanner {
public:
    LayerPlanner(const WorkspacePointer& workspace, Stack wanted, Feedback feedback)
        : workspace_(*workspace), game_(workspace->game()), feedback_(std::move(feedback)) {
        plan_.scope = game_.scope();
        plan_.workspace = workspace;
        if (workspace_.hasHistory()) plan_.history = workspace_.history();
        plan_.ledger = {workspace_.ledger().files, workspace_.ledger().scripts, std::move(wanted)};
        plan_.notes = workspace_.carriedOver().notes;
        newFiles_ = planAddedFiles(workspace_, plan_);
        recordsAfter_ = recordWinnersOf(plan_.ledger.stack);
        recordChanges_ = changesBetween(recordWinnersOf(workspace_.ledger().stack), recordsAfter_);
        before_ = claimsOf(workspace_.ledger().stack);
        after_ = claimsOf(plan_.ledger.stack);
    }

    Plan plan(bool withEffects) {
        findJobs();
        forEachFile("Checking", [&](FileJob& job) { job.present = presentDigestOf(*job.file, game_.catalog()); });
        for (const FileJob& job : jobs_) track(job);
        BuildContext context{game_.catalog(), workspace_.computer(), plan_.history.get(), after_, recordsAfter_};
        forEachFile("Preparing", [&](FileJob& job) { build(context, job); });

        for (FileJob& job : jobs_) collect(job);
        for (const auto& [name, file] : newFiles_) buildNewFile(context, name, file);
        noteRemovedContainers();
        if (withEffects) plan_.effects = effectsOf(game_, transitions_, containers_, workspace_.computer());
        for (const auto& [key, change] : recordChanges_) {
            if (!key.isWholeFile() && comesOrGoes(key.file)) continue;
            plan_.effects.values.push_back(change);
            if (plan_.history) plan_.effects.values.back().copies[0].file = plan_.history->shownName(key.file);
        }
        findHiddenCopies();
        plan_.hiddenCopies.insert(plan_.hiddenCopies.end(), unreadable_.begin(), unreadable_.end());
        dropEditsThatChangeNothing();
        plan_.changesLayers = plan_.ledger.stack != workspace_.ledger().stack || !workspace_.replaced().names.empty();
        for (const score::Finding& hang : plan_.effects.hangs) plan_.objections.push_back(hang.text);
        if (const std::set<std::string>& backups = workspace_.backups(); !backups.empty() && !plan_.files.empty())
            plan_.notes.push_back("left alone, as backups: " + listSome({backups.begin(), backups.end()}));
        return std::move(plan_);
    }

private:
    void forEachFile(std::string_view stage, const std::function<void(FileJob&)>& work) {
        forEachIndex(jobs_.size(), stage, feedback_,
                     [&](size_t i) { within(jobs_[i].file->name, [&] { work(jobs_[i]); }); });
    }

    void findHiddenCopies() {
        std::vector<ScriptCopy> scripts;
        std::set<StringName> strings;
        for (const ScriptTransition& transition : transitions_) {
            if (transition.copy.script->language == Language::Text) {
                strings.merge(changedStrings(*transition.copy.script, transition.after->payload));
            } else {
                scripts.push_back(transition.copy);
            }
        }
        plan_.hiddenCopies = game_.problemsBlocking(scripts);
        if (std::ranges::any_of(jobs_, &FileJob::changesRecords)) {
            std::ranges::copy(game_.folderProblems(), std::back_inserter(plan_.hiddenCopies));
            for (const GameFile& file : game_.files()) {
                if (!file.isReadable()) plan_.hiddenCopies.push_back({file.name, file.whyUnreadable});
            }
        }
        if (!strings.empty())
            std::ranges::copy(game_.text().problemsBlocking(strings), std::back_inserter(plan_.hiddenCopies));
    }

    /// True for an added file that is written afresh, or is not to be there.
    bool comesOrGoes(const std::string& name) const {
        const auto tracked = plan_.ledger.files.find(name);
        return tracked != plan_.ledger.files.end() && tracked->second.isAdded && tracked->second.shipped.empty();
    }

    void findJobs() {
        std::map<std::string, FileJob> byName;
        for (const auto& [key, claims] : after_) {
            if (claims.digest() != claimsIn(before_, key).digest()) byName[key.file].scripts.insert(key.script);
        }
        for (const auto& [key, claims] : before_) {
            if (!after_.contains(key)) byName[key.file].scripts.insert(key.script);
        }
        for (const auto& [key, change] : recordChanges_) byName[key.file].changesRecords = true;
        // What another program has made of an asset is in the base, where the layers' own bytes make a difference.
        for (const auto& [key, winner] : recordsAfter_) {
            const auto tracked = plan_.ledger.files.find(key.file);
            if (winner.change->isOriginal() && tracked != plan_.ledger.files.end() && tracked->second.foreign &&
                !workspace_.ledger().stack.own().records.contains(key) && winner.layer->kind == LayerKind::Own)
                byName[key.file].changesRecords = true;
        }

        for (auto& [name, job] : byName) {
            if (comesOrGoes(name)) continue;
            job.name = name;
            job.file = game_.findFile(name);
            if (job.file && job.file->isReadable()) {
                jobs_.push_back(std::move(job));
            } else {
                passOver(job);
            }
        }
    }

    /// Should a file that is gone or damaged come back, its scripts will count as another program's work.
    void passOver(const FileJob& job) {
        const HistoryView& history = *workspace_.history();
        if (!history.inScope(job.name))
            fail("this would also change {}, which is not open. Open {} instead", history.shownName(job.name),
                 pathText(history.store().home()));
        if (job.file) unreadable_.push_back({job.file->name, job.file->whyUnreadable});
        for (const std::string& script : job.scripts) plan_.ledger.scripts.erase({job.name, script});
    }

    /// The workspace knows of changed scripts and containers. Other programs' other changes only show in the digest.
    void track(const FileJob& job) {
        const TrackedFile& tracked =
            plan_.ledger.files.try_emplace(job.name, TrackedFile::untouched(job.present)).first->second;
        if (tracked.shipped == job.present) return;
        if (isNewEdition(*plan_.history, workspace_.ledger(), job.name, job.present, game_.catalog())) {
            // Its scripts are those of the earlier original, so every value keeps its place.
            plan_.ledger.files[job.name] = TrackedFile::untouched(job.present);
            return;
        }
        rebaseFile(plan_.ledger, job.name, job.present, ReplacedBy::OtherProgram);
    }

    void build(BuildContext& context, FileJob& job) {
        FileBuilder builder(context, job.name, *job.file, plan_.ledger.files.at(job.name), job.present, job.file);
        bool changes = job.changesRecords;
        for (const std::string& script : job.scripts) {
            const std::shared_ptr<const ComputedScript> computed = builder.compute(script);
            const Script* now = game_.findCopy(job.name, script).script;
            changes = changes || (computed && now && digestOf(computed->payload.bytes) != now->digest);
        }
        if (changes) job.plan = builder.finish(plan_.ledger);
        job.computed = builder.computed();
    }

    void buildNewFile(BuildContext& context, const std::string& name, const NewFile& added) {
        const SourceFile file{plan_.history->shownName(name), plan_.history->pathOf(name)};
        FileBuilder builder(context, name, file, plan_.ledger.files.at(name), added.present, nullptr);
        within(file.name, [&] {
            for (auto entry = after_.lower_bound({name}); entry != after_.end() && entry->first.file == name; ++entry) {
                const auto& [key, claims] = *entry;
                const std::shared_ptr<const ComputedScript> computed = builder.compute(key.script);
                if (!computed) continue;
                plan_.ledger.scripts[key] = ShippedScript::of(*computed);
                if (key.script != kTextKey) containers_.scripts[key] = {&claims, computed};
            }
            plan_.files.push_back(builder.finish(plan_.ledger));
        });
        if (added.container) containers_.added.push_back(*added.container);
    }

    void noteRemovedContainers() {
        for (const GameFile& file : game_.files()) {
            if (!file.addedAs.empty() && comesOrGoes(file.historyName)) containers_.removed.insert(file.historyName);
        }
        // If nothing else is open, no game is left to check.
        if (containers_.removed.size() == game_.files().size() && containers_.added.empty()) containers_ = {};
    }

    void collect(FileJob& job) {
        if (job.plan) plan_.files.push_back(std::move(*job.plan));
        for (const auto& [script, computed] : job.computed) {
            const ScriptKey key{job.name, script};
            const ScriptCopy copy = game_.findCopy(job.name, script);
            if (!copy.script) continue;
            ShippedScript& shipped = plan_.ledger.scripts[key];
            if (!computed->leftOut.empty()) objectToNewLosses(*copy.script, computed->leftOut, key);
            shipped = ShippedScript::of(*computed);
            transitions_.push_back({copy, &claimsIn(before_, key), &claimsIn(after_, key), computed});
            const Script* original = copy.file->originalOf(*copy.script);
            if (original && original->digest == shipped.digest && shipped == ShippedScript{shipped.digest})
                plan_.ledger.scripts.erase(key);
        }
    }

    void objectToNewLosses(const Script& script, const std::vector<LeftOutCode>& leftOut, const ScriptKey& key) {
        const std::vector<LeftOutCode> known = shippedLeftOutCode(workspace_, key);
        for (const LeftOutCode& code : leftOut) {
            const auto coversIt = [&](const LeftOutCode& old) {
                return old.layer.id() == code.layer.id() && (old.isAll || old.lines == code.lines);
            };
            if (std::ranges::none_of(known, coversIt)) objectTo(script, code, key);
        }
    }

    /// Code that loses to another mod's was settled by the order or by a choice. The user's own, and code that fits
    /// nowhere, must not drop out of the game unasked.
    void objectTo(const Script& script, const LeftOutCode& code, const ScriptKey& key) {
        const auto isChosenLoser = [&](const Claim<CodeChange>& claim) {
            return claim.layer->id() == code.layer.id() &&
                   (code.layer.kind == LayerKind::Mod ||
                    std::ranges::count(claim.change->yieldsTo, code.rival->id()) != 0);
        };
        const std::string words =
            code.rival ? fmt::format("in the script {}, this code of {} conflicts with that of {}, and is left out: {}",
                                     script.name, code.layer.title(), code.rival->title(), code.explanation())
                       : fmt::format("{} code of {} does not fit the script {}, and is left out: {}",
                                     code.isAll ? "the" : "some", code.layer.title(), script.name, code.explanation());
        const bool isSettled = code.rival && std::ranges::any_of(claimsIn(after_, key).code, isChosenLoser);
        std::vector<std::string>& list = isSettled || isCarriedOver(code.layer, key) ? plan_.notes : plan_.objections;
        if (std::ranges::count(list, words) == 0) list.push_back(words);
    }

    /// An update of the game has taken such code out already, so no ship loses it.
    bool isCarriedOver(const LayerInfo& layer, const ScriptKey& key) const {
        if (!workspace_.replaced().names.contains(key.file)) return false;
        const auto idIn = [&](const ScriptClaims& claims) {
            const auto claim = std::ranges::find(claims.code, layer.id(),
                                                 [](const Claim<CodeChange>& one) { return one.layer->id(); });
            return claim == claims.code.end() ? std::nullopt : std::optional(claim->change->id());
        };
        return idIn(claimsOn(workspace_.layersToShip(), key)) == idIn(claimsIn(after_, key));
    }

    /// Setting a value back leaves no trace in the user's layer, unless it is set back against some other layer. A
    /// mod's code counts as such, since its next version may have another number, unless the user asked for just its
    /// number.
    void dropEditsThatChangeNothing() {
        Stack& stack = plan_.ledger.stack;
        std::vector<ValueKey> idle;
        for (const ScriptTransition& transition : transitions_) {
            const ComputedScript& script = *transition.after;
            for (size_t i = 0; i < script.places.size(); ++i) {
                const auto claims = transition.claimsAfter->values.find(script.places[i]);
                if (claims == transition.claimsAfter->values.end() || claims->second.size() != 1) continue;
                const LayerInfo* writer = transition.claimsAfter->writerOf(script.places[i]);
                const bool pinsModsValue =
                    writer && writer->kind == LayerKind::Mod && claims->second[0].change->formula != kOriginalFormula;
                if (script.values[i] == script.written[i] && !pinsModsValue)
                    idle.push_back({keyOf(transition.copy), script.places[i]});
            }
        }
        for (const ValueKey& key : idle) {
            const auto waitsToClaimIt = [&](const Layer& layer) {
                return !layer.info.enabled && layer.changes.values.contains(key);
            };
            if (stack.own().values.contains(key) && std::ranges::none_of(stack.layers, waitsToClaimIt))
                stack.own().values.erase(key);
        }
    }

    const Workspace& workspace_;
    const Game& game_;
    Feedback feedback_;
    Plan plan_;
    ClaimsByScript before_;
    ClaimsByScript after_;
    RecordWinners recordsAfter_;
    std::vector<std::pair<RecordKey, Change>> recordChanges_;
    std::map<std::string, NewFile> newFiles_;
    ContainerChanges containers_;
    std::vector<FileJob> jobs_;
    std::vector<Problem> unreadable_;
    std::vector<ScriptTransition> transitions_;
};

}  // namespace

std::vector<std::string> Plan::fileNames() const {
    std::vector<std::string> names;
    for (const FilePlan& plan : files) names.push_back(plan.file.name);
    return names;
}

Plan planLayers(const WorkspacePointer& workspace, Stack wanted, std::string title, const Feedback& feedback) {
    Plan plan = LayerPlanner(workspace, std::move(wanted), feedback).plan(true);
    plan.title = std::move(title);
    return plan;
}

Plan planLayersQuietly(const WorkspacePointer& workspace, Stack wanted) {
    return LayerPlanner(workspace, std::move(wanted), {}).plan(false);
}

}  // namespace lupatch
