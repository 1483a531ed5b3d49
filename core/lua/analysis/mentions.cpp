#include "lua/analysis/mentions.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "lua/analysis/naming.h"
#include "lua/lexer.h"
#include "lua/tables/script_graph.h"

namespace lupatch {
namespace {

using analysis::Consumer;
using analysis::FieldStore;
using analysis::Flow;
using analysis::kNone;
using analysis::Node;
using analysis::NodeId;

/// A longer string is not among a script's words, by which its mentions are found.
constexpr size_t kLongestMention = 64;

class MentionFinder {
public:
    MentionFinder(const Flow& flow, const lua::Chunk& chunk)
        : flow_(flow), graph_(flow, {}), isAccountedFor_(flow.nodes.size()) {
        lua::forEachFunction(chunk.main, [&](const lua::Function& function) { code_.push_back(&function); });
    }

    std::vector<MentionAtLine> run() {
        for (const FieldStore& store : flow_.stores) addStore(store);
        for (const analysis::Call& call : flow_.calls) addDeclaration(call);
        for (const FieldStore& store : flow_.stores) addReadsOf(store);
        for (const analysis::Call& call : flow_.calls) addReadsOf(call);
        for (const analysis::Guard& guard : flow_.guards.all()) addReadsOf(guard);
        for (const Node& node : flow_.nodes) addReadsOf(node);
        for (NodeId id = 0; id < std::ssize(flow_.nodes); ++id) {
            if (isAccountedFor_[id]) continue;
            addRead(id, flow_[id].consumer.type == Consumer::Type::Return ? Role::Passed : Role::Held);
            if (isName(id)) add({.name = std::string(flow_[id].text), .type = Mention::Type::Text}, id);
        }
        std::vector<MentionAtLine> found;
        for (const auto& [mention, line] : lines_) found.push_back({mention, line});
        return found;
    }

private:
    using Role = Mention::Role;
    /// The order in which the script's top level comes to its nodes.
    using Moment = std::pair<NodeId, NodeId>;

    const Node& valueAt(NodeId id) const { return flow_[graph_.uncaptured(id)]; }

    bool isName(NodeId id) const {
        const Node& node = flow_[id];
        return node.type == Node::Type::String && node.text.size() <= kLongestMention && lua::isIdentifier(node.text);
    }

    std::optional<uint32_t> hashAt(NodeId id) const {
        const Node& node = valueAt(id);
        if (node.type != Node::Type::Literal || !analysis::looksLikeHash(flow_, flow_.literals[node.index]))
            return std::nullopt;
        return static_cast<uint32_t>(flow_.literals[node.index].value.bits());
    }

    /// A constructor has the path of the place that it is put in.
    std::string pathTo(NodeId id, int depth = 0) const {
        const Node& node = valueAt(id);
        if (node.type == Node::Type::Global) return std::string(node.text.substr(0, kLongestMention));
        FieldStore place{node.left, node.right};
        if (node.type == Node::Type::Table && node.consumer.type == Consumer::Type::StoredValue) {
            place = flow_.stores[node.consumer.subject];
        } else if (node.type != Node::Type::Index) {
            return {};
        }
        if (place.key == kNone || !isName(place.key) || depth == tables::kDeepestField) return {};
        if (place.object == kNone) return std::string(flow_[place.key].text);
        const std::string owner = pathTo(place.object, depth + 1);
        return owner.empty() ? owner : tables::joinPath(owner, flow_[place.key].text);
    }

    /// For a global, `object` is kNone.
    std::optional<Mention> mentionOfKey(NodeId object, NodeId key) const {
        if (isName(key) && object == kNone) return Mention{std::string(flow_[key].text)};
        if (object == kNone) return std::nullopt;
        if (isName(key)) return Mention{std::string(flow_[key].text), Mention::Type::Field, pathTo(object)};
        std::string owner = pathTo(object);
        if (owner.empty()) return std::nullopt;
        const std::optional<uint32_t> hash = hashAt(key);
        return Mention{hash ? Mention::nameOfHash(*hash) : "#", Mention::Type::Key, std::move(owner)};
    }

