#include "doctor/doctor.h"

#include <mutex>

#include "app/ship.h"
#include "base/text.h"
#include "change/text_changes.h"
#include "doctor/script_trial.h"
#include "files/payload.h"
#include "game/game_assets.h"
#include "game/load.h"
#include "lu/script_record.h"
#include "tables/tables.h"
#include "texture/record.h"

namespace lupatch {
namespace {

/// Leaves out the paths and the quoted text of an error.
std::string fitToShare(std::string_view cause) {
    std::string text(cause.substr(0, cause.find('\n')));
    if (const size_t open = text.find(" '"); open != std::string::npos) text.replace(open, std::string::npos, " ...");
    if (const size_t slash = text.find_last_of("/\\"); slash != std::string::npos) {
        const size_t rest = text.find(": ", slash);
        text = rest == std::string::npos ? "it cannot be read" : text.substr(rest + 2);
    }
    return text;
}

/// A script with the edit that is to be tried on it.
struct TrialEdit {
    const Script* script = nullptr;
    const ScriptTrial* trial = nullptr;
};

/// The bytes that a real ship of these edits would give the file.
Bytes shipTrialEdits(const WorkspacePointer& workspace, const GameFile& file, std::span<const TrialEdit> edits) {
    Stack stack = workspace->ledger().stack;
    std::map<ScriptKey, const ScriptTrial*> codeEdits;
    std::vector<ScriptKey> keys;
    for (const auto& [script, trial] : edits) {
        const ScriptKey key = keyOf(ScriptCopy{&file, script});
        for (const auto& [literal, number] : trial->numberEdits)
            stack.own().values[{key, script->places.of(literal)}] = {script->name, number};
        if (!trial->numberEdits.empty()) continue;
        codeEdits[key] = trial;
        keys.push_back(key);
    }
    forEachOriginal(*workspace, keys, [&](const ScriptKey& key, const Payload& original) {
        takeScript(stack, LayerKind::Own, key, original,
                   {.payload = withBytes(original, codeEdits.at(key)->edited), .keepsBytes = true},
                   workspace->computer(), workspace->game().catalog());
    });
    const Plan plan = planLayersQuietly(workspace, std::move(stack));
    if (plan.files.empty()) fail("the ship changed nothing");
    return produceInMemory(plan.files[0]);
}

/// A ship starts from a script's original where it can, so the same numbers may be spelled in other bytes.
bool holdsEdit(const Payload& shipped, const ScriptTrial& trial, const Catalog& catalog) {
    if (shipped.bytes == trial.edited) return true;
    lua::NumberEdits found;
    for (const Use& use : analysePayload(shipped, catalog).uses) {
        if (trial.numberEdits.contains(use.literal)) found[use.literal] = use.value;
    }
    return !found.empty() && found == trial.numberEdits;
}

void shipAndReadBack(const WorkspacePointer& workspace, const GameFile& file, std::span<const TrialEdit> edits) {
    const Game& game = workspace->game();
    const Bytes written = shipTrialEdits(workspace, file, edits);
    const MemorySource source(written);
    const auto shipped = ScriptFile::open(file, source, game.catalog());
    for (const auto& [script, trial] : edits) {
        const Payload* payload = shipped->find(script->slot);
        if (!payload || !holdsEdit(*payload, *trial, game.catalog()))
            fail("record {} does not read back as planned", script->slot);
    }
}

/// Gives every string of a language file other words, of many lengths, and adds one.
void shipTextAndReadBack(const WorkspacePointer& workspace, const GameFile& file, const FileText& text) {
    lu::Strings wanted = stringsIn(text.payload.bytes);
    wanted[nameHash("a string for the doctor's trial")];
    Stack stack = workspace->ledger().stack;
    for (auto& [hash, words] : wanted) {
        words = std::string(hash % 40, '-') + "é🧸";
        const auto [key, change] = stringAddition(file, hash, words);
        stack.own().values[key] = change;
    }
    const Plan plan = planLayersQuietly(workspace, std::move(stack));
    if (plan.files.empty()) fail("the ship changed nothing");
    const Bytes written = produceInMemory(plan.files[0]);
    const MemorySource source(written);
    if (stringsIn(ScriptFile::open(file, source, workspace->game().catalog())->text()->payload.bytes) != wanted)
        fail("its text does not read back as planned");
}

struct FileTrial {
    std::string format = "unreadable";
    bool rebuilt = false;
    /// Absent if the file has no script that an edit could be tried on.
    std::optional<bool> edited;
    Tally scriptsEdited;
    Tally stringsEdited;
    Tally textEdited;
    Tally texturesRebuilt;
    size_t otherTextureRecords = 0;
    size_t textRecordsElsewhere = 0;
    std::map<uint32_t, size_t> otherRecordsInLanguageFile;
    BytecodeSearch bytecodeSearch;
    std::vector<std::string> faults;
};

void countRecordsBesideText(const lu::Container& container, const ScriptFile& scripts, FileTrial& trial) {
    const bool isLanguageFile = scripts.text() != nullptr;
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        const lu::Record& record = container.records[i];
        if (!isLanguageFile && lu::holdsText(record)) ++trial.textRecordsElsewhere;
        if (isLanguageFile && record.hasBytes() && !lu::holdsText(record) && !scripts.find(i))
            ++trial.otherRecordsInLanguageFile[record.type];
    }
}

void examineContainer(const ByteSource& input, const ScriptFile& scripts, FileTrial& trial) {
    const lu::Container container = lu::readContainer(input);
    trial.format = fmt::format("{}{}", lu::formatName(container.format), container.compressed ? "" : " plain");
    trial.faults = lu::findLayoutFaults(input, container);
    countRecordsBesideText(container, scripts, trial);
    const std::vector<uint32_t> withBytecode = lu::findRecordsWithBytecode(lu::Image(input, container));
    trial.bytecodeSearch.records = container.records.size();
    for (const uint32_t index : withBytecode) {
        const uint32_t type = container.records[index].type;
        if (type != lu::kScriptType) ++trial.bytecodeSearch.ofOtherTypes;
        if (scripts.find(index)) continue;
        ++trial.bytecodeSearch.unlisted;
        trial.faults.push_back(
            fmt::format("record {}, of type 0x{:08X}, holds bytecode that is not listed as a script", index, type));
    }
}

void examineTextures(const GameFile& file, const ByteSource& input, FileTrial& trial) {
    const AssetReader assets(input);
    for (const AssetCopy& copy : assetsIn(file, assets.header())) {
        if (!texture::isTextureType(copy.id.type)) continue;
        const Bytes record = assets.read(copy.index);
        if (!texture::shapeOf(record, record.size())) {
            ++trial.otherTextureRecords;
            continue;
        }
        const bool isExact = texture::rebuildsExactly(record);
        trial.texturesRebuilt.add(isExact);
        if (!isExact) trial.faults.push_back(copy.id.name() + " is not rebuilt from its levels byte for byte");
    }
}

void requireRebuildable(const GameFile& file, const ByteSource& input, const ScriptFile& scripts) {
    NewPayloads same;
    for (const Payload& payload : scripts.payloads()) {
        if (payload.whyUnreadable.empty()) same[payload.slot] = payload.bytes;
    }
    MemorySink written;
    scripts.write(same, std::nullopt, written);
    scripts.confirm(same, MemorySource(written.bytes));
    // A zip's entries are compressed anew, so only their content can be the same.
    if (file.kind != FileKind::Archive && digestOf(written.bytes) != digestOf(input))
        fail("it is not rebuilt byte for byte");
}

using PositionsByScript = std::map<const Script*, std::set<uint32_t>>;

/// The cells of the catalog's tables that hold a flag, a string or a symbol.
PositionsByScript wordCellsOf(const Game& game) {
    PositionsByScript positions;
    for (const Table* table : game.tables().ofCatalog()) {
        for (const TableRow& row : table->rows) {
            for (const TableCell& cell : row.cells) {
                for (const Copy& copy : cell.copies) {
                    if (copy.use->type != DatumType::Number && !copy.use->isComputed())
                        positions[copy.script].insert(copy.use->literal);
                }
            }
        }
    }
    return positions;
}

/// Examines files on several threads at once, and tries identical scripts only once.
class Examination {
public:
    explicit Examination(const WorkspacePointer& workspace)
        : workspace_(workspace), game_(workspace->game()), wordCells_(wordCellsOf(game_)) {}

