#include <random>

#include "support/sandbox.h"
#include "support/xbox_writer.h"
#include "support/zip_writer.h"
#include "xbox/disc.h"
#include "xbox/identify.h"
#include "xbox/package.h"

namespace lupatch::test {
namespace {

using testing::AllOf;

/// An image of which only the stored parts take memory.
class SparseImage final : public ByteSource {
public:
    PutBytes put() {
        return [this](uint64_t at, ByteView bytes) { parts_[at] = toBytes(bytes); };
    }
    uint64_t size() const override { return parts_.rbegin()->first + parts_.rbegin()->second.size(); }

private:
    void fill(uint64_t at, std::span<uint8_t> out) const override {
        std::ranges::fill(out, 0);
        auto part = parts_.upper_bound(at);
        if (part != parts_.begin()) --part;
        for (; part != parts_.end() && part->first < at + out.size(); ++part) {
            const uint64_t first = std::max(at, part->first);
            const uint64_t end = std::min(at + out.size(), part->first + part->second.size());
            if (first < end) std::copy_n(&part->second[first - part->first], end - first, &out[first - at]);
        }
    }

    std::map<uint64_t, Bytes> parts_;
};

/// A folder is given with a final slash.
Files filesInImage(const ByteSource& image) {
    const auto system = xbox::startsLikePackage(image) ? xbox::openPackage(image) : xbox::openDisc(image);
    Files files;
    for (const xbox::Entry& entry : system->entries()) {
        Bytes& bytes = files[entry.path + (entry.isFolder ? "/" : "")];
        system->read(
            entry, [&](ByteView piece) { append(bytes, piece); }, xbox::runJobsInTurn);
    }
    return files;
}

std::string refusalOfImage(const Bytes& image) {
    return errorOf([&] { filesInImage(MemorySource(image)); });
}

Bytes noiseOf(size_t size) {
    std::mt19937 random(static_cast<uint32_t>(size));
    Bytes bytes(size);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    return bytes;
}

class XboxImages : public testing::Test {
protected:
    XboxImages() {
        for (int i = 0; i < 200; ++i) files[fmt::format("many/file number {}", i)] = noiseOf(i);
        items = itemsOf(files);
        items.push_back(folderItem("void"));
        expected = files;
        for (const char* folder : {"a/", "a/b/", "many/", "void/"}) expected[folder];
    }

