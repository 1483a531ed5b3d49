// The parts of a mod's source folder that an author types into a form: its words, its options and its formulas.
#pragma once

#include "platform/file.h"

namespace lupatch {

/// All is as typed. Whether it makes sense shows when the mod is read.
struct ModForm {
    struct Option {
        std::string name;
        std::string initial;
        std::string low;
        std::string high;
        /// With commas between them.
        std::string choices;
        std::string help;

        bool operator==(const Option&) const = default;
    };

    std::string name;
    std::string version;
    std::string author;
    std::string description;
    std::vector<Option> options;
    /// The text of values.txt.
    std::string values;

    bool operator==(const ModForm&) const = default;
};

/// Makes a new or empty folder the source of a mod that is named after it.
void startModSource(const fs::path& folder);
ModForm readModForm(const fs::path& folder);
/// Changes only the lines in which the form differs from the folder, so that the author's comments stay.
void writeModForm(const fs::path& folder, const ModForm& form);
/// Copies a container, with its `.cu` if it has one, into `files/lu`. An Error if the mod cannot add it.
void addContainerToSource(const fs::path& folder, const fs::path& container);

}  // namespace lupatch
