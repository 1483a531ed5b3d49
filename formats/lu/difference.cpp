// After its header, a difference is a list of steps. Each adds some new bytes to the result, and then a run of the
// original. docs/reference/formats.md has the layout.
#include "lu/difference.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/limits.h"

namespace lupatch::lu {
namespace {

constexpr std::string_view kDifferenceSignature = "LUDF";
constexpr std::string_view kDifferenceSubject = "the difference";
constexpr uint32_t kDifferenceVersion = 1;
constexpr size_t kDigestDigits = 32;

/// A shorter run would take about as many bytes to refer to as it has.
constexpr size_t kShortestSharedRun = 8;

struct DifferenceHeader {
    std::string_view originalDigest;
    std::string_view resultDigest;
    uint32_t resultSize = 0;
};

void requireRecordSize(uint64_t size) {
    if (size > limits::kRecordBytes)
        fail("the record has {} bytes, past lupatch's limit of {} for a changed record", size, limits::kRecordBytes);
}

DifferenceHeader readDifferenceHeader(Reader& in) {
    if (asText(in.take(kDifferenceSignature.size())) != kDifferenceSignature)
        fail("the file is not a record's difference");
    const uint32_t version = in.u32le();
    if (version > kDifferenceVersion)
        fail("the difference is of version {}, and this lupatch reads up to {}; get a newer lupatch", version,
             kDifferenceVersion);
    const DifferenceHeader header{asText(in.take(kDigestDigits)), asText(in.take(kDigestDigits)), in.u32le()};
    if (version == 0 || !isDigest(header.originalDigest) || !isDigest(header.resultDigest))
        fail("the difference's header is damaged");
    requireRecordSize(header.resultSize);
    return header;
}

/// Seven bits to a byte, lowest first. The top bit says that more follow.
void appendStepNumber(Bytes& out, size_t number) {
    for (; number >= 0x80; number >>= 7) out.push_back(static_cast<uint8_t>(number | 0x80));
    out.push_back(static_cast<uint8_t>(number));
}

uint64_t readStepNumber(Reader& in) {
    uint64_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const uint8_t byte = in.u8();
        number |= uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return number;
    }
    fail("the difference is damaged: a number in it does not end");
}

/// Finds moved bytes. It knows the pieces that the original falls into, and any run of twice their size holds one.
class PieceIndex {
public:
    explicit PieceIndex(ByteView original) : places_(std::bit_ceil(original.size() / kPieceBytes * 2 + 1)) {
        // Backwards, so that the first of equal pieces stays: the longest run of padding starts there.
        for (size_t piece = original.size() / kPieceBytes; piece-- > 0;)
            places_[slotOf(original.subspan(piece * kPieceBytes))] = static_cast<uint32_t>(piece * kPieceBytes);
    }

    /// Where in the original these bytes may start. It is only a guess, and has to be compared.
    size_t guess(ByteView bytes) const { return bytes.size() < kPieceBytes ? 0 : places_[slotOf(bytes)]; }

private:
    static constexpr size_t kPieceBytes = 16;

    size_t slotOf(ByteView bytes) const { return shortHashOf(bytes.first(kPieceBytes)) & (places_.size() - 1); }

    std::vector<uint32_t> places_;
};

struct SharedRun {
    size_t inOriginal = 0;
    size_t inChanged = 0;
    size_t length = 0;
};

SharedRun sharedRunAt(ByteView original, size_t inOriginal, ByteView changed, size_t inChanged) {
    SharedRun run{inOriginal, inChanged, 0};
    while (inOriginal + run.length < original.size() && inChanged + run.length < changed.size() &&
           original[inOriginal + run.length] == changed[inChanged + run.length])
        ++run.length;
    return run;
}

/// The first run behind `last`, or an empty one at the end. The time is linear, since a comparison either stops
/// within a few bytes or yields a run that is then passed over.
SharedRun nextSharedRun(ByteView original, const PieceIndex& index, ByteView changed, const SharedRun& last) {
    const size_t start = last.inChanged + last.length;
    for (size_t at = start; at < changed.size(); ++at) {
        // Most edits overwrite bytes, after which the original goes on in step with the last run.
        const SharedRun inStep = sharedRunAt(original, last.inOriginal + (at - last.inChanged), changed, at);
        const SharedRun moved = sharedRunAt(original, index.guess(changed.subspan(at)), changed, at);
        SharedRun run = moved.length > inStep.length ? moved : inStep;
        if (run.length < kShortestSharedRun) continue;
        while (run.inChanged > start && run.inOriginal > 0 &&
               original[run.inOriginal - 1] == changed[run.inChanged - 1])
            run = {run.inOriginal - 1, run.inChanged - 1, run.length + 1};
        return run;
    }
    return {0, changed.size(), 0};
}

}  // namespace

Bytes differenceOf(ByteView original, ByteView changed) {
    requireRecordSize(std::max(original.size(), changed.size()));
    Bytes difference = toBytes(kDifferenceSignature);
    appendU32le(difference, kDifferenceVersion);
    append(difference, asBytes(digestOf(original)));
    append(difference, asBytes(digestOf(changed)));
    appendU32le(difference, static_cast<uint32_t>(changed.size()));

    const PieceIndex index(original);
    SharedRun run;
    for (size_t done = 0; done < changed.size(); done = run.inChanged + run.length) {
        run = nextSharedRun(original, index, changed, run);
        appendStepNumber(difference, run.inChanged - done);
        append(difference, changed.subspan(done, run.inChanged - done));
        appendStepNumber(difference, run.inOriginal);
        appendStepNumber(difference, run.length);
    }
    return difference;
}

Bytes withDifference(ByteView original, ByteView difference) {
    Reader in(difference, kDifferenceSubject);
    const DifferenceHeader header = readDifferenceHeader(in);
    if (header.originalDigest != digestOf(original)) fail("the difference was made from another version of the record");

    Reader old(original, "the record under the difference");
    Bytes result;
    const auto add = [&](ByteView bytes) {
        if (bytes.size() > header.resultSize - result.size())
            fail("the difference is damaged: it makes more than the {} bytes that it states", header.resultSize);
        append(result, bytes);
    };
    while (in.remaining() != 0) {
        add(in.take(readStepNumber(in)));
        old.seek(readStepNumber(in));
        add(old.take(readStepNumber(in)));
    }
    if (result.size() != header.resultSize || digestOf(result) != header.resultDigest)
        fail("the difference is damaged: it does not give the record that it was made for");
    return result;
}

bool isDifferenceFrom(ByteView original, ByteView difference) {
    Reader in(difference, kDifferenceSubject);
    return readDifferenceHeader(in).originalDigest == digestOf(original);
}

}  // namespace lupatch::lu
