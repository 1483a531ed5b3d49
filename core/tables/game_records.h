// The records of all of a game's scripts, with what links one script's records to another's.
#pragma once

#include <deque>

#include "lua/tables/records.h"
#include "tables/hash_names.h"

namespace lupatch {

/// One version of a script, with every file that has exactly this version.
struct RecordScript {
    std::vector<ScriptCopy> copies;
    /// The same for all versions of one script.
    std::string identity;
    /// The level that it belongs to, or empty.
    std::string level;

    /// In lower case, the fields that added code sets with other capitals than the game reads them with.
    std::vector<std::string> miscasedFields;

    /// True for such a field. The game never reads it, so it must not pass for a cell.
    bool isDead(const RecordField& field) const;
    const Script& script() const { return *copies.front().script; }
    const ScriptRecords& found() const { return script().values.records(); }
};

struct FoundRecord {
    const RecordScript* version = nullptr;
    const Record* record = nullptr;
};

/// A store into a record from outside the place that makes it.
struct LaterStore {
    FoundRecord from;
    const RecordField* field = nullptr;
    /// The field's path within the record that is assigned to.
    std::string_view path;
};

/// It points into the game. It remembers what it has looked up, so it is for one thread only.
class GameRecords {
public:
    /// With `isWanted`, the scripts that it refuses are left out.
    explicit GameRecords(const Game& game, const std::function<bool(const Script&)>& isWanted = {});

    const Game& game() const { return game_; }
    const std::vector<FoundRecord>& all() const { return records_; }
    const HashNames& hashNames() const;

    /// The value at this position in each copy of the script.
    std::vector<Copy> copiesOf(const RecordScript& version, uint32_t literal);
    /// What the called function calls each argument. Empty if the function is not found, or not with certainty.
    std::span<const std::string> argumentNames(const FoundRecord& call) const;
    /// The later assignments to a record, from any script.
    std::vector<LaterStore> assignmentsTo(const FoundRecord& found) const;

private:
    struct FoundSignature {
        const RecordScript* version = nullptr;
        const Signature* signature = nullptr;
    };

    /// The uses of one script, and the same values in its original, by their position.
    using UsesByPosition = std::unordered_map<uint32_t, std::pair<const Use*, const Use*>>;

    void addVersion(const RecordScript& version);
    const Signature* signatureNamed(const std::string& name, const RecordScript& caller) const;
    bool ownsVariable(const FoundRecord& found) const;

    const Game& game_;
    std::deque<RecordScript> versions_;
    std::vector<FoundRecord> records_;
    std::unordered_map<const Script*, UsesByPosition> uses_;
    /// By the function's whole name, and also by a dot and its last part.
    std::unordered_map<std::string, std::vector<FoundSignature>> signatures_;
    std::unordered_map<const Record*, std::vector<LaterStore>> assignmentsByTarget_;
    /// By the global, and by each longer path, that they write through.
    std::unordered_map<std::string, std::vector<LaterStore>> assignmentsByVariable_;
    std::unordered_map<std::string_view, std::vector<FoundRecord>> recordsByVariable_;
};

/// The flag, string or symbol that one of the script's records has at this position, or null.
const Use* wordUseAt(const Script& script, uint32_t literal);

/// The part after the last dot.
std::string_view lastPartOf(std::string_view path);

}  // namespace lupatch
