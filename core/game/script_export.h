// The names of the files that a game's scripts are written to as text, and the way back from such a file to its script.
//
// A script is written to NAME.lua. Where several scripts share a name, each also has a name of the form NAME.PLACE.lua,
// in which PLACE is as much of its folder or container as tells it from the others. These names depend only on where
// the scripts of the whole game are, so no edit changes them.
//
// Each loose or zipped script gets a file of its own. In containers the identical copies of a script share one file:
// NAME.lua for the commonest version, and for each other version the NAME.PLACE.lua of its first copy.
#pragma once

#include "game/script_text.h"

namespace lupatch {

struct ExportedScript {
    /// A short name in lower case with no folder, which is valid on every system.
    std::string fileName;
    ScriptVersion version;
};

class ScriptExport {
public:
    explicit ScriptExport(const Game& game);

    /// The files that hold these scripts, each with only those copies. A script that has no text gets no file.
    std::vector<ExportedScript> filesFor(const std::vector<ScriptVersion>& versions) const;

    /// The copies that a file of this name stands for, or null if it is no script's file. If two versions of a script
    /// have become identical since they were written, both of their files lead to the same copies.
    const ScriptVersion* find(std::string_view fileName) const;

private:
    void nameNamesakes(const std::string& stem, const std::vector<size_t>& namesakes);

    std::vector<ExportedScript> files_;
    /// These two give positions in `files_`.
    std::unordered_map<std::string, size_t> fileOfName_;
    std::unordered_map<const Script*, size_t> fileOfScript_;
};

}  // namespace lupatch