    std::optional<Mention> mentionOfRead(NodeId id) const {
        const Node& node = flow_[id];
        if (node.type == Node::Type::Index) return mentionOfKey(node.left, node.right);
        if (node.type != Node::Type::Global || node.text.size() > kLongestMention) return std::nullopt;
        return Mention{std::string(node.text)};
    }

    void add(Mention mention, NodeId at) {
        const std::vector<uint32_t>& lines = code_[flow_[at].function]->lines;
        const uint32_t line = flow_[at].pc < std::ssize(lines) ? lines[flow_[at].pc] : 0;
        uint32_t& first = lines_.try_emplace(std::move(mention), line).first->second;
        first = std::min(first, line);
    }

    /// None for code that runs at some later time.
    std::optional<Moment> momentOf(NodeId id) const {
        const int function = flow_[id].function;
        if (!flow_.runsAtLoad(function)) return std::nullopt;
        return Moment(function == 0 ? id : flow_.functions[function].closure, id);
    }

    void addWrite(Mention mention, NodeId at) {
        // A function may be called at any time, so what it sets may be set from the start.
        const Moment moment = momentOf(at).value_or(Moment(kNone, kNone));
        Moment& first = firstWrites_.try_emplace(mention.path(), moment).first->second;
        first = std::min(first, moment);
        add(std::move(mention), at);
    }

    void addRead(NodeId id, Role role, std::string arguments = {}) {
        if (id == kNone) return;
        id = graph_.uncaptured(id);
        std::optional<Mention> mention = mentionOfRead(id);
        if (!mention) return;
        isAccountedFor_[id] = true;
        if (flow_[id].type == Node::Type::Index) isAccountedFor_[flow_[id].right] = true;
        if (mention->name == "#") return;
        mention->role = role;
        mention->arguments = std::move(arguments);
        const std::optional<Moment> moment = momentOf(id);
        if (moment && (mention->type == Mention::Type::Global || !mention->owner.empty())) {
            const auto write = firstWrites_.find(mention->path());
            mention->isEarly = write != firstWrites_.end() && *moment < write->second;
        }
        add(std::move(*mention), id);
    }

    /// True for the value in `x = x * 2`, which gives x no first value.
    bool isComputedFrom(NodeId id, const Mention& target, int depth = 0) const {
        if (id == kNone || depth == tables::kDeepestField) return false;
        const Node& node = flow_[id];
        if (node.type != Node::Type::Operation) return depth > 0 && mentionOfRead(id) == target;
        return node.op != lua::Op::Not &&
               (isComputedFrom(node.left, target, depth + 1) || isComputedFrom(node.right, target, depth + 1));
    }

    char kindOf(NodeId id) const {
        const Node& node = flow_[id];
        if (node.type == Node::Type::Literal) return 'N';
        if (node.type == Node::Type::String) return 'S';
        if (node.type == Node::Type::Keyword && node.text != "nil") return 'B';
        if (node.type == Node::Type::Table) return 'T';
        return node.type == Node::Type::Closure ? 'F' : Mention::kAnyKind;
    }

    void addStore(const FieldStore& store) {
        std::optional<Mention> mention = store.key == kNone ? std::nullopt : mentionOfKey(store.object, store.key);
        if (!mention) return;
        isAccountedFor_[store.key] = true;
        const bool isTakenAway = flow_[store.value].type == Node::Type::Keyword && flow_[store.value].text == "nil";
        if ((isTakenAway && mention->type == Mention::Type::Field && !mention->owner.empty()) ||
            isComputedFrom(store.value, *mention))
            return;
        const char kind = kindOf(store.value);
        const bool isLiteral = (kind == 'N' && !hashAt(store.value)) || kind == 'S' || kind == 'B';
        mention->role = kind == 'F' ? Role::SetToFunction : isLiteral ? Role::SetToLiteral : Role::SetToOther;
        if (kind == 'F') {
            const lua::Function& function = *code_[flow_[store.value].index];
            mention->arguments.assign(function.parameterCount, Mention::kAnyKind);
            if (function.varargFlags != 0) mention->arguments += Mention::kMore;
        }
        // Both the key and the value are there before the store is made.
        addWrite(std::move(*mention), std::max(store.key, store.value));
    }

