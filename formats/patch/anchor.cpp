// An anchor is the place of the element that holds a token, then `@` and two fingerprints of the way from that
// element down to the token. The first holds while the lists of arguments on the way keep their lengths. The second
// holds while the token and all before it stay as they were, as when an argument is added at the end.
#include "patch/anchor.h"

#include "base/error.h"
#include "base/text.h"
#include "patch/place.h"

namespace lupatch::patch {
namespace {

struct Way {
    Print byLengths = 0;
    Print byEarlierParts = 0;
};

/// Calls `visit` with each token of an element's head and the way to it.
template <class Visit>
void forEachWay(const Script& script, NodeId id, Way way, const Visit& visit) {
    const Node& node = script[id];
    if (script.hasToken(id)) visit(id, Way{shortened(way.byLengths), shortened(way.byEarlierParts)});
    if (node.isList()) return;
    const Print shape = node.type == NodeType::Path ? script.prints[id].shape : typeCode(node);
    Print earlier = printOf({way.byEarlierParts, shape});
    for (const NodeId child : node.children) {
        const Print byLengths = printOf({way.byLengths, shape, node.children.size(), script[child].position});
        forEachWay(script, child, {byLengths, printOf({earlier, script[child].label})}, visit);
        earlier = printOf({earlier, script.prints[child].exact});
    }
}

}  // namespace

std::vector<std::string> anchorsOf(std::string_view source, const std::vector<size_t>& tokenOffsets) {
    const Script script(source);
    Places places(script, Places::Purpose::Anchor);
    std::unordered_map<size_t, NodeId> tokens;
    for (NodeId id = 0; id < script.nodes.size(); ++id) {
        if (script.hasToken(id)) tokens[script[id].token] = id;
    }
    std::unordered_map<NodeId, Way> ways;
    std::vector<std::string> anchors;
    for (const size_t offset : tokenOffsets) {
        const auto token = tokens.find(offset);
        if (token == tokens.end()) fail("no literal or name starts at byte {} of the script", offset);
        const NodeId element = script[token->second].element;
        if (!ways.contains(token->second)) forEachWay(script, element, {}, [&](NodeId id, Way way) { ways[id] = way; });
        const Way way = ways.at(token->second);
        anchors.push_back(fmt::format("{}@{}.{}", placeText(places.ofElement(element)), printText(way.byLengths),
                                      printText(way.byEarlierParts)));
    }
    return anchors;
}

std::vector<std::optional<size_t>> findAnchors(std::string_view source, const std::vector<std::string>& anchors) {
    const Script script(source);
    Places places(script, Places::Purpose::Anchor);
    std::unordered_map<NodeId, std::unordered_map<Print, size_t>> tokensByElement;
    const auto find = [&](std::string_view anchor) -> std::optional<size_t> {
        const std::vector<std::string_view> halves = split(anchor, '@');
        if (halves.size() != 2) return std::nullopt;
        const std::optional<Address> place = parsePlace(halves[0]);
        const NodeId element = place ? places.findElement(*place) : kNoNode;
        if (element == kNoNode) return std::nullopt;
        std::unordered_map<Print, size_t>& tokens = tokensByElement[element];
        if (tokens.empty()) {
            forEachWay(script, element, {}, [&](NodeId id, Way way) {
                tokens[way.byLengths] = script[id].token;
                tokens[way.byEarlierParts] = script[id].token;
            });
        }
        for (const std::string_view word : split(halves[1], '.')) {
            const auto token = tokens.find(parsePrint(word).value_or(0));
            if (token != tokens.end()) return token->second;
        }
        return std::nullopt;
    };
    std::vector<std::optional<size_t>> offsets;
    for (const std::string& anchor : anchors) offsets.push_back(find(anchor));
    return offsets;
}

}  // namespace lupatch::patch
