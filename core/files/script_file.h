// A file that holds scripts, whatever its format: the one way in which the rest of core reads and rewrites them.
#pragma once

#include <memory>

#include "files/source.h"
#include "lu/rewrite.h"
#include "lu/text_record.h"
#include "lua/analysis/use.h"

namespace lupatch {

enum class Language : uint8_t { Bytecode, LuaSource, JsonRules, Text };

/// All the strings of a language file are one payload, with this slot and key. files/text_payload.h has its bytes.
constexpr uint32_t kTextSlot = UINT32_MAX;
constexpr const char* kTextKey = "/text";

struct Payload {
    /// Its record or entry in the file.
    uint32_t slot = 0;
    std::string name;
    std::string path;
    Language language = Language::Bytecode;
    /// In an LUH container a script must keep its length.
    bool fixedSize = false;
    Bytes bytes;
    /// Why its record or entry does not yield a script, or empty if it does. Such a payload cannot be changed.
    std::string whyUnreadable;
    /// Tells it from the file's other scripts, and stays the same when another program adds or moves records.
    std::string key;
    /// Only for an edited script of fixed size: the bytes that it was first made from, which tell what has been added.
    std::shared_ptr<const Bytes> firstBytes;

    ByteView firstVersion() const { return firstBytes ? *firstBytes : bytes; }
};

struct FileText {
    Payload payload;
    /// These are not in the payload, and keep their bytes whatever is written.
    std::vector<lu::DamagedString> damaged;
};

/// `model` with other bytes, and with the language that those are in.
Payload withBytes(const Payload& model, Bytes bytes);

/// For a file that is no longer what it was when the game was read.
[[noreturn]] void failAsChangedSinceRead();

/// New bytes for payloads, by slot. In a container, a slot that holds no script takes the bytes of a whole record.
using NewPayloads = std::map<uint32_t, Bytes>;

/// Only speed depends on it: reading stops early, while rewriting needs whole segments.
enum class Purpose : uint8_t { Read, Rewrite };

class ScriptFile {
public:
    virtual ~ScriptFile() = default;

    /// `file` must outlive the result.
    static std::unique_ptr<ScriptFile> open(const SourceFile& source, const ByteSource& file, const Catalog& catalog,
                                            Purpose purpose = Purpose::Read);

    const std::vector<Payload>& payloads() const { return payloads_; }
    /// Null unless it is a language file. The text is not among the payloads, and is only read when it is asked for.
    virtual const FileText* text() const { return nullptr; }
    /// Finds the text too.
    const Payload* find(uint32_t slot) const;

    /// Raises an Error where the changes cannot be written, and returns what the user should know where they can.
    virtual std::vector<std::string> review(const NewPayloads& /*changes*/, lu::Compression /*compression*/) const {
        return {};
    }
    /// The records that hold Lua bytecode but are not among the payloads. Slow: it decodes the whole file.
    virtual std::vector<uint32_t> findUnlistedBytecode() const { return {}; }
    /// Of all that is neither a script nor text, however it is stored.
    virtual Digest digestOfRest() const { return {}; }
    virtual void write(const NewPayloads& changes, lu::Compression compression, ByteSink& out) const = 0;
    /// Raises an Error unless `written` holds the changes and all else as it was.
    virtual void confirm(const NewPayloads& changes, const ByteSource& written) const = 0;

protected:
    std::vector<Payload> payloads_;
};

}  // namespace lupatch
