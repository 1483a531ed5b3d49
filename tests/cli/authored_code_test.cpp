// Plain Lua in mods, and what authors wrote staying as they wrote it.
#include "base/hash.h"
#include "base/text.h"
#include "game/load.h"
#include "platform/whole_file.h"
#include "support/run_lua.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

constexpr const char* kCountingScript =
    "local step = 10\nfunction Count(n)\n    emit(n + step)\nend\nCount(1)\nCount(2)\nreturn Count\n";
constexpr const char* kAuthorsCode =
    "-- Says the event.\nlocal  event = HASH(\"CallCops\")   -- by name\n\nemit(event, 7.0)\n";

enum class Storage : uint8_t { Bytecode, Source, FixedSize };

class AuthorsWords : public Sandbox, public testing::WithParamInterface<Storage> {
protected:
    AuthorsWords() {
        if (GetParam() == Storage::Bytecode)
            putFiles(game, {{"global.lu", containerWith({{"count", kCountingScript}})}});
        if (GetParam() == Storage::Source) putFiles(game, {{"count.lua", toBytes(kCountingScript)}});
        if (GetParam() == Storage::FixedSize) putFiles(game, {{"global.lu", sequelContainer()}});
        original_ = snapshot(game);
    }

    /// It has room for the tests' code, but not for their long comments.
    static Bytes sequelContainer() {
        const std::string text = replaceAll(kCountingScript, "    emit", std::string(260, ' ') + "emit");
        return containerWith({{"count", text}}, {.format = lu::Format::Luh});
    }

    Bytes scriptInGame() const {
        const GamePointer loaded = load();
        return readPayload(*loaded, loaded->files().at(0), loaded->files().at(0).scripts.at(0)).bytes;
    }

    std::vector<double> emitted() const { return numbersEmittedBy(scriptInGame(), "step = 1000"); }
    std::string shown() const { return succeed("cat", {"count"}).out; }

    std::string modWith(const std::string& name, const std::map<std::string, std::string>& files) const {
        file(name + "/mod.toml", fmt::format("name = '{}'", name));
        for (const auto& [ending, text] : files) file(fmt::format("{}/scripts/count{}", name, ending), text);
        return at(name);
    }

    Files original_;
};

TEST_P(AuthorsWords, PlainLuaRunsInLoadOrderWithItsOwnLocals) {
    const auto plainMod = [&](const std::string& name, int number) {
        return modWith(name, {{".prepend.lua", fmt::format("local n = {}\nemit(n)\nreturn", number)},
                              {".append.lua", fmt::format("emit(step + {}) -- the global\n", number)}});
    };
    succeed("mod apply", {plainMod("a", 100), plainMod("b", 200)});
    EXPECT_THAT(emitted(), ElementsAre(100, 200, 11, 12, 1100, 1200));
    succeed("mod order", {"b", "a"});
    EXPECT_THAT(emitted(), ElementsAre(200, 100, 11, 12, 1200, 1100));
    succeed("put", {"count", file("count.lua", replaceAll(shown(), "Count(2)", "Count(2) Count(3)"))});
    succeed("mod apply", {plainMod("b", 300)});
    EXPECT_THAT(emitted(), ElementsAre(300, 100, 11, 12, 13, 1300, 1100));
    succeed("mod remove", {"b"});
    succeed("mod remove", {"a"});
    EXPECT_THAT(emitted(), ElementsAre(11, 12, 13));
    EXPECT_THAT(shown(), Not(HasSubstr("the global")));
}

