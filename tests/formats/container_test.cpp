#include <random>

#include "lu/image.h"
#include "lu/script_record.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

constexpr uint32_t kSmallWindow = 1 << 15;

lu::NewRecord assetOf(size_t size, uint32_t alignmentBits = 4) {
    Bytes bytes(size);
    for (size_t i = 0; i < size; ++i) bytes[i] = static_cast<uint8_t>(i / 7 + size);
    return {1, 0x14200007, alignmentBits << 24, bytes};
}

Bytes rewritten(const Bytes& file, const lu::Replacements& replacements, lu::Compression compression = {}) {
    const MemorySource source(file);
    const lu::Container container = lu::readContainer(source);
    MemorySink sink;
    lu::rewrite(lu::Image(source, container), replacements, compression, sink);
    lu::confirmRewrite(lu::Image(source, container), replacements, MemorySource(sink.bytes));
    return sink.bytes;
}

Bytes plainImageOf(const Bytes& file) {
    const MemorySource source(file);
    const lu::Container container = lu::readContainer(source);
    return lu::Image(source, container).read(0, container.imageSize);
}

Bytes storedSegment(const Bytes& file, size_t index) {
    const lu::Segment segment = lu::readContainer(MemorySource(file)).segments.at(index);
    return MemorySource(file).read(segment.fileOffset, segment.storedSize);
}

Bytes plainContainer(const std::vector<lu::Record>& records, const std::string& image) {
    return lu::assembleContainer(records, static_cast<uint32_t>(image.size()), {asBytes(image)}, {.compressed = false});
}

}  // namespace

TEST(Container, RewritingEqualsBuildingAfresh) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const lu::BuildOptions options{round % 5 == 0 ? lu::Format::Ps3 : lu::Format::X36, round % 3 != 0,
                                       kSmallWindow};
        std::vector<lu::NewRecord> records;
        records.reserve(7);
        for (int i = 0; i < 6; ++i)
            records.push_back(assetOf(1 + random() % 20000, std::array{4U, 11U, 12U}[random() % 3]));
        records.push_back({2, 3, 0x100, Bytes(9)});
        const Bytes file = lu::buildContainer(records, options);
        EXPECT_EQ(rewritten(file, {}), file);

        const auto index = static_cast<uint32_t>(random() % 6);
        records[index].bytes = assetOf(1 + random() % 50000).bytes;
        const Bytes changed = rewritten(file, {{index, records[index].bytes}}, lzx::Level::Fast);
        EXPECT_TRUE(changed == lu::buildContainer(records, options)) << "round " << round;
        EXPECT_THAT(lu::findLayoutFaults(MemorySource(changed), lu::readContainer(MemorySource(changed))), IsEmpty());
    }
}

TEST(Container, OnlyChangedSlicesAreStoredAsIs) {
    const Bytes file = lu::buildContainer({assetOf(40000), assetOf(100), assetOf(60000, 12)}, {.window = kSmallWindow});
    const Bytes changed = rewritten(file, {{1, Bytes(109, 5)}});
    EXPECT_EQ(storedSegment(changed, 0), storedSegment(file, 0));
    EXPECT_EQ(storedSegment(changed, 1).size(), kSmallWindow);
    EXPECT_EQ(storedSegment(changed, 2), storedSegment(file, 2));
    EXPECT_LT(storedSegment(rewritten(file, {{1, Bytes(109, 5)}}, lzx::Level::Game), 1).size(), kSmallWindow);
}

TEST(Container, SharedEmptyAndTrailingBytesSurviveAMove) {
    constexpr uint32_t kBy4 = 2 << 24;
    const Bytes file = plainContainer({{1, 1, 3, 0, kBy4}, {2, 1, 0, 4, kBy4}, {3, 1, 2, 4, kBy4}, {3, 1, 2, 4, kBy4}},
                                      "abc\xBFxytail");
    const Bytes changed = rewritten(file, {{0, toBytes("abcde")}});
    EXPECT_EQ(asText(plainImageOf(changed)), "abcde\xBF\xBF\xBFxytail");
    for (const size_t i : {1, 2, 3}) EXPECT_EQ(lu::readContainer(MemorySource(changed)).records[i].offset, 8U);
}