    /// Raises an Error at the first fault that concerns the whole file. `trial` keeps what was learnt until then.
    void examine(const GameFile& file, FileTrial& trial) {
        if (!file.isReadable()) fail("{}", file.whyUnreadable);
        const std::vector<TrialEdit> edits = examineUnchanged(file, trial);
        if (edits.empty()) return;
        trial.edited = false;
        within("with edits", [&] {
            shipAndReadBack(workspace_, file, edits);
            // In a zip, a single edit takes another path than all at once: the other scripts are copied as they are.
            if (file.kind == FileKind::Archive) shipAndReadBack(workspace_, file, std::span(edits).last(1));
        });
        trial.edited = true;
        trial.scriptsEdited.passed = edits.size();
    }

    void addScriptsTo(Diagnosis& diagnosis) const {
        for (const auto& [key, script] : scripts_) {
            diagnosis.scriptsRebuilt.add(script.trial.rebuilt);
            diagnosis.functionsExact += script.trial.functions;
            diagnosis.valuesEdited.add(script.trial.fault.empty(), script.trial.scoringValues);
            diagnosis.wordCellsEdited += script.wordCells;
        }
    }

private:
    struct DistinctScript {
        std::once_flag once;
        ScriptTrial trial;
        Tally wordCells;
    };

