// Makes a container from nothing, for sample games, tests and benchmarks.
#pragma once

#include "lu/rewrite.h"

namespace lupatch::lu {

constexpr uint32_t kScriptFlags = 0x04F000EF;

struct NewRecord {
    uint32_t hash = 0;
    uint32_t type = 0;
    uint32_t flags = kScriptFlags;
    Bytes bytes;
};

struct BuildOptions {
    Format format = Format::X36;
    bool compressed = true;
    uint32_t window = 1 << 20;
    lzx::Level level = lzx::Level::Fast;
};

NewRecord newScript(std::string_view name, ByteView payload);

Bytes buildContainer(const std::vector<NewRecord>& records, const BuildOptions& options = {});

/// The same, from an image that is laid out and cut into segments already.
Bytes assembleContainer(const std::vector<Record>& records, uint32_t imageSize, const std::vector<ByteView>& segments,
                        const BuildOptions& options);

}  // namespace lupatch::lu
