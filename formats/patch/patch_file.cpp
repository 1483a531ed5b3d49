#include "patch/patch_file.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "lua/compiler.h"
#include "patch/code_patch.h"
#include "patch/patch_version.h"

namespace lupatch::patch {
namespace {

constexpr std::string_view kPatchHeading = "lupatch patch ";
constexpr std::string_view kFirstPatchVersion = "1";
constexpr std::string_view kPatchVersion = "2";

/// The words for one type of list, and the Lua in which its written code must make sense.
struct ListWords {
    NodeType type;
    std::string_view one;
    std::string_view many;
    std::string_view opening;
    std::string_view closing;
    std::string_view standIn;
};

constexpr std::array<ListWords, 3> kListWords = {{
    {NodeType::Block, "statement", "statements", "while x do ", "\nend", " do end"},
    {NodeType::Table, "field", "fields", "x = {", "\n}", " 0,"},
    {NodeType::Branches, "branch", "branches", "while x do if x then ", "\nend end", ""},
}};

const ListWords& wordsFor(NodeType type) {
    return *std::ranges::find(kListWords, type, &ListWords::type);
}

std::string bindingText(const Binding& binding) {
    std::string place = binding.definition.empty() ? "global" : placeText(binding.definition);
    for (size_t i = 0; i < binding.roles.size(); ++i)
        place += (i == 0 ? "=" : ",") + (binding.roles[i].empty() ? "-" : printsText(binding.roles[i]));
    if (binding.declaration != 0) return fmt::format("declares {} {} {}\n", binding.name, binding.declaration, place);
    return fmt::format("{} {} {}\n", binding.becomesGlobal ? "frees" : "uses", binding.name, place);
}

std::string hunkText(const Hunk& hunk) {
    std::string text = fmt::format("@@ {} in {}\n", wordsFor(hunk.listType).many, placeText(hunk.list));
    if (!hunk.where.empty()) text += fmt::format("# {}\n", hunk.where);
    for (const Neighbour& step : hunk.after) text += fmt::format("after {}\n", step ? placeText({*step}) : "start");
    for (const Neighbour& step : hunk.before) text += fmt::format("before {}\n", step ? placeText({*step}) : "end");
    for (const Step& step : hunk.setters) text += fmt::format("reads {}\n", placeText({step}));
    for (const Binding& binding : hunk.bindings) text += bindingText(binding);
    if (!hunk.globals.empty())
        text += fmt::format("globals {}\n", join({hunk.globals.begin(), hunk.globals.end()}, " "));
    for (const auto& [step, check, takesReaders] : hunk.removals) {
        text += fmt::format("- {} {}", placeText({step}), printText(check.code));
        if (check.localsByOrder != 0)
            text += fmt::format(".{}.{}", printText(check.localsByDeclaration), printText(check.localsByOrder));
        text += takesReaders ? " with-readers\n" : "\n";
    }
    for (const auto& [code, kept] : hunk.lines) {
        if (kept) {
            const ListWords& words = wordsFor(kept->listType);
            text +=
                fmt::format("= {}{} {}\n", code, kept->isWholeList() ? words.many : words.one, placeText(kept->place));
        } else {
            text += code.empty() ? "+\n" : fmt::format("+ {}\n", code);
        }
    }
    return text;
}

bool namesAGroup(const Step& step) {
    return !step.landmarks.empty();
}

/// Whether the hunk holds nothing that version 1 lacks. Earlier releases can read a patch of such hunks.
bool suitsFirstVersion(const Hunk& hunk) {
    const auto isPlain = [](const Address& place) { return std::ranges::none_of(place, namesAGroup); };
    const auto isPlainNeighbour = [](const Neighbour& step) { return !step || !namesAGroup(*step); };
    return hunk.setters.empty() && isPlain(hunk.list) && std::ranges::all_of(hunk.after, isPlainNeighbour) &&
           std::ranges::all_of(hunk.before, isPlainNeighbour) &&
           std::ranges::none_of(hunk.removals,
                                [](const Removal& one) { return one.takesReaders || namesAGroup(one.step); }) &&
           std::ranges::all_of(hunk.bindings,
                               [&](const Binding& one) { return one.roles.empty() && isPlain(one.definition); }) &&
           std::ranges::all_of(hunk.lines,
                               [&](const WrittenLine& one) { return !one.kept || isPlain(one.kept->place); });
}

using Words = std::vector<std::string_view>;

Words wordsOfLine(std::string_view line) {
    Words words;
    for (line = trim(line); !line.empty(); line = trim(line.substr(words.back().size()))) {
        words.push_back(line.substr(0, line.find_first_of(" \t")));
    }
    return words;
}

/// `wantsPart` says whether the last step must name a part, or must not.
Address requirePlace(std::string_view word, bool wantsPart) {
    std::optional<Address> place = parsePlace(word);
    if (!place || place->empty() || place->back().part.has_value() != wantsPart) fail("its fingerprints are damaged");
    return std::move(*place);
}

Step requireStep(std::string_view word) {
    const Address place = requirePlace(word, false);
    if (place.size() != 1) fail("its fingerprints are damaged");
    return place[0];
}

RemovalCheck requireCheck(std::string_view word) {
    std::vector<Print> prints = parsePrints(word);
    if (prints.size() != 1 && prints.size() != 3) fail("its fingerprints are damaged");
    prints.resize(3);
    return {prints[0], prints[1], prints[2]};
}

std::string requireName(std::string_view word) {
    if (!lua::isIdentifier(word)) fail("'{}' is not a name", word);
    return std::string(word);
}

Binding requireBinding(const Words& words) {
    Binding binding{.name = requireName(words[1]), .becomesGlobal = words[0] == "frees"};
    const std::string_view place = words.back().substr(0, words.back().find('='));
    if (words[0] != "declares" || words.back() != "global") binding.definition = requirePlace(place, true);
    if (place != words.back()) {
        for (const std::string_view role : split(words.back().substr(place.size() + 1), ',')) {
            binding.roles.push_back(parsePrints(role));
            if (binding.roles.back().empty() && role != "-") fail("its fingerprints are damaged");
        }
    }
    if (words.size() == 4) {
        if (isAllDigits(words[2]) && words[2].size() < 9) binding.declaration = std::stoul(std::string(words[2]));
        if (binding.declaration == 0) fail("'{}' is not a count from 1", words[2]);
    }
    return binding;
}

Hunk readHunkHeading(const Words& words) {
    const auto* list = words.size() == 4 && words[2] == "in" ? std::ranges::find(kListWords, words[1], &ListWords::many)
                                                             : kListWords.end();
    if (list == kListWords.end()) fail("expected '@@ statements in PLACE', or 'fields' or 'branches'");
    return {.listType = list->type, .list = words[3] == "top" ? Address() : requirePlace(words[3], true)};
}

WrittenLine readKept(std::string_view line, const Words& words) {
    for (const ListWords& list : kListWords) {
        if (list.type == NodeType::Branches || (words[1] != list.one && words[1] != list.many)) continue;
        const std::string_view indented = line.substr(2);
        return {std::string(indented.substr(0, indented.find_first_not_of(" \t"))),
                Kept{list.type, requirePlace(words[2], words[1] == list.many)}};
    }
    fail("expected '= statement PLACE', or 'statements', 'field' or 'fields'");
}

void readHunkLine(Hunk& hunk, std::string_view line) {
    if (line.starts_with('+')) {
        hunk.lines.push_back({std::string(line.substr(line.starts_with("+ ") ? 2 : 1)), std::nullopt});
        return;
    }
    const Words words = wordsOfLine(line);
    if (words.size() == 3 && words[0] == "=") {
        hunk.lines.push_back(readKept(trim(line), words));
    } else if ((words.size() == 3 || (words.size() == 4 && words[3] == "with-readers")) && words[0] == "-") {
        hunk.removals.push_back({requireStep(words[1]), requireCheck(words[2]), words.size() == 4});
    } else if (words.size() == 2 && words[0] == "reads") {
        hunk.setters.push_back(requireStep(words[1]));
    } else if (words.size() == 2 && words[0] == "after") {
        hunk.after.push_back(words[1] == "start" ? Neighbour() : requireStep(words[1]));
    } else if (words.size() == 2 && words[0] == "before") {
        hunk.before.push_back(words[1] == "end" ? Neighbour() : requireStep(words[1]));
    } else if ((words.size() == 3 && (words[0] == "uses" || words[0] == "frees")) ||
               (words.size() == 4 && words[0] == "declares")) {
        hunk.bindings.push_back(requireBinding(words));
    } else if (words.size() > 1 && words[0] == "globals") {
        for (size_t i = 1; i < words.size(); ++i) hunk.globals.insert(requireName(words[i]));
    } else {
        fail("this is no line of a patch; a line of code starts with '+ '");
    }
}

class PatchReader {
public:
    std::vector<Hunk> read(std::string_view text) {
        if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
        for (std::string_view line : splitLines(text)) {
            ++lineNumber_;
            line = line.substr(0, line.find_last_not_of(" \t\x1a") + 1);
            if (!hunks_.empty() && lineNumber_ == hunkLine_ + 1 && line.starts_with("# "))
                hunks_.back().where = line.substr(2);
            if (line.empty() || trim(line).starts_with('#')) continue;
            if (line.starts_with("@@")) finishHunk();
            within(fmt::format("line {}", lineNumber_), [&] { readLine(line); });
        }
        finishHunk();
        return std::move(hunks_);
    }

private:
    void readLine(std::string_view line) {
        if (!hasHeading_) {
            readHeading(trim(line));
            return;
        }
        if (line.starts_with("@@")) {
            hunks_.push_back(readHunkHeading(wordsOfLine(line)));
            hunkLine_ = lineNumber_;
            codeLines_.clear();
        } else {
            if (hunks_.empty()) fail("expected a hunk, which starts with '@@'");
            readHunkLine(hunks_.back(), line);
            codeLines_.resize(hunks_.back().lines.size(), lineNumber_);
        }
        hunks_.back().text += std::string(line) + '\n';
    }