    /// Tries the file as it is and each of its scripts alone, and returns the edits that are to be shipped.
    std::vector<TrialEdit> examineUnchanged(const GameFile& file, FileTrial& trial) {
        const OpenGameFile open(file, game_.catalog(), Purpose::Rewrite);
        trial.format = file.kind == FileKind::Archive ? "zip" : "loose";
        if (file.kind == FileKind::Container) {
            examineContainer(open.bytes(), open.scripts(), trial);
            examineTextures(file, open.bytes(), trial);
        }

        std::vector<TrialEdit> edits;
        for (const Script& script : file.scripts) {
            const Payload& payload = *open.scripts().find(script.slot);
            const DistinctScript& distinct = trialsOf(script, payload);
            const ScriptTrial& alone = distinct.trial;
            if (distinct.wordCells.passed != distinct.wordCells.tried)
                trial.faults.push_back(fmt::format("record {}: the words in its tables cannot be edited", script.slot));
            // Only a script of fixed size with no number and no white space has no edit to try.
            if (alone.fault.empty() && alone.edited == payload.bytes) continue;
            ++trial.scriptsEdited.tried;
            if (alone.fault.empty()) {
                edits.push_back({&script, &alone});
            } else {
                trial.faults.push_back(fmt::format("record {}: {}", script.slot, alone.fault));
            }
        }
        requireRebuildable(file, open.bytes(), open.scripts());
        trial.rebuilt = true;
        if (const FileText* text = open.scripts().text()) examineText(file, *text, trial);
        return edits;
    }

    void examineText(const GameFile& file, const FileText& text, FileTrial& trial) {
        std::ranges::move(faultsOf(text), std::back_inserter(trial.faults));
        const size_t count = stringsIn(text.payload.bytes).size();
        trial.stringsEdited.tried = count + text.damaged.size();
        if (count == 0) return;
        trial.textEdited.tried = 1;
        within("with edited text", [&] { shipTextAndReadBack(workspace_, file, text); });
        trial.textEdited.passed = 1;
        trial.stringsEdited.passed = count;
    }

    const DistinctScript& trialsOf(const Script& script, const Payload& payload) {
        std::unique_lock lock(mutex_);
        DistinctScript& distinct = scripts_[fmt::format("{} {} {}", script.digest, script.fixedSize, script.name)];
        lock.unlock();
        std::call_once(distinct.once, [&] {
            distinct.trial =
                script.isReadable() ? tryScript(payload, game_.catalog()) : ScriptTrial{.fault = script.whyUnreadable};
            if (const auto cells = wordCells_.find(&script); cells != wordCells_.end())
                distinct.wordCells.add(canEditWords(payload, cells->second), cells->second.size());
        });
        return distinct;
    }

    WorkspacePointer workspace_;
    const Game& game_;
    PositionsByScript wordCells_;
    std::mutex mutex_;
    std::unordered_map<std::string, DistinctScript> scripts_;
};

}  // namespace

Diagnosis diagnose(const WorkspacePointer& workspace, const Feedback& feedback) {
    const Game& game = workspace->game();
    Examination examination(workspace);
    std::vector<FileTrial> trials(game.files().size());
    forEachIndex(trials.size(), "Examining", feedback, [&](size_t i) {
        try {
            examination.examine(game.files()[i], trials[i]);
        } catch (const Error& error) {
            if (std::ranges::count(trials[i].faults, error.what()) == 0) trials[i].faults.emplace_back(error.what());
        }
    });
    Diagnosis diagnosis{.tables = surveyTables(game), .text = surveyText(game)};
    examination.addScriptsTo(diagnosis);
    for (size_t i = 0; i < trials.size(); ++i) {
        ++diagnosis.formats[trials[i].format];
        diagnosis.filesRebuilt.add(trials[i].rebuilt);
        if (trials[i].edited) diagnosis.filesEdited.add(*trials[i].edited);
        diagnosis.scriptsEdited += trials[i].scriptsEdited;
        diagnosis.stringsEdited += trials[i].stringsEdited;
        diagnosis.languageFilesEdited += trials[i].textEdited;
        diagnosis.texturesRebuilt += trials[i].texturesRebuilt;
        diagnosis.otherTextureRecords += trials[i].otherTextureRecords;
        diagnosis.textRecordsElsewhere += trials[i].textRecordsElsewhere;
        for (const auto& [type, count] : trials[i].otherRecordsInLanguageFile)
            diagnosis.otherRecordsInLanguageFiles[type] += count;
        diagnosis.bytecodeSearch.records += trials[i].bytecodeSearch.records;
        diagnosis.bytecodeSearch.ofOtherTypes += trials[i].bytecodeSearch.ofOtherTypes;
        diagnosis.bytecodeSearch.unlisted += trials[i].bytecodeSearch.unlisted;
        const std::string name(split(game.files()[i].name, '/').back());
        for (const std::string& fault : trials[i].faults) diagnosis.faults.push_back({name, fitToShare(fault)});
    }
    for (const Problem& problem : game.folderProblems())
        diagnosis.faults.push_back({"a folder", fitToShare(problem.cause)});
    if (diagnosis.scriptsEdited.tried == 0 && diagnosis.stringsEdited.tried == 0 &&
        diagnosis.texturesRebuilt.tried == 0)
        diagnosis.faults.push_back({"the game", "it has no script to try an edit on"});
    if (!game.historyProblem().empty()) diagnosis.faults.push_back({"the history", "it cannot be read"});
    return diagnosis;
}

}  // namespace lupatch
