// Streams that other encoders wrote.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "lzx/lzx.h"
#include "support/mspack_lzx.h"
#include "support/reference_data.h"

namespace lupatch::lzx {
namespace {

Bytes readLzxReference(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return toBytes(content.str());
}

TEST(LzxReference, DecodesMicrosoftsStreamsAsLibmspackDoes) {
    SKIP_WITHOUT_REFERENCE_DATA();
    constexpr uint32_t kXnbWindow = 1U << 16;
    size_t streams = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::referenceData() / "lzx")) {
        if (entry.path().extension() != ".xnb") continue;
        const Bytes file = readLzxReference(entry.path());
        Reader reader(file, "an XNB file");
        const size_t size = reader.seek(10).u32le();
        const ByteView stream = reader.take(reader.remaining());
        EXPECT_TRUE(decode(stream, kXnbWindow, size) == test::mspackDecode(stream, kXnbWindow, size)) << entry.path();
        ++streams;
    }
    EXPECT_GT(streams, 0U);
}

TEST(LzxReference, DecodesAnOddBlockWithAndWithoutItsPadByte) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const std::string_view text = "an odd block, then another one";
    for (const char* name : {"odd-block-padded.xmem", "odd-block-unpadded.xmem"}) {
        const Bytes stream = readLzxReference(test::referenceData() / "lzx" / name);
        EXPECT_EQ(decode(stream, 1U << 20, text.size()), toBytes(text)) << name;
    }
}

}  // namespace
}  // namespace lupatch::lzx
