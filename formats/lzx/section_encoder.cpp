// The best parse depends on the trees, and the best trees and block boundaries depend on the parse. So the matches of
// a section are found once, and it is parsed three times: first a frame at a time with the prices of the frame before,
// then twice a block at a time with the prices that the last parse gave that block, splitting anew after each.
#include "lzx/section_encoder.h"

#include "lzx/block_splitter.h"
#include "lzx/block_writer.h"
#include "lzx/optimal_parser.h"

namespace lupatch::lzx {
namespace {

/// Bounds the memory for matches, some tens of bytes a position, and is enough to make a block header negligible.
constexpr size_t kSectionSize = 16 * kFrameSize;
// Parses that only gather prices follow one arrival. The last follows four; more gain too little for their time.
constexpr size_t kDraftArrivals = 1;
constexpr size_t kFinalArrivals = 4;

class SectionEncoder {
public:
    SectionEncoder(ByteView plain, uint32_t window)
        : window_(window), matches_(plain, window), parser_(plain, matches_), writer_(plain, window) {}

    void encode(size_t from, size_t to) {
        matches_.search(from, to);
        const Tokens draft = parseByBlock(from, parseByFrame(from, to), kDraftArrivals);
        write(parseByBlock(from, draft, kFinalArrivals));
    }

    Bytes finish() { return writer_.finish(); }

private:
    Tokens parseByFrame(size_t from, size_t to) {
        Tokens tokens;
        RecentOffsets recent = recent_;
        for (size_t at = from; at < to; at += kFrameSize) {
            const size_t first = tokens.size();
            parser_.parse(at, std::min(at + kFrameSize, to), framePrices_, kDraftArrivals, recent, tokens);
            framePrices_ = Prices(SymbolCounts(TokenView(tokens).subspan(first)), BlockChoice::Smallest);
        }
        return tokens;
    }

    Tokens parseByBlock(size_t from, TokenView draft, size_t arrivals) {
        Tokens tokens;
        RecentOffsets recent = recent_;
        for (const Block& block : splitBlocks(draft, window_)) {
            const size_t to = from + block.counts.plainSize;
            parser_.parse(from, to, Prices(block.counts, BlockChoice::Smallest), arrivals, recent, tokens);
            from = to;
        }
        return tokens;
    }

    void write(TokenView tokens) {
        for (const Block& block : splitBlocks(tokens, window_)) {
            const TokenView own = tokens.first(block.tokenCount);
            tokens = tokens.subspan(block.tokenCount);
            for (const Token token : own) {
                if (!token.isLiteral()) recent_.use(token.offsetCode());
            }
            writer_.write(own, planBlock(block.counts, writer_.lengths(), window_, BlockChoice::Smallest), recent_);
        }
    }

    uint32_t window_;
    MatchTrees matches_;
    OptimalParser parser_;
    BlockWriter writer_;
    Prices framePrices_;
    RecentOffsets recent_;  ///< After what has been written.
};

}  // namespace

Bytes encodeBySection(ByteView plain, uint32_t window) {
    SectionEncoder encoder(plain, window);
    for (size_t start = 0; start < plain.size(); start += kSectionSize) {
        encoder.encode(start, std::min(start + kSectionSize, plain.size()));
    }
    return encoder.finish();
}

}  // namespace lupatch::lzx
