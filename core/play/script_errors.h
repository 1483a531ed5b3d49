// The scripts' errors in a port's log. The port does not mark them, so they are known by how Lua words them.
#pragma once

#include "app/workspace.h"

namespace lupatch {

struct ScriptError {
    /// The log's line without its time and tags, made safe to show.
    std::string message;
    /// In lower case. Empty if the line names none, as for bytecode that has been stripped of its name.
    std::string script;
    /// The enabled layers that change that script, from the bottom up: mods' names, or words such as "your own edit".
    std::vector<std::string> changedBy;

    /// "Error in scoremanager, changed by longer-combo", made safe to show.
    std::string heading() const;
};

/// Follows a log while another program writes it.
class ScriptErrorLog {
public:
    /// What the log holds already is from earlier runs, and is passed over.
    explicit ScriptErrorLog(fs::path path);

    /// The errors that were not given before. A last line with no end waits until the log is complete.
    std::vector<ScriptError> readNew(const Workspace* workspace, bool isComplete);

private:
    void takeLine(std::vector<ScriptError>& errors);

    fs::path path_;
    uint64_t bytesRead_ = 0;
    std::string line_;
    std::set<std::string> messagesGiven_;
};

}  // namespace lupatch
