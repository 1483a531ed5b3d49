// A place says where something is in a script, by fingerprints alone, so that it can be found in another edition.
#pragma once

#include <unordered_map>

#include "patch/groups.h"

namespace lupatch::patch {

/// Where an element stands among its siblings of the same form, for when its own amounts have changed.
struct Rank {
    Print family = 0;
    size_t position = 0;
    size_t count = 0;
    /// The members of the family on either side; zero for one that is missing or has a twin.
    Print previous = 0;
    Print next = 0;
};

/// One element of a list.
struct Step {
    /// Fingerprints that only this element had in its list, the most telling first.
    std::vector<Print> clues;
    /// True if no other statement of the script had the first clue, so that it can be followed into a new block.
    bool isOnlyOne = false;
    std::optional<Rank> rank;
    /// Which of the element's lists or definitions is meant; none if it is the element itself.
    std::optional<size_t> part;
    /// For a statement of a group: clues to the group's first and last landmark, and what only it had in the group.
    std::vector<Print> landmarks;
    std::vector<Print> cluesInGroup;
};

/// An element that a step leads to.
struct Found {
    NodeId element = kNoNode;
    /// True if only its position among like elements speaks for it, so that something else must agree.
    bool isGuess = false;
};

/// From the top of the script down. Every step but the last has a part, which is the list that the next one is in.
using Address = std::vector<Step>;

/// Joined by dots. Text that is not such a list gives none.
std::string printsText(const std::vector<Print>& prints);
std::vector<Print> parsePrints(std::string_view text);

/// One word, without blanks.
std::string placeText(const Address& place);
std::optional<Address> parsePlace(std::string_view text);

/// Describes and finds the places of one script. It reads each list once, when it is first asked about it.
class Places {
public:
    enum class Purpose : uint8_t {
        /// For a patch, which checks what it finds. A function or branch is followed through a change of its key.
        Patch,
        Anchor,
    };

    Places(const Script& script, Purpose purpose) : script_(script), purpose_(purpose) {}

    Step stepOf(NodeId element);
    Address ofElement(NodeId element);
    Address ofList(NodeId list);
    Address ofDefinition(NodeId definition);

    /// Each gives kNoNode unless the place is certain. A statement may be found in a block inside `list`.
    NodeId findStep(NodeId list, const Step& step);
    NodeId findElement(const Address& place);
    NodeId findList(const Address& place);
    /// Also gives what is only a guess.
    Found weighStep(NodeId list, const Step& step);

    /// Whether the element that a step led to has the form that it had, and so as many parameters or names.
    bool hasSameForm(NodeId element, const Step& step);
    /// Whether its locals also hold what they held.
    bool hasSameContext(NodeId element, const Step& step);

    /// Whether elements like the one that the step meant have come or gone.
    bool hasOtherTwins(NodeId list, const Step& step);
    /// Whether the element has the code that the step meant, and no sibling has it, whatever their locals hold.
    bool isUnmistakable(NodeId element, const Step& step);

    const Groups& groupsOf(NodeId list) { return indexOf(list).groups; }

private:
    /// kNoNode stands for a fingerprint that several elements have.
    using Owners = std::unordered_map<Print, NodeId>;

    struct ListIndex {
        ListIndex(const Script& script, NodeId list);

        Groups groups;
        /// Each clue is hashed with its group.
        Owners ownersInGroups;
        std::vector<std::vector<Print>> cluesInGroups;
        std::vector<std::vector<Print>> clues;
        Owners owners;
        Owners ownersOfCode;
        std::unordered_map<Print, std::vector<NodeId>> families;
    };

    const ListIndex& indexOf(NodeId list);
    NodeId onlyStatement(Print whole);
    void addGroup(Step& step, NodeId element);
    Found findByClues(NodeId list, const Step& step);
    Found findByRank(const ListIndex& index, const Rank& rank) const;

    const Script& script_;
    Purpose purpose_;
    std::unordered_map<NodeId, ListIndex> lists_;
    Owners statements_;
};

}  // namespace lupatch::patch
