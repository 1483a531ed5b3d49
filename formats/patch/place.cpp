// Finds an element again after its list has changed.
//
// Every element has a row of clues, from "all of its code" through "its key" to "between these neighbours". A step
// stores those that no sibling shared. To find it, the same clues are computed for the list as it is now.
//
// A statement of a group is looked for in the group that has its landmarks. Otherwise the element's own code decides,
// then its neighbours if they agree, and only then its position among its twins or its rank among like statements.
#include "patch/place.h"

#include <algorithm>

namespace lupatch::patch {
namespace {

/// Each is hashed into the clues of its sort, so the numbers never change.
enum ClueTag : uint64_t {
    kTuplePosition = 101,
    kLastBranch = 102,
    kBetween = 103,
    kTwinPosition = 104,
    kAfter = 105,
    kBefore = 106,
    kRenamedGroup = 107,
    kChangedHead = 108,
    kTwinInGroup = 109,
};

/// The order of an element's clues.
enum ClueSlot : uint8_t {
    kTupleSlot,
    kWholeSlot,
    kFormInContextSlot,
    kIdentityInContextSlot,
    kFormSlot,
    kIdentitySlot,
    kLastBranchSlot,
    kBetweenSlot,
    kTwinPositionSlot,
    kAfterSlot,
    kBeforeSlot,
    kRenamedGroupSlot,
    kChangedHeadSlot,
    kSlotCount,
};

Print familyOf(const Prints& prints) {
    return shortened(prints.inContext(prints.form));
}

Print lastBranchClue(const Script& script, NodeId element) {
    if (script[element].type != NodeType::If) return 0;
    const std::vector<NodeId>& branches = script[script.child(element, 0)].children;
    const size_t last = branches.size() - (script[branches.back()].type == NodeType::Else ? 2 : 1);
    const Print key = script.prints[branches[last]].key;
    return key == 0 ? 0 : printOf({kLastBranch, key});
}

/// For a declaration, or an element with blocks: what stays the same if its head is rewritten.
Print changedHeadClue(const Script& script, NodeId element, Print previousForm, Print nextForm) {
    std::vector<uint64_t> blocks;
    const bool isIf = script[element].type == NodeType::If;
    for (const NodeId owner : isIf ? script[script.child(element, 0)].children : std::vector{element}) {
        for (const NodeId list : script.listsOf(owner)) {
            if (script[list].type == NodeType::Block) blocks.push_back(script.prints[list].exact);
        }
    }
    if (blocks.empty() && script[element].type != NodeType::Local) return 0;
    return printOf({kChangedHead, typeCode(script[element]), printOfAll(blocks), previousForm, nextForm});
}

/// For each element, the context of the nearest sibling before it that has the same form and another context.
std::vector<Print> otherContexts(const Script& script, const std::vector<NodeId>& elements) {
    struct Latest {
        Print context = 0;
        Print other = 0;
    };
    std::unordered_map<Print, Latest> byForm;
    std::vector<Print> others;
    for (const NodeId id : elements) {
        Latest& latest = byForm[script.prints[id].form];
        if (latest.context != script.prints[id].context) latest = {script.prints[id].context, latest.context};
        others.push_back(latest.other);
    }
    return others;
}

/// For each element its clues, by slot. A slot that does not apply holds zero.
std::vector<std::vector<Print>> cluesOfList(const Script& script, NodeId list) {
    const std::vector<NodeId>& elements = script[list].children;
    const std::vector<Print> earlier = otherContexts(script, elements);
    const std::vector<Print> later = otherContexts(script, {elements.rbegin(), elements.rend()});
    const bool isTuple = script.isTuple(list);
    std::unordered_map<Print, size_t> twins;
    for (const NodeId id : elements) ++twins[script.prints[id].whole()];

    std::unordered_map<Print, size_t> twinsSoFar;
    std::vector<std::vector<Print>> rows;
    for (size_t at = 0; at < elements.size(); ++at) {
        const Prints& own = script.prints[elements[at]];
        const Prints previous = at == 0 ? Prints() : script.prints[elements[at - 1]];
        const Prints next = at + 1 == elements.size() ? Prints() : script.prints[elements[at + 1]];
        std::vector<Print> clues(kSlotCount);
        if (isTuple) clues[kTupleSlot] = printOf({kTuplePosition, at, elements.size()});
        clues[kWholeSlot] = own.whole();
        clues[kFormInContextSlot] = own.inContext(own.form);
        clues[kIdentityInContextSlot] = own.inContext(own.identity);
        clues[kFormSlot] = own.form;
        clues[kIdentitySlot] = own.identity;
        clues[kLastBranchSlot] = lastBranchClue(script, elements[at]);
        clues[kBetweenSlot] = printOf({kBetween, own.inContext(own.form), previous.whole(), next.whole()});
        clues[kTwinPositionSlot] = printOf({kTwinPosition, own.whole(), twinsSoFar[own.whole()]++, twins[own.whole()]});
        clues[kAfterSlot] = printOf({kAfter, own.whole(), previous.whole()});
        clues[kBeforeSlot] = printOf({kBefore, own.whole(), next.whole()});
        if (own.context != 0) {
            clues[kRenamedGroupSlot] =
                printOf({kRenamedGroup, own.exact, earlier[at], later[elements.size() - 1 - at]});
        }
        clues[kChangedHeadSlot] = changedHeadClue(script, elements[at], previous.form, next.form);
        for (Print& clue : clues) clue = shortened(clue);
        rows.push_back(std::move(clues));
    }
    return rows;
}

/// For each element, the clues that may tell it from the others of its group. They leave out its context, which another
/// mod changes by changing any statement that the group's locals go to.
std::vector<std::vector<Print>> cluesInGroupsOf(const Script& script, NodeId list, const Groups& groups) {
    const auto twinKey = [&](NodeId id) {
        return printOf({groups.groupOf(script[id].position), script.prints[id].exact});
    };
    std::unordered_map<Print, size_t> twins;
    for (const NodeId id : script[list].children) ++twins[twinKey(id)];
    std::unordered_map<Print, size_t> twinsSoFar;
    std::vector<std::vector<Print>> rows;
    for (const NodeId id : script[list].children) {
        const Prints& own = script.prints[id];
        const size_t count = twins[twinKey(id)];
        const Print code =
            count == 1 ? own.exact : printOf({kTwinInGroup, own.exact, twinsSoFar[twinKey(id)]++, count});
        rows.push_back({shortened(code), shortened(own.form), shortened(own.identity)});
    }
    return rows;
}

bool holdsAny(const Step& step, const std::vector<Print>& clues, std::initializer_list<ClueSlot> slots) {
    return std::ranges::any_of(slots, [&](ClueSlot slot) { return std::ranges::count(step.clues, clues[slot]) != 0; });
}

void noteOwner(std::unordered_map<Print, NodeId>& owners, Print print, NodeId id) {
    const auto entry = owners.try_emplace(print, id).first;
    if (entry->second != id) entry->second = kNoNode;
}

NodeId ownerOf(const std::unordered_map<Print, NodeId>& owners, Print print) {
    const auto entry = owners.find(print);
    return entry == owners.end() ? kNoNode : entry->second;
}

size_t positionIn(const std::vector<NodeId>& nodes, NodeId id) {
    return static_cast<size_t>(std::ranges::find(nodes, id) - nodes.begin());
}

/// A family is in the order of its list, so this needs no search from end to end.
std::optional<size_t> positionInFamily(const Tree& tree, const std::vector<NodeId>& family, NodeId id) {
    if (id == kNoNode) return std::nullopt;
    const auto found =
        std::ranges::partition_point(family, [&](NodeId member) { return tree[member].position < tree[id].position; });
    if (found == family.end() || *found != id) return std::nullopt;
    return static_cast<size_t>(found - family.begin());
}

NodeId partOf(const std::vector<NodeId>& parts, const Step& step) {
    return step.part && *step.part < parts.size() ? parts[*step.part] : kNoNode;
}

}  // namespace

Places::ListIndex::ListIndex(const Script& script, NodeId list)
    : groups(script, script[list].children),
      cluesInGroups(cluesInGroupsOf(script, list, groups)),
      clues(cluesOfList(script, list)) {
    for (const NodeId id : script[list].children) {
        const size_t at = script[id].position;
        for (const Print clue : clues[at]) {
            if (clue != 0) noteOwner(owners, clue, id);
        }
        noteOwner(ownersOfCode, script.prints[id].exact, id);
        families[familyOf(script.prints[id])].push_back(id);
        if (groups.landmarksOf(at).empty()) continue;
        for (const Print clue : cluesInGroups[at]) noteOwner(ownersInGroups, printOf({groups.groupOf(at), clue}), id);
    }
}

const Places::ListIndex& Places::indexOf(NodeId list) {
    return lists_.try_emplace(list, script_, list).first->second;
}

NodeId Places::onlyStatement(Print whole) {
    if (statements_.empty()) {
        for (NodeId id = 0; id < script_.nodes.size(); ++id) {
            if (script_[id].parent == kNoNode || script_[script_[id].parent].type != NodeType::Block) continue;
            noteOwner(statements_, shortened(script_.prints[id].whole()), id);
        }
    }
    return ownerOf(statements_, whole);
}

Step Places::stepOf(NodeId element) {
    const ListIndex& index = indexOf(script_[element].parent);
    const std::vector<Print>& clues = index.clues[script_[element].position];
    const auto isOwn = [&](size_t slot) { return ownerOf(index.owners, clues[slot]) == element; };
    const auto isUseful = [&](size_t slot) {
        switch (slot) {
            case kFormSlot:
            case kIdentitySlot:
                // Without its context, a value of one level could be taken for a like value of another.
                return purpose_ == Purpose::Patch || !script_.listsOf(element).empty();
            case kBetweenSlot: return script_.prints[element].key == 0 || !isOwn(kFormInContextSlot);
            case kTwinPositionSlot:
            case kAfterSlot:
            case kBeforeSlot: return !isOwn(kWholeSlot);
            case kRenamedGroupSlot: return !isOwn(kFormSlot);
            case kChangedHeadSlot: return purpose_ == Purpose::Patch && isOwn(kFormInContextSlot);
            default: return true;
        }
    };
    Step step;
    for (size_t slot = 0; slot < kSlotCount; ++slot) {
        if (isOwn(slot) && isUseful(slot) && std::ranges::count(step.clues, clues[slot]) == 0)
            step.clues.push_back(clues[slot]);
    }
    // Only if fingerprints collide is there no clue of its own. The rank still finds the element then.
    if (step.clues.empty()) step.clues.push_back(clues[kWholeSlot]);
    step.isOnlyOne = onlyStatement(step.clues[0]) == element;
    if (purpose_ == Purpose::Patch) addGroup(step, element);
    if (isOwn(kFormInContextSlot)) return step;

    const Print familyPrint = familyOf(script_.prints[element]);
    const std::vector<NodeId>& family = index.families.at(familyPrint);
    const auto memberPrint = [&](size_t at) {
        const Print whole = shortened(script_.prints[family[at]].whole());
        return ownerOf(index.owners, whole) == family[at] ? whole : 0;
    };
    const size_t at = positionInFamily(script_, family, element).value_or(0);
    step.rank = {familyPrint, at, family.size(), at == 0 ? 0 : memberPrint(at - 1),
                 at + 1 == family.size() ? 0 : memberPrint(at + 1)};
    return step;
}

void Places::addGroup(Step& step, NodeId element) {
    const NodeId list = script_[element].parent;
    const size_t at = script_[element].position;
    const ListIndex& index = indexOf(list);
    const std::vector<size_t>& landmarks = index.groups.landmarksOf(at);
    if (landmarks.empty() || landmarks == std::vector{at}) return;
    for (const Print clue : index.cluesInGroups[at]) {
        const bool isOwn = ownerOf(index.ownersInGroups, printOf({index.groups.groupOf(at), clue})) == element;
        if (isOwn && std::ranges::count(step.cluesInGroup, clue) == 0) step.cluesInGroup.push_back(clue);
    }
    if (step.cluesInGroup.empty()) return;
    for (const size_t position : {landmarks.front(), landmarks.back()}) {
        for (const ClueSlot slot : {kFormSlot, kIdentitySlot}) {
            const Print clue = index.clues[position][slot];
            if (ownerOf(index.owners, clue) != kNoNode && std::ranges::count(step.landmarks, clue) == 0)
                step.landmarks.push_back(clue);
        }
    }
}

Address Places::ofElement(NodeId element) {
    Address place = ofList(script_[element].parent);
    place.push_back(stepOf(element));
    return place;
}

Address Places::ofList(NodeId list) {
    if (list == script_.root) return {};
    Address place = ofElement(script_[list].element);
    place.back().part = positionIn(script_.listsOf(script_[list].element), list);
    return place;
}

Address Places::ofDefinition(NodeId definition) {
    Address place = ofElement(script_[definition].element);
    place.back().part = positionIn(script_.definitionsOf(script_[definition].element), definition);
    return place;
}

Found Places::findByRank(const ListIndex& index, const Rank& rank) const {
    const auto found = index.families.find(rank.family);
    if (found == index.families.end()) return {};
    const std::vector<NodeId>& family = found->second;
    const auto previous = positionInFamily(script_, family, ownerOf(index.owners, rank.previous));
    const auto next = positionInFamily(script_, family, ownerOf(index.owners, rank.next));
    // The members from `from` up to `to` lie between the old neighbours, or the ends of the family.
    const size_t from = previous ? *previous + 1 : 0;
    const size_t to = next.value_or(family.size());
    if ((previous || rank.position == 0) && (next || rank.position + 1 == rank.count)) {
        // An end of the family is no witness if members have come or gone: the one that is there now may be new.
        const bool isGuess = !(previous && next) && family.size() != rank.count;
        return from + 1 == to ? Found{family[from], isGuess} : Found();
    }
    const bool nothingShifted =
        family.size() == rank.count && (!previous || from == rank.position) && (!next || to == rank.position + 1);
    return nothingShifted ? Found{family[rank.position], !previous && !next} : Found();
}

Found Places::findByClues(NodeId list, const Step& step) {
    const ListIndex& index = indexOf(list);
    if (step.isOnlyOne) {
        const NodeId statement = onlyStatement(step.clues[0]);
        for (NodeId around = statement; around != kNoNode; around = script_[around].parent) {
            if (around == list) return {statement};
            if (script_[around].type == NodeType::Function && purpose_ == Purpose::Anchor) break;
        }
    }
    NodeId byNeighbours = kNoNode;
    NodeId byPosition = kNoNode;
    for (const Print clue : step.clues) {
        const NodeId owner = ownerOf(index.owners, clue);
        if (owner == kNoNode) continue;
        const std::vector<Print>& clues = index.clues[script_[owner].position];
        const auto slot = std::ranges::find(clues, clue) - clues.begin();
        if (slot < kBetweenSlot) return {owner};
        if (slot == kTwinPositionSlot) {
            byPosition = owner;
        } else if (byNeighbours == kNoNode || byNeighbours == owner) {
            byNeighbours = owner;
        } else {
            return {};
        }
    }
    // A twin may have moved into the place of another, or come to stand beside its neighbour.
    if (byNeighbours != kNoNode) return {byNeighbours, byPosition != kNoNode && byPosition != byNeighbours};
    if (byPosition != kNoNode) return {byPosition, step.clues.size() > 1};
    return step.rank ? findByRank(index, *step.rank) : Found();
}

Found Places::weighStep(NodeId list, const Step& step) {
    const ListIndex& index = indexOf(list);
    std::optional<size_t> group;
    bool isSplit = false;
    for (const Print clue : step.landmarks) {
        const NodeId landmark = ownerOf(index.owners, clue);
        if (landmark == kNoNode) continue;
        const size_t own = index.groups.groupOf(script_[landmark].position);
        isSplit = isSplit || group.value_or(own) != own;
        group = own;
    }
    if (group && !isSplit) {
        // A group that has traded a landmark for another may be a pasted copy, whose original was removed.
        const std::vector<size_t>& landmarks = index.groups.landmarksOf(*group);
        const auto isGone = [&](Print clue) { return !index.owners.contains(clue); };
        const auto isNew = [&](size_t at) {
            return std::ranges::count(step.landmarks, index.clues[at][kFormSlot]) == 0 &&
                   std::ranges::count(step.landmarks, index.clues[at][kIdentitySlot]) == 0;
        };
        if (!landmarks.empty() && std::ranges::any_of(step.landmarks, isGone) &&
            (isNew(landmarks.front()) || isNew(landmarks.back()))) {
            const Found found = findByClues(list, step);
            const bool isALandmark = found.element != kNoNode && script_[found.element].parent == list &&
                                     std::ranges::binary_search(landmarks, size_t{script_[found.element].position});
            return isALandmark && landmarks.size() > 2 ? found : Found();
        }
        for (const Print clue : step.cluesInGroup) {
            const NodeId owner = ownerOf(index.ownersInGroups, printOf({*group, clue}));
            if (owner != kNoNode) return {owner};
        }
    }
    const Found found = findByClues(list, step);
    if (step.landmarks.empty() || found.element == kNoNode || script_[found.element].parent != list) return found;
    const size_t at = script_[found.element].position;
    if (index.groups.landmarksOf(at).empty() || index.groups.groupOf(at) == group) return found;
    // It is in a group with other landmarks. That may be a part of its own, if its code or key is still the only one.
    // A group with none of its landmarks may be its own, renamed, but also a copy whose original was removed.
    const bool isKnownByItself =
        holdsAny(step, index.clues[at], {kWholeSlot, kFormInContextSlot, kIdentityInContextSlot, kIdentitySlot});
    return isKnownByItself && isSplit ? found : Found();
}

NodeId Places::findStep(NodeId list, const Step& step) {
    const Found found = weighStep(list, step);
    // In another edition any amount may differ, so for an anchor a rank is all that can be had.
    return found.isGuess && purpose_ == Purpose::Patch ? kNoNode : found.element;
}

bool Places::hasOtherTwins(NodeId list, const Step& step) {
    const ListIndex& index = indexOf(list);
    if (!step.rank) return index.owners.contains(step.clues[0]) && ownerOf(index.owners, step.clues[0]) == kNoNode;
    const auto family = index.families.find(step.rank->family);
    return family == index.families.end() || family->second.size() != step.rank->count;
}

bool Places::isUnmistakable(NodeId element, const Step& step) {
    const ListIndex& index = indexOf(script_[element].parent);
    return ownerOf(index.ownersOfCode, script_.prints[element].exact) == element &&
           holdsAny(step, index.clues[script_[element].position], {kWholeSlot, kFormSlot, kIdentitySlot});
}

bool Places::hasSameContext(NodeId element, const Step& step) {
    const std::vector<Print>& clues = indexOf(script_[element].parent).clues[script_[element].position];
    return holdsAny(step, clues, {kWholeSlot, kFormInContextSlot}) ||
           (step.rank && step.rank->family == familyOf(script_.prints[element]));
}

bool Places::hasSameForm(NodeId element, const Step& step) {
    const Print form = shortened(script_.prints[element].form);
    return hasSameContext(element, step) || std::ranges::count(step.clues, form) != 0 ||
           std::ranges::count(step.cluesInGroup, form) != 0;
}

NodeId Places::findElement(const Address& place) {
    NodeId element = kNoNode;
    for (size_t i = 0; i < place.size(); ++i) {
        const NodeId list = i == 0 ? script_.root : partOf(script_.listsOf(element), place[i - 1]);
        element = list == kNoNode ? kNoNode : findStep(list, place[i]);
        if (element == kNoNode) break;
    }
    return element;
}

NodeId Places::findList(const Address& place) {
    if (place.empty()) return script_.root;
    const NodeId element = findElement(place);
    return element == kNoNode ? kNoNode : partOf(script_.listsOf(element), place.back());
}

}  // namespace lupatch::patch