TEST(Container, ARecordThatOverlapsAnotherCannotChangeAlone) {
    const Bytes file = plainContainer({{1, 1, 6, 0, 0}, {2, 1, 2, 2, 0}}, "abcdef");
    EXPECT_THAT(errorOf([&] { rewritten(file, {{1, toBytes("xyz")}}); }), HasSubstr("overlaps"));
}

TEST(Container, AMisplacedRecordIsAFault) {
    const Bytes file = plainContainer({{1, 1, 1, 0, 0}, {2, 1, 1, 3, 0}}, "a\xBF\xBFz");
    EXPECT_THAT(lu::findLayoutFaults(MemorySource(file), lu::readContainer(MemorySource(file))),
                ElementsAre(HasSubstr("record 1 starts at 0x3")));
}

TEST(Container, ReadingBackNoticesAWrongByte) {
    const Bytes file = lu::buildContainer({assetOf(50), assetOf(60)}, {.compressed = false});
    const lu::Replacements plan = {{0, Bytes(50, 1)}};
    Bytes written = rewritten(file, plan);
    written.back() ^= 1;
    EXPECT_THAT(errorOf([&] {
                    lu::confirmRewrite(lu::Image(MemorySource(file), lu::readContainer(MemorySource(file))), plan,
                                       MemorySource(written));
                }),
                HasSubstr("record 1"));
}

TEST(Container, SegmentsWithoutScriptsAreNeverDecoded) {
    Bytes file = lu::buildContainer({assetOf(40000), lu::newScript("s", asBytes("x = 1"))}, {.window = kSmallWindow});
    const lu::Container container = lu::readContainer(MemorySource(file));
    std::fill_n(file.begin() + static_cast<ptrdiff_t>(container.segments[0].fileOffset), 50, 0xFF);
    EXPECT_EQ(asText(lu::readScriptRecords(MemorySource(file), container).at(0).payload()), "x = 1");
    EXPECT_THAT(errorOf([&] { plainImageOf(file); }), HasSubstr("segment 0 is damaged"));
}

TEST(Container, EveryTruncationAndHugeCountIsRefused) {
    const Bytes file = lu::buildContainer({assetOf(500)});
    for (size_t size = 0; size < file.size(); ++size) {
        EXPECT_THAT(errorOf([&] { lu::readContainer(MemorySource(ByteView(file).first(size))); }),
                    HasSubstr("cut short"));
    }
    const lu::Container container = lu::readContainer(MemorySource(file));
    for (const size_t field : {container.poolAt + 4, container.recordTableAt - 8, size_t{0x40}}) {
        Bytes huge = file;
        storeU32be(huge, field, 0xF0000000);
        EXPECT_THAT(errorOf([&] { lu::readContainer(MemorySource(huge)); }), HasSubstr("limit"));
    }
}

TEST(ScriptRecord, IsFoundByItsSignatureWhereItsFieldsMakeNoSense) {
    const Bytes payload = samples::compileLikeRetail("x = 1");
    Bytes body = lu::buildScriptRecord("z:\\a\\Thing.lua", payload, asBytes("end"));
    for (const size_t field : {0x10, 0x14, 0x18}) storeU32be(body, field, 0xDEADBEEF);
    const lu::ScriptRecord script = lu::parseScriptRecord(body).value();
    EXPECT_EQ(toBytes(script.payload()), payload);
    EXPECT_EQ(script.path, "z:\\a\\Thing.lua");
    const Bytes longer = samples::compileLikeRetail("x = 1 y = 2");
    EXPECT_EQ(toBytes(lu::parseScriptRecord(script.withPayload(longer)).value().payload()), longer);
    EXPECT_FALSE(lu::parseScriptRecord(Bytes(48, 7)));
}

TEST(Container, AChangedLuhHasEverySliceStoredAsIs) {
    const Bytes file =
        lu::buildContainer({assetOf(40000), assetOf(100), assetOf(60000)}, {lu::Format::Luh, true, kSmallWindow});
    const lu::Container container = lu::readContainer(MemorySource(file));
    ASSERT_TRUE(std::ranges::none_of(container.segments, &lu::Segment::isStoredAsIs));
    EXPECT_EQ(rewritten(file, {{1, assetOf(100).bytes}}), file);

    const lu::Replacements change = {{1, Bytes(100, 5)}};
    const Bytes changed = rewritten(file, change);
    EXPECT_TRUE(std::ranges::all_of(lu::readContainer(MemorySource(changed)).segments, &lu::Segment::isStoredAsIs));
    EXPECT_THAT(lu::findUntriedForms(container, change, std::nullopt), IsEmpty());

    const Bytes compressed = rewritten(file, change, lzx::Level::Game);
    EXPECT_LT(compressed.size(), changed.size());
    EXPECT_EQ(plainImageOf(compressed), plainImageOf(changed));
    EXPECT_THAT(lu::findUntriedForms(container, change, lzx::Level::Game), ElementsAre(HasSubstr("untried")));
}

