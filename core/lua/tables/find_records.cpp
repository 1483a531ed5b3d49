#include "lua/tables/find_records.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "lua/analysis/describe.h"
#include "lua/analysis/naming.h"
#include "lua/tables/cases.h"
#include "lua/tables/objects.h"
#include "lua/tables/related_keys.h"
#include "lua/tables/signatures.h"

namespace lupatch::tables {
namespace {

using Shape = Record::Shape;

/// The fields that name their record, the most likely first.
constexpr std::array<std::string_view, 7> kKeyFields = {"name", "key", "id", "label", "title", "type", "kind"};
/// A key is looked for among this many arguments, or items of a list.
constexpr size_t kKeyPositions = 6;

/// Lua's own functions define nothing of a game.
bool isLibraryFunction(std::string_view path) {
    static const std::set<std::string_view> kNames = {
        "assert", "dofile", "error",    "ipairs",   "pairs", "print",  "require", "select",       "type",
        "unpack", "rawget", "tonumber", "tostring", "next",  "rawset", "module",  "setmetatable", "loadstring"};
    static const std::set<std::string_view> kLibraries = {"math", "string", "io", "os", "debug", "coroutine"};
    static const std::set<std::string_view> kStringMethods = {"sub",    "gsub",   "find", "match",
                                                              "gmatch", "format", "rep",  "byte"};
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) return kNames.contains(path);
    return kLibraries.contains(path.substr(0, dot)) || kStringMethods.contains(path.substr(dot + 1)) ||
           (path.starts_with("table.") && path != "table.insert");
}

/// What an operand is called after the field that its result goes to: `speed.times`.
std::string_view operandWord(lua::Op op, bool isRight) {
    switch (op) {
        case lua::Op::Add: return isRight ? "plus" : "base";
        case lua::Op::Sub: return isRight ? "minus" : "base";
        case lua::Op::Mul: return isRight ? "times" : "factor";
        case lua::Op::Div: return isRight ? "denominator" : "numerator";
        case lua::Op::Mod: return isRight ? "modulo" : "base";
        case lua::Op::Pow: return isRight ? "power" : "base";
        default: return {};
    }
}

bool hasCell(const Record& record) {
    return !std::ranges::all_of(record.fields, &RecordField::isComputed);
}

class RecordFinder {
public:
    explicit RecordFinder(const ScriptGraph& graph)
        : graph_(graph),
          flow_(graph.flow()),
          objects_(graph),
          states_(objects_.size()),
          isNestedCall_(flow_.calls.size()) {}

    std::vector<Record> run() {
        addCalls();
        addCollections();
        addRemainingStores();
        for (const auto& [call, record] : recordOfCall_) records_[record].isNested = isNestedCall_[call];
        return std::move(records_);
    }

private:
    struct ObjectState {
        /// True once the stores that fill it where it is made are fields of some record.
        bool isTaken = false;
        /// True for a collection whose entries have become records.
        bool isListed = false;
        std::optional<bool> isCollection;
        uint32_t record = Record::kNoTarget;
    };

    /// The record that fields are being added to.
    struct Filling {
        Record& record;
        analysis::GuardId guard = kNone;
        /// False if the record may never be a row, so that the tables in it should get their own chance.
        bool takesTables = true;
    };

    /// kNone unless the node is a constructor that has something in it.
    ObjectId tableAt(NodeId node) const {
        return graph_[graph_.uncaptured(node)].type == Node::Type::Table ? objects_.madeBy(node) : kNone;
    }

    bool isWrittenByMaker(const Object& object, const Member& member) const {
        return object.maker != kNone && graph_[object.maker].type == Node::Type::Table &&
               graph_[object.maker].function == member.function;
    }

