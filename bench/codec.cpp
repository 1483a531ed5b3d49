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

void measureStream(const Bytes& xnb, std::initializer_list<CodecTotals*> totals) {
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
    for (CodecTotals* total : totals) {
        if (!total) continue;
        total->mspack += mspack;
        total->decode += decode;
        total->fastEncode += encode;
        total->theirSize += static_cast<double>(stream.size());
        total->fastSize += static_cast<double>(fast.size());
        total->bestSize += static_cast<double>(best.size());
    }
}

}  // namespace

void benchCodec(const fs::path& streams) {
    CodecTotals all;
    CodecTotals small;
    for (const FolderEntry& entry : listFolder(streams)) {
        if (entry.name.ends_with(".xnb"))
            measureStream(readFile(below(streams, entry.name)),
                          {&all, entry.name.find("tex_2048") == std::string::npos ? &small : nullptr});
    }
    const auto both = [&](const char* format, auto&& figure) {
        return fmt::format(fmt::runtime(format), figure(all)) + "; " +
               fmt::format(fmt::runtime(format), figure(small)) + " without `tex_2048`";
    };
    report("LZX decoding speed, one thread, against libmspack", "at least 1.6×",
           both("{:.2f}×", [](const CodecTotals& t) { return t.mspack / t.decode; }));
    report("`--level best` size, against Microsoft's", "at most 1",
           both("{:.3f}", [](const CodecTotals& t) { return t.bestSize / t.theirSize; }));
    report("`--level fast` size, against Microsoft's", "at most 1.12",
           both("{:.3f}", [](const CodecTotals& t) { return t.fastSize / t.theirSize; }));
    report("`--level fast` speed, against libmspack's decoding", "at least 1/8",
           both("1/{:.1f}", [](const CodecTotals& t) { return t.fastEncode / t.mspack; }));
}

}  // namespace lupatch::bench
