// A place says where something is in a script, by fingerprints alone, so that it can be found in another edition.
#pragma once

#include <unordered_map>

#include "patch/fingerprint.h"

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
};

/// From the top of the script down. Every step but the last has a part, which is the list that the next one is in.
using Address = std::vector<Step>;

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
    NodeId findDefinition(const Address& place);

private:
    /// kNoNode stands for a fingerprint that several elements have.
    using Owners = std::unordered_map<Print, NodeId>;

    struct ListIndex {
        std::vector<std::vector<Print>> clues;
        Owners owners;
        std::unordered_map<Print, std::vector<NodeId>> families;
    };

    const ListIndex& indexOf(NodeId list);
    NodeId onlyStatement(Print whole);
    NodeId findByRank(const ListIndex& index, const Rank& rank) const;

    const Script& script_;
    Purpose purpose_;
    std::unordered_map<NodeId, ListIndex> lists_;
    Owners statements_;
};

}  // namespace lupatch::patch
