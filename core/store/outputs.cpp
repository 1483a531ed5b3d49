#include "store/outputs.h"

#include "base/limits.h"
#include "change/change_json.h"
#include "platform/paths.h"
#include "platform/whole_file.h"
#include "store/history_json.h"
#include "store/journal.h"

namespace lupatch {
namespace {

constexpr DocumentType kOutputType{"lupatch-output", 1};
constexpr const char* kOutputFile = "output.json";
/// Each holds a copy of the files that it replaces.
constexpr size_t kOutputsKept = 10;

/// Their names start with the time, so they are in that order.
std::vector<fs::path> outputFolders() {
    std::vector<fs::path> folders;
    const std::optional<fs::path> config = configFolder();
    if (!config || !isFolder(*config / "outputs")) return folders;
    for (const FolderEntry& entry : listFolder(*config / "outputs"))
        folders.push_back(below(*config / "outputs", entry.name));
    std::ranges::sort(folders);
    return folders;
}

void copyVersion(const fs::path& from, const fs::path& to) {
    makeFolders(to.parent_path());
    const InputFile source(from);
    const auto copy = Disk::real().create(to, {});
    copy->copy(source, 0, source.size());
    copy->flush();
}

/// An empty `game` stands for any.
std::optional<Output> readIfCopied(const fs::path& folder, const fs::path& game) {
    return readDocument(
        kOutputType, readTextFile(folder / kOutputFile), [&](const Json& json) -> std::optional<Output> {
            const fs::path home = toPath(unescapeName(json.at("game").get<std::string>()));
            const auto isCopied = [&](const Json& file) {
                const fs::path path = below(home, fileNameAt(file));
                return stampOf(path).value_or(FileStamp()).size == file.at("size") &&
                       digestOfFile(path) == digestAt(file, "digest");
            };
            const Json& files = listAt(json, "files");
            if ((!game.empty() && !isWithin(home, game)) || std::none_of(files.begin(), files.end(), isCopied))
                return std::nullopt;
            const Store store(folder);
            Output output{home, parseShipRecord(readTextFile(store.blobFile(digestAt(json, "ship")))), {}, store};
            for (const FolderEntry& entry : listFolder(store.blobsFolder())) {
                if (entry.name != json.at("ship"))
                    output.blobs.push_back(Blob::of(readFile(store.blobFile(entry.name), limits::kImageBytes)));
            }
            return output;
        });
}

}  // namespace

void rememberOutput(const HistoryView& history, const History& next, const std::vector<uint64_t>& sizes) {
    const std::optional<fs::path> config = configFolder();
    if (!config) fail("the system names no configuration folder");
    const Blob& record = next.ships.back();
    const ShipRecord ship = history.readShip(record);
    const Store store(*config / "outputs" / fmt::format("{:020}-{}", ship.time, record.digest.substr(0, 8)));
    writeFile(store.blobFile(record.digest), *record.bytes);
    // The others are in the game's own history.
    for (const auto& [digest, blob] : next.neededBlobs()) {
        if (blob.bytes && next.blobsOfShips.contains(digest)) writeFile(store.blobFile(digest), *blob.bytes);
    }
    for (const auto& [name, file] : ship.after.files) {
        for (const Digest& digest : {file.original, file.base}) {
            if (file.isAdded && digest == file.original) continue;
            if (pathExists(history.store().versionFile(digest)) || pathExists(store.versionFile(digest))) continue;
            const fs::path kept = history.versionFile(digest);
            copyVersion(pathExists(kept) ? kept : history.pathOf(name), store.versionFile(digest));
        }
    }
    Json files = Json::array();
    for (size_t i = 0; i < sizes.size(); ++i)
        files.push_back(
            {{"file", escapeName(ship.files[i].name)}, {"size", sizes[i]}, {"digest", ship.files[i].after}});
    const Json content = {
        {"game", escapeName(pathText(history.store().home()))}, {"ship", record.digest}, {"files", files}};
    writeFile(store.home() / kOutputFile, asBytes(writeDocument(kOutputType, content)));

    // One that has been copied into its game holds the only originals, until the next ship there takes them over.
    const std::vector<fs::path> folders = outputFolders();
    for (size_t i = 0; i + kOutputsKept < folders.size(); ++i) {
        try {
            if (readIfCopied(folders[i], {})) continue;
        } catch (const Error&) {
            // It is damaged, and of no use.
        }
        std::error_code ignored;
        fs::remove_all(folders[i], ignored);
    }
}

std::vector<Output> findOutputsCopiedInto(const fs::path& folder) {
    std::vector<Output> outputs;
    for (const fs::path& one : outputFolders()) {
        try {
            if (std::optional<Output> output = readIfCopied(one, folder)) outputs.push_back(std::move(*output));
        } catch (const Error&) {
            // It may be being written. If it is damaged, its files count as another program's.
        }
    }
    return outputs;
}

}  // namespace lupatch
