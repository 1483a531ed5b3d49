// The zip around a .lumod or a .srpatch. It is a stranger's file, so all that is read from it counts against the
// limits.
#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "base/limits.h"
#include "zip/archive.h"

namespace lupatch {

constexpr const char* kModManifest = "manifest.json";

class ModArchive {
public:
    explicit ModArchive(Bytes bytes);

    bool hasManifest() const { return entriesByName_.contains(kModManifest); }
    /// The files that were never asked for, but for hidden ones.
    std::vector<std::string> unread() const;
    /// As UTF-8, whatever it was saved as. The name is only looked up among the entries, and is never a path.
    std::string readText(const std::string& name);
    Bytes readArt(const std::string& name);
    /// Those of all its files, but for hidden ones.
    std::vector<std::string> names() const;

private:
    Bytes read(const std::string& name, uint64_t& total, uint64_t limit);

    archive::Archive zip_;
    std::unordered_multimap<std::string, size_t> entriesByName_;
    std::set<std::string> namesRead_;
    uint64_t textBytesRead_ = 0;
    uint64_t artBytesRead_ = 0;
};

}  // namespace lupatch
