#include "store/store.h"

#include "change/change_json.h"
#include "platform/scope.h"
#include "platform/whole_file.h"
#include "store/history_json.h"
#include "store/migration.h"

namespace lupatch {
namespace {

constexpr DocumentType kJournalType{"lupatch-journal", 1, true};

History lostHistory(const fs::path& originalsFile) {
    const Bytes text = readFile(originalsFile);
    History history{.isLost = true};
    history.ledger.files = within(pathText(originalsFile), [&] { return parseOriginals(asText(text)); });
    return history;
}

}  // namespace

fs::path Store::folder() const {
    return home_ / kHistoryFolderName;
}

History Store::readHistory(HistoryDepth depth) const {
    if (!pathExists(historyFile())) return pathExists(originalsFile()) ? lostHistory(originalsFile()) : History();
    const Bytes text = readFile(historyFile(), 8 * limits::kTextFileBytes);
    try {
        return readDocument(kHistoryType, asText(text), [&](const Json& json) {
            return json.at("version") == 1 ? migrateHistory(json, *this, depth) : historyFrom(json);
        });
    } catch (const Error& error) {
        fail("{}: {}\nPut a good copy back. Or rename it, and 'restore --force' brings back the originals from {}",
             pathText(historyFile()), error.what(), pathText(versionsFolder()));
    }
}

std::vector<Swap> readSwaps(const fs::path& file) {
    const Bytes text = readFile(file);
    return within(pathText(file), [&] {
        return readDocument(kJournalType, asText(text), [](const Json& json) {
            std::vector<Swap> swaps;
            for (const Json& swap : listAt(json, "files"))
                swaps.push_back({fileNameAt(swap), digestAt(swap, "before"), digestAt(swap, "after")});
            return swaps;
        });
    });
}

std::string swapsText(const std::vector<Swap>& swaps) {
    Json files = Json::array();
    for (const Swap& swap : swaps)
        files.push_back({{"file", escapeName(swap.name)}, {"before", swap.before}, {"after", swap.after}});
    return writeDocument(kJournalType, {{"files", files}});
}

}  // namespace lupatch
