// Parses and decompiles each version of a script once, however many copies it has and however many steps look at it.
#pragma once

#include <mutex>
#include <unordered_map>

#include "decompiler/decompile.h"
#include "files/payload.h"

namespace lupatch {

/// Valid Lua, with nothing added for people to read.
struct CodeText {
    std::string text;
    /// Where the token of each of the script's values starts. None for a value that the text does not show.
    std::vector<std::optional<size_t>> offsets;
};

/// For several threads at once. Each result stays valid for as long as its pointer is held.
class ScriptReader {
public:
    /// These two are for bytecode, and raise an Error if it cannot be read.
    std::shared_ptr<const lua::Chunk> chunkOf(const Payload& payload);
    std::shared_ptr<const decompiler::Decompiled> decompiled(const Payload& payload);
    /// As valuesIn.
    std::shared_ptr<const std::vector<Datum>> valuesOf(const Payload& payload);
    /// None for a script that is not Lua, or that cannot be parsed or decompiled.
    std::shared_ptr<const std::optional<CodeText>> codeOf(const Payload& payload);

private:
    struct Version;

    std::shared_ptr<Version> versionOf(const Payload& payload);
    CodeText readCode(const Payload& payload);

    std::mutex mutex_;
    std::unordered_map<std::string, std::shared_ptr<Version>> versions_;
    /// The size of their scripts.
    size_t bytes_ = 0;
};

}  // namespace lupatch
