// Scripts as text: finding them, and the plain text of each.
#pragma once

#include "decompiler/decompile.h"

#include "files/script_reader.h"
#include "game/file_filter.h"
#include "platform/parallel.h"
#include "tables/hash_names.h"

namespace lupatch {

/// The copies of a script that have the same bytes.
struct ScriptVersion {
    std::vector<ScriptCopy> copies;

    const Script& script() const { return *copies[0].script; }
    std::vector<std::string> files() const;
};

/// By name, and the commonest version of a name first.
std::vector<ScriptVersion> scriptVersions(const Game& game, const FileFilter& filter = {});
/// The versions of the script with that name or path. The Error for an unknown one suggests near names.
std::vector<ScriptVersion> findScript(const Game& game, std::string_view name, const FileFilter& filter = {});

/// Bytecode is decompiled, or where that is refused, disassembled in comments. Source comes as it is, even if
/// it does not parse. With `names`, a hash in bytecode gets any name or words that the game has for it.
decompiler::Decompiled scriptText(const Payload& payload, const ScriptValues& values, const HashNames* names = nullptr,
                                  ScriptReader* reader = nullptr);

}  // namespace lupatch