    void readHeading(std::string_view line) {
        const std::string_view version = line.starts_with(kPatchHeading) ? line.substr(kPatchHeading.size()) : "";
        if (version.empty() || !isAllDigits(version) || version.starts_with('0')) {
            fail("this is not a code patch, which starts with '{}{}'", kPatchHeading, kFirstPatchVersion);
        }
        if (version != kFirstPatchVersion && version != kPatchVersion)
            fail("the patch is of version {}, which needs a newer lupatch", version);
        hasHeading_ = true;
    }

    void finishHunk() const {
        if (hunks_.empty()) return;
        const Hunk& hunk = hunks_.back();
        const bool hasNeighbours = !hunk.after.empty() || !hunk.before.empty();
        if (hunk.removals.empty() != hasNeighbours) {
            fail("line {}: a hunk needs either '-' lines, or 'after' and 'before' lines", hunkLine_);
        }
        try {
            lua::checkSyntax(codeOf(hunk, hunkLine_));
        } catch (const Error&) {
            // Checked again with blank lines in front, so that Lua names the line of the patch.
            lua::checkSyntax(codeOf(hunk, 1));
            throw;
        }
    }

    /// The written code as a whole script, whose first line stands for line `line` of the patch.
    std::string codeOf(const Hunk& hunk, size_t line) const {
        std::string code(wordsFor(hunk.listType).opening);
        for (size_t i = 0; i < hunk.lines.size(); ++i) {
            code.append(codeLines_[i] - line, '\n');
            line = codeLines_[i];
            const auto& [text, kept] = hunk.lines[i];
            code += text;
            if (kept && !kept->isWholeList()) code += wordsFor(kept->listType).standIn;
        }
        return code + std::string(wordsFor(hunk.listType).closing);
    }

