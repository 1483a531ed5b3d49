// A change set says what becomes of which value, script and record of one game's files. A mod's operations are resolved
// into one, and the user's own edits, which are made in those very files, are one from the start. It is plain data, and
// points into no loaded game.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/datum.h"
#include "base/hash.h"
#include "files/asset.h"
#include "game/place.h"

namespace lupatch {

/// Bytes that may be large, known by their digest. They are in memory until the history has stored them.
struct Blob {
    Digest digest;
    std::shared_ptr<const Bytes> bytes;

    static Blob of(Bytes content);
    bool operator==(const Blob& other) const { return digest == other.digest; }
};

/// One script of one file. File names are relative to the folder that holds the history.
struct ScriptKey {
    std::string file;
    /// The script's key within that file.
    std::string script;

    auto operator<=>(const ScriptKey&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

struct ValueKey : ScriptKey {
    Place place;

    auto operator<=>(const ValueKey&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// An asset of a container, or a whole file that a mod adds.
struct RecordKey {
    static constexpr uint32_t kWholeFile = UINT32_MAX;

    std::string file;
    /// Where the file's original has it.
    uint32_t index = 0;

    bool isWholeFile() const { return index == kWholeFile; }
    auto operator<=>(const RecordKey&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// The layers that the user chose over a change, by their ids. The change waits while any of them is in the contest.
using YieldsTo = std::vector<std::string>;

/// Only the strings of a language file can come and go with no change of code.
enum class Presence : uint8_t {
    /// The change waits while there is no such value.
    Unchanged,
    Added,
    Removed,
};

/// How to find a value whose place does not last: one that a mod's code added, or that an update of the game took away.
struct AddedValueKey {
    /// The name of its cell, if its row has a key.
    std::string cell;
    /// Otherwise, fingerprints of its statement.
    std::string anchor;

    bool empty() const { return cell.empty() && anchor.empty(); }
    bool operator==(const AddedValueKey&) const = default;
};

/// The formula that gives a value back what the script's code has there.
constexpr std::string_view kOriginalFormula = "original";

struct ValueChange {
    /// What the value was called when it was changed. It only serves messages: the key says which value is meant.
    std::string name;
    Datum value;
    /// Used in place of `value`: kOriginalFormula, or arithmetic on `old`, the value under the layers below.
    std::string formula;
    YieldsTo yieldsTo;
    /// As in CodeChange.
    std::string takenFrom;
    Presence presence = Presence::Unchanged;
    /// As in CodeChange.
    bool isResolved = false;
    /// If there is one, it says which value is meant, and the place is only where that value was last found.
    AddedValueKey addedKey;

    bool buildsOnOld() const { return !formula.empty() && formula != kOriginalFormula; }
    bool operator==(const ValueChange&) const = default;
};

/// The very bytes that an author made. They can only be had again from the very script that the author started with.
struct ExactCode {
    Digest from;
    Blob recipe;

    bool operator==(const ExactCode&) const = default;
};

/// A row or cell that was added or removed by its name, and not by writing Lua.
struct RowNote {
    /// TABLE.ROW, with the key of an added row as it was typed, or TABLE.ROW.COLUMN.
    std::string name;
    /// For an added row, the row that it is a copy of.
    std::string model;

    /// The name without its table.
    std::string key() const { return name.substr(name.find('.') + 1); }
    bool operator==(const RowNote&) const = default;
};

struct CodeChange {
    /// The script's name, for messages.
    std::string name;
    /// The statements that were written, in a form that merges with other changes. It is empty if only comments or
    /// layout changed, and absent if the change cannot be put that way.
    std::optional<std::string> patch;
    /// Present where the patch alone does not give the author's bytes.
    std::optional<ExactCode> exact;
    /// Names the draft or the unpacked folder that the change came from, so that it is not taken from there twice.
    std::string takenFrom;
    YieldsTo yieldsTo;
    /// True if it was worked out from its layer's operations, and so is dropped when they are resolved again.
    bool isResolved = false;
    /// What of this code was asked for in words. The notes name hashes, and let a mod hold those words again.
    std::vector<RowNote> rows;
    /// The whole script as its author saved it, where the game cannot hold all of that. See change/authored_text.h.
    std::optional<Blob> text;
    /// Those in `text` that came with a mod's code, and that go when it does.
    std::vector<std::string> modsComments;

    /// The same for the same statements, whoever holds them.
    Digest id() const;
    /// The author in the places of the values that this code adds.
    uint64_t author() const;
    bool operator==(const CodeChange&) const = default;
};

struct RecordChange {
    /// For messages: the asset's name, or the file's.
    std::string name;
    Blob bytes;
    /// These two are empty for a whole file, and for what release 0.2.0 stored.
    AssetId id;
    /// That of the record which it replaces.
    Digest original;
    /// The picture that the user imported, which a mod can hold in place of the result.
    std::optional<Blob> picture;
    /// As in CodeChange. For a mod's change, a digest of what it was made from, so that it is not made twice.
    std::string takenFrom;
    YieldsTo yieldsTo;
    /// As in CodeChange.
    bool isResolved = false;

    bool isOriginal() const { return bytes.digest == original; }
    bool operator==(const RecordChange&) const = default;
};

/// Gives a file's new name, or none to drop what refers to that file.
using RenameFile = std::function<std::optional<std::string>(const std::string& name)>;

struct ChangeSet {
    /// Numbers, cells of other types, and game text.
    std::map<ValueKey, ValueChange> values;
    std::map<ScriptKey, CodeChange> code;
    std::map<RecordKey, RecordChange> records;

    bool empty() const { return values.empty() && code.empty() && records.empty(); }
    /// Calls `visit` with each of the three maps, whose changes all have a name, yield to others and may be resolved.
    template <class Visit>
    void forEachMap(const Visit& visit) {
        visit(values);
        visit(code);
        visit(records);
    }
    std::set<std::string> files() const;
    std::vector<Blob> blobs() const;
    /// The keys of its changes to one script's values.
    std::vector<ValueKey> valuesOf(const ScriptKey& script) const;

    /// Takes in the other's changes, in place of any that have the same keys.
    void add(const ChangeSet& other);
    /// Drops its changes that have the keys of the other's.
    void removeKeysOf(const ChangeSet& other);
    /// Its changes that the other lacks, or has otherwise.
    ChangeSet without(const ChangeSet& other) const;
    void renameFiles(const RenameFile& newName);
    /// Makes its resolved changes ones that resolving leaves alone.
    void fixResolved();

    bool operator==(const ChangeSet&) const = default;
};

}  // namespace lupatch
