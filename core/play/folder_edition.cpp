#include "play/folder_edition.h"

#include <map>

#include "base/text.h"
#include "lu/script_record.h"
#include "lua/chunk.h"
#include "platform/scope.h"

namespace lupatch {

// The first game stores its scripts as bytecode, and the sequel as source. One script tells, so the smallest
// containers are tried first.
std::string editionOfFolder(const fs::path& folder) {
    std::multimap<uint64_t, fs::path> containersBySize;
    for (const std::string& name : scanFolder(folder).files) {
        const fs::path path = below(folder, name);
        if (lowerCase(name).ends_with(".lu")) containersBySize.emplace(stampOf(path).value_or(FileStamp()).size, path);
    }
    for (const auto& [size, path] : containersBySize) {
        try {
            const InputFile file(path);
            for (const lu::ScriptRecord& script : lu::readScriptRecords(file, lu::readContainer(file))) {
                if (script.whyUnreadable.empty()) return lua::isBytecode(script.payload()) ? "nb1" : "pip";
            }
        } catch (const Error&) {
            // Opening the game reports it.
        }
    }
    return {};
}

}  // namespace lupatch
