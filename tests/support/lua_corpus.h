#pragma once

#include "base/text.h"
#include "platform/scope.h"
#include "platform/whole_file.h"

namespace lupatch::test {

/// Code that we did not write: the Lua 5.1 files of Debian's lua-penlight and luarocks, where they are installed.
inline std::map<std::string, Bytes> luaCorpus() {
    std::map<std::string, Bytes> files;
    for (const char* library : {"pl", "luarocks"}) {
        const fs::path folder = fullPath(fs::path("/usr/share/lua/5.1") / library);
        for (const std::string& name : isFolder(folder) ? scanFolder(folder).files : std::vector<std::string>()) {
            if (name.ends_with(".lua")) files[library + ("/" + name)] = readFile(below(folder, name));
        }
    }
    return files;
}

}  // namespace lupatch::test
