// Whether a literal or a match comes next, and which kind of offset, is close to random, and a mispredicted branch
// costs more than a whole token. So every main symbol runs the same instructions, steered by a table: take some extra
// bits (perhaps none), take an aligned symbol (perhaps masked away), shuffle the recent offsets (perhaps onto
// themselves), and copy one chunk, which for a literal comes from a list of all bytes. Only long matches and
// overlapping ones branch off. In a block that is mostly literals the branch is predictable, and there it is taken.
#include "lzx/token_decoder.h"

#include "lzx/match_copy.h"

namespace lupatch::lzx {
namespace {

/// The recent offsets, and a spare place that holds a new offset and takes the moves that should change nothing.
using OffsetQueue = std::array<uint32_t, kRecentOffsets + 1>;
constexpr uint8_t kSparePlace = kRecentOffsets;

/// What a main symbol does. The defaults are those of a literal.
struct SymbolAction {
    uint32_t firstOffset = 0;
    uint32_t extraMask = 0;
    uint8_t extraBits = 0;  ///< Without those that the aligned tree codes.
    uint8_t extraScale = 1;
    int8_t alignedMask = 0;
    uint8_t isMatch = 0;
    uint8_t length = 1;
    // Places in the OffsetQueue.
    uint8_t comesFrom = 0;
    uint8_t firstGoesTo = 0;
    uint8_t secondGoesTo = kSparePlace;
};

constexpr SymbolAction matchAction(uint32_t symbol, bool alignedBlock) {
    const uint32_t slot = (symbol - kLiterals) / kLengthHeaders;
    SymbolAction action{.isMatch = 1, .length = static_cast<uint8_t>(symbol % kLengthHeaders + kShortestMatch)};
    if (slot < kRecentOffsets) {
        action.comesFrom = action.firstGoesTo = static_cast<uint8_t>(slot);
        return action;
    }
    action.comesFrom = kSparePlace;
    action.firstGoesTo = 1;
    action.secondGoesTo = 2;
    action.firstOffset = firstCodeOf(slot) - kOffsetBias;
    action.extraBits = static_cast<uint8_t>(extraBitsOf(slot));
    if (alignedBlock && action.extraBits >= kAlignedBits) {
        action.extraBits = static_cast<uint8_t>(action.extraBits - kAlignedBits);
        action.extraScale = kAlignedSymbols;
        action.alignedMask = -1;
    }
    action.extraMask = (1U << action.extraBits) - 1;
    return action;
}

using SymbolActions = std::array<SymbolAction, kMostMainSymbols>;

constexpr SymbolActions symbolActions(bool alignedBlock) {
    SymbolActions actions{};
    for (uint32_t symbol = kLiterals; symbol < kMostMainSymbols; ++symbol)
        actions[symbol] = matchAction(symbol, alignedBlock);
    return actions;
}
constexpr SymbolActions kVerbatimActions = symbolActions(false);
constexpr SymbolActions kAlignedActions = symbolActions(true);

/// Long enough that any main symbol points inside it.
constexpr auto kEveryByte = [] {
    std::array<uint8_t, kMostMainSymbols> bytes{};
    for (size_t i = 0; i < kLiterals; ++i) bytes[i] = static_cast<uint8_t>(i);
    return bytes;
}();

/// A code of n bits stands for about one token in 2^n.
bool areMostlyLiterals(ByteView mainLengths) {
    constexpr uint32_t kBreakEven = (1U << kLongestCode) / 4 * 3;  // where both loops take about as long
    uint32_t share = 0;
    for (const uint8_t length : mainLengths.first(kLiterals)) share += length == 0 ? 0 : 1U << (kLongestCode - length);
    return share > kBreakEven;
}

LUPATCH_LZX_INLINE uint32_t moveOffsetToFront(OffsetQueue& queue, const SymbolAction& action, uint32_t newOffset) {
    queue[kSparePlace] = newOffset;
    const uint32_t offset = queue[action.comesFrom];
    const uint32_t first = queue[0];
    queue[action.secondGoesTo] = queue[1];
    queue[action.firstGoesTo] = first;
    queue[0] = offset;
    return offset;
}

[[noreturn]] void rejectMatch(size_t position, size_t offset, size_t length) {
    if (offset > position) fail("a match at byte {} reaches {} bytes back, before the start", position, offset);
    fail("a match of {} bytes at byte {} crosses the end of its frame or block", length, position);
}

}  // namespace

void TokenDecoder::setTrees(ByteView main, ByteView length, ByteView aligned) {
    hasAligned_ = !aligned.empty();
    hasLength_ = std::any_of(length.begin(), length.end(), [](uint8_t bits) { return bits != 0; });
    mostlyLiterals_ = areMostlyLiterals(main);

    // Extra bits are taken in one step with their symbol, unless a length symbol stands between them.
    const SymbolActions& actions = hasAligned_ ? kAlignedActions : kVerbatimActions;
    main_.build(main, "main tree", [&](size_t symbol) -> unsigned {
        return actions[symbol].length == kShortestLongMatch ? 0 : actions[symbol].extraBits;
    });
    if (hasLength_) length_.build(length, "length tree");
    if (hasAligned_) aligned_.build(aligned, "aligned tree");
}

template <bool BranchOnLiterals>
void TokenDecoder::decodeLoop(BitReader& source, RecentOffsets& recent, uint8_t* plain, size_t from, size_t to) const {
    const SymbolActions& actions = hasAligned_ ? kAlignedActions : kVerbatimActions;
    OffsetQueue queue{recent.offsets[0], recent.offsets[1], recent.offsets[2]};
    BitReader bits = source;  // a copy that stores to `plain` cannot alias
    bits.refill();
    for (size_t at = from; at < to;) {
        // Looking up first lets the refill run meanwhile. No token takes so much that a code could not be seen.
        const uint32_t entry = main_.lookUp(bits);
        bits.refill();
        uint32_t extra = bits.takeUnmasked(entry);
        const uint32_t symbol = entry >> kEntryLengthBits;
        if (BranchOnLiterals && symbol < kLiterals) {
            plain[at++] = static_cast<uint8_t>(symbol);
            continue;
        }

        const SymbolAction& action = actions[symbol];
        size_t length = action.length;
        if (length == kShortestLongMatch) [[unlikely]] {
            if (!hasLength_) fail("a match needs the length tree, which is empty");
            length += length_.decode(bits);
            bits.refill();
            extra = bits.takeUnmasked(action.extraBits);
        }
        const uint32_t low = aligned_.decodeIf(bits, action.alignedMask);
        const size_t offset =
            moveOffsetToFront(queue, action, action.firstOffset + (extra & action.extraMask) * action.extraScale + low);

        if (offset > at || length > to - at) [[unlikely]] {
            bits.checkNotOverrun();
            if (symbol >= kLiterals) rejectMatch(at, offset, length);
            plain[at] = static_cast<uint8_t>(symbol);
        } else if (length <= offset && length <= kCopyChunk) [[likely]] {
            // Compilers turn a conditional expression here back into a branch.
            const std::array<const uint8_t*, 2> sources{&kEveryByte[symbol], plain + at - offset};
            std::memmove(plain + at, sources[action.isMatch], kCopyChunk);
        } else {
            copyMatch(plain + at, offset, length);
        }
        at += length;
    }
    source = bits;
    recent.offsets = {queue[0], queue[1], queue[2]};
}

void TokenDecoder::decode(BitReader& bits, RecentOffsets& recent, uint8_t* plain, size_t from, size_t to) const {
    if (mostlyLiterals_) {
        decodeLoop<true>(bits, recent, plain, from, to);
    } else {
        decodeLoop<false>(bits, recent, plain, from, to);
    }
}

}  // namespace lupatch::lzx
