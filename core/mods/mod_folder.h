// The files of a folder or of a zip, which hold a mod somewhere. A downloaded mod comes as either.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "platform/paths.h"

namespace lupatch {

class ModFolder {
public:
    static ModFolder onDisk(const fs::path& folder);
    /// `place` is what errors call the zip.
    static ModFolder inZip(Bytes bytes, const std::string& place);

    /// With `/` between folders. Hidden files, such as those of git and macOS, are not among them.
    const std::vector<std::string>& names() const { return names_; }
    /// What errors call one of its files, or the folder itself.
    std::string placeOf(const std::string& name = {}) const;
    /// All text that is read counts against one limit, and all else against a higher one.
    Bytes read(const std::string& name);
    /// The files that `read` was never asked for.
    std::vector<std::string> unread() const;

private:
    std::function<std::string(const std::string&)> placeOf_;
    std::function<Bytes(const std::string& name, uint64_t limit)> read_;
    std::vector<std::string> names_;
    std::set<std::string> namesRead_;
    /// By their limit.
    std::map<uint64_t, uint64_t> bytesRead_;
};

}  // namespace lupatch
