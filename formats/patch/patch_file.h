// The hunks of a code patch, and their text. docs/reference/patches.md describes the format.
#pragma once

#include "patch/place.h"
#include "patch/roles.h"

namespace lupatch::patch {

/// Fingerprints of an element as it must still be if it is to be removed.
struct RemovalCheck {
    /// Its code, without the parts that the patch keeps.
    Print code = 0;
    /// Which locals it uses, said in two ways, of which one must hold. Both are zero if it uses none.
    Print localsByDeclaration = 0;
    Print localsByOrder = 0;

    bool isMetBy(const RemovalCheck& now) const {
        return code == now.code &&
               (localsByDeclaration == now.localsByDeclaration || localsByOrder == now.localsByOrder);
    }
};

struct Removal {
    Step step;
    RemovalCheck check;
    /// True if it sets a variable, and the patch also takes away every sibling that reads that value.
    bool takesReaders = false;
};

/// Ties a name in written code to a local of the script.
struct Binding {
    std::string name;
    /// Zero for the uses of the name. Else the written code declares the script's local anew, with its nth declaration
    /// of that name.
    size_t declaration = 0;
    /// Empty where the written declaration takes the place of the global of its name.
    Address definition;
    /// True if the hunk removes the local, and its uses become the global of this name.
    bool becomesGlobal = false;
    /// Where the definition is one of several in a list of names: the role of each.
    std::vector<Role> roles;
};

/// Code of the script that stands inside written code: an element, or the content of a list if the place has a part.
struct Kept {
    /// The type of that list, or of the list that the element is in.
    NodeType listType = NodeType::Block;
    Address place;

    bool isWholeList() const { return place.back().part.has_value(); }
};

struct WrittenLine {
    /// For kept code, only the indentation.
    std::string text;
    std::optional<Kept> kept;
};

/// An element next to a hunk; none for the start or the end of the list.
using Neighbour = std::optional<Step>;

struct Hunk {
    NodeType listType = NodeType::Block;
    Address list;
    /// For people: the function or table that the list is in. It is the comment under the hunk's first line.
    std::string where;
    /// The written code takes the place of the first of these.
    std::vector<Removal> removals;
    /// Where nothing is removed: what the code goes after and before, the nearest first.
    std::vector<Neighbour> after;
    std::vector<Neighbour> before;
    /// The siblings whose values the added code reads.
    std::vector<Step> setters;
    std::vector<Binding> bindings;
    /// Written names that are globals, whatever the script's locals are called.
    std::set<std::string, std::less<>> globals;
    std::vector<WrittenLine> lines;
    /// The hunk's lines in a patch that was read.
    std::string text;
};

std::string patchText(const std::vector<Hunk>& hunks);

/// Raises an Error with the line.
std::vector<Hunk> parsePatch(std::string_view text);

}  // namespace lupatch::patch