TEST(Container, WithNoListOfSizesTheDataIsPlainAndTheCodecStays) {
    const auto withCodec2 = [](Bytes file) {
        const size_t poolAt = lu::readContainer(MemorySource(file)).poolAt;
        storeU32be(file, poolAt, 2);
        storeU32be(file, poolAt + 8, 1 << 20);
        return file;
    };
    const Bytes file = withCodec2(plainContainer({{1, 1, 3, 0, 0}}, "abc"));
    EXPECT_EQ(asText(plainImageOf(file)), "abc");
    EXPECT_EQ(rewritten(file, {{0, toBytes("wxyz")}}), withCodec2(plainContainer({{1, 1, 4, 0, 0}}, "wxyz")));
}

TEST(Container, AnEmptyOneNeedsNoWindow) {
    for (const lu::Format format : {lu::Format::X36, lu::Format::Luh}) {
        const Bytes file = lu::assembleContainer({}, 0, {}, {format, true, 0});
        EXPECT_THAT(plainImageOf(file), IsEmpty());
        EXPECT_EQ(rewritten(file, {}), file);
    }
}

TEST(Container, AShortLastFrameMayHaveATwoByteHeader) {
    const Bytes plain = assetOf(500).bytes;
    const Bytes stream = lzx::encode(plain, kSmallWindow, lzx::Level::Fast);
    constexpr size_t kLongFormPrefix = 3;
    ASSERT_EQ(stream[0], 0xFF);
    EXPECT_EQ(lzx::decode(ByteView(stream).subspan(kLongFormPrefix), kSmallWindow, plain.size()), plain);
}

TEST(ScriptRecord, SourceEndsAtItsFirstNulAndTheRestIsKept) {
    using namespace std::string_view_literals;
    const auto recordWith = [](std::string_view payload) {
        return lu::buildScriptRecord("a.lua", asBytes(payload), asBytes("end"));
    };
    const lu::ScriptRecord script = lu::parseScriptRecord(recordWith("x = 1\0junk\0"sv)).value();
    EXPECT_EQ(asText(script.payload()), "x = 1");
    EXPECT_EQ(script.withPayload(asBytes("x = 25")), recordWith("x = 25\0junk\0"sv));
    EXPECT_THAT(errorOf([&] { script.withPayload(asBytes("x = '\0'"sv)); }), HasSubstr("NUL"));
}

TEST(ScriptRecord, BytecodeOfAnotherTypeIsFoundNearScriptsAndReportedAnywhere) {
    const Bytes bytecode = samples::compileLikeRetail("x = 1");
    lu::NewRecord wrapped = lu::newScript("odd", bytecode);
    wrapped.type = 7;
    const lu::NewRecord bare{2, 7, lu::kScriptFlags, bytecode};
    const lu::NewRecord lookalike{3, 7, lu::kScriptFlags, toBytes("\x1bLuaQ is how this sound starts")};
    const Bytes file = lu::buildContainer(
        {wrapped, lu::newScript("s", bytecode), bare, lookalike, assetOf(200000), wrapped}, {.window = 1 << 17});
    const MemorySource source(file);
    const lu::Container container = lu::readContainer(source);
    const lu::Image image(source, container);
    for (const auto& scripts : {lu::readScriptRecords(source, container), lu::readScriptRecords(image)}) {
        ASSERT_EQ(scripts.size(), 3U);
        for (const lu::ScriptRecord& script : scripts) EXPECT_EQ(toBytes(script.payload()), bytecode);
        const Bytes longer = samples::compileLikeRetail("x = 1 y = 2");
        EXPECT_EQ(scripts[0].withPayload(longer), lu::newScript("odd", longer).bytes);
        EXPECT_EQ(scripts[2].withPayload(longer), longer);
    }
    EXPECT_THAT(lu::findRecordsWithBytecode(image), ElementsAre(0, 1, 2, 3, 5));
}

}  // namespace lupatch::test
