#include "app/unpacked_folder.h"

#include "base/text.h"
#include "files/payload.h"
#include "lu/image.h"
#include "lu/script_record.h"
#include "lua/chunk.h"
#include "lua/compiler.h"
#include "platform/document.h"
#include "platform/whole_file.h"
#include "store/journal.h"

namespace lupatch {
namespace {

constexpr DocumentType kUnpackedType{"lupatch-unpacked", 1};
constexpr const char* kUnpackedManifest = "manifest.json";
// The header and the stored segments, which is what lets `pack` give back the same bytes.
constexpr const char* kStoredContainer = "container.stored";

/// Starts with the index and keeps only plain characters, so that no name in a file can choose a path.
std::string recordFileName(uint32_t index, const lu::Record& record, const lu::ScriptRecord* script) {
    if (!script) return fmt::format("records/{:04}-{:08x}-{:08x}.bin", index, record.hash, record.type);
    std::string name = lowerCase(stemOf(script->path).substr(0, 64));
    std::ranges::replace_if(
        name, [](char c) { return !isWordPart(c); }, '_');
    return fmt::format("scripts/{:04}-{}.{}", index, name, lua::isBytecode(script->payload()) ? "luac" : "lua");
}

struct UnpackedRecord {
    uint32_t index = 0;
    std::string file;
    Digest digest;
};

std::vector<UnpackedRecord> readUnpackedManifest(const fs::path& folder) {
    const fs::path path = folder / kUnpackedManifest;
    if (!pathExists(path))
        fail("{}: there is no {} here. Name a folder into which a container was unpacked", pathText(folder),
             kUnpackedManifest);
    const std::string text = readTextFile(path);
    return within(pathText(path), [&] {
        return readDocument(kUnpackedType, text, [&](const Json& json) {
            if (json.at("stored") != digestOfFile(folder / kStoredContainer))
                fail("{} is missing or changed; unpack again", kStoredContainer);
            std::vector<UnpackedRecord> records;
            for (const Json& record : listAt(json, "records")) {
                records.push_back({record.at("index"), record.at("file"), record.at("digest")});
                if (!staysInside(records.back().file)) fail("it names a file outside its folder");
            }
            return records;
        });
    });
}

std::map<uint32_t, lu::ScriptRecord> scriptsByIndex(const ByteSource& file, const lu::Container& container) {
    std::map<uint32_t, lu::ScriptRecord> scripts;
    for (lu::ScriptRecord& script : lu::readScriptRecords(file, container))
        scripts.emplace(script.index, std::move(script));
    return scripts;
}

void requireLoadable(const lu::ScriptRecord& script, const Bytes& payload) {
    if (lua::isBytecode(script.payload())) {
        lua::readChunk(payload);
    } else {
        lua::checkSyntax(asText(payload));
    }
}

}  // namespace

std::vector<std::string> unpackContainer(const fs::path& container, const fs::path& folder) {
    return within(pathText(container), [&] {
        const InputFile file(fullPath(container));
        requireContainer(file);
        const lu::Container header = lu::readContainer(file);
        const auto scripts = scriptsByIndex(file, header);
        lu::findLayoutFaults(file, header);  // decodes everything, so that damage is met before anything is written

        std::multimap<uint32_t, uint32_t> byOffset;
        uint64_t total = 0;
        for (uint32_t i = 0; i < header.records.size(); ++i) {
            if (!header.records[i].hasBytes()) continue;
            byOffset.emplace(header.records[i].offset, i);
            limits::require(total += header.records[i].size, 4 * uint64_t{header.imageSize} + 16 * limits::kMiB,
                            "the size of all records together");
        }
        const fs::path out = fullPath(folder);
        makeEmptyFolder(out);
        const lu::Image image(file, header);
        std::vector<std::string> names;
        Json records = Json::array();
        for (const auto& [offset, index] : byOffset) {
            const auto script = scripts.find(index);
            const bool isScript = script != scripts.end();
            names.push_back(recordFileName(index, header.records[index], isScript ? &script->second : nullptr));
            const fs::path path = below(out, names.back());
            makeFolders(path.parent_path());
            if (const auto sink = Disk::real().create(path, {}); isScript) {
                sink->write(script->second.payload());
            } else {
                sink->copy(image, offset, header.records[index].size);
            }
            records.push_back({{"index", index}, {"file", names.back()}, {"digest", digestOfFile(path)}});
        }
        Disk::real().create(out / kStoredContainer, {})->copy(file, 0, file.size());
        writeFile(out / kUnpackedManifest,
                  asBytes(writeDocument(kUnpackedType, {{"stored", digestOf(file)}, {"records", records}})));
        return names;
    });
}

UnpackedFolder readUnpackedFolder(const fs::path& folder) {
    const fs::path in = fullPath(folder);
    const std::vector<UnpackedRecord> records = readUnpackedManifest(in);
    const InputFile stored(in / kStoredContainer);
    const lu::Container header = lu::readContainer(stored);
    const auto scripts = scriptsByIndex(stored, header);

    UnpackedFolder unpacked{in / kStoredContainer, digestOf(stored)};
    for (const UnpackedRecord& record : records) {
        const fs::path path = below(in, record.file);
        if (digestOfFile(path) == record.digest) continue;
        const Bytes& bytes = unpacked.edited[record.index] = readFile(path, limits::kImageBytes);
        within(pathText(path), [&] {
            if (record.index >= header.records.size()) fail("the container has no record {}", record.index);
            const auto script = scripts.find(record.index);
            if (script != scripts.end()) requireLoadable(script->second, bytes);
            if (script != scripts.end() && header.format == lu::Format::Luh &&
                bytes.size() != script->second.payloadSize)
                fail("a script in an LUH container must keep its size of {} bytes, but this has {}",
                     script->second.payloadSize, bytes.size());
        });
        unpacked.editedFiles.push_back(record.file);
    }
    return unpacked;
}

}  // namespace lupatch