    std::vector<Hunk> hunks_;
    bool hasHeading_ = false;
    size_t lineNumber_ = 0;
    size_t hunkLine_ = 0;
    /// The line of each written line of the last hunk.
    std::vector<size_t> codeLines_;
};

}  // namespace

bool isOfFirstVersion(std::string_view patch) {
    const size_t heading = patch.find(kPatchHeading);
    return heading != std::string_view::npos &&
           patch.substr(heading + kPatchHeading.size()).starts_with(kFirstPatchVersion);
}

std::string inNewestVersion(std::string patch) {
    if (isOfFirstVersion(patch))
        patch.replace(patch.find(kPatchHeading) + kPatchHeading.size(), kFirstPatchVersion.size(), kPatchVersion);
    return patch;
}

std::string patchText(const std::vector<Hunk>& hunks) {
    std::string text = fmt::format("{}{}\n", kPatchHeading,
                                   std::ranges::all_of(hunks, suitsFirstVersion) ? kFirstPatchVersion : kPatchVersion);
    for (const Hunk& hunk : hunks) text += '\n' + hunkText(hunk);
    return text;
}

std::vector<Hunk> parsePatch(std::string_view text) {
    return PatchReader().read(text);
}

void checkPatch(std::string_view patch) {
    parsePatch(patch);
}

}  // namespace lupatch::patch
