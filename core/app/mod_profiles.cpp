#include "app/mod_profiles.h"

#include "app/apply_mods.h"
#include "app/mod_list.h"
#include "app/requirements.h"
#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

/// The name as it was saved, for one in any letter case. None if there is no such profile.
std::optional<std::string> savedNameOf(const Stack& stack, std::string_view typed) {
    for (const auto& entry : stack.ownInfo().profiles) {
        if (lowerCase(entry.first) == lowerCase(trim(typed))) return entry.first;
    }
    return std::nullopt;
}

ModProfile profileNamed(const Workspace& workspace, std::string_view typed) {
    const Stack& stack = workspace.ledger().stack;
    const std::optional<std::string> name = savedNameOf(stack, typed);
    if (!name) {
        std::vector<std::string> names;
        for (const auto& entry : stack.ownInfo().profiles) names.push_back(entry.first);
        fail("there is no profile named '{}'. Saved: {}", printable(typed),
             names.empty() ? "none" : listSome(names, 20));
    }
    std::optional<ModProfile> profile =
        parseModProfile(workspace.computer().readBlob(stack.ownInfo().profiles.at(*name)));
    if (!profile) fail("the profile {} is damaged", *name);
    return std::move(*profile);
}

[[noreturn]] void failAsWithoutFile(const LayerInfo& mod) {
    fail(
        "the history has no file of the mod {}, which an earlier release applied. Apply it again, and save the profile",
        mod.name);
}

/// Gives an applied mod what the profile has chosen. Returns warnings.
std::vector<std::string> setUpAs(const LayerInfo& wanted, Layer& mod, const Workspace& workspace) {
    switchMod(mod.info, wanted.enabled);
    if (mod.info.hasOperations() && choicesOf(mod) != wanted.idleChoices) setChoices(mod, wanted.idleChoices);
    if (mod.info.options == wanted.options) return {};
    mod.info.options = wanted.options;
    mod.info.resolvedOver.clear();
    return fitOptionsTo(fileOfInstalledMod(workspace, mod.info), mod.info);
}

}  // namespace

std::vector<ModProfile> savedProfiles(const Workspace& workspace) {
    workspace.history();
    std::vector<ModProfile> profiles;
    for (const auto& entry : workspace.ledger().stack.ownInfo().profiles)
        profiles.push_back(profileNamed(workspace, entry.first));
    return profiles;
}

bool isInUse(const Workspace& workspace, const ModProfile& profile) {
    std::vector<LayerInfo> wanted = profile.mods;
    std::erase_if(wanted, [](const LayerInfo& mod) { return !mod.enabled; });
    return std::ranges::equal(workspace.ledger().stack.enabledMods(), wanted,
                              [](const Layer* mod, const LayerInfo& other) {
                                  return mod->info.id() == other.id() && mod->info.options == other.options &&
                                         choicesOf(*mod) == other.idleChoices;
                              });
}

Plan planSavingProfile(const WorkspacePointer& workspace, std::string_view name) {
    const Game& game = workspace->game();
    if (!game.scope().file.empty() && game.files().front().kind == FileKind::Container)
        fail("one container may not show all the mods of its game. Open the game's folder to save a profile");
    Stack stack = workspace->layersToShip();
    ModProfile profile{savedNameOf(stack, name).value_or(printable(trim(name)))};
    if (profile.name.empty()) fail("a profile needs a name");
    for (const Layer& mod : stack.mods()) {
        LayerInfo& saved = profile.mods.emplace_back(mod.info);
        saved.idleChoices = choicesOf(mod);
        if (saved.hasOperations()) saved.operations = Blob::of(workspace->computer().readBlob(saved.operations));
    }
    stack.ownInfo().profiles[profile.name] = Blob::of(modProfileBytes(profile));
    return planLayers(workspace, std::move(stack), "mod profile save " + profile.name);
}

Plan planRemovingProfile(const WorkspacePointer& workspace, std::string_view name) {
    const std::string saved = profileNamed(*workspace, name).name;
    Stack stack = workspace->layersToShip();
    stack.ownInfo().profiles.erase(saved);
    return planLayers(workspace, std::move(stack), "mod profile remove " + saved);
}

std::string useProfile(const Workspace& workspace, ModListChange& change, std::string_view name) {
    const ModProfile profile = profileNamed(workspace, name);
    Stack& stack = change.stack();
    std::unordered_map<std::string, size_t> positionOf = stack.positionsOfMods();
    std::unordered_map<std::string, size_t> rankOf;
    for (const LayerInfo& wanted : profile.mods) {
        if (!positionOf.contains(wanted.id())) {
            if (!wanted.hasOperations() && wanted.enabled) failAsWithoutFile(wanted);
            if (!wanted.hasOperations()) continue;
            positionOf.emplace(wanted.id(), stack.modCount());
            stack.addMod({layerInfoOf(parseMod(*wanted.operations.bytes, wanted.name))});
        }
        for (std::string& note : setUpAs(wanted, stack.layers[positionOf.at(wanted.id())], workspace))
            change.note(std::move(note));
        rankOf.emplace(wanted.id(), rankOf.size() + 1);
    }
    for (Layer& mod : stack.mods()) mod.info.enabled = mod.info.enabled && rankOf.contains(mod.info.id());
    std::ranges::stable_sort(stack.mods(), {}, [&](const Layer& mod) { return rankOf[mod.info.id()]; });
    putRequiredModsFirst(stack, {});
    return profile.name;
}

ModProfile exportProfile(const Workspace& workspace, std::string_view name, const fs::path& file) {
    ModProfile profile = profileNamed(workspace, name);
    std::erase_if(profile.mods, [](const LayerInfo& mod) { return !mod.enabled; });
    for (LayerInfo& mod : profile.mods) {
        for (const Layer& applied : workspace.ledger().stack.mods()) {
            if (applied.info.id() != mod.id() || !applied.info.hasOperations()) continue;
            mod.operations = Blob::of(workspace.computer().readBlob(applied.info.operations));
            mod.version = applied.info.version;
        }
        if (!mod.hasOperations()) failAsWithoutFile(mod);
    }
    if (pathExists(file) && (isFolder(file) || !parseModProfile(readFile(file, limits::kArchiveBytes))))
        fail("{}: only a profile is replaced, so name another file", pathText(file));
    writeFile(file, modProfileBytes(profile));
    return profile;
}

}  // namespace lupatch