    /// True if at least half of its members are tables with a field in common, or tables that are plainly records:
    /// those under a hash, and the items of a list that have a name.
    bool isCollection(ObjectId id) {
        std::optional<bool>& answer = states_[id].isCollection;
        if (answer) return *answer;
        std::unordered_map<std::string_view, std::pair<size_t, const Member*>> entriesWithField;
        size_t mostAlike = 0;
        size_t plainRecords = 0;
        size_t dataMembers = 0;
        for (const Member& member : objects_[id].members) {
            if (graph_[member.value].type != Node::Type::Closure) ++dataMembers;
            const ObjectId entry = tableAt(member.value);
            if (entry == kNone || member.name.empty() || !isHome(id, entry, member)) continue;
            const auto key = member.key == kNone ? std::nullopt : graph_.keyFrom(member.key, "");
            const bool isNamedItem =
                member.key == kNone && std::ranges::count(objects_[entry].members, "name", &Member::name) != 0;
            if (isNamedItem || (key && key->type == RowKey::Type::Hash)) ++plainRecords;
            for (const Member& field : objects_[entry].members) {
                // Two lists of tables are not alike just because each has a first item.
                if (field.key == kNone && tableAt(field.value) != kNone) continue;
                auto& [count, lastEntry] = entriesWithField[field.name];
                if (lastEntry != &member) mostAlike = std::max(mostAlike, ++count);
                lastEntry = &member;
            }
        }
        answer =
            (mostAlike >= 2 && 2 * mostAlike >= dataMembers) || (plainRecords > 0 && 2 * plainRecords >= dataMembers);
        return *answer;
    }

    /// A table that is stored in several places is an entry only in the first.
    bool isHome(ObjectId parent, ObjectId entry, const Member& member) const {
        return objects_[entry].parent == parent && objects_[entry].name == member.name;
    }

    void addMembers(const Filling& filling, ObjectId id, const std::string& path, int depth) {
        if (filling.takesTables) states_[id].isTaken = true;
        for (const Member& member : objects_[id].members) {
            if (!member.name.empty() && isWrittenByMaker(objects_[id], member))
                addValue(filling, member.value, joinPath(path, member.name), depth + 1);
        }
    }

    /// The arguments of `vector.new(1, 2, 3)` are fields of the record around it. A call with a key is a record itself.
    void addNestedCall(const Filling& filling, int call, const std::string& path, int depth) {
        const std::span<const NodeId> arguments = ownArguments(flow_, flow_.calls[call]);
        if (arguments.size() > 1 && hasOwnKey(keysOfCall(arguments))) return;
        isNestedCall_[call] = isNestedCall_[call] || filling.takesTables;
        for (size_t i = 0; i < arguments.size(); ++i) {
            // Only what is written in the call is worth a column.
            const Node::Type type = graph_[arguments[i]].type;
            if (type == Node::Type::Global) continue;
            addValue(filling, arguments[i], arguments.size() == 1 ? path : joinPath(path, std::to_string(i + 1)),
                     depth + 1, false);
        }
    }

    /// Adds the fields that one value makes. One that has no cell in it is shown as code, if `showsCode` is set.
    void addValue(const Filling& filling, NodeId id, const std::string& path, int depth, bool showsCode = true) {
        id = graph_.uncaptured(id);
        const Node& node = graph_[id];
        if (node.type == Node::Type::Closure || (node.type == Node::Type::Keyword && node.text == "nil")) return;
        std::vector<RecordField>& fields = filling.record.fields;
        const bool isConditional = node.guard != filling.guard && node.guard != kNone;
        if (graph_.isCell(id)) return fields.push_back({path, graph_.positionOf(id), {}, isConditional});
        const size_t fieldsBefore = fields.size();
        if (depth < kDeepestField && graph_.isUsedOnce(id)) {
            const ObjectId table = tableAt(id);
            if (table != kNone && !states_[table].isListed) addMembers(filling, table, path, depth);
            if (node.type == Node::Type::Result && node.slot == 0) addNestedCall(filling, node.index, path, depth);
            if (node.type == Node::Type::Operation) addOperands(filling, node, path, depth);
        }
        const bool isReplacedByParts = fields.size() > fieldsBefore && node.type != Node::Type::Operation;
        if (showsCode && node.type != Node::Type::Table && !isReplacedByParts)
            fields.push_back({path, Use::kComputed, analysis::describeValue(flow_, id), isConditional});
    }

