#include "bench.h"
#include "lzx/lzx.h"
#include "support/mspack_lzx.h"

namespace lupatch::bench {
namespace {

constexpr uint32_t kXnbWindow = 1 << 16;

struct CodecTotals {
    double mspack = 0;
    double decode = 0;
    double fastEncode = 0;
    double theirSize = 0;
    double fastSize = 0;
    double bestSize = 0;
};

void measureStream(const Bytes& xnb, CodecTotals& totals) {
    Reader reader(xnb, "the stream");
    const size_t size = reader.seek(10).u32le();
    const ByteView stream = reader.take(reader.remaining());
    const Bytes cabinet = test::lzxCabinet(stream, kXnbWindow, size);
    const Bytes plain = test::mspackExtract(cabinet);
    Bytes decoded;
    Bytes fast;
    const double mspack = typical(15, [&] { return secondsOf([&] { decoded = test::mspackExtract(cabinet); }); });
    const double decode =
        typical(15, [&] { return secondsOf([&] { decoded = lzx::decode(stream, kXnbWindow, size); }); });
    const double encode =
        typical(5, [&] { return secondsOf([&] { fast = lzx::encode(plain, kXnbWindow, lzx::Level::Fast); }); });
    const Bytes best = lzx::encode(plain, kXnbWindow, lzx::Level::Best);
    if (decoded != plain || test::mspackDecode(fast, kXnbWindow, size) != plain ||
        test::mspackDecode(best, kXnbWindow, size) != plain)
        fail("libmspack disagrees");
    totals.mspack += mspack;
    totals.decode += decode;
    totals.fastEncode += encode;
    totals.theirSize += static_cast<double>(stream.size());
    totals.fastSize += static_cast<double>(fast.size());
    totals.bestSize += static_cast<double>(best.size());
}

}  // namespace

void benchCodec(const fs::path& streams) {
    CodecTotals totals;
    for (const FolderEntry& entry : listFolder(streams)) {
        // That one stream is the largest, and so repetitive that it would flatter the speeds.
        if (entry.name.ends_with(".xnb") && entry.name.find("tex_2048") == std::string::npos)
            measureStream(readFile(below(streams, entry.name)), totals);
    }
    report("LZX decoding speed, one thread, against libmspack", "at least 1.6×",
           fmt::format("{:.2f}×", totals.mspack / totals.decode));
    report("`--level best` size, against Microsoft's", "at most 1",
           fmt::format("{:.3f}", totals.bestSize / totals.theirSize));
    report("`--level fast` size, against Microsoft's", "at most 1.12",
           fmt::format("{:.3f}", totals.fastSize / totals.theirSize));
    report("`--level fast` speed, against libmspack's decoding", "at least 1/8",
           fmt::format("1/{:.1f}", totals.fastEncode / totals.mspack));
}

}  // namespace lupatch::bench
