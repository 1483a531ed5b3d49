#include "game/unreadable_files.h"

#include "base/encoding.h"
#include "base/text.h"
#include "kano/rules.h"
#include "lu/container.h"

namespace lupatch {
namespace {

/// A file that claims to be endless, so that the header of a container which is cut short is still accepted. Reading
/// past the real end raises an Error as usual.
class EndlessFile final : public ByteSource {
public:
    explicit EndlessFile(const fs::path& path) : file_(path) {}

    uint64_t size() const override { return INT64_MAX; }

private:
    void fill(uint64_t at, std::span<uint8_t> out) const override { file_.readInto(at, out); }

    InputFile file_;
};

std::optional<std::vector<lu::Record>> recordTableOf(const GameFile& file) {
    try {
        return lu::readContainer(EndlessFile(file.path)).records;
    } catch (const Error&) {
        return std::nullopt;
    }
}

using NamesByHash = std::map<uint32_t, std::set<std::string>>;

/// A record's hash is normally that of its script's name. Nothing enforces this, so the actual hash counts too.
NamesByHash scriptNamesByHash(const std::vector<GameFile>& files) {
    NamesByHash names;
    for (const GameFile& file : files) {
        if (file.scripts.empty()) continue;
        const std::vector<lu::Record> records = recordTableOf(file).value_or(std::vector<lu::Record>());
        for (const Script& script : file.scripts) {
            names[nameHash(script.name)].insert(script.name);
            if (script.slot < records.size()) names[records[script.slot].hash].insert(script.name);
        }
    }
    return names;
}

/// Records of every type count, since bytecode is not always in a record of the scripts' type.
std::set<std::string> scriptsNamedIn(const std::vector<lu::Record>& records, const NamesByHash& namesByHash) {
    std::set<std::string> names;
    for (const lu::Record& record : records) {
        const auto known = namesByHash.find(record.hash);
        if (record.hasBytes() && known != namesByHash.end()) names.insert(known->second.begin(), known->second.end());
    }
    return names;
}

}  // namespace

void findPossibleScripts(std::vector<GameFile>& files) {
    std::optional<NamesByHash> namesByHash;
    for (GameFile& file : files) {
        if (file.isReadable()) continue;
        if (file.kind == FileKind::LuaFile) file.possibleScripts = std::set{lowerCase(printable(stemOf(file.name)))};
        if (file.kind == FileKind::JsonFile) file.possibleScripts = std::set{kano::ruleFileName(file.name)};
        if (file.kind != FileKind::Container) continue;
        if (const auto records = recordTableOf(file)) {
            if (!namesByHash) namesByHash = scriptNamesByHash(files);
            file.possibleScripts = scriptsNamedIn(*records, *namesByHash);
        }
    }
}

}  // namespace lupatch
