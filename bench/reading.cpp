// How often applying two mods parses and decompiles a script. The linker sends those calls through here.
#include <mutex>
#include <set>

#include "app/apply_mods.h"
#include "bench.h"
#include "decompiler/decompile.h"
#include "sample_games.h"

namespace lupatch::bench {
namespace {

class Tally {
public:
    void add(ByteView script) {
        // What the Lua library has just compiled is parsed too, but it is in no game's dialect yet.
        if (!isCounting || !std::ranges::equal(script.first(gamesHeader.size()), gamesHeader)) return;
        const std::lock_guard lock(mutex_);
        ++calls_;
        versions_.insert(digestOf(script));
    }

    std::string text() const { return fmt::format("{} times, for {} versions", calls_, versions_.size()); }

    static inline bool isCounting = false;
    static inline Bytes gamesHeader;

private:
    std::mutex mutex_;
    size_t calls_ = 0;
    std::set<Digest> versions_;
};

Tally parses;
Tally decompiles;

}  // namespace

lua::Chunk realReadChunk(ByteView bytes) asm("__real_" LUPATCH_READ_CHUNK);
lua::Chunk countedReadChunk(ByteView bytes) asm("__wrap_" LUPATCH_READ_CHUNK);
decompiler::Decompiled realDecompile(const lua::Chunk& chunk) asm("__real_" LUPATCH_DECOMPILE);
decompiler::Decompiled countedDecompile(const lua::Chunk& chunk) asm("__wrap_" LUPATCH_DECOMPILE);

lua::Chunk countedReadChunk(ByteView bytes) {
    lua::Chunk chunk = realReadChunk(bytes);
    parses.add(bytes);
    return chunk;
}

decompiler::Decompiled countedDecompile(const lua::Chunk& chunk) {
    if (Tally::isCounting) decompiles.add(lua::writeChunk(chunk));
    return realDecompile(chunk);
}

void benchReading(const fs::path& scratch) {
    constexpr size_t kHeaderBytes = 12;
    samples::write(samples::naughtyBear(), scratch / "sample");
    const auto workspace = std::make_shared<const Workspace>(Scope::of(scratch / "sample"), Catalog::builtIn());
    GivenMods given;
    for (const char* mod : {"tough-cops", "longer-combo"})
        given.read(toPath(LUPATCH_SOURCE_DIR) / "samples" / "mods" / mod);
    Tally::gamesHeader = samples::compileLikeRetail("");
    Tally::gamesHeader.resize(kHeaderBytes);
    Tally::isCounting = true;
    planApplyingMods(workspace, given, {});
    Tally::isCounting = false;
    report("Applying two sample mods parses bytecode", "once for each version", parses.text());
    report("It decompiles", "once for each version", decompiles.text());
}

}  // namespace lupatch::bench
