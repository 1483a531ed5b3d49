#include "state/project.h"

#include "app/save_mod.h"
#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"
#include "mods/source_form.h"

namespace lupatch::gui {
namespace {

const LayerInfo* appliedModNamed(const Workspace& workspace, const std::string& name) {
    for (const Layer& mod : workspace.ledger().stack.mods()) {
        if (lowerCase(mod.info.name) == lowerCase(name)) return &mod.info;
    }
    return nullptr;
}

std::string namesChangedBy(const Plan& plan) {
    std::set<std::string> names;
    for (const std::vector<Change>* changes : {&plan.effects.values, &plan.effects.code}) {
        for (const Change& change : *changes) names.insert(change.name());
    }
    return printable(listSome({names.begin(), names.end()}));
}

void rememberAppliedName(Editor& editor, const std::string& name) {
    editor.project()->appliedAs = name;
    editor.saveSettings();
}

}  // namespace

void openProject(Editor& editor, const fs::path& path) {
    const bool isManifest = lowerCase(pathText(path.filename())) == kSourceManifest;
    const fs::path folder = isManifest ? fullPath(path).parent_path() : fullPath(path);
    const bool isNew = ModSourceEdit(folder).isNew();
    if (isNew) startModSource(folder);
    // A new mod is no version of an applied one that happens to have its folder's name.
    editor.settings.projects[pathText(editor.session->game().scope().path())] = {
        pathText(folder), isNew ? "" : ModSourceEdit(folder).name()};
    editor.saveSettings();
    editor.report("Your edits now go into " + pathText(folder) + " when you ship them.");
}

void closeProject(Editor& editor) {
    editor.settings.projects.erase(pathText(editor.session->game().scope().path()));
    editor.saveSettings();
}

void saveProject(Editor& editor, const std::function<void()>& afterwards, const std::string& reportOfShip) {
    const auto work = [&editor, afterwards, reportOfShip, project = *editor.project(),
                       workspace = editor.session->workspace()](const Feedback& feedback) -> Task::Finish {
        const fs::path folder = toPath(project.folder);
        const ModSourceEdit source(folder);
        if (source.isNew())
            fail("{}: the mod's {} is gone, so nothing was saved there", project.folder, kSourceManifest);
        const Mod mod = source.read();
        const LayerInfo* applied = appliedModNamed(*workspace, project.appliedAs);
        if (!applied && appliedModNamed(*workspace, mod.name))
            fail("another mod named {} is applied. Give yours another name", mod.name);
        const bool isRenamed = applied && (applied->name != mod.name || applied->author != mod.author);
        if (!applied && mod.empty() && workspace->ledger().stack.own().empty()) {
            return [&editor](const std::vector<std::string>& /*warnings*/) {
                editor.note("Your mod has nothing yet. Change a value, a script or a texture.");
            };
        }

        auto plan = std::make_shared<Plan>();
        AroundDelivery around{.remark = " Saved into " + project.folder + ".", .earlierReport = reportOfShip};
        std::string comingBack;
        if (isRenamed) {
            *plan = planRenamingMod(workspace, applied->name, mod);
        } else {
            SavingPlan saving = planSavingMod(workspace, folder, feedback);
            if (!saving.plan.objections.empty()) fail("{}", join(saving.plan.objections, "\n"));
            saving.source.write();
            if (!saving.plan.files.empty() && wasSaveUndone(workspace->game().scope(), mod.name))
                comingBack = namesChangedBy(saving.plan);
            *plan = std::move(saving.plan);
        }
        around.afterwards = [&editor, afterwards, reportOfShip, isRenamed, name = mod.name] {
            rememberAppliedName(editor, name);
            if (isRenamed) return saveProject(editor, afterwards, reportOfShip);
            if (afterwards) afterwards();
        };
        return [&editor, plan, around, comingBack](const std::vector<std::string>& /*warnings*/) {
            const auto deliver = [&editor, plan, around] { editor.deliver(plan, {}, around); };
            if (comingBack.empty()) return deliver();
            editor.dialogs.ask("Your mod still has what you undid",
                               fmt::format("Applying its folder changes {}. To leave that out, cancel, delete it in "
                                           "My mod or in the folder, and save again.",
                                           comingBack),
                               {{"Apply the folder", deliver}});
        };
    };
    editor.task.start("Saving your mod", false, work);
}

void buildProject(Editor& editor) {
    const fs::path folder = toPath(editor.project()->folder);
    const Mod mod = readMod(folder);
    fs::path file = folder;
    file += ".lumod";
    writeMod(file, mod);
    std::vector<std::string> notes = mod.notes();
    if (mod.hasArt()) notes.push_back(mod.noteOnSharing());
    notes.insert(notes.begin(), "Wrote " + pathText(file));
    notes.size() == 1 ? editor.report(notes[0]) : editor.note(join(notes, "; "));
}

}  // namespace lupatch::gui
