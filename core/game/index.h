// Remembers what each file's scripts hold, so that an unchanged file need not be read again. It is only a cache: one
// that is damaged, outdated or unwritable is done without.
#pragma once

#include <atomic>
#include <mutex>

#include "game/game.h"

namespace lupatch {

/// For several threads at once.
class Index {
public:
    /// A game can have several, each for its own `subject`, so that a command reads only those that it needs.
    Index(const Scope& scope, const Catalog& catalog, std::string_view subject = {});

    std::optional<std::vector<Script>> find(const fs::path& file, const FileStamp& stamp);
    void remember(const fs::path& file, const FileStamp& stamp, const std::vector<Script>& scripts);
    /// Any other bytes that follow from the file alone. They are made now unless the index has them.
    Bytes notesOn(const fs::path& file, const std::function<Bytes()>& make, std::string_view topic = "notes");
    /// Keeps what was found or remembered, and writes only if that differs from what was read. It is the last call.
    void save();

private:
    struct Content {
        FileStamp stamp;
        std::vector<Script> scripts;
        std::string notes;
    };

    struct Entry {
        Content content;
        std::atomic<bool> used = false;
    };

    const Content* findContent(const fs::path& file, const FileStamp& stamp);
    void rememberContent(const fs::path& file, Content content);
    void parse(const std::shared_ptr<const Bytes>& content);
    Bytes serialise() const;

    fs::path path_;
    std::string key_;
    /// When reading began, in a stamp's units.
    uint64_t start_;
    /// As they were read. Nothing is added here, so finding needs no lock.
    std::unordered_map<std::string, Entry> entries_;
    std::mutex mutex_;
    std::map<std::string, Content> remembered_;
};

}  // namespace lupatch
