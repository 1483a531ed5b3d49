// Changes to the list of mods that are applied.
#pragma once

#include "app/plan.h"
#include "mods/options.h"
#include "resolve/resolve.h"

namespace lupatch {

/// Every change to the list goes through one of these, since what one mod comes to can depend on the others.
class ModListChange {
public:
    /// The pending changes ship with it.
    explicit ModListChange(WorkspacePointer workspace, const ChangeSet& pending = {});

    /// The present layers, for the caller to change.
    Stack& stack() { return stack_; }
    Originals& originals() { return originals_; }
    /// Brings the layers' changes up to date. The result has the latest remarks on each mod, by its id.
    std::map<std::string, Remarks>& resolveLayers();
    void note(std::string words) { notes_.insert(std::move(words)); }
    /// The remarks that are left go into its notes.
    Plan plan(std::string title, const Feedback& feedback);

private:
    WorkspacePointer workspace_;
    Originals originals_;
    Stack stack_;
    std::map<std::string, Remarks> remarks_;
    std::set<std::string> notes_;
};

/// By its name in any letter case, or by its file's. The Error for an unknown one lists the mods.
Layer& installedModNamed(Stack& stack, std::string_view name);

/// For one that an early release applied, only its name and description.
Mod fileOfInstalledMod(const Workspace& workspace, const LayerInfo& mod);
/// Drops the chosen values that this version of the mod does not take, and returns a warning for each.
std::vector<std::string> fitOptionsTo(const Mod& mod, LayerInfo& info);

/// The formulas of enabled mods that have no result.
std::vector<FormulaFault> findFormulaFaults(const Stack& stack);
/// The part of a layer that lies in files which are not open, or cannot be read. It stays as it is from now on.
ChangeSet partOutOfReach(const Workspace& workspace, ChangeSet changes);

Plan planRemovingMods(const WorkspacePointer& workspace, const std::vector<std::string>& names,
                      const Feedback& feedback = {});

/// A mod that is switched off keeps its place, and all that it holds.
void switchMod(LayerInfo& mod, bool enabled);
/// Gives an applied mod the name and author of its next version, which then takes its place.
Plan planRenamingMod(const WorkspacePointer& workspace, std::string_view name, const Mod& renamed);

}  // namespace lupatch