    Files files = {
        {"empty", {}}, {"a/b/exact", noiseOf(8192)}, {"a/Мишка é", noiseOf(4097)}, {"big", noiseOf(300'000)}};
    ImageItems items;
    Files expected;
    const Bytes small = noiseOf(3 * 4096);
};

TEST_F(XboxImages, ADiscIsReadAtEachOffsetWhateverTheShapeOfItsTrees) {
    for (const uint64_t start : {0, 0xFD90000, 0x2080000, 0x18300000, 0xFB20, 0x20600}) {
        for (const bool unbalanced : {false, true}) {
            SparseImage image;
            writeDisc(items, image.put(), {start, unbalanced});
            EXPECT_EQ(xbox::identify(image).medium, xbox::Medium::Disc);
            EXPECT_TRUE(filesInImage(image) == expected) << start;
        }
    }
}

TEST_F(XboxImages, APackageIsReadWithEachNumberOfHashLevels) {
    expected.erase("many/");
    std::erase_if(expected, [](const auto& file) { return file.first.starts_with("many/"); });
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("many/"); });
    items = itemsOf(files);
    items.push_back(folderItem("void"));
    for (const uint32_t blocks : {0, 170, 171, 28'900, 28'901, 60'000}) {
        for (const auto& [copies, second] : {std::pair(1U, false), {2U, false}, {2U, true}}) {
            SparseImage image;
            writePackage(items, image.put(),
                         {.leastBlocks = blocks, .tableCopies = copies, .usesSecondTopTable = second});
            EXPECT_TRUE(filesInImage(image) == expected) << blocks << " " << copies << " " << second;
        }
    }
}

TEST_F(XboxImages, APackagesSignatureSaysNothingOfItsTables) {
    for (const char* mark : {"LIVE", "PIRS", "CON "}) {
        for (const uint32_t copies : {1, 2}) {
            const Bytes image = packageOf(items, {.mark = mark, .tableCopies = copies, .usesSecondTopTable = true});
            EXPECT_EQ(xbox::identify(MemorySource(image)).medium, xbox::Medium::Package);
            EXPECT_TRUE(filesInImage(MemorySource(image)) == expected) << mark << copies;
        }
    }
}

TEST_F(XboxImages, APackagesFilesMayBeContiguousAndItsFileTableScattered) {
    for (const bool scattered : {false, true})
        EXPECT_TRUE(filesInImage(MemorySource(packageOf(items, {.mark = "PIRS", .scattered = scattered}))) == expected);
}

TEST_F(XboxImages, AFileOfSeveralPiecesIsReadAcrossHashTables) {
    const Bytes content = noiseOf(4'300'001);
    const Bytes image = packageOf({fileItem("big", content)}, {.scattered = false});
    EXPECT_TRUE(filesInImage(MemorySource(image)).at("big") == content);
}

TEST_F(XboxImages, AFolderMayFollowItsFilesOrHaveNoSize) {
    EXPECT_TRUE(
        filesInImage(MemorySource(packageOf({fileItem("x", small, 1), folderItem("late")}))).contains("late/x"));
    Bytes image;
    const uint64_t entry = writeDisc({folderItem("void")}, putInto(image))[0];
    storeLittle(image, entry, 0xFFFFFFFF'FFFFFFFF, 8);
    storeLittle(image, entry + 8, 0, 4);
    EXPECT_EQ(filesInImage(MemorySource(image)), (Files{{"void/", {}}}));
}

TEST_F(XboxImages, ANameThatIsNotUtf8IsReadAsWindows1252) {
    EXPECT_TRUE(filesInImage(MemorySource(discOf({fileItem("caf\xE9", small)}))).contains("café"));
}

TEST_F(XboxImages, UnsafeNamesAreRefusedByName) {
    using namespace std::string_literals;
    for (const std::string& name : {".."s, "."s, "../x"s, "/x"s, "..\\x"s, "c:x"s, "x."s, "x "s, "NUL"s, "con"s,
                                    "aux.txt"s, "Com1.a.b"s, "lpt9 .x"s, "COM¹"s, "a*"s, "a\0b"s, "a\x1B[2J"s}) {
        const ImageItems bad = {folderItem("in"), fileItem(name, small, 0)};
        for (const Bytes& image : {discOf(bad), packageOf(bad)})
            EXPECT_THAT(refusalOfImage(image), HasSubstr("entry \"in/" + printable(name) + "\": "));
    }
    for (const char* name : {"console", "com10", "nul_", ".hidden", "a..b", "lpt"})
        EXPECT_EQ(refusalOfImage(discOf({fileItem(name, small)})), "");
}

TEST_F(XboxImages, NamesThatClashAreRefused) {
    for (const auto& [a, b] : {std::pair("a.lu", "A.LU"), {"É", "é"}, {"МИШКА", "мишка"}, {"Ł", "ł"}, {"\xC9", "é"}}) {
        const ImageItems bad = {fileItem(a, small), folderItem(b)};
        for (const Bytes& image : {discOf(bad), packageOf(bad)})
            EXPECT_THAT(refusalOfImage(image), AllOf(HasSubstr(b), HasSubstr("only in letter case")));
    }
    EXPECT_THAT(refusalOfImage(discOf({fileItem("x", small), folderItem("x")})), HasSubstr("two entries"));
}

TEST_F(XboxImages, FoldersMayBeDeepUpToTheLimitOnAPath) {
    ImageItems deep;
    for (int depth = 0; depth < 1024; ++depth) deep.push_back(folderItem("d", depth - 1));
    EXPECT_EQ(refusalOfImage(packageOf(deep)), "");
    deep.push_back(folderItem("d", 1023));
    EXPECT_THAT(refusalOfImage(packageOf(deep)), HasSubstr("the length of its path"));
}

TEST_F(XboxImages, DamageToADiscIsRefusedByName) {
    Bytes sound;
    const ImageItems three = {folderItem("lu"), fileItem("a", small, 0), fileItem("b", small, 0)};
    const std::vector<uint64_t> entries = writeDisc(three, putInto(sound), {.unbalanced = true});
    const auto refusalWith = [&](uint64_t at, uint64_t value, size_t width) {
        Bytes image = sound;
        storeLittle(image, at, value, width);
        return refusalOfImage(image);
    };
    const uint64_t linkToB = (entries[2] - entries[1]) / 4;
    EXPECT_THAT(refusalWith(entries[2], linkToB, 2),
                AllOf(HasSubstr("\"lu\""), HasSubstr("loops"), HasSubstr("\"b\"")));
    EXPECT_THAT(refusalWith(entries[0] + 4, 33, 4), AllOf(HasSubstr("\"lu\""), HasSubstr("loops")));
    EXPECT_THAT(refusalWith(entries[2], 100, 2), HasSubstr("unused space"));
    EXPECT_THAT(refusalWith(entries[2], 0x4000, 2), HasSubstr("outside its table"));
    EXPECT_THAT(refusalWith(entries[1] + 8, 0xFFFFFFFF, 4), AllOf(HasSubstr("\"lu/a\""), HasSubstr("past the")));
    EXPECT_THAT(refusalWith(entries[0] + 4, 0xFFFFFFFF, 4), AllOf(HasSubstr("\"lu\""), HasSubstr("past the")));
    sound.pop_back();
    EXPECT_THAT(refusalOfImage(sound), AllOf(HasSubstr("\"lu/b\""), HasSubstr("cut short")));
}

TEST_F(XboxImages, FilesOfADiscMayShareSectorsButNotMultiplyIt) {
    const auto sharing = [&](int copies) {
        ImageItems same = {fileItem("big", files.at("big"))};
        for (int i = 0; i < copies; ++i) same.push_back(fileItem(fmt::format("copy{}", i), {}));
        Bytes image;
        const std::vector<uint64_t> entries = writeDisc(same, putInto(image));
        for (size_t i = 1; i < entries.size(); ++i) std::copy_n(&image[entries[0] + 4], 8, &image[entries[i] + 4]);
        return image;
    };
    EXPECT_TRUE(filesInImage(MemorySource(sharing(1))).at("copy0") == files.at("big"));
    EXPECT_THAT(refusalOfImage(sharing(50)), HasSubstr("overlaps other files"));
}

TEST_F(XboxImages, DamageToAPackageIsRefusedByName) {
    const ImageItems three = {folderItem("lu"), fileItem("a", small, 0), fileItem("b", small, 0)};
    const auto refusalWith = [&](const decltype(PackageForm::tamper)& tamper) {
        return refusalOfImage(packageOf(three, {.tamper = tamper}));
    };
    const auto startOfA = [](const Bytes& table) { return table[64 + 0x2F]; };
    EXPECT_THAT(refusalWith([&](Bytes& table, auto& next) { next[next[startOfA(table)]] = startOfA(table); }),
                AllOf(HasSubstr("\"lu/a\""), HasSubstr("loops")));
    EXPECT_THAT(refusalWith([&](Bytes& table, auto&) { table[128 + 0x2F] = startOfA(table); }),
                AllOf(HasSubstr("\"lu/b\""), HasSubstr("overlaps")));
    EXPECT_THAT(refusalWith([](Bytes& table, auto&) { table[64 + 0x34] = 0xFF; }),
                AllOf(HasSubstr("\"lu/a\""), HasSubstr("past the package's end")));
    EXPECT_THAT(refusalWith([](Bytes& table, auto&) { storeLittle(table, 0x32, 0, 2); }),
                AllOf(HasSubstr("\"lu\""), HasSubstr("folders loop")));
    for (const int parent : {1, 9}) {
        EXPECT_THAT(refusalWith([&](Bytes& table, auto&) { storeLittle(table, 128 + 0x33, parent, 1); }),
                    AllOf(HasSubstr("\"b\""), HasSubstr("no folder")));
    }
    Bytes cut = packageOf(three, {.scattered = false});
    cut.pop_back();
    EXPECT_THAT(refusalOfImage(cut), AllOf(HasSubstr("\"lu/b\""), HasSubstr("cut short")));
}

TEST_F(XboxImages, AChangeToAnyBlockOrHashTableIsFound) {
    const Bytes content = noiseOf(175 * 4096);
    const Bytes sound = packageOf({fileItem("a", content)}, {.scattered = false});
    // The first table, the file table, data, the table of level 1, the second table, and the last data.
    for (const size_t block : {0, 1, 2, 171, 172, 178}) {
        Bytes image = sound;
        image.at(0xB000 + block * 4096 + 4095) ^= 1;
        EXPECT_THAT(refusalOfImage(image), HasSubstr("does not match its SHA-1")) << block;
    }
}

TEST_F(XboxImages, WhatIsNotReadIsNamed) {
    using xbox::Medium;
    const auto mediumOf = [](const Bytes& bytes) { return xbox::identify(MemorySource(bytes)).medium; };
    const auto marked = [](const std::map<uint64_t, std::string_view>& marks) {
        Bytes bytes(0x20000);
        for (const auto& [at, mark] : marks) putInto(bytes)(at, asBytes(mark));
        return bytes;
    };
    for (const uint64_t at : {0x3A9, 0x3AC})
        EXPECT_EQ(mediumOf(marked({{0, "LIVE"}, {at, "\1"}})), Medium::GamesOnDemand);
    EXPECT_EQ(mediumOf(marked({{0x2000, xbox::kDiscMark}})), Medium::GamesOnDemand);
    EXPECT_EQ(mediumOf(marked({{0x8001, "CD001"}, {0x800, "PlayStation3"}})), Medium::Ps3Disc);
    EXPECT_EQ(mediumOf(marked({{0x8001, "CD001"}, {0xA000, "PS3_GAME"}})), Medium::Ps3Disc);
    EXPECT_EQ(mediumOf(marked({{0x8001, "CD001"}})), Medium::OtherDisc);
    EXPECT_EQ(mediumOf(marked({{0, "7z\xBC\xAF"}})), Medium::OtherArchive);
    EXPECT_EQ(mediumOf(toBytes(std::string_view("LIVES = 3"))), Medium::Other);

    const std::string disc(asText(discOf({})));
    const std::string package(asText(packageOf({})));
    EXPECT_EQ(mediumOf(writeZip({{"readme", "x"}, {"game", disc}})), Medium::ZipWithImage);
    Bytes shifted(0x20600);
    append(shifted, asBytes(disc));
    EXPECT_EQ(mediumOf(writeZip({{"game", std::string(asText(shifted))}})), Medium::ZipWithImage);
    EXPECT_EQ(mediumOf(writeZip({{"5841127D/0A1B", package, true}})), Medium::ZipWithImage);
    EXPECT_EQ(mediumOf(writeZip({{"game.iso", disc}, {"main.lua", "x = 1"}})), Medium::Other);
}

}  // namespace
}  // namespace lupatch::test
