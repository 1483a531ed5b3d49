// Reads Seam Ripper's .srpatch as a mod.
#pragma once

#include "mesh/mesh.h"
#include "mods/mod.h"
#include "mods/mod_archive.h"

namespace lupatch {

bool isSeamRipperManifest(std::string_view manifest);
Mod parseSeamRipperPatch(std::string_view manifest, ModArchive& zip, std::string_view fallbackName);

/// The member of a `mesh` edit.
std::map<uint32_t, mesh::VertexEdit> parseVertexEdits(ByteView member);

}  // namespace lupatch
