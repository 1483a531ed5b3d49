// Hands scripts to the user's own editor, and takes what is saved there as pending changes.
#pragma once

#include "state/editor.h"

namespace lupatch::gui {

/// Writes a file for another program into that part of lupatch's own folder, and returns it. It never overwrites one
/// with other content.
fs::path writeWorkFile(const std::string& folder, const std::string& name, const char* extension, ByteView content);

class OutsideEditor {
public:
    explicit OutsideEditor(Editor& editor) : editor_(editor) {}

    void open(const ScriptVersion& version);
    /// Returns whether a file had been saved.
    bool takeSavedFiles();
    void forgetFiles() { edits_.clear(); }

private:
    /// A script that is out with the other editor.
    struct OutsideEdit {
        std::vector<ScriptKey> copies;
        fs::path file;
        std::optional<FileStamp> stamp;
        /// What the file held when it was last written or taken. Only what has changed in it since is taken.
        Bytes lastText;
    };

    void take(size_t edit, bool force);

    Editor& editor_;
    std::vector<OutsideEdit> edits_;
};

}  // namespace lupatch::gui
