#include "fuzz/targets_xbox.h"

#include "base/text.h"
#include "support/xbox_writer.h"
#include "xbox/disc.h"
#include "xbox/identify.h"
#include "xbox/package.h"

namespace lupatch::test {
namespace {

constexpr size_t kUnusedDiscStart = 0x10000;
constexpr size_t kSeedBlock = 4096;

void readWholeImage(xbox::FileSystem& system, uint64_t imageSize) {
    uint64_t total = 0;
    for (const xbox::Entry& entry : system.entries()) {
        uint64_t size = 0;
        system.read(
            entry, [&](ByteView piece) { size += piece.size(); }, xbox::runJobsInTurn);
        total += size;
        if (!staysInside(entry.path) || !isUtf8(entry.path) || size != entry.size || total > 2 * imageSize)
            throw std::logic_error("an unsafe entry was accepted: " + entry.path);
    }
}

ImageItems seedItems() {
    static const Bytes kContent(5000, 'x');
    return {folderItem("lu"), fileItem("a.lu", kContent, 0), fileItem("é", {}, 0), folderItem("void", 0),
            fileItem("default.xex", ByteView(kContent).first(10))};
}

}  // namespace

void fuzzDisc(ByteView input) {
    Bytes bytes(kUnusedDiscStart);
    append(bytes, input);
    const MemorySource image(bytes);
    readWholeImage(*xbox::openDisc(image), image.size());
}

std::vector<Bytes> discSeeds() {
    std::vector<Bytes> seeds;
    for (const bool unbalanced : {false, true})
        seeds.push_back(toBytes(ByteView(discOf(seedItems(), {0, unbalanced})).subspan(kUnusedDiscStart)));
    return seeds;
}

void fuzzPackage(ByteView input) {
    // As in the seeds, the header takes one block, and the only hash table the next.
    Bytes bytes = toBytes(input);
    const size_t blocks = std::min<size_t>(bytes.size() / kSeedBlock, 2 + 170);
    const auto hashOfBlock = [&](size_t block) {
        return sha1Of(ByteView(bytes).subspan(block * kSeedBlock, kSeedBlock));
    };
    for (size_t block = 2; block < blocks; ++block) putInto(bytes)(kSeedBlock + (block - 2) * 24, hashOfBlock(block));
    if (blocks >= 2) putInto(bytes)(0x381, hashOfBlock(1));
    const MemorySource image(bytes);
    xbox::identify(image);
    readWholeImage(*xbox::openPackage(image), image.size());
}

std::vector<Bytes> packageSeeds() {
    return {packageOf(seedItems(), {.headerBytes = kSeedBlock}),
            packageOf(seedItems(), {.headerBytes = kSeedBlock, .scattered = false})};
}

}  // namespace lupatch::test
