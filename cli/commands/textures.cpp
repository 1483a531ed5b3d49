// texture export, texture import
#include "app/textures.h"

#include "base/text.h"
#include "commands/shipment.h"

namespace lupatch::cli {
namespace {

int runTextureExport(Call& call) {
    const WorkspacePointer workspace = openWorkspace(call);
    const ExportedTextures exported = exportTextures(*workspace, call.all("HASH"), call.path("DIR"),
                                                     call.has("--dds") ? PictureFormat::Dds : PictureFormat::Png,
                                                     call.has("--force"), call.console.feedback());
    if (call.has("--json")) {
        call.console.json({{"files", exported.files}});
    } else {
        call.console.line("Wrote {} to {}.", counted(exported.files.size(), "picture"), call.text("DIR"));
    }
    for (const Problem& problem : exported.problems) call.console.warn(problem.file + ": " + problem.cause);
    warnAll(call.console, exported.notes);
    return workspace->game().problems().empty() && exported.problems.empty() ? kSuccess : kFailure;
}

int runTextureImport(Call& call) {
    std::vector<fs::path> paths;
    for (const std::string& path : call.all("PATH")) paths.push_back(toPath(path));
    const std::vector<GivenPicture> pictures = readPictures(paths, call.console.feedback());
    Shipment shipment(call);
    return shipment.finish(importTextures(*shipment.workspace(), pictures, call.console.feedback()), "texture import");
}

}  // namespace

Commands textureCommands() {
    return {{"texture export",
             "Write textures as pictures",
             {kGame,
              {"DIR", "The folder for HASH.png", {}, Count::One},
              {"HASH", "Those of 'table GAME texture' that you want; by default all", {}, Count::Any},
              {"--dds", "Write HASH.dds, with the blocks and levels as the game has them"},
              {"--force", "Replace pictures in the folder that differ from the game's"},
              kJson},
             {"sample-game pictures"},
             runTextureExport},
            {"texture import",
             "Ship pictures to every copy of their textures",
             withShipOptions(
                 {kGame,
                  {"PATH", "PNG or DDS files whose names start with a hash, or folders of them", {}, Count::Some},
                  kLevel}),
             {"sample-game pictures"},
             runTextureImport}};
}

}  // namespace lupatch::cli
