#include "game/script_text.h"

#include "base/encoding.h"
#include "base/text.h"
#include "decompiler/disassembly.h"
#include "files/payload.h"
#include "game/load.h"
#include "game/suggest.h"
#include "json/number_spans.h"
#include "lua/lexer.h"

namespace lupatch {
namespace {

bool hasPath(const Script& script, const std::string& typed) {
    const std::string path = "/" + lowerCase(replaceAll(script.path, "\\", "/"));
    return path.ends_with("/" + typed) || path.ends_with("/" + typed + ".lua");
}

decompiler::Decompiled asListing(const lua::Chunk& chunk, std::string_view cause) {
    decompiler::Decompiled listing{fmt::format("-- INEXACT: not decompiled, since {}. Its instructions are:\n", cause)};
    const std::string instructions = decompiler::disassemble(chunk);
    for (const std::string_view line : splitLines(instructions)) listing.text.append("--").append(line) += '\n';
    lua::forEachFunction(chunk.main, [&](const lua::Function& /*function*/) { listing.exact.push_back(false); });
    return listing;
}

}  // namespace

std::vector<std::string> ScriptVersion::files() const {
    std::vector<std::string> names;
    for (const ScriptCopy& copy : copies) names.push_back(copy.file->name);
    return names;
}

std::vector<ScriptVersion> scriptVersions(const Game& game, const FileFilter& filter) {
    filter.requireKnown(game);
    std::vector<ScriptVersion> versions;
    std::map<std::pair<std::string_view, std::string_view>, size_t> placeOf;
    for (const GameFile& file : game.files()) {
        for (const Script& script : filter.admits(file.name) ? std::span(file.scripts) : std::span<const Script>()) {
            const size_t place = placeOf.try_emplace({script.name, script.digest}, versions.size()).first->second;
            (place == versions.size() ? versions.emplace_back() : versions[place]).copies.push_back({&file, &script});
        }
    }
    std::ranges::stable_sort(versions, [](const ScriptVersion& a, const ScriptVersion& b) {
        return a.script().name == b.script().name ? a.copies.size() > b.copies.size()
                                                  : naturalLess(a.script().name, b.script().name);
    });
    return versions;
}

std::vector<ScriptVersion> findScript(const Game& game, std::string_view name, const FileFilter& filter) {
    const std::string typed = lowerCase(replaceAll(std::string(trim(name)), "\\", "/"));
    std::vector<ScriptVersion> found;
    std::vector<std::string_view> names;
    for (ScriptVersion& version : scriptVersions(game, filter)) {
        names.push_back(version.script().name);
        std::erase_if(version.copies, [&](const ScriptCopy& copy) {
            return copy.script->name != typed && !hasPath(*copy.script, typed);
        });
        if (!version.copies.empty()) found.push_back(std::move(version));
    }
    if (found.empty())
        fail("there is no script named '{}'{}.{}", printable(name),
             filter.only.empty() ? "" : " in the chosen containers", suggestFrom(stemOf(typed), names));
    if (found.size() == 1 || found[0].copies[0].file->kind == FileKind::Container) return found;

    // Loose or zipped scripts that differ are different scripts, and their paths tell them apart.
    std::vector<std::string> paths;
    for (const ScriptVersion& version : found) {
        if (lowerCase(version.script().path) == typed) return {version};
        paths.push_back(version.script().path);
    }
    fail("'{}' is ambiguous: it could be {}. Name it by its path", printable(name), listSome(paths));
}

decompiler::Decompiled scriptText(const Payload& payload, const ScriptValues& values, const HashNames* names,
                                  ScriptReader* reader) {
    if (payload.language != Language::Bytecode) {
        decompiler::Decompiled source{sourceText(payload.bytes)};
        // With no values there is no number to point at, and the text may be one that does not parse.
        if (values.uses.empty()) return source;
        if (payload.language == Language::JsonRules) {
            for (const json::NumberSpan& span : json::findNumbers(source.text))
                source.literals.push_back({span.at, span.size});
            return source;
        }
        for (const lua::SourceLiteral& literal : lua::findLiterals(source.text)) {
            const size_t start = std::min(literal.minusAt, literal.digitsAt);
            source.literals.push_back({start, literal.end - start});
        }
        return source;
    }
    std::map<uint32_t, std::string> hashes;
    for (const Use& use : values.uses) {
        if (!use.isHash) continue;
        std::string& name = hashes[use.literal] = use.hashName;
        const auto hash = static_cast<uint32_t>(use.value.bits());
        if (names && name.empty()) name = names->nameOrTextOf(hash);
        if (names && name.empty()) name = names->anyNameOf(hash);
    }
    ScriptReader own;
    if (!reader) reader = &own;
    const std::shared_ptr<const lua::Chunk> chunk = reader->chunkOf(payload);
    try {
        return decompiler::withHashesNamed(*reader->decompiled(payload), hashes);
    } catch (const Error& error) {
        return asListing(*chunk, error.what());
    }
}

}  // namespace lupatch
