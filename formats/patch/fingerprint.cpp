// Computes fingerprints in two passes over the tree.
//
// The first pass goes from the leaves up, and gives each node those that depend only on its own code. All locals look
// alike in these. The second pass tells apart like statements that work on different locals. It describes the value
// that a local was last given: by its own key if it has one, and else by the first keyed call that receives it. So
// `g:AddGradeScore(BRONZE, 100)` is known by the name of the level to which `g` is handed a few lines later.
#include "patch/fingerprint.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "base/hash.h"

namespace lupatch::patch {
namespace {

constexpr std::string_view kPrintDigits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr size_t kPrintLength = 8;

class OwnPrints {
public:
    explicit OwnPrints(Script& script) : script_(script), prints_(script.prints) {}

    void compute(NodeId id) {
        const Node& node = script_[id];
        for (const NodeId child : node.children) compute(child);
        Prints& own = prints_[id];
        own.exact = combined(node, &Prints::exact);
        own.key = key(id);
        own.shape = shape(node);
        own.identity = printOf({isNamedByTarget(node) ? typeCode(node) : own.shape, own.key});
        own.form = form(id);
    }

private:
    Print combined(const Node& node, Print Prints::*which) const {
        std::vector<uint64_t> words = {typeCode(node), node.label};
        for (const NodeId child : node.children) words.push_back(prints_[child].*which);
        return printOfAll(words);
    }

    bool isNamedByTarget(const Node& node) const {
        if (node.type != NodeType::Assign) return node.type == NodeType::Field;
        return script_[script_.child(node.children[0], 0)].type != NodeType::LocalUse;
    }

    Print firstKey(const Node& node) const {
        for (const NodeId child : node.children) {
            if (prints_[child].key != 0) return prints_[child].key;
        }
        return 0;
    }

    bool isLiteral(NodeId id) const {
        return script_[id].type == NodeType::Number || script_[id].type == NodeType::String;
    }

    Print key(NodeId id) const {
        const Node& node = script_[id];
        if (isNamedByTarget(node)) return prints_[node.children[0]].exact;
        switch (node.type) {
            case NodeType::String:
            case NodeType::Global: return prints_[id].exact;
            case NodeType::Number: return node.isHash ? prints_[id].exact : 0;
            case NodeType::Path: return pathKey(id);
            case NodeType::Table: return recordKey(node);
            case NodeType::Chain: {
                const Print tested = testedConstant(node);
                return tested != 0 ? tested : firstKey(node);
            }
            case NodeType::Branches: return prints_[node.children[0]].key;
            case NodeType::Block:
            case NodeType::Return: return 0;
            default: return firstKey(node);
        }
    }

    Print pathKey(NodeId id) const {
        bool isCall = false;
        for (const NodeId child : script_[id].children) {
            if (script_[child].type != NodeType::Arguments) continue;
            if (prints_[child].key != 0) return prints_[child].key;
            isCall = true;
        }
        return isCall ? 0 : prints_[id].exact;
    }

    Print recordKey(const Node& table) const {
        static const std::array<Print, 7> kKeyNames = {printOfText("name"), printOfText("Name"), printOfText("key"),
                                                       printOfText("Key"),  printOfText("id"),   printOfText("Id"),
                                                       printOfText("ID")};
        for (const NodeId field : table.children) {
            if (script_[field].type != NodeType::Field) continue;
            const Node& name = script_[script_.child(field, 0)];
            if (name.type == NodeType::String && std::ranges::count(kKeyNames, name.label) != 0) {
                return prints_[script_.child(field, 1)].exact;
            }
        }
        if (table.children.empty() || script_[table.children[0]].type != NodeType::Item) return 0;
        const NodeId first = script_.child(table.children[0], 0);
        return script_[first].type == NodeType::Table ? 0 : prints_[first].key;
    }

    Print testedConstant(const Node& chain) const {
        static const Print kEquals = printOfText("==");
        for (size_t i = 1; i < chain.children.size(); i += 2) {
            const NodeId left = chain.children[i - 1];
            const NodeId right = chain.children[i + 1];
            if (script_[chain.children[i]].label == kEquals) {
                if (isLiteral(right)) return prints_[right].exact;
                if (isLiteral(left)) return prints_[left].exact;
                if (prints_[right].key != 0) return prints_[right].key;
            }
            const Print inner = script_[right].type == NodeType::Chain ? testedConstant(script_[right]) : 0;
            if (inner != 0) return inner;
        }
        return 0;
    }

    Print shape(const Node& node) const {
        std::vector<uint64_t> words = {typeCode(node)};
        switch (node.type) {
            case NodeType::Path:
                for (const NodeId child : node.children) {
                    words.push_back(script_[child].type == NodeType::Arguments ? 0 : prints_[child].exact);
                }
                break;
            case NodeType::Call:
            case NodeType::Item:
            case NodeType::Field:
            case NodeType::Local:
            case NodeType::Assign:
            case NodeType::Values:
                if (!node.children.empty()) words.push_back(prints_[node.children.back()].shape);
                break;
            default: break;
        }
        return printOfAll(words);
    }