    void addOperands(const Filling& filling, const Node& operation, const std::string& path, int depth) {
        if (operation.op == lua::Op::Unm) return addValue(filling, operation.left, path + ".negated", depth + 1, false);
        for (const bool isRight : {false, true}) {
            const std::string_view word = operandWord(operation.op, isRight);
            const NodeId operand = isRight ? operation.right : operation.left;
            if (!word.empty() && graph_[operand].type != Node::Type::Global)
                addValue(filling, operand, joinPath(path, word), depth + 1, false);
        }
    }

    void addKey(std::vector<RowKey>& keys, NodeId node, std::string source) const {
        if (auto key = graph_.keyFrom(node, std::move(source))) keys.push_back(std::move(*key));
    }

    /// The fields of a table that can name it. Those that only might, such as any other string, go to `weaker`.
    void addKeyFields(ObjectId table, std::vector<RowKey>& keys, std::vector<RowKey>& weaker) const {
        const std::vector<Member>& members = objects_[table].members;
        for (const std::string_view name : kKeyFields) {
            const auto member = std::ranges::find(members, name, &Member::name);
            if (member == members.end()) continue;
            const Node& value = graph_[member->value];
            addKey(keys, member->value, member->name);
            if (name == "id" && value.type == Node::Type::Literal && !graph_.keyFrom(member->value, "")) {
                keys.push_back({.source = "id",
                                .text = graph_.pathPartFrom(member->value),
                                .literal = graph_.positionOf(member->value)});
            }
        }
        for (const Member& member : std::span(members).first(std::min(members.size(), kKeyPositions))) {
            const bool isString = graph_[member.value].type == Node::Type::String;
            if (isString && std::ranges::count(kKeyFields, member.name) == 0) addKey(weaker, member.value, member.name);
        }
    }

    std::vector<RowKey> keysOfCall(std::span<const NodeId> arguments) const {
        std::vector<RowKey> keys;
        std::vector<RowKey> weaker;
        for (size_t i = 0; i < std::min(arguments.size(), kKeyPositions); ++i) {
            const ObjectId table = graph_.isUsedOnce(graph_.uncaptured(arguments[i])) ? tableAt(arguments[i]) : kNone;
            if (table != kNone) addKeyFields(table, keys, weaker);
            const bool isLikely = i == 0 || graph_[arguments[i]].type == Node::Type::String;
            addKey(isLikely ? keys : weaker, arguments[i], "arg" + std::to_string(i + 1));
        }
        keys.insert(keys.end(), weaker.begin(), weaker.end());
        return keys;
    }

    static bool isOwnKey(const RowKey& key) { return key.type != RowKey::Type::Variable; }
    static bool hasOwnKey(const std::vector<RowKey>& keys) { return std::ranges::any_of(keys, isOwnKey); }

    /// The name of the variable or field that holds the object. Empty for an item of a list.
    std::string holderOf(NodeId maker, ObjectId id) const {
        if (id == kNone || objects_[id].name.empty()) return maker == kNone ? "" : std::string(graph_[maker].variable);
        const Object& object = objects_[id];
        if (!isAllDigits(object.name)) return object.name;
        const bool hasNamedParent = object.parent != kNone && !objects_[object.parent].name.empty();
        return hasNamedParent ? objects_[object.parent].name + "_" + object.name : "";
    }

    void addRecord(Record record, ObjectId object) {
        if (object != kNone) {
            record.variable = objects_.globalPathOf(object);
            states_[object].record = static_cast<uint32_t>(records_.size());
        }
        records_.push_back(std::move(record));
    }

