#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/datum.h"
#include "lua/analysis/mentions.h"
#include "lua/analysis/packed_part.h"
#include "lua/catalog/catalog.h"

namespace lupatch {

/// One use of a number in one script, under its name.
struct Use {
    static constexpr uint32_t kComputed = UINT32_MAX;

    std::string name;
    std::string label;
    std::string group;
    Role role = Role::Setting;
    std::optional<Range> range;

    /// Its position among the script's literals. Several scoring values can have the same one.
    uint32_t literal = kComputed;
    DatumType type = DatumType::Number;
    /// Only for numbers. A value of another type is in `text`.
    Number value;
    /// As the script writes it. For a computed value, the expression.
    std::string text;
    bool isHash = false;
    /// A number that stands for something else, as -1 does for "the top level".
    bool isMarker = false;
    /// The word that this number is the hash of, where that is known.
    std::string hashName;

    /// These three describe the code around it, for people to read. Each is empty where there is none.
    std::string function;
    std::string call;
    std::string condition;
    /// Zero where the script has no line numbers.
    uint32_t line = 0;

    Datum datum() const { return type == DatumType::Number ? Datum(value) : Datum(type, text); }
    bool isComputed() const { return literal == kComputed; }
};

/// All that lupatch knows of a script without reading it again.
struct ScriptValues {
    /// Scoring values first.
    std::vector<Use> uses;
    /// Its identifiers and short strings, which give hashes their names.
    std::vector<std::string> words;
    /// What its tables are made of. Most commands never ask for that, so it stays packed until one does.
    std::shared_ptr<const PackedRecords> packedRecords = std::make_shared<const PackedRecords>();
    /// Sorted. Only the check of new code asks for them.
    std::shared_ptr<const PackedMentions> packedMentions = std::make_shared<const PackedMentions>();

    const ScriptRecords& records() const { return packedRecords->unpacked(); }
};

}  // namespace lupatch