    Print form(NodeId id) const {
        const Node& node = script_[id];
        if (node.type == NodeType::Branches) return prints_[node.children[0]].form;
        if (node.isList() || node.isAmount() || node.type == NodeType::Boolean) {
            return printOf({typeCode(node), prints_[id].key});
        }
        return printOf({combined(node, &Prints::form), prints_[id].key});
    }

    const Script& script_;
    std::vector<Prints>& prints_;
};

class Contexts {
public:
    explicit Contexts(Script& script) : script_(script), held_(script.nodes.size()) {}

    void compute() {
        for (const auto [type, id] : script_.scopeEvents) {
            if (type == ScopeEvent::Type::Declare || type == ScopeEvent::Type::Assign) describe(id);
        }
        for (const auto [type, id] : script_.scopeEvents) {
            if (type == ScopeEvent::Type::Use && script_[id].type == NodeType::LocalUse) noteReceiver(id);
        }
        for (NodeId id = 0; id < script_.nodes.size(); ++id) {
            if (script_[id].element == id) script_.prints[id].context = context(id);
        }
    }

private:
    /// What is known of the value that a definition gives to its local.
    struct Held {
        Print print = 0;
        bool hasKey = false;
        /// True until a keyed call receives the value.
        bool awaitsReceiver = false;
    };

    void describe(NodeId definition) {
        const Node& name = script_[definition];
        const Node& owner = script_[script_[name.parent].parent];
        if (owner.type != NodeType::Local && owner.type != NodeType::Assign) {
            held_[definition].print = printOf({typeCode(owner), name.position});
            return;
        }
        const std::vector<NodeId>& values = script_[owner.children[1]].children;
        Prints value;
        size_t result = 0;
        if (!values.empty()) {
            const size_t position = std::min<size_t>(name.position, values.size() - 1);
            value = script_.prints[values[position]];
            result = name.position - position;
        }
        const bool hasKey = value.key != 0;
        held_[definition] = {printOf({hasKey ? value.form : value.shape, result}), hasKey, !hasKey};
    }

    void noteReceiver(NodeId use) {
        const Node& name = script_[use];
        Held& held = held_[name.definition];
        if (!held.awaitsReceiver || script_[name.parent].type != NodeType::Arguments) return;
        const auto [entry, isNew] = receivers_.try_emplace(name.element);
        if (isNew) entry->second = receiverPrint(name.element);
        if (entry->second != 0) held = {printOf({held.print, entry->second}), false, false};
    }

    /// Zero if neither the element nor any local that it uses has a key.
    Print receiverPrint(NodeId element) const {
        std::vector<uint64_t> words = {script_.prints[element].form};
        for (const NodeId id : script_.head(element)) {
            const NodeId definition = script_[id].definition;
            if (definition != kNoNode && held_[definition].hasKey) words.push_back(held_[definition].print);
        }
        return words.size() > 1 || script_.prints[element].key != 0 ? printOfAll(words) : 0;
    }

    Print context(NodeId element) const {
        std::vector<uint64_t> words;
        for (const NodeId id : script_.head(element)) {
            const NodeId definition = script_[id].definition;
            if (definition == kNoNode) continue;
            // An element's other fingerprints already cover its own parameters and the keyed values that it makes.
            const bool isParameter = script_[script_[script_[definition].parent].parent].type == NodeType::Function;
            if (definition == id && (held_[id].hasKey || isParameter)) continue;
            words.push_back(held_[definition].print);
        }
        return words.empty() ? 0 : printOfAll(words);
    }

    Script& script_;
    std::vector<Held> held_;
    std::unordered_map<NodeId, Print> receivers_;
};

}  // namespace

Print printOfText(std::string_view text) {
    return shortHashOf(asBytes(text));
}

Print printOfAll(std::span<const uint64_t> words) {
    static_assert(std::endian::native == std::endian::little, "stored fingerprints hash little-endian words");
    return shortHashOf({reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()});
}

Print printOf(std::initializer_list<uint64_t> words) {
    return printOfAll({words.begin(), words.size()});
}

std::string printText(Print print) {
    std::string text(kPrintLength, '0');
    for (size_t i = kPrintLength; i-- > 0; print /= kPrintDigits.size())
        text[i] = kPrintDigits[print % kPrintDigits.size()];
    return text;
}

std::optional<Print> parsePrint(std::string_view text) {
    if (text.size() != kPrintLength || text.find_first_not_of(kPrintDigits) != std::string_view::npos)
        return std::nullopt;
    Print print = 0;
    for (const char digit : text) print = print * kPrintDigits.size() + kPrintDigits.find(digit);
    return print;
}

Script::Script(std::string_view text, const NameSet& asGlobals)
    : Tree(parseTree(text, asGlobals)), prints(nodes.size()) {
    OwnPrints(*this).compute(root);
    Contexts(*this).compute();
}

}  // namespace lupatch::patch
