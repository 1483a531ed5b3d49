#include "patch/hunk_as_lua.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "patch/code_patch.h"

namespace lupatch::patch {
namespace {

constexpr size_t kRemovedLinesShown = 6;
constexpr size_t kWrittenLinesShown = 12;

/// Such as `T.F`. Empty for an expression that is no plain name.
std::string dottedName(const Script& script, NodeId id) {
    if (script[id].type != NodeType::Path) return std::string(script[id].name);
    std::vector<std::string> names;
    for (const NodeId step : script[id].children) {
        names.emplace_back(script[script[step].type == NodeType::Index ? script.child(step, 0) : step].name);
        if (names.back().empty()) return {};
    }
    return join(names, ".");
}

/// The name that a function or table is given where it is written.
std::string nameOfValue(const Script& script, NodeId value) {
    const Node& element = script[script[value].element];
    if (element.type == NodeType::Field && script[value].parent == script[value].element)
        return dottedName(script, element.children[0]);
    if (element.type != NodeType::Assign && element.type != NodeType::Local) return {};
    const std::vector<NodeId>& targets = script[element.children[0]].children;
    if (script[value].parent != element.children[1] || script[value].position >= targets.size()) return {};
    return dottedName(script, targets[script[value].position]);
}

std::string markedLines(char mark, const std::vector<std::string>& lines, size_t most) {
    std::string text;
    for (size_t i = 0; i < std::min(lines.size(), most); ++i) text += fmt::format("{} {}\n", mark, lines[i]);
    if (lines.size() > most) text += fmt::format("{} (and {})\n", mark, counted(lines.size() - most, "more line"));
    return text;
}

std::vector<std::string_view> linesOfNode(const Script& script, NodeId id) {
    return splitLines(trim(script.source.substr(script[id].begin, script[id].end - script[id].begin)));
}

}  // namespace

std::string whereListIs(const Script& script, NodeId list) {
    if (list == kNoNode) return "in code that is not found";
    std::string table;
    for (NodeId id = list; id != script.root; id = script[id].parent) {
        const bool isFunction = script[id].type == NodeType::Function;
        const std::string name = isFunction || script[id].type == NodeType::Table ? nameOfValue(script, id) : "";
        if (name.empty()) continue;
        if (isFunction) return "in function " + name;
        table.insert(0, table.empty() ? name : name + ".");
    }
    return table.empty() ? "at the top level" : "in table " + table;
}

std::string hunkAsLua(const Script& script, const Fit& fit, std::span<const WrittenLine> lines) {
    std::vector<std::string> removed;
    for (const NodeId id : fit.removed) {
        for (const std::string_view line : linesOfNode(script, id)) removed.emplace_back(trim(line));
    }
    if (fit.removed.size() < fit.hunk->removals.size()) removed.emplace_back("(code that is not found)");

    std::vector<std::string> written;
    for (const WrittenLine& line : lines) {
        const auto index = static_cast<size_t>(&line - fit.hunk->lines.data());
        std::string text = line.text;
        if (line.kept && !line.kept->isWholeList() && index < fit.kept.size() && !fit.kept[index].empty()) {
            const std::vector<std::string_view> kept = linesOfNode(script, fit.kept[index][0]);
            text += fmt::format("{}{}", kept[0], kept.size() > 1 ? " ..." : "");
        } else if (line.kept) {
            text += "(the code that is there)";
        }
        written.push_back(std::move(text));
    }
    return whereListIs(script, fit.list) + ":\n" + markedLines('-', removed, kRemovedLinesShown) +
           markedLines('+', written, kWrittenLinesShown);
}

std::string patchAsLua(std::string_view patch) {
    std::string text;
    std::string previous;
    for (const Hunk& hunk : parsePatch(patch)) {
        const std::string inside = hunk.list.empty() ? "at the top level" : "in a function, block or table";
        const std::string where = hunk.where.empty() ? inside : hunk.where;
        text += std::exchange(previous, where) == where ? "  ...\n" : where + ":\n";
        if (!hunk.removals.empty()) {
            const char* element = hunk.listType == NodeType::Block ? "statement" : "part";
            text += fmt::format("- ({} of the game's code)\n", counted(hunk.removals.size(), element));
        }
        for (const WrittenLine& line : hunk.lines)
            text +=
                fmt::format("{} {}{}\n", line.kept ? ' ' : '+', line.text, line.kept ? "(the code that is there)" : "");
    }
    return text;
}

}  // namespace lupatch::patch
