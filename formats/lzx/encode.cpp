// Encoding parses the input into literals and matches, groups them into blocks, and writes those in frames. Game
// and Fast do so in one pass, pricing each frame by the symbols of the one before; section_encoder.cpp has Best.
#include "base/error.h"
#include "lzx/block_writer.h"
#include "lzx/framing.h"
#include "lzx/lazy_parser.h"
#include "lzx/lzx.h"
#include "lzx/section_encoder.h"

namespace lupatch::lzx {
namespace {

/// One block a frame. No frame can outgrow kLargestStoredFrame: a code with 9 bits for a literal and 10 for a match
/// symbol would spend at most 9 bits a byte on the lazy parser's tokens, and Huffman's code is no worse.
Bytes encodeByFrame(ByteView plain, uint32_t window, BlockChoice choice) {
    LazyParser parser(plain, window);
    BlockWriter writer(plain, window);
    Tokens tokens;
    Prices prices;
    for (size_t start = 0; start < plain.size(); start += kFrameSize) {
        parser.parse(start, std::min(start + kFrameSize, plain.size()), prices, tokens);
        const SymbolCounts counts(tokens);
        writer.write(tokens, planBlock(counts, writer.lengths(), window, choice), parser.recent());
        prices = Prices(counts, choice);
    }
    return writer.finish();
}

}  // namespace

Bytes encode(ByteView plain, uint32_t window, Level level) {
    checkWindow(window);
    if (plain.size() > kLargestInput) {
        fail("an LZX stream takes at most {} bytes, not {}; split the input", kLargestInput, plain.size());
    }
    if (level == Level::Best) {
        try {
            return encodeBySection(plain, window);
        } catch (const Error&) {  // a frame is too large, which a block a frame rules out
            return encodeByFrame(plain, window, BlockChoice::Smallest);
        }
    }
    return encodeByFrame(plain, window, level == Level::Game ? BlockChoice::VerbatimOnly : BlockChoice::Smallest);
}

}  // namespace lupatch::lzx
