// Makes a container from nothing, for sample games, tests and benchmarks.
#pragma once

#include "lu/rewrite.h"
#include "lu/text_record.h"

namespace lupatch::lu {

struct BuildOptions {
    Format format = Format::X36;
    bool compressed = true;
    uint32_t window = 1 << 20;
    lzx::Level level = lzx::Level::Fast;
};

NewRecord newScript(std::string_view name, ByteView payload);
/// A record for each string, as in Naughty Bear.
std::vector<NewRecord> newStrings(const Strings& strings);
/// One record for all, as in Panic in Paradise.
NewRecord newStringTable(std::string_view name, const Strings& strings);

Bytes buildContainer(const std::vector<NewRecord>& records, const BuildOptions& options = {});

/// The same, from an image that is laid out and cut into segments already.
Bytes assembleContainer(const std::vector<Record>& records, uint32_t imageSize, const std::vector<ByteView>& segments,
                        const BuildOptions& options);

}  // namespace lupatch::lu
