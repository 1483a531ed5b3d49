#include "patch/patch_parts.h"

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/text.h"
#include "patch/definitions.h"
#include "patch/hunk_as_lua.h"
#include "patch/part_links.h"

namespace lupatch::patch {
namespace {

using ElementsByHunk = std::unordered_map<const Fit*, std::vector<NodeId>>;

void findOutermostWritten(const WovenScript& after, NodeId id, const Fit* around, ElementsByHunk& found) {
    const Node& node = after.script[id];
    const Fit* writer = node.isElement() ? after.writerOf(id) : nullptr;
    // An `if` starts with the text of its first branch, which may be all that the hunk wrote of it.
    if (writer != nullptr && writer != around && after.script[node.parent].type == writer->hunk->listType) {
        found[writer].push_back(id);
        around = writer;
    }
    for (const NodeId child : node.children) findOutermostWritten(after, child, around, found);
}

/// A global that gets an object may be a scratch variable, unless it gets only one, and that is a row.
std::unordered_set<NodeId> findStandaloneDefinitions(const Script& script) {
    const std::vector<Definition> definitions = findDefinitions(script);
    std::unordered_map<Print, size_t> counts;
    for (const Definition& definition : definitions) ++counts[definition.identity];
    std::unordered_set<NodeId> elements;
    for (const Definition& definition : definitions) {
        if (definition.type != Definition::Type::OtherValue) elements.insert(definition.element);
    }
    for (const Definition& definition : definitions) {
        const bool mayBeScratch =
            definition.type != Definition::Type::Function && definition.type != Definition::Type::Row;
        if (mayBeScratch && counts[definition.identity] > 1) elements.erase(definition.element);
    }
    return elements;
}

bool canBeCut(const Hunk& hunk) {
    return hunk.removals.empty() &&
           std::ranges::none_of(hunk.lines, [](const WrittenLine& line) { return line.kept.has_value(); }) &&
           std::ranges::none_of(hunk.bindings, [](const Binding& binding) { return binding.declaration != 0; });
}

class PartCutter {
public:
    PartCutter(const Script& before, const WovenScript& after)
        : before_(before), after_(after), standalone_(findStandaloneDefinitions(after.script)) {
        findOutermostWritten(after, after.script.root, nullptr, written_);
    }

    std::vector<Part> cut(const std::vector<Fit>& fits) {
        for (size_t hunk = 0; hunk < fits.size(); ++hunk) cutHunk(hunk, fits[hunk]);
        for (size_t i = 0; i < parts_.size(); ++i) {
            Part& part = parts_[i];
            PartInTree& inTree = inTree_[i];
            const std::span<const WrittenLine> lines = inTree.fit->hunk->lines;
            part.lua = hunkAsLua(before_, *inTree.fit, lines.subspan(part.firstLine, part.endLine - part.firstLine));
            inTree.standsAlone = inTree.elements.size() == 1 && standalone_.contains(inTree.elements[0]);
        }
        linkParts(parts_, inTree_, before_, after_);
        return std::move(parts_);
    }

private:
    void startPart(size_t hunk, const Fit& fit, size_t line) {
        parts_.push_back({.hunk = hunk,
                          .firstLine = line,
                          .endLine = fit.hunk->lines.size(),
                          .list = fit.list,
                          .from = fit.position,
                          .to = fit.position + fit.removed.size()});
        inTree_.push_back({.fit = &fit});
    }

    /// Such a hunk's code is one stretch of the woven text, which has its lines one for one.
    void cutHunk(size_t hunk, const Fit& fit) {
        startPart(hunk, fit, 0);
        const std::vector<NodeId>& elements = written_[&fit];
        if (elements.empty() || !canBeCut(*fit.hunk)) {
            inTree_.back().elements = elements;
            return;
        }
        const std::string_view text = after_.woven.text;
        size_t at = after_.woven.stretchAt(after_.offsetOf(elements[0])).at;
        size_t line = 0;
        for (size_t i = 0; i < elements.size(); ++i) {
            const size_t begin = after_.offsetOf(elements[i]);
            const std::string passed = withLineEnds(std::string(text.substr(at, begin - at)), "\n");
            line += static_cast<size_t>(std::ranges::count(passed, '\n'));
            at = begin;
            const bool startsLine = i > 0 && passed[passed.find_last_not_of(" \t")] == '\n';
            if (startsLine && line < fit.hunk->lines.size() &&
                (standalone_.contains(elements[i]) || standalone_.contains(elements[i - 1]))) {
                parts_.back().endLine = line;
                startPart(hunk, fit, line);
            }
            inTree_.back().elements.push_back(elements[i]);
        }
    }

    const Script& before_;
    const WovenScript& after_;
    const std::unordered_set<NodeId> standalone_;
    ElementsByHunk written_;
    std::vector<Part> parts_;
    std::vector<PartInTree> inTree_;
};

}  // namespace

PatchParts cutIntoParts(std::string_view patch, std::string_view source) {
    try {
        PatchParts result{.hunks = parsePatch(patch)};
        const Script script(source);
        const std::vector<Fit> fits = fitHunks(result.hunks, script);
        if (std::ranges::any_of(fits, [](const Fit& fit) { return !fit.misfit.empty(); })) return {};
        const Woven woven = weave(script, fits);
        const WovenScript after(woven);
        result.parts = PartCutter(script, after).cut(fits);
        return result;
    } catch (const Error&) {
        return {};
    }
}

std::string patchOfParts(const std::vector<PartOfPatch>& parts) {
    std::vector<Hunk> hunks;
    const Hunk* previous = nullptr;
    for (const auto& [patch, index] : parts) {
        const Part& part = patch->parts[index];
        const Hunk& hunk = patch->hunks[part.hunk];
        if (&hunk != previous) hunks.emplace_back(hunk).lines.clear();
        previous = &hunk;
        for (size_t line = part.firstLine; line < part.endLine; ++line) hunks.back().lines.push_back(hunk.lines[line]);
    }
    return hunks.empty() ? std::string() : patchText(hunks);
}

std::string patchOfParts(const PatchParts& patch, const PartSet& chosen) {
    std::vector<PartOfPatch> parts;
    for (size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i]) parts.push_back({&patch, i});
    }
    return patchOfParts(parts);
}

}  // namespace lupatch::patch