    /// A call such as `class("Bear")` makes a global of that name, if the script goes on to give that its functions.
    void addDeclaration(const analysis::Call& call) {
        if (!flow_.runsAtLoad(call.site.function) || call.writtenArguments != 1 || !isName(call.arguments[0])) return;
        const std::string name(flow_[call.arguments[0]].text);
        const auto member = firstWrites_.lower_bound(name + ".");
        if (member != firstWrites_.end() && member->first.starts_with(name + ".") && !firstWrites_.contains(name))
            addWrite({.name = name, .role = Role::SetToOther}, call.arguments[0]);
    }

    void addReadsOf(const FieldStore& store) {
        addRead(store.object, Role::Needed);
        if (store.object == kNone) return;
        addRead(store.key, Role::Needed);
        addRead(store.value, Role::Passed);
    }

    void addReadsOf(const analysis::Call& call) {
        const std::span<const NodeId> own = tables::ownArguments(flow_, call);
        std::string arguments(call.writtenArguments - own.size(), Mention::kObject);
        const bool asksForType = flow_[call.callee].type == Node::Type::Global && flow_[call.callee].text == "type";
        for (const NodeId argument : own) {
            arguments += kindOf(argument);
            addRead(argument, asksForType ? Role::Tested : Role::Passed);
            if (const std::optional<uint32_t> hash = hashAt(argument))
                add({Mention::nameOfHash(*hash), Mention::Type::Hash, {}, Role::Passed}, argument);
        }
        if (call.arguments.size() > call.writtenArguments) arguments.back() = Mention::kMore;
        addRead(call.callee, Role::Called, std::move(arguments));
    }

    void addReadsOf(const analysis::Guard& guard) {
        if (!guard.holds) return;
        const auto isNil = [&](NodeId id) {
            return id != kNone && flow_[id].type == Node::Type::Keyword && flow_[id].text == "nil";
        };
        const bool isTest = guard.op == lua::Op::Test || isNil(guard.left) || isNil(guard.right);
        const Role role = isTest ? Role::Tested : guard.op == lua::Op::Eq ? Role::Passed : Role::Needed;
        addRead(guard.left, role);
        addRead(guard.right, role);
    }

    void addReadsOf(const Node& node) {
        if (node.type != Node::Type::Index && node.type != Node::Type::Operation) return;
        addRead(node.left, node.op == lua::Op::Not ? Role::Tested : Role::Needed);
        addRead(node.right, node.type == Node::Type::Index ? Role::Passed : Role::Needed);
        if (node.type == Node::Type::Index && isName(node.right)) isAccountedFor_[node.right] = true;
    }

    const Flow& flow_;
    const tables::ScriptGraph graph_;
    std::vector<const lua::Function*> code_;
    std::vector<bool> isAccountedFor_;
    /// By the path of what is written.
    std::map<std::string, Moment> firstWrites_;
    std::map<Mention, uint32_t> lines_;
};

}  // namespace

std::string Mention::path() const {
    if (type == Type::Key) return fmt::format("{}[0x{}]", owner, name.substr(1));
    return type == Type::Field ? fmt::format("{}.{}", owner, name) : name;
}

std::string_view Mention::typeOfArgument(const std::set<std::string_view>& lists, size_t position) {
    static const std::map<char, std::string_view> kTypes = {
        {'N', "number"}, {'S', "string"}, {'B', "boolean"}, {'T', "table"}, {'F', "function"}};
    std::set<char> kinds;
    for (const std::string_view list : lists) {
        if (position < list.size() || list.ends_with(kMore)) kinds.insert(list[std::min(position, list.size() - 1)]);
    }
    return kinds.size() == 1 && kTypes.contains(*kinds.begin()) ? kTypes.at(*kinds.begin()) : "";
}

std::string Mention::nameOfHash(uint32_t hash) {
    return fmt::format("#{:08x}", hash);
}

uint32_t Mention::hash() const {
    uint32_t number = 0;
    std::from_chars(name.data() + 1, name.data() + name.size(), number, 16);
    return number;
}

std::vector<MentionAtLine> findMentions(const analysis::Flow& flow, const lua::Chunk& chunk) {
    return MentionFinder(flow, chunk).run();
}

}  // namespace lupatch
