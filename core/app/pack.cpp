#include "app/pack.h"

#include "app/ship.h"
#include "app/unpacked_folder.h"
#include "base/text.h"
#include "change/take_script.h"
#include "files/payload.h"
#include "lu/language_file.h"
#include "lua/compare.h"
#include "platform/whole_file.h"
#include "store/journal.h"

namespace lupatch {
namespace {

bool wasOnceThisVersion(const HistoryView& history, const fs::path& path, const Digest& version) {
    if (digestOfFile(path) == version) return true;
    const TrackedFile* tracked = history.tracked(path);
    if (!tracked) return false;
    if (tracked->original == version || tracked->base == version) return true;
    const std::string name = history.nameOf(path);
    for (const std::vector<Blob>* ships : {&history.history().ships, &history.history().undone}) {
        for (const Blob& ship : *ships) {
            for (const ShippedFile& file : history.readShip(ship).files) {
                if (file.name == name && (file.before == version || file.after == version)) return true;
            }
        }
    }
    return false;
}

/// Records are known by their index, which only means the same in a container with the same table.
bool hasSameRecords(const ByteSource& stored, const fs::path& path) {
    try {
        const auto isSame = [](const lu::Record& a, const lu::Record& b) {
            return a.hash == b.hash && a.type == b.type;
        };
        return std::ranges::equal(lu::readContainer(stored).records, lu::readContainer(InputFile(path)).records,
                                  isSame);
    } catch (const Error&) {
        return false;
    }
}

/// A layer holds strings and not their records, so a file whose text records were edited is taken as a whole.
bool editsTextRecords(const FilePlan& packed) {
    if (lu::languageOfFile(packed.file.name).empty()) return false;
    const lu::Container header = lu::readContainer(packed.base->bytes());
    return std::ranges::any_of(packed.parts,
                               [&](const auto& part) { return lu::holdsText(header.records[part.first]); });
}

/// Merges a folder's edits into the user's own layer.
class PackMerge {
public:
    PackMerge(const Workspace& workspace, const UnpackedFolder& folder, FileVersion& unpacked)
        : workspace_(workspace),
          file_(workspace.game().files().at(0)),
          folder_(folder),
          unpacked_(unpacked),
          takenFrom_(digestOf(asBytes(pathText(folder.stored) + folder.storedDigest))),
          stack(workspace.layersToShip()) {
        mergeRecords();
        std::vector<ScriptKey> scripts;
        for (const Payload& payload : unpacked.open().payloads()) {
            const ScriptKey key{file_.historyName, payload.key};
            if (folder.edited.contains(payload.slot) || holdsEarlierPack(key)) scripts.push_back(key);
        }
        forEachOriginal(workspace, scripts,
                        [&](const ScriptKey& key, const Payload& original) { mergeScript(key, original); });
    }

private:
    /// What an earlier pack of this folder changed must go back if the folder's file has gone back.
    bool holdsEarlierPack(const ScriptKey& key) const {
        const ChangeSet& own = stack.own();
        const auto isOurs = [&](const ValueKey& value) { return own.values.at(value).takenFrom == takenFrom_; };
        return holdsEarlierCode(key) || std::ranges::any_of(own.valuesOf(key), isOurs);
    }

    bool holdsEarlierCode(const ScriptKey& key) const {
        const auto code = stack.own().code.find(key);
        return code != stack.own().code.end() && code->second.takenFrom == takenFrom_;
    }

    void mergeRecords() {
        auto& records = stack.own().records;
        const AssetReader unpacked(unpacked_.bytes());
        FileVersion originalFile = workspace_.originalOf(file_);
        const AssetReader original(originalFile.bytes());
        for (uint32_t index = 0; index < unpacked.header().records.size(); ++index) {
            if (unpacked_.open().find(index)) continue;
            const AssetId id = AssetId::of(unpacked.header().records[index]);
            const RecordKey key{file_.historyName, original.locate(id, index).value_or(index)};
            const auto edited = folder_.edited.find(index);
            const bool wasPacked = records.contains(key) && records.at(key).takenFrom == takenFrom_;
            if (edited == folder_.edited.end() && !wasPacked) continue;
            records[key] = {.name = id.name(),
                            .bytes = Blob::of(edited == folder_.edited.end() ? unpacked.read(index) : edited->second),
                            .id = id,
                            .original = digestOf(original.read(id, index).value_or(Bytes())),
                            .takenFrom = takenFrom_};
        }
        dropIdleRecords(stack, workspace_.ledger());
    }

