// A mod as it travels: operations in words that any edition of the game can place, and the pictures and files that its
// author put in.
// docs/reference/mods.md describes its three forms: a .lumod, a source folder, and Seam Ripper's patch.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/datum.h"
#include "base/number.h"
#include "change/assignment.h"
#include "change/change_set.h"

namespace lupatch {

/// One line of a mod: a value, or a formula for many.
struct ModValue {
    /// A name as release 0.1.0 gave it, a cell's name or a pattern.
    std::string name;
    /// As `set` takes it: a number, words, or a formula with its conditions.
    std::string value;
    /// Present if the number is to have exactly this kind. Otherwise the script's kind stays.
    std::optional<Kind> kind;
    /// The containers that it is for. Empty for every copy.
    std::vector<std::string> only;
    /// For game text: true if the string is new, and is to be added to the containers of `only`.
    bool adds = false;

    // The rest is known for a value that lupatch wrote into the mod. It lets the value be found in another edition.
    /// The name of its cell, if its row has a key of its own.
    std::string cell;
    std::string script;
    /// Fingerprints of where it stands in that script.
    std::string anchor;
    std::optional<Number> original;
    /// For a value that is in another mod's code and not in the game, the name of that mod.
    std::string inCodeOf;

    /// Where it was written, for errors.
    std::string location;
    /// Empty if it always counts. Otherwise `options/NAME/VALUE/`, the folder that it is in.
    std::string folder;

    /// The name that people are shown.
    const std::string& shownName() const { return cell.empty() ? name : cell; }
    bool operator==(const ModValue&) const = default;
};

/// A row that a mod adds or removes.
struct ModRow {
    /// TABLE.ROW, with the key of a new row as its author typed it.
    std::string name;
    /// The row that it is a copy of. Empty for a row that is removed.
    std::string model;
    std::string location;
    /// As in ModValue.
    std::string folder;

    /// As in values.txt.
    Assignment line() const;
    bool operator==(const ModRow&) const = default;
};

/// One file of a mod's code.
struct ModPatch {
    /// Plain Lua that runs before the script's own code, a patch, or plain Lua that runs after it.
    enum class Form : uint8_t { Prepend, Patch, Append };
    /// What the name of each form's file ends with.
    static constexpr std::array<std::string_view, 3> kEndings = {".prepend.lua", ".patch", ".append.lua"};

    /// A script's name or, in a zip or a folder, its path without the extension.
    std::string script;
    std::string text;
    /// As in ModValue.
    std::vector<std::string> only;
    Form form = Form::Patch;
    std::string folder;

    /// None for a file that is of no form.
    static std::optional<Form> formOfFile(std::string_view name);
    std::string_view ending() const { return kEndings.at(static_cast<size_t>(form)); }
    /// Raises an Error with the line if the text is not what its form says.
    void check() const;
    /// For people: its code as Lua, with a mark in front of each line.
    std::string asLua() const;

    bool operator==(const ModPatch&) const = default;
};

/// New content for one texture, mesh, movie or other asset.
struct ModAsset {
    enum class Form : uint8_t {
        /// A PNG or DDS file, for the texture with that hash in either game.
        Picture,
        /// As in lu/difference.h.
        Difference,
        /// Seam Ripper's new vertices, for the mesh with that hash in either game.
        Vertices,
    };

    Form form = Form::Picture;
    /// A picture or vertices have the type that they have in the first game.
    AssetId id;
    /// Its name in the mod, with the folder of its option if it is in one.
    std::string file;
    Blob content;
    /// As in ModValue.
    std::vector<std::string> only;
    /// The SHA-256 of the author's original, where Seam Ripper has noted it.
    std::string originalSha;

    bool operator==(const ModAsset&) const = default;
};

/// A container that the game lacks, or the `.cu` that goes with one.
struct ModFile {
    /// `files/lu/NAME`, with the folder of its option if it is in one.
    std::string file;
    Blob content;

    std::string bareName() const { return file.substr(file.rfind('/') + 1); }
    bool operator==(const ModFile&) const = default;
};

/// A sheet can only be understood with the game at hand, so it is carried as text.
struct ModSheet {
    /// With the folder of its option, if it is in one.
    std::string name;
    std::string text;

    bool operator==(const ModSheet&) const = default;
};

/// Seam Ripper's changes to one script: lines that replace lines.
struct LineEdit {
    struct Hunk {
        /// From 1.
        size_t at = 0;
        size_t oldLines = 0;
        std::string oldPrint;
        std::string beforePrint;
        std::string afterPrint;
        std::vector<std::string> newLines;

        /// As a diff would show it.
        std::string text() const;
        bool operator==(const Hunk&) const = default;
    };

    /// A bare file name.
    std::string file;
    std::string script;
    /// The record that held it in the author's file, and the SHA-1 of its bytes there.
    uint32_t slot = 0;
    /// That of the record. Patches before version 3 have none, and then the name says which script is meant.
    std::optional<uint32_t> recordHash;
    std::string sha1;
    std::vector<Hunk> hunks;

    bool operator==(const LineEdit&) const = default;
};

/// Something that a player can choose. See mods/options.h.
struct ModOption {
    std::string name;
    /// A number, a flag or a string.
    Datum initial;
    std::optional<std::pair<Number, Number>> range;
    std::vector<std::string> choices;
    std::string help;

    bool operator==(const ModOption&) const = default;
};

/// Another mod that must be applied below this one.
struct ModRequirement {
    std::string name;
    /// Empty if any version will do.
    std::string leastVersion;
    std::string location;

    /// From `NAME` or `NAME >= VERSION`.
    static ModRequirement parse(std::string_view text);
    std::string text() const;
    /// Versions compare number by number.
    bool isMetBy(std::string_view version) const;

    bool operator==(const ModRequirement&) const = default;
};

struct Mod {
    std::string name;
    std::string version;
    std::string author;
    std::string description;
    /// As `editionOf` names it. Empty for a mod that does not say.
    std::string game;

    std::vector<ModValue> values;
    std::vector<ModRow> rows;
    std::vector<ModSheet> sheets;
    std::vector<ModPatch> patches;
    std::vector<LineEdit> lineEdits;
    std::vector<ModAsset> assets;
    std::vector<ModFile> files;
    /// Those that it declares.
    std::vector<ModOption> options;
    std::vector<ModRequirement> requirements;
    /// The start of the digest of each original script that the mod was made on. In those, names need no anchors.
    std::set<std::string> madeOn;
    /// The file, if it is Seam Ripper's patch. A .lumod cannot hold all that it may.
    Bytes seamRipperFile;
    /// The files that came with it and are no part of it. They are not stored.
    std::vector<std::string> unread;
    /// True if it was read from a source folder, whose author is at hand to mend it. That is not stored either.
    bool isSourceFolder = false;

    bool changesOtherModsCode() const;
    bool changesCode() const { return !patches.empty() || !lineEdits.empty(); }
    bool hasArt() const { return !assets.empty() || !files.empty(); }
    bool empty() const { return values.empty() && rows.empty() && sheets.empty() && !changesCode() && !hasArt(); }
    /// How many things `chosenPartOf` can choose among.
    size_t partCount() const { return values.size() + patches.size() + rows.size() + assets.size() + files.size(); }
    /// Makes a stranger's name, version, author and description safe to show. Raises an Error if it has no name.
    void cleanWords();
    /// What the user should know of how it was read.
    std::vector<std::string> notes() const;
    /// What its author should know before sharing it. Empty if it holds nothing that may be the game's.
    std::string noteOnSharing() const;

    bool operator==(const Mod&) const = default;
};

}  // namespace lupatch
