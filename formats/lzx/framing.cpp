// A frame is its stored size (u16 BE) and its bytes, and gives 32 KiB. The long form, FF and the plain size (u16 BE)
// in front of that, marks the last frame; some writers leave the short form there too. Five zero bytes end the stream.
#include "lzx/framing.h"

#include "base/error.h"
#include "lzx/format.h"
#include "lzx/lzx.h"

namespace lupatch::lzx {
namespace {

constexpr uint8_t kLongFrameMark = 0xFF;
constexpr size_t kTerminatorSize = 5;
/// Nothing is denser than longest matches of two bits each: a main symbol and a length symbol.
constexpr size_t kMostPlainPerStoredByte = kLongestMatch * 4;

Frame readFrame(Reader& reader, size_t expectedSize) {
    const uint8_t first = reader.u8();
    if (first != kLongFrameMark) return {reader.take(size_t{first} << 8 | reader.u8()), expectedSize};
    const size_t plainSize = reader.u16be();
    return {reader.take(reader.u16be()), plainSize};
}

bool onlyTerminatorFrom(ByteView stream, size_t position) {
    return std::all_of(stream.data() + position, stream.data() + stream.size(), [](uint8_t byte) { return byte == 0; });
}

}  // namespace

std::vector<Frame> splitFrames(ByteView stream, size_t plainSize, size_t wanted) {
    Reader reader(stream, "the LZX stream");
    std::vector<Frame> frames;
    size_t total = 0;
    while (total < std::min(wanted, plainSize)) {
        if (onlyTerminatorFrom(stream, reader.position())) {
            fail("the LZX frames add up to {} bytes, but {} are expected", total, plainSize);
        }
        const size_t expected = std::min(kFrameSize, plainSize - total);
        const Frame frame = frames.emplace_back(readFrame(reader, expected));
        if (frame.plainSize != expected) {
            fail("the LZX frames do not add up to {} bytes: frame {} holds {}, and {} are expected there", plainSize,
                 frames.size(), frame.plainSize, expected);
        }
        if (frame.plainSize > frame.stored.size() * kMostPlainPerStoredByte) {
            fail("LZX frame {} is cut short: {} bytes cannot hold {}", frames.size(), frame.stored.size(), expected);
        }
        total += frame.plainSize;
    }
    if (total == plainSize && !onlyTerminatorFrom(stream, reader.position())) {
        fail("the LZX frames add up to more than the {} bytes expected: data follows at byte {}", plainSize,
             reader.position());
    }
    return frames;
}

void appendFrame(Bytes& stream, const Frame& frame, bool last) {
    static_assert(kLargestStoredFrame >> 8 < kLongFrameMark, "a short header must not look like a long one");
    if (frame.stored.size() > kLargestStoredFrame) {
        fail("the LZX encoder made a frame of {} bytes, over the limit of {}; please report this", frame.stored.size(),
             kLargestStoredFrame);
    }
    if (last) {
        stream.push_back(kLongFrameMark);
        appendU16be(stream, static_cast<uint16_t>(frame.plainSize));
    }
    appendU16be(stream, static_cast<uint16_t>(frame.stored.size()));
    append(stream, frame.stored);
}

void appendTerminator(Bytes& stream) {
    stream.resize(stream.size() + kTerminatorSize);
}

void checkWindow(uint32_t window) {
    if (!std::has_single_bit(window) || window < kSmallestWindow || window > kLargestWindow) {
        fail("an LZX window is a power of two from {} to {} bytes, not {}", kSmallestWindow, kLargestWindow, window);
    }
}

}  // namespace lupatch::lzx