    void mergeScript(const ScriptKey& key, const Payload& original) {
        const Payload& asUnpacked = *unpacked_.payload(key.script);
        const auto edit = folder_.edited.find(asUnpacked.slot);
        const Payload edited = edit == folder_.edited.end() ? asUnpacked : withBytes(asUnpacked, edit->second);
        const ComputedScript present = workspace_.computer().compute(original, claimsOn(stack, key));
        if (!holdsEarlierCode(key) && !differsOnlyInValues(asUnpacked, present.payload, workspace_.computer())) {
            objections.push_back(fmt::format(
                "the code of the script {} has changed in {} since it was unpacked. Going ahead loses that change",
                asUnpacked.name, file_.name));
        }
        std::set<uint32_t> packedEarlier;
        for (uint32_t i = 0; i < present.places.size(); ++i) {
            const auto value = stack.own().values.find({key, present.places[i]});
            if (value != stack.own().values.end() && value->second.takenFrom == takenFrom_) packedEarlier.insert(i);
        }
        MergedScript merged =
            keepLaterValues(asUnpacked, edited, present.payload, workspace_.computer().reader, packedEarlier);
        takeScript(stack, LayerKind::Own, key, original,
                   {.payload = std::move(merged.payload), .keepsBytes = true, .takenFrom = takenFrom_},
                   workspace_.computer(), workspace_.game().catalog());
    }

    const Workspace& workspace_;
    const GameFile& file_;
    const UnpackedFolder& folder_;
    FileVersion& unpacked_;
    std::string takenFrom_;

public:
    Stack stack;
    std::vector<std::string> objections;
};

Plan planPackOver(const std::shared_ptr<const HistoryView>& history, const UnpackedFolder& folder,
                  const FilePlan& packed, const Catalog& catalog, const Feedback& feedback) {
    const fs::path& path = packed.file.path;
    if (wasOnceThisVersion(*history, path, folder.storedDigest) && hasSameRecords(packed.base->bytes(), path) &&
        !editsTextRecords(packed)) {
        const auto workspace = std::make_shared<const Workspace>(history, catalog, feedback);
        PackMerge merge(*workspace, folder, *packed.base);
        Plan plan = planLayers(workspace, std::move(merge.stack), "pack", feedback);
        plan.objections.insert(plan.objections.end(), merge.objections.begin(), merge.objections.end());
        return plan;
    }
    Plan plan = planReplacing(history, catalog, {{path, Blob::of(produceInMemory(packed))}}, "pack");
    for (const std::string& warning : packed.review()) plan.notes.push_back(packed.file.name + ": " + warning);
    const TrackedFile* tracked = history->tracked(path);
    if (plan.files.empty() || !tracked || tracked->shipped == tracked->base) return plan;
    if (plan.files[0].present == folder.storedDigest) return plan;

    std::set<std::string> lost;
    const std::string name = history->nameOf(path);
    for (const Layer& layer : history->history().ledger.stack.layers) {
        for (const auto& [key, change] : layer.changes.values) {
            if (key.file == name) lost.insert(change.name);
        }
    }
    plan.objections.push_back(
        fmt::format("{} is not the file that was unpacked, so it would be replaced as a whole. Going ahead loses what "
                    "was shipped to it{}",
                    packed.file.name, lost.empty() ? "" : ": " + listSome({lost.begin(), lost.end()})));
    return plan;
}

}  // namespace

Packed packContainer(const fs::path& folder, const fs::path& container, const Delivery& delivery,
                     const Feedback& feedback) {
    const UnpackedFolder unpacked = readUnpackedFolder(folder);
    const fs::path path = fullPath(container);
    if (isFolder(path)) fail("{}: expected the name of a file to write, but this is a folder", pathText(path));
    const Scope scope{path.parent_path(), pathText(path.filename())};
    const Catalog catalog = Catalog::load();
    const SourceFile file{scope.file, path};
    const FilePlan packed{.file = file,
                          .base = std::make_shared<FileVersion>(file, unpacked.stored, unpacked.storedDigest, catalog),
                          .parts = unpacked.edited,
                          .compression = delivery.compression};

    std::optional<Writer> writer;
    if (!delivery.dryRun) {
        makeFolders(scope.folder);
        writer.emplace(scope, feedback);
    }
    if (pathExists(path)) {
        const auto history = writer ? writer->view() : std::make_shared<const HistoryView>(scope);
        Plan plan = planPackOver(history, unpacked, packed, catalog, feedback);
        deliver(plan, delivery, feedback, writer ? &*writer : nullptr);
        return {unpacked.editedFiles, std::move(plan.effects)};
    }
    // A file that did not exist has no earlier state to go back to, so the history need not know of it.
    std::vector<std::string> warnings = within(pathText(folder), [&] { return packed.review(); });
    if (writer)
        writer->commit({packed.writeTo(path, warnings)},
                       [](History& /*history*/, const std::vector<Swap>& /*swaps*/) {});
    for (const std::string& warning : warnings) feedback.warn(file.name + ": " + warning);
    return {unpacked.editedFiles};
}

}  // namespace lupatch
