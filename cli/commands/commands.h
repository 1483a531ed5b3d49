#pragma once

#include "command.h"

namespace lupatch::cli {

Commands demoCommands();
Commands playingCommands();
Commands valueCommands();
Commands tableCommands();
Commands setCommands();
Commands textureCommands();
Commands historyCommands();
Commands scoreCommands();
Commands modCommands();
Commands modSetupCommands();
Commands diffCommands();
Commands scriptCommands();
Commands containerCommands();
Commands doctorCommands();
Commands toolCommands();
Command hashCommand();

constexpr std::string_view familySummary(std::string_view family) {
    if (family == "row") return "Add and remove the rows of a table";
    if (family == "texture") return "Take pictures out of the game, and put them in";
    if (family == "profile") return "Save, switch and export sets of mods";
    return family == "lzx" ? "Decode or encode one bare XMemCompress stream" : "Make, apply and remove shareable mods";
}

}  // namespace lupatch::cli
