#include "patch/plain_code.h"

#include <algorithm>

#include "lua/lexer.h"
#include "patch/written_code.h"

namespace lupatch::patch {
namespace {

constexpr std::string_view kPlainCodeOpening = "(function(";

Hunk hunkOfPlainCode(std::string_view code) {
    code.remove_prefix(lua::preambleSize(code));
    code = code.substr(0, code.find_last_not_of(" \t\r\n") + 1);
    const std::vector<lua::Token> tokens = lua::codeTokens(code);
    const char* arguments = std::ranges::count(tokens, "...", &lua::Token::text) == 0 ? "" : "...";
    Hunk hunk{.lines = linesOfCode(fmt::format("{0}{1})\n{2}\nend)({1})", kPlainCodeOpening, arguments, code))};
    for (const Node& node : parseTree(code).nodes) {
        if (node.type == NodeType::Global) hunk.globals.emplace(node.name);
    }
    return hunk;
}

/// Any other hunk that adds code also names what it goes before.
bool runsFirst(const Hunk& hunk) {
    return hunk.list.empty() && hunk.after.size() == 1 && !hunk.after[0] && hunk.before.empty() &&
           !hunk.lines.empty() && hunk.lines[0].text.starts_with(kPlainCodeOpening);
}

size_t countPlainCodeInFront(const Tree& tree) {
    const std::vector<NodeId>& statements = tree[tree.root].children;
    const auto isPlainCode = [&](const NodeId& id) { return areAllPlainCode(tree, {&id, 1}); };
    return static_cast<size_t>(std::ranges::find_if_not(statements, isPlainCode) - statements.begin());
}

}  // namespace

std::string joinCode(std::span<const std::string_view> before, std::span<const std::string_view> patches,
                     std::span<const std::string_view> after) {
    // The digest of a patch is in the places of its values, so one that stands alone keeps its very text.
    if (before.empty() && after.empty() && patches.size() == 1) return std::string(patches[0]);
    std::vector<Hunk> hunks;
    for (const std::string_view code : before) hunks.emplace_back(hunkOfPlainCode(code)).after = {Neighbour()};
    for (const std::string_view patch : patches) std::ranges::move(parsePatch(patch), std::back_inserter(hunks));
    for (const std::string_view code : after) hunks.emplace_back(hunkOfPlainCode(code)).before = {Neighbour()};
    return patchText(hunks);
}

bool areAllPlainCode(const Tree& tree, std::span<const NodeId> statements) {
    return std::ranges::all_of(statements, [&](NodeId id) {
        return tree[id].parent == tree.root && tree.source.substr(tree[id].begin).starts_with(kPlainCodeOpening);
    });
}

bool holdsPlainCode(const std::vector<WrittenLine>& lines) {
    return std::ranges::any_of(lines, [](const WrittenLine& line) { return line.text.starts_with(kPlainCodeOpening); });
}

void keepPlainCodeInOrder(std::vector<Fit>& fits, const Script& script, std::string_view original) {
    for (Fit& fit : fits) {
        if (!runsFirst(*fit.hunk)) continue;
        const size_t now = countPlainCodeInFront(script);
        fit.position = now - std::min(now, countPlainCodeInFront(parseTree(original)));
    }
}

}  // namespace lupatch::patch
