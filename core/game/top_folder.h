// Zips often keep everything in one folder that is named after the release, such as `mod_1.0.0/`. A value must be the
// same one in the next release and in the unzipped folder, so that folder is no part of its name.
#pragma once

#include <string>
#include <vector>

#include "platform/scope.h"

namespace lupatch {

struct GameFile;

class TopFolder {
public:
    TopFolder(const Scope& scope, const std::vector<GameFile>& files);

    /// A script's path without the top folder, where that has a version in its name.
    std::string_view pathInside(std::string_view path) const;

    /// For a name with folders in front that was given in another release, or with more or less of this one unzipped:
    /// the name that the value has here.
    std::string nameHere(std::string_view name) const;

private:
    /// The one folder that holds every script; empty where there is none.
    std::string folder_;
    bool isVersioned_ = false;
    /// The name of that folder, or else of the game, without its version and spelled as in a value's name.
    std::string project_;
};

}  // namespace lupatch
