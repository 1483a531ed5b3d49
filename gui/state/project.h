// What is done with the mod that is being made. Each is what `mod save` and `mod build` do.
#pragma once

#include "state/editor.h"

namespace lupatch::gui {

/// Takes a source folder or its mod.toml. A new or empty folder becomes the source of a new mod.
void openProject(Editor& editor, const fs::path& path);
/// The folder stays, and so does the applied mod.
void closeProject(Editor& editor);
/// Moves the shipped edits into the folder, and applies that in their place.
void saveProject(Editor& editor, const std::function<void()>& afterwards = {}, const std::string& reportOfShip = {});
/// Writes the file to share beside the folder.
void buildProject(Editor& editor);

}  // namespace lupatch::gui
