#include "fuzz/targets.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/assign.h"
#include "change/expression.h"
#include "decompiler/decompile.h"
#include "decompiler/disassembly.h"
#include "decompiler/recompile.h"
#include "files/payload.h"
#include "fuzz/targets_art.h"
#include "fuzz/targets_xbox.h"
#include "lu/build.h"
#include "lu/language_file.h"
#include "lu/script_record.h"
#include "lua/compiler.h"
#include "mods/line_edit.h"
#include "mods/mod_file.h"
#include "mods/srpatch.h"
#include "patch/anchor.h"
#include "patch/code_patch.h"
#include "platform/toml_document.h"
#include "sample_games.h"
#include "score/play.h"
#include "sheets/sheet.h"
#include "xbox/identify.h"
#include "zip/archive.h"

namespace lupatch::test {
namespace {

using Seeds = std::vector<Bytes>;

/// Past this point the input has been accepted, so a refusal is a fault.
template <class Property>
void insist(Property&& property) {
    try {
        if (!property()) fail("a property does not hold");
    } catch (const Error& error) {
        throw std::logic_error(error.what());
    }
}

Seeds textSeeds(std::initializer_list<std::string_view> texts) {
    Seeds seeds;
    for (const std::string_view text : texts) seeds.push_back(toBytes(text));
    return seeds;
}

const Catalog& fuzzCatalog() {
    static const Catalog kCatalog = Catalog::builtIn();
    return kCatalog;
}

Seeds bytecodeSeeds() {
    Seeds seeds;
    for (const auto& [name, bytes] : samples::naughtyBear()) {
        if (!name.ends_with(".lu")) continue;
        const MemorySource file(bytes);
        for (const lu::ScriptRecord& script : lu::readScriptRecords(file, lu::readContainer(file))) {
            if (std::ranges::count(seeds, toBytes(script.payload())) == 0) seeds.push_back(toBytes(script.payload()));
        }
    }
    seeds.push_back(samples::compileLikeRetail(
        "local t, n = {1, 2.5, x = {...}}, 0 for k, v in pairs(t) do while v > 3 and not k or n do n = n + 1 "
        "if n == 5 then break end end end for i = 1, 9 do repeat local z = i < 2 t[i] = function() return z, n end "
        "until z end return t:f(n .. 'a', -n, #t)"));
    return seeds;
}

// A stream is one byte for the window, two for the plain size in steps of four, and the frames.
void fuzzLzx(ByteView input) {
    Reader reader(input, "the input");
    const uint32_t window = lzx::kSmallestWindow << reader.u8() % 7;
    const size_t size = size_t{reader.u16be()} * 4;
    const Bytes plain = lzx::decode(reader.take(reader.remaining()), window, size);
    insist([&] { return lzx::decode(lzx::encode(plain, window, lzx::Level::Fast), window, size) == plain; });
}

Seeds lzxSeeds() {
    Seeds seeds;
    for (Bytes plain : bytecodeSeeds()) {
        plain.resize(seeds.size() % 4 == 0 ? 40000 : plain.size() / 4 * 4);
        Bytes seed = {0};
        appendU16be(seed, static_cast<uint16_t>(plain.size() / 4));
        append(seed, lzx::encode(plain, lzx::kSmallestWindow, static_cast<lzx::Level>(seeds.size() % 3)));
        seeds.push_back(std::move(seed));
    }
    return seeds;
}

void fuzzContainer(ByteView input) {
    const MemorySource file(input);
    const lu::Container container = lu::readContainer(file);
    lu::Replacements replacements;
    for (const lu::ScriptRecord& script : lu::readScriptRecords(file, container)) {
        replacements[script.index] =
            script.withPayload(Bytes(script.payloadSize + (container.format == lu::Format::Luh ? 0 : 9), 'x'));
    }
    lu::findLayoutFaults(file, container);
    MemorySink out;
    lu::rewrite(lu::Image(file, container), replacements, std::nullopt, out);
    lu::confirmRewrite(lu::Image(file, container), replacements, MemorySource(out.bytes));
}

Seeds containerSeeds() {
    const std::vector<lu::NewRecord> records = {
        lu::newScript("a", bytecodeSeeds()[0]), {1, 2, 0x08000000, Bytes(40, 7)}, lu::newScript("b", asBytes("x = 1"))};
    return {lu::buildContainer(records), lu::buildContainer(records, {.compressed = false}),
            lu::buildContainer(records, {.format = lu::Format::Luh})};
}

void fuzzText(ByteView input) {
    const MemorySource file(input);
    const lu::Container container = lu::readContainer(file);
    const lu::Image image(file, container);
    lu::Strings wanted = lu::readStrings(image).strings;
    if (!wanted.empty()) wanted.erase(wanted.begin());
    for (auto& [hash, words] : wanted) words.append(hash % 3, '+');
    wanted[77] = "added";
    const lu::TextRewrite plan = lu::rewriteStrings(image, wanted);
    MemorySink out;
    lu::rewrite(image, plan.replacements, std::nullopt, out, plan.list);
    lu::confirmRewrite(image, plan.replacements, MemorySource(out.bytes), plan.list);
}

Seeds gameTextSeeds() {
    const lu::Strings strings = {{1, "One"}, {2, ""}, {3, "Drei Bären"}, {4, "🧸"}};
    return {lu::buildContainer(lu::newStrings(strings), {.compressed = false}),
            lu::buildContainer({lu::newStringTable("a", strings)}, {.compressed = false}),
            lu::buildContainer({lu::newStringTable("a", strings)}, {.format = lu::Format::Luh, .compressed = false})};
}

void fuzzScript(const Payload& payload) {
    lua::NumberEdits edits;
    for (const Use& use : analysePayload(payload, fuzzCatalog()).uses) {
        if (!use.isComputed() && use.literal % 3 == 0) edits[use.literal] = Number::decimal(-1.5 * use.literal);
    }
    const Payload edited{.name = payload.name, .language = payload.language, .bytes = editPayload(payload, edits)};
    for (const Use& use : analysePayload(edited, fuzzCatalog()).uses) {
        insist([&] { return !edits.contains(use.literal) || use.value == edits[use.literal]; });
    }
}

void fuzzBytecode(ByteView input) {
    const lua::Chunk chunk = lua::readChunk(input);
    insist([&] { return lua::writeChunk(chunk) == toBytes(input); });
    fuzzScript({.name = "ep1_rules", .bytes = toBytes(input)});
}

void fuzzDecompiler(ByteView input) {
    const lua::Chunk chunk = lua::readChunk(input);
    decompiler::disassemble(chunk);
    decompiler::dumpStage(chunk, decompiler::Stage::Jumps);
    const decompiler::Decompiled shown = decompiler::decompile(chunk);
    const lua::Chunk again = decompiler::recompile(chunk, shown, shown.text).chunk;
    insist([&] {
        return lua::readChunk(lua::writeChunk(again)).main.code == chunk.main.code ||
               !decompiler::decompile(chunk).exact[0];
    });
}

void fuzzExpression(ByteView input) {
    const Expression expression(asText(input));
    for (const Number old : {Number::decimal(2.5), Number::integer(5)}) {
        const Number result = expression.evaluate(old, old);
        insist([&] { return result.kind() == old.kind() && Number::parse(result.text()) == result; });
    }
}

Seeds expressionSeeds() {
    return textSeeds({"round(old * 1.5e1 - -(original / 0x10))", "2500"});
}

void fuzzSource(ByteView input) {
    fuzzScript(
        {.name = "s", .language = Language::LuaSource, .fixedSize = input.size() % 2 == 0, .bytes = toBytes(input)});
}

Seeds sourceSeeds() {
    return textSeeds(
        {"t = {0x1F, 1.50, - -2, 1e3, [ [[a]] ] = a-1 ..-.5} --[[ 1 ]] return-2^x, f'3'" + std::string(60, ' ')});
}

void fuzzCatalogText(ByteView input) {
    Catalog catalog;
    catalog.add(asText(input), "the input");
    analysePayload(
        {.name = "s", .language = Language::LuaSource, .bytes = toBytes(std::string_view("a:f(X, 1, {b = 2})"))},
        catalog);
}

Seeds catalogSeeds() {
    return textSeeds(
        {"version = 1\n[[value]]\ncall = 'f'\nargument = 2\nwhere = {arg1 = '*'}\nname = "
         "'{arg1:X*}.{n}.{object}'\nrole = 'award'\nrange = [0, 1]"});
}

void fuzzSheet(ByteView input) {
    static const GamePointer kGame = [] {
        const Payload payload{
            .name = "s", .language = Language::LuaSource, .bytes = toBytes(std::string_view("a = 1 b = 2.5"))};
        GameFile file{{"s.lua", {}, FileKind::LuaFile}};
        file.scripts.push_back({.name = "s", .values = SharedValues(analysePayload(payload, fuzzCatalog()))});
        return std::make_shared<Game>(Scope(), Catalog(), std::vector{file}, std::vector<Problem>(), "");
    }();
    std::vector<std::string> notes;
    Edits edits;
    assign(*kGame, readSheet(*kGame, asText(input), "the input", {.all = true}, notes), {.all = true}, edits);
}

Seeds sheetSeeds() {
    return textSeeds({"Title\nname;value;container\ns.a;\"1 000\";s\ns.b;1.234,5e1;\n", "s.* = old * 2 # note\n"});
}

void fuzzMod(ByteView input) {
    const Mod mod =
        parseMod(archive::startsLikeArchive(input) ? toBytes(input)
                                                   : archive::buildArchive({{"manifest.json", toBytes(input)}}));
    for (const LineEdit& edit : mod.lineEdits) {
        applyLineEdit("a = 1\n", edit);
        applyLineEditToDecompiled("a = 1\n", edit, true, [](const std::string&) { return true; });
    }
    if (mod.lineEdits.empty() && mod.sheets.empty() && mod.patches.empty())
        insist([&] { return parseMod(modBytes(mod)).values == mod.values; });
}

Seeds modSeeds() {
    const ModValue value{
        .name = "s.a", .value = "2.0", .kind = Kind::Decimal, .only = {"s.lu"}, .original = Number::integer(1)};
    const Bytes bytes = modBytes({.name = "m", .values = {value}});
    const std::string_view seamRipper =
        R"({"format": "seamripper-patch", "format_version": 1, "name": "p", "targets": [{"file": "s.lu", "edits": [)"
        R"({"kind": "script", "name": "s", "hunks": [{"at": 3, "old": 0, "old_fp": "e3b0c44298fc1c14",)"
        R"("before_fp": "cb78bd8a17f7b751", "after_fp": "e3b0c44298fc1c14", "new": ["b = 2"]}]}]}]})";
    const std::string_view withMesh =
        R"({"format": "seamripper-patch", "format_version": 5, "name": "p", "targets": [{"file": "s.lu", "edits": [)"
        R"({"kind": "mesh", "mesh": "0x0badf00d", "source": "m.json"}]}]})";
    const std::string_view vertices = R"({"parts": {"0": {"vertices": 3, "ids": [2], "position": [[0, 3, 0]]}}})";
    return {bytes, archive::Archive(bytes).read(0, limits::kModBytes), toBytes(seamRipper),
            archive::buildArchive({{"manifest.json", toBytes(withMesh)}, {"m.json", toBytes(vertices)}})};
}

/// What a source folder adds to the other parsers: its mod.toml, and the lines of its values.txt.
void fuzzModSource(ByteView input) {
    const std::string text = decodeText(input);
    for (const std::string_view line : splitLines(text)) {
        if (line.find('=') != std::string_view::npos) Assignment::parseLine(line);
    }
    parseToml(text);
}

Seeds modSourceSeeds() {
    return textSeeds({"name = \"m\"\nversion = 1.0\n[[value]]\nname = 's.a'\nonly = ['s']\n"});
}

void fuzzZip(ByteView input) {
    xbox::identify(MemorySource(input));
    const archive::Archive before(toBytes(input));
    if (before.entries().empty()) return;
    const Bytes content = toBytes(std::string_view("x = 12345"));
    const archive::Archive after(before.with({{0, content}}));
    after.read(0, content.size());
    for (size_t i = 0; i < after.entries().size(); ++i) after.storedBytes(i);
}

Seeds zipSeeds() {
    const Bytes script = toBytes(std::string_view("x = 1"));
    return {archive::buildArchive({{"a.lua", script}, {"b/c.lua", script}})};
}

void fuzzPlay(ByteView input) {
    const score::Play play = score::parsePlayLine(asText(input));
    for (const score::PlayStep& step : play) insist([&] { return step.count > 0 && step.seconds >= 0; });
}

Seeds playSeeds() {
    return textSeeds({"3x insane.cop wait 2.5 reset a.b*20 # note", "version 1"});
}

constexpr std::string_view kScriptToPatch =
    "local a = 1\nfunction t:f(b)\n\tif b then g(a) g(2) else if a then g(3) end end\nend\nu = {1, k = {b}, 3, 4, 5}\n";

void fuzzPatch(ByteView input) {
    patch::findAnchors(kScriptToPatch, {std::string(asText(input))});
    const patch::Patched patched = patch::applyPatch(asText(input), kScriptToPatch);
    if (!patched.misfits.empty()) return;
    insist([&] {
        lua::checkSyntax(patched.text);
        return patch::applyPatch(patch::makePatch(kScriptToPatch, patched.text), kScriptToPatch).misfits.empty();
    });
}

Seeds patchSeeds() {
    Seeds seeds;
    for (const std::string_view edited :
         {"local a = 2 function t:f(c, b) if c then h(self) elseif b then do g(a) g(2) end end end u = {1, k = {b}}",
          "v = {1, k = {b, 2}, 3, 4, 5} local a = 1 function t:f(b) if a then g(3) else (g)([[\n]]) end end -- new"}) {
        seeds.push_back(toBytes(patch::makePatch(kScriptToPatch, edited)));
    }
    return seeds;
}

void fuzzKano(ByteView input) {
    const bool isXp = asText(input).find("multipliers") != std::string_view::npos;
    fuzzScript({.name = isXp ? "xp" : "badges.a", .language = Language::JsonRules, .bytes = toBytes(input)});
}

Seeds kanoSeeds() {
    samples::Files files = samples::kanoRules();
    return {files["xp.json"], files["badges/online.json"], files["environments/all.json"]};
}

}  // namespace

const std::vector<FuzzTarget>& fuzzTargets() {
    static const std::vector<FuzzTarget> kTargets = {
        {"lzx", fuzzLzx, lzxSeeds},
        {"container", fuzzContainer, containerSeeds},
        {"text", fuzzText, gameTextSeeds},
        {"bytecode", fuzzBytecode, bytecodeSeeds},
        {"decompiler", fuzzDecompiler, bytecodeSeeds},
        {"expression", fuzzExpression, expressionSeeds},
        {"play", fuzzPlay, playSeeds},
        {"kano", fuzzKano, kanoSeeds},
        {"patch", fuzzPatch, patchSeeds},
        {"source", fuzzSource, sourceSeeds},
        {"catalog", fuzzCatalogText, catalogSeeds},
        {"sheet", fuzzSheet, sheetSeeds},
        {"mod", fuzzMod, modSeeds},
        {"mod_source", fuzzModSource, modSourceSeeds},
        {"zip", fuzzZip, zipSeeds},
        {"disc", fuzzDisc, discSeeds},
        {"package", fuzzPackage, packageSeeds},
        {"png", fuzzPng, pngSeeds},
        {"dds", fuzzDds, ddsSeeds},
        {"texture", fuzzTexture, textureSeeds},
        {"mesh", fuzzMesh, meshSeeds},
        {"difference", fuzzDifference, differenceSeeds},
    };
    return kTargets;
}

}  // namespace lupatch::test
