// Collects the entries of an image, and refuses those that could not be written safely on Windows and on Linux.
#pragma once

#include <optional>
#include <unordered_map>

#include "xbox/file_system.h"

namespace lupatch::xbox {

class EntryList {
public:
    /// The position of a folder in the list, or none for the root.
    using Parent = std::optional<size_t>;

    /// Gives the entry its path, and returns its position. A name that is not UTF-8 is read as Windows-1252.
    size_t add(Parent parent, ByteView name, Entry entry);

    const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    /// Positions, by the parent's position and the name in one letter case.
    std::unordered_map<std::string, size_t> positionOfName_;
    uint64_t pathBytes_ = 0;
};

}  // namespace lupatch::xbox