TEST_P(AuthorsWords, AModsWordsAreShownAndNeverReachTheGameAsACall) {
    const std::string comment = "-- " + std::string(400, 'x') + "\n";
    const std::string patch = "lupatch patch 1\n@@ statements in top\nbefore end\n+ emit(HASH(\"Patched\")) -- mine\n";
    ASSERT_EQ(runCli({"mod", "build", modWith("a", {{".append.lua", comment + kAuthorsCode}, {".patch", patch}}),
                      at("a.lumod")})
                  .code,
              0);
    EXPECT_THAT(runCli({"mod", "info", at("a.lumod")}).out, HasSubstr("after the script's own code:\n+ -- xxx"));
    succeed("mod apply", {at("a.lumod")});
    EXPECT_THAT(emitted(), ElementsAre(11, 12, nameHash("Patched"), nameHash("CallCops"), 7));
    EXPECT_THAT(std::string(asText(scriptInGame())), Not(HasSubstr("HASH")));
    EXPECT_THAT(shown(), HasSubstr(comment + kAuthorsCode));
    EXPECT_THAT(shown(), HasSubstr("emit(HASH(\"Patched\")); -- mine"));
    EXPECT_THAT(succeed("mod info", {"a"}).out, HasSubstr("+-- Says the event.\n"));
    EXPECT_THAT(succeed("grep", {"by name"}).out, HasSubstr("count:"));
}

TEST_P(AuthorsWords, YourTextOutlivesValuesModsAndUndo) {
    const std::string first = shown();
    const std::string written =
        replaceAll(first, "Count(1)", "-- The first count.\nCount(1)\n" + std::string(kAuthorsCode));
    succeed("put", {"count", file("count.lua", written)});
    EXPECT_EQ(trim(shown()), trim(written));
    succeed("set", {"count.emit.arg2=8"});
    EXPECT_EQ(trim(shown()), trim(replaceAll(written, "7.0", "8.0")));
    succeed("mod apply", {modWith("a", {{".append.lua", "emit(5) -- theirs\n"}})});
    EXPECT_THAT(shown(), testing::AllOf(HasSubstr("-- The first count."), HasSubstr("-- theirs"),
                                        HasSubstr("HASH(\"CallCops\")")));
    succeed("undo");
    succeed("undo");
    EXPECT_EQ(trim(shown()), trim(written));

    succeed("mod make", {at("mine"), "--source"});
    const std::string patch = readTextFile(root / "mine/scripts/count.patch");
    EXPECT_THAT(patch, HasSubstr("+ local  event = HASH(\"CallCops\")   -- by name\n"));
    EXPECT_THAT(patch, Not(HasSubstr("Count(")));
    succeed("put", {"count", file("count.lua", first)});
    EXPECT_EQ(shown(), first);
    EXPECT_THAT(refusal("mod make", {at("none.lumod")}), HasSubstr("no mod to make"));
}

TEST_P(AuthorsWords, ACommentAloneIsKept) {
    const std::string first = shown();
    const std::string written = "-- What this counts.\n" + first;
    succeed("put", {"count", file("count.lua", written)});
    EXPECT_EQ(trim(shown()), trim(written));
    EXPECT_EQ(snapshot(game) == original_, GetParam() == Storage::Bytecode);
    succeed("undo");
    EXPECT_EQ(shown(), first);
}

TEST_P(AuthorsWords, AChangeIsShownUnderItsFunctionsName) {
    succeed("put", {"count", file("count.lua", replaceAll(shown(), "end\n", "    emit(0) -- done\nend\n"))});
    succeed("mod make", {at("mine.lumod")});
    EXPECT_THAT(runCli({"mod", "info", at("mine.lumod")}).out, HasSubstr("in function Count:\n+ emit(0) -- done\n"));
}

TEST_P(AuthorsWords, AFaultInPlainLuaNamesItsFileAndLine) {
    EXPECT_THAT(refusal("mod apply", {modWith("a", {{".append.lua", "emit(1)\nif x\n"}})}),
                HasSubstr("count.append.lua: syntax error at line 3"));
}

INSTANTIATE_TEST_SUITE_P(Storages, AuthorsWords,
                         testing::Values(Storage::Bytecode, Storage::Source, Storage::FixedSize));

}  // namespace
}  // namespace lupatch::test