    /// The named fields of a call's only table need no `arg2.` in front of them.
    void addArguments(const Filling& filling, std::span<const NodeId> arguments) {
        const auto hasNamedFields = [&](NodeId argument) {
            const ObjectId table = tableAt(argument);
            return table != kNone && std::ranges::any_of(objects_[table].members, [](const Member& member) {
                       return !isAllDigits(member.name);
                   });
        };
        const auto isOwnTable = [&](NodeId argument) {
            return graph_.isUsedOnce(graph_.uncaptured(argument)) && hasNamedFields(argument);
        };
        const bool hasOneTable = std::ranges::count_if(arguments, isOwnTable) == 1;
        for (size_t i = 0; i < arguments.size(); ++i) {
            const bool needsNoPrefix = hasOneTable && isOwnTable(arguments[i]);
            addValue(filling, arguments[i], needsNoPrefix ? "" : "arg" + std::to_string(i + 1), 0);
        }
    }

    void addCalls() {
        std::vector<std::string> callees;
        std::unordered_map<std::string, int> callCounts;
        for (const Call& call : flow_.calls) ++callCounts[callees.emplace_back(graph_.pathOf(call.callee))];
        const RelatedKeys related(graph_);
        for (int index = 0; index < std::ssize(flow_.calls); ++index) {
            const Call& call = flow_.calls[index];
            if (callees[index].empty() || isLibraryFunction(callees[index])) continue;
            const std::span<const NodeId> arguments = ownArguments(flow_, call);
            Record record{.group = callees[index],
                          .function = graph_.functionName(call.site.function),
                          .keys = keysOfCall(arguments),
                          .isMethod = arguments.size() < call.writtenArguments};
            const bool isRepeated = callCounts[callees[index]] > 1;
            for (const NodeId argument : arguments) {
                const ObjectId table = tableAt(argument);
                if (table != kNone && !(isRepeated && hasOwnKey(record.keys)) && isCollection(table)) addEntries(table);
            }
            addArguments({record, call.site.guard, isRepeated || hasOwnKey(record.keys)}, arguments);
            if (!hasCell(record)) continue;
            const ObjectId result = objects_.madeBy(call.result);
            if (std::string holder = holderOf(call.result, result); !tableWord(holder).empty()) {
                const auto firstWeak = std::stable_partition(record.keys.begin(), record.keys.end(), isOwnKey);
                record.keys.insert(firstWeak, {RowKey::Type::Variable, "variable", std::move(holder)});
            }
            if (record.isMethod) record.related = related.of(call.arguments[0]);
            recordOfCall_.emplace_back(index, records_.size());
            addRecord(std::move(record), result);
        }
    }

    /// Its own name and its parent's, or else the function that it is passed to or written in.
    std::string nameOfCollection(ObjectId id) const {
        const Object& object = objects_[id];
        if (!object.name.empty() && !isAllDigits(object.name)) {
            const bool hasNamedParent = object.parent != kNone && !isAllDigits(objects_[object.parent].name);
            return joinPath(hasNamedParent ? objects_[object.parent].name : "", object.name);
        }
        if (object.maker == kNone || !graph_[object.maker].variable.empty()) return holderOf(object.maker, id);
        const int call = analysis::enclosingCall(flow_, object.maker);
        if (call == kNone) return graph_.functionName(graph_[object.maker].function);
        const std::string callee = graph_.pathOf(flow_.calls[call].callee);
        return callee.substr(callee.rfind('.') + 1);
    }

    void addEntries(ObjectId collection) {
        if (states_[collection].isListed) return;
        states_[collection].isListed = true;
        const std::string group = nameOfCollection(collection);
        for (const Member& member : objects_[collection].members) {
            const ObjectId entry = tableAt(member.value);
            if (entry == kNone || !isHome(collection, entry, member) || states_[entry].isTaken) continue;
            Record record{.shape = Shape::Entry, .group = group, .function = graph_.functionName(member.function)};
            std::vector<RowKey> weaker;
            if (member.key != kNone) addKey(record.keys, member.key, "key");
            addKeyFields(entry, record.keys, weaker);
            // A number that is written out as a key is the record's own, unlike its position in a list.
            if (member.key != kNone && !graph_.keyFrom(member.key, ""))
                record.keys.push_back({.source = "key", .text = member.name});
            record.keys.insert(record.keys.end(), weaker.begin(), weaker.end());
            addMembers({record, graph_[objects_[entry].maker].guard}, entry, "", 0);
            addRecord(std::move(record), entry);
        }
    }

