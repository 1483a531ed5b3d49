// Changes a mod's source folder line by line, in memory, so that all that its author wrote by hand stays.
#pragma once

#include <map>

#include "mods/mod.h"
#include "platform/paths.h"

namespace lupatch {

/// The text in the encoding and with the line ends that the file has.
Bytes inFormOf(ByteView file, std::string text);

class ModSourceEdit {
public:
    /// A folder with no mod.toml must hold nothing but hidden files. It gets one that names the mod after it.
    explicit ModSourceEdit(fs::path folder);

    /// What the files say now. It may change nothing.
    Mod read() const;
    /// The name in mod.toml.
    std::string name() const;
    bool isNew() const { return isNew_; }

    /// A plain number or word that the mod has for this name is replaced in its line. All else goes at the end.
    void setValue(const ModValue& value, const std::string& optionFolder = {});
    void addLine(const std::string& line);
    /// Takes out the line that adds this row, and those that set its cells and its text. False if none adds it.
    bool dropAddedRow(const std::string& name);
    /// For an option that is a constant in the mod's code.
    void setDefault(const std::string& option, const Datum& value);
    /// Its hunks go at the end of the script's patch.
    void addPatch(const ModPatch& patch);
    /// For an edit that lies within one stretch of the mod's own code for that script: writes it there, and returns
    /// true.
    bool editOwnCode(const std::string& script, std::string_view before, std::string_view after);
    /// It takes the place of `replaced`, if that is not null. `mod` is what the folder holds, and is kept so.
    void setAsset(ModAsset asset, const ModAsset* replaced, Mod& mod);
    void removeAsset(const ModAsset& asset, Mod& mod);
    void addRequirement(const ModRequirement& requirement);
    /// Notes where the values that have been set are, as `mod make` does.
    void notePlaces(const std::set<std::string>& madeOn);

    /// The names of the files that differ from the folder's.
    std::vector<std::string> changedFiles() const;
    void write() const;

private:
    /// With LF, whatever the file has. Empty if there is no such file.
    std::string textOf(const std::string& name) const;
    /// The file keeps its encoding and its line ends.
    void setText(const std::string& name, std::string text);
    void append(const std::string& name, std::string_view text);
    void setValueInManifest(const ModValue& value);
    /// As the folder spells it.
    std::string fileNamed(const std::string& name) const;

    fs::path folder_;
    bool isNew_ = false;
    std::map<std::string, Bytes> onDisk_;
    std::map<std::string, Bytes> files_;
    std::vector<ModValue> set_;
};

}  // namespace lupatch
