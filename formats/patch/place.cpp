// Finds an element again after its list has changed.
//
// Every element has a row of clues, from "all of its code" through "its key" to "between these neighbours". A step
// stores those that no sibling shared. To find it, the same clues are computed for the list as it is now, and the
// first stored one that belongs to exactly one element decides. If none does, and the element was one of a family
// of like statements, then its amounts may have changed, and its rank in the family is tried.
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

const Places::ListIndex& Places::indexOf(NodeId list) {
    const auto [entry, isNew] = lists_.try_emplace(list);
    ListIndex& index = entry->second;
    if (!isNew) return index;
    index.clues = cluesOfList(script_, list);
    for (const NodeId id : script_[list].children) {
        for (const Print clue : index.clues[script_[id].position]) {
            if (clue != 0) noteOwner(index.owners, clue, id);
        }
        index.families[familyOf(script_.prints[id])].push_back(id);
    }
    return index;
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

NodeId Places::findByRank(const ListIndex& index, const Rank& rank) const {
    const auto found = index.families.find(rank.family);
    if (found == index.families.end()) return kNoNode;
    const std::vector<NodeId>& family = found->second;
    const auto previous = positionInFamily(script_, family, ownerOf(index.owners, rank.previous));
    const auto next = positionInFamily(script_, family, ownerOf(index.owners, rank.next));
    // The members from `from` up to `to` lie between the old neighbours, or the ends of the family.
    const size_t from = previous ? *previous + 1 : 0;
    const size_t to = next.value_or(family.size());
    if ((previous || rank.position == 0) && (next || rank.position + 1 == rank.count)) {
        return from + 1 == to ? family[from] : kNoNode;
    }
    const bool nothingShifted =
        family.size() == rank.count && (!previous || from == rank.position) && (!next || to == rank.position + 1);
    return nothingShifted ? family[rank.position] : kNoNode;
}

NodeId Places::findStep(NodeId list, const Step& step) {
    const ListIndex& index = indexOf(list);
    if (step.isOnlyOne) {
        const NodeId statement = onlyStatement(step.clues[0]);
        for (NodeId around = statement; around != kNoNode; around = script_[around].parent) {
            if (around == list) return statement;
            if (script_[around].type == NodeType::Function && purpose_ == Purpose::Anchor) break;
        }
    }
    for (const Print clue : step.clues) {
        const NodeId owner = ownerOf(index.owners, clue);
        if (owner != kNoNode) return owner;
    }
    return step.rank ? findByRank(index, *step.rank) : kNoNode;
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

NodeId Places::findDefinition(const Address& place) {
    const NodeId element = findElement(place);
    return element == kNoNode ? kNoNode : partOf(script_.definitionsOf(element), place.back());
}

}  // namespace lupatch::patch