    /// Takes the objects level by level from the outside in, so that the outermost collection is found first.
    void addCollections() {
        std::vector<std::vector<ObjectId>> children(objects_.size());
        std::vector<ObjectId> order;
        for (ObjectId id = 0; id < objects_.size(); ++id)
            (objects_[id].parent == kNone ? order : children[objects_[id].parent]).push_back(id);
        for (size_t next = 0; next < order.size(); ++next) {
            const ObjectId id = order[next];
            if (!states_[id].isTaken && isCollection(id)) addEntries(id);
            order.insert(order.end(), children[id].begin(), children[id].end());
        }
    }

    Record recordOfStores(ObjectId id, int function) const {
        const Object& object = objects_[id];
        Record record{.shape = Shape::Fields, .function = graph_.functionName(function), .target = states_[id].record};
        if (object.parent == kNone) record.variable = object.name;
        // An object that a function makes or is given is best known by that function.
        const std::string name =
            !flow_.runsAtLoad(function) && object.maker != kNone ? record.function : holderOf(object.maker, id);
        if (!tableWord(name).empty()) record.keys.push_back({RowKey::Type::Variable, "variable", name});
        return record;
    }

    void addRemainingStores() {
        std::map<std::pair<ObjectId, int>, Record> byOwner;
        for (ObjectId id = 0; id < objects_.size(); ++id) {
            ObjectId owner = id;
            std::string path;
            for (int depth = 0; depth < kDeepestField; ++depth) {
                if (states_[owner].record != Record::kNoTarget || objects_[owner].parent == kNone) break;
                path = joinPath(objects_[owner].name, path);
                owner = objects_[owner].parent;
            }
            const NodeId maker = objects_[owner].maker;
            for (const Member& member : objects_[id].members) {
                // A table that is stored here is another object, which has its own turn.
                if (member.name.empty() || tableAt(member.value) != kNone) continue;
                if (states_[id].isTaken && isWrittenByMaker(objects_[id], member)) continue;
                const auto [entry, isNew] = byOwner.try_emplace({owner, member.function});
                if (isNew) entry->second = recordOfStores(owner, member.function);
                addValue({entry->second, maker == kNone ? kNone : graph_[maker].guard, false}, member.value,
                         joinPath(path, member.name), 0);
            }
        }
        for (const std::vector<NodeId>& values : flow_.functions[0].returns) {
            if (values.size() != 1) continue;
            const auto returned = byOwner.find({tableAt(values[0]), 0});
            if (returned != byOwner.end()) returned->second.group = kReturnedByScript;
        }
        for (auto& [owner, record] : byOwner) {
            const bool mayChangeRow = record.target != Record::kNoTarget || !record.variable.empty();
            if (hasCell(record) || (mayChangeRow && !record.fields.empty())) records_.push_back(std::move(record));
        }
    }

    const ScriptGraph& graph_;
    const Flow& flow_;
    Objects objects_;
    std::vector<ObjectState> states_;
    std::vector<bool> isNestedCall_;
    std::vector<std::pair<int, size_t>> recordOfCall_;
    std::vector<Record> records_;
};

std::vector<RowKey> findHeldHashes(const ScriptGraph& graph) {
    std::vector<RowKey> held;
    for (const FieldStore& store : graph.flow().stores) {
        if (store.object != kNone || graph[store.value].type != Node::Type::Literal) continue;
        std::optional<RowKey> hash = graph.keyFrom(store.value, "");
        if (!hash) continue;
        hash->text = graph[store.key].text;
        held.push_back(std::move(*hash));
    }
    return held;
}

}  // namespace

ScriptRecords findRecords(const Flow& flow, std::span<const uint32_t> positions) {
    const ScriptGraph graph(flow, positions);
    ScriptRecords found{RecordFinder(graph).run(), findSignatures(graph), findHeldHashes(graph)};
    std::ranges::move(findCases(graph), std::back_inserter(found.records));
    return found;
}

}  // namespace lupatch::tables
