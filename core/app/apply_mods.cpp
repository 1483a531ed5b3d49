#include "app/apply_mods.h"

#include "app/left_out_code.h"
#include "app/mod_list.h"
#include "app/requirements.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/take_script.h"
#include "game/suggest.h"
#include "mods/mod_art.h"
#include "mods/mod_file.h"
#include "platform/whole_file.h"
#include "resolve/code_conflicts.h"

namespace lupatch {
namespace {

/// Each mod once.
std::vector<const Mod*> distinctMods(const std::vector<Mod>& mods) {
    std::map<std::string, const Mod*> byName;
    std::vector<const Mod*> distinct;
    for (const Mod& mod : mods) {
        const auto [known, isNew] = byName.try_emplace(lowerCase(mod.name), &mod);
        if (!isNew && modBytes(*known->second) != modBytes(mod))
            fail("two different mods are both named {}, which is a conflict. Apply one of them", mod.name);
        if (isNew) distinct.push_back(&mod);
    }
    return distinct;
}

/// As LayerInfo::appliedTo has it.
std::string openPartOf(const HistoryView& history) {
    const Scope& scope = history.scope();
    if (!scope.file.empty()) return history.nameOf(scope.path());
    const fs::path& home = history.store().home();
    return scope.folder != home && isWithin(scope.folder, home) ? history.nameOf(scope.folder) + "/" : "";
}

/// A mod goes above the others. In the place of one with its name, it takes over that one's switch and choices.
NewMods enterMods(const Workspace& workspace, const std::vector<const Mod*>& mods, Stack& stack) {
    std::unordered_map<std::string, size_t> positionOf;
    for (const Layer& layer : stack.mods()) positionOf.emplace(layer.info.id(), positionOf.size());
    NewMods newMods;
    for (const Mod* mod : mods) {
        requireSameGame(workspace.game(), *mod);
        LayerInfo info = layerInfoOf(*mod);
        info.appliedTo = openPartOf(*workspace.history());
        const auto [position, isNew] = positionOf.try_emplace(info.id(), stack.modCount());
        Layer& layer = isNew ? stack.addMod({}) : stack.layers[position->second];
        newMods[info.id()] = layer.changes;

        // Resolving replaces all of the earlier version that it can reach, and carries its choices over.
        layer.changes.forEachMap([](auto& changes) {
            for (auto& entry : changes) entry.second.isResolved = true;
        });
        layer.changes.add(partOutOfReach(workspace, layer.changes));
        layer.changes.renameFiles([&](const std::string& file) {
            const auto tracked = workspace.ledger().files.find(file);
            const bool isAdded = tracked != workspace.ledger().files.end() && tracked->second.isAdded;
            const bool isGone = !isAdded && !workspace.game().findFile(file) && workspace.history()->inScope(file);
            return isGone ? std::nullopt : std::optional(file);
        });
        info.enabled = layer.info.enabled;
        info.options = std::move(layer.info.options);
        info.idleChoices = std::move(layer.info.idleChoices);
        layer.info = std::move(info);
    }
    return newMods;
}

/// A profile's mods go above the others, in its order and as it has them.
void arrangeAsIn(const ModProfile& profile, Stack& stack, Preferences& preferences) {
    for (const LayerInfo& wanted : profile.mods) {
        Layer* layer = stack.find(wanted.id());
        if (!layer) fail("the profile {} is damaged: its file of {} is another mod's", profile.name, wanted.name);
        layer->info.enabled = wanted.enabled;
        layer->info.options = wanted.options;
        setChoices(*layer, wanted.idleChoices);
        std::rotate(layer, layer + 1, stack.layers.data() + stack.modCount());
        preferences.settledMods.insert(wanted.id());
    }
    stack.ownInfo().profiles.try_emplace(profile.name, Blob::of(modProfileBytes(profile)));
}

/// Returns a warning for each earlier choice that no longer fits.
std::vector<std::string> chooseOptions(const std::vector<const Mod*>& mods, const ChosenOptions& typed, Stack& stack) {
    const auto positionOf = [&] {
        std::unordered_map<std::string, LayerInfo*> layers;
        for (Layer& layer : stack.mods()) layers.emplace(layer.info.name, &layer.info);
        return layers;
    }();
    std::vector<std::string> notes;
    std::vector<ModOption> all;
    for (const Mod* mod : mods) {
        LayerInfo& info = *positionOf.at(mod->name);
        for (const ModOption& option : typed.empty() ? std::vector<ModOption>() : optionsOf(*mod)) {
            all.push_back(option);
            if (typed.contains(option.name))
                info.options[option.name] = parseOptionValue(option, typed.at(option.name)).text();
        }
        std::ranges::move(fitOptionsTo(*mod, info), std::back_inserter(notes));
    }
    for (const auto& entry : typed) optionNamed(all, entry.first);
    return notes;
}

/// An author who applies a mod to the game that it was made from has its code already, and means it once. The two
/// patches differ if a number in the added code was set afterwards, so those numbers become part of the author's code.
void recogniseOwnCode(const Workspace& workspace, const Layer& mod, ChangeSet& own) {
    std::vector<ScriptKey> scripts;
    for (const auto& [script, code] : mod.changes.code) {
        if (code.isResolved && own.code.contains(script) && own.code.at(script).id() != code.id())
            scripts.push_back(script);
    }
    ScriptComputer& computer = workspace.computer();
    forEachOriginal(workspace, scripts, [&](const ScriptKey& script, const Payload& original) {
        Stack authors;
        const CodeChange& ownCode = authors.own().code[script] = own.code.at(script);
        for (const ValueKey& key : own.valuesOf(script)) {
            if (key.place.author == ownCode.author()) authors.own().values[key] = own.values.at(key);
        }
        const CodeChange& modsCode = mod.changes.code.at(script);
        const ComputedScript fromMod = computer.compute(original, {{{&mod.info, &modsCode}}});
        const ComputedScript fromAuthor = computer.compute(original, claimsOn(authors, script));
        const bool bothFit = fromMod.leftOut.empty() && fromAuthor.leftOut.empty();
        if (!bothFit || computer.makePatch(fromMod.payload, fromAuthor.payload) != "") return;

        const PlacedScript untouched = computer.applyCode(original, {});
        const std::optional<CodeChange> whole = codeChangeBetween(
            untouched, fromAuthor.payload, positionsIn(untouched.places, fromAuthor.places), false, computer);
        own.removeKeysOf(authors.own());
        own.code[script] = {.name = ownCode.name,
                            .patch = modsCode.patch,
                            .exact = whole ? whole->exact : std::nullopt,
                            .takenFrom = ownCode.takenFrom,
                            .rows = ownCode.rows,
                            .text = ownCode.text,
                            .modsComments = ownCode.modsComments};
    });
}

std::vector<Conflict> settleNewCode(const Workspace& workspace, Stack& stack, const NewMods& newMods,
                                    const Preferences& prefer) {
    std::vector<ScriptKey> contested;
    for (const auto& [script, claims] : claimsOf(stack)) {
        const auto isNew = [&](const Claim<CodeChange>& claim) { return newMods.contains(claim.layer->id()); };
        if (claims.code.size() > 1 && std::ranges::any_of(claims.code, isNew) &&
            workspace.game().findCopy(script.file, script.script).script)
            contested.push_back(script);
    }
    std::vector<Conflict> conflicts;
    forEachOriginal(workspace, contested, [&](const ScriptKey& script, const Payload& original) {
        const std::vector<LeftOutCode> settled = shippedLeftOutCode(workspace, script);
        for (Conflict& conflict :
             settleCodeConflicts(stack, script, original, newMods, settled, prefer, workspace.computer())) {
            if (std::ranges::count(conflicts, conflict) == 0) conflicts.push_back(std::move(conflict));
        }
    });
    return conflicts;
}

/// A settled conflict can change what the conditions of the mods above reach, and those may then have further
/// conflicts.
std::vector<Conflict> settleConflicts(const Workspace& workspace, ModListChange& change, const NewMods& newMods,
                                      const Preferences& prefer) {
    ValuesByKey originals(change.originals().game());
    std::vector<Conflict> conflicts;
    std::set<std::string> seen;
    for (size_t round = 0; round <= newMods.size(); ++round) {
        std::vector<Conflict> found = settleValueConflicts(change.stack(), newMods, prefer,
                                                           [&](const ValueKey& key) { return originals.find(key); });
        std::ranges::move(settleNewCode(workspace, change.stack(), newMods, prefer), std::back_inserter(found));
        for (Conflict& conflict : found) {
            if (seen.insert(conflict.text()).second) conflicts.push_back(std::move(conflict));
        }
        const Stack settled = change.stack();
        change.resolveLayers();
        if (change.stack() == settled) break;
    }
    return conflicts;
}

std::vector<std::string> notesOnNewMod(const Layer& mod, const Mod& written, const Layer* earlier) {
    std::vector<std::string> notes;
    std::set<std::string> scripts;
    for (const auto& entry : mod.changes.code) scripts.insert(entry.second.name);
    // Rows are copies of the game's own code, and run nothing of a stranger's.
    if (!scripts.empty() && written.changesCode()) {
        notes.push_back(fmt::format("{} changes code, which the game will run: {}", mod.info.name,
                                    listSome({scripts.begin(), scripts.end()})));
    }
    if (!written.files.empty())
        notes.push_back(mod.info.name + " adds containers, and the game will run any scripts in them");
    if (!mod.info.enabled) notes.push_back(mod.info.name + " is switched off, and stays so");
    if (earlier && earlier->info.operations != mod.info.operations)
        notes.push_back(fmt::format("a mod named {} was applied already, and this one takes its place", mod.info.name));
    return notes;
}

/// Two people can choose one name, and then the new mod is no new version of the applied one.
void objectToOtherAuthor(const Mod& mod, const Stack& applied, Plan& plan) {
    for (const Layer& earlier : applied.mods()) {
        const LayerInfo& info = earlier.info;
        if (lowerCase(info.name) != lowerCase(mod.name) || info.author.empty() ||
            lowerCase(info.author) == lowerCase(mod.author))
            continue;
        plan.objections.push_back(fmt::format(
            "the applied mod {} is by {}, and this one of the same name {}. Going ahead replaces the applied one",
            info.name, info.author, mod.author.empty() ? "has no author" : "is by " + mod.author));
    }
}

/// A hang in code stops the author of a source folder, who can mend it. A player is only warned.
void judgeCodeOfMods(const std::vector<const Mod*>& mods, Plan& plan) {
    std::vector<score::Finding>& hangs = plan.effects.hangs;
    for (const score::Finding& finding : plan.effects.findings) {
        if (!finding.isHang || !finding.code) continue;
        const checks::CodeLocation& code = *finding.code;
        std::erase(hangs, finding);
        std::erase(plan.objections, finding.text);
        const auto isToBlame = [&](const Mod* mod) {
            return mod->isSourceFolder && (!code.isModsMistake || code.layer == mod->name);
        };
        if (std::ranges::none_of(mods, isToBlame)) continue;
        hangs.push_back(finding);
        plan.objections.push_back(finding.text);
    }
}

}  // namespace

void GivenMods::read(const fs::path& path) {
    const bool isZip = lowerCase(pathText(path.extension())) != ".lumod" && !isFolder(path) && pathExists(path);
    const std::optional<ModProfile> profile =
        isZip ? within(inputName(path), [&] { return parseModProfile(readFile(path, limits::kArchiveBytes)); })
              : std::nullopt;
    if (!profile) return mods.push_back(readMod(path));
    for (const LayerInfo& mod : profile->mods) {
        if (!mod.hasOperations()) fail("{}: it lacks the file of {}", inputName(path), mod.name);
        mods.push_back(within(inputName(path), [&] { return parseMod(*mod.operations.bytes, mod.name); }));
        within(inputName(path), [&] { requireSoundArt(mods.back()); });
    }
    profiles.push_back(*profile);
}

LayerInfo layerInfoOf(const Mod& mod) {
    LayerInfo info{.name = mod.name,
                   .version = mod.version,
                   .author = mod.author,
                   .description = mod.description,
                   .operations = Blob::of(modBytes(mod))};
    for (const ModRequirement& requirement : mod.requirements) info.requirements.push_back(requirement.text());
    return info;
}

void ModsPlan::requireAnswers(bool acceptsMismatches, const Preferences& preferences) const {
    if (!mismatches.empty() && !acceptsMismatches) {
        const char* cause = std::ranges::all_of(mismatches, hasSuggestion)
                                ? "this mod names what the game does not have"
                                : "this mod was made for another edition of the game, or more of it than is open";
        failWith(Remedy::Force, "{}, so nothing was changed:\n  {}\nGoing ahead applies what fits", cause,
                 join(mismatches, "\n  "));
    }
    std::vector<std::string> lines;
    for (const Conflict& conflict : conflicts) {
        if (!preferences.sideOf(conflict.name)) lines.push_back(conflict.text());
    }
    if (lines.empty()) return;
    failWith(Remedy::ChooseSide, "{}, so nothing was changed:\n  {}", counted(lines.size(), "conflict"),
             join(lines, "\n  "));
}

ModsPlan planApplyingMods(const WorkspacePointer& workspace, const GivenMods& given, Preferences preferences,
                          const Feedback& feedback, const std::function<void(Stack&)>& prepare) {
    const std::vector<const Mod*> distinct = distinctMods(given.mods);
    ModListChange change(workspace);
    Stack& stack = change.stack();
    if (prepare) prepare(stack);
    const NewMods newMods = enterMods(*workspace, distinct, stack);
    for (const ModProfile& profile : given.profiles) arrangeAsIn(profile, stack, preferences);
    std::vector<std::string> notes = chooseOptions(distinct, given.options, stack);
    putRequiredModsFirst(stack, distinct);
    requireRequirementsKept(workspace->layersToShip(), stack);
    std::map<std::string, Remarks>& remarks = change.resolveLayers();
    for (const Layer& mod : stack.mods()) {
        if (newMods.contains(mod.info.id())) recogniseOwnCode(*workspace, mod, stack.own());
    }
    ModsPlan result{.conflicts = settleConflicts(*workspace, change, newMods, preferences)};

    std::map<std::string, const Layer*> installed;
    for (const Layer& mod : workspace->ledger().stack.mods()) installed.emplace(mod.info.id(), &mod);
    for (const Layer& mod : stack.mods()) {
        const std::string id = mod.info.id();
        if (!newMods.contains(id)) continue;
        Remarks onMod = std::exchange(remarks[id], {});
        if (!onMod.errors.empty()) fail("{}", onMod.errors[0]);
        std::ranges::move(onMod.mismatches, std::back_inserter(result.mismatches));
        std::ranges::move(onMod.notes, std::back_inserter(notes));
        const auto written = std::ranges::find(distinct, mod.info.name, &Mod::name);
        std::ranges::move(notesOnNewMod(mod, **written, installed[id]), std::back_inserter(notes));
    }
    for (const FormulaFault& fault : findFormulaFaults(stack)) {
        if (newMods.contains(fault.layer->id())) fail("{}", fault.cause);
    }

    std::vector<std::string> names;
    for (const Mod* mod : distinct) names.push_back(mod->name);
    result.plan = change.plan("mod apply " + listSome(names, 20), feedback);
    judgeCodeOfMods(distinct, result.plan);
    for (const Mod* mod : distinct) {
        std::ranges::move(mod->notes(), std::back_inserter(notes));
        objectToOtherAuthor(*mod, workspace->ledger().stack, result.plan);
    }
    result.plan.notes.insert(result.plan.notes.end(), notes.begin(), notes.end());
    return result;
}

}  // namespace lupatch
