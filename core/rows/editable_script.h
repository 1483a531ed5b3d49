// One script as text with its syntax tree, and the edits to that text. Bytecode is edited as its decompiled source.
// Every edit refers to the text as it was read, so a batch of them takes one parse, and lines that no edit touches
// keep their bytes.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "files/script_code.h"
#include "patch/fingerprint.h"
#include "patch/line_diff.h"

namespace lupatch::rows {

using patch::kNoNode;
using patch::NodeId;
using patch::NodeType;

/// Other text for some nodes of a piece of code.
using Respelling = std::map<NodeId, std::string>;

struct GlobalSet {
    NodeId name = kNoNode;
    NodeId value = kNoNode;
};

class EditableScript {
public:
    /// Raises an Error for a script that has no Lua text.
    explicit EditableScript(Payload payload);
    EditableScript(const EditableScript&) = delete;
    EditableScript& operator=(const EditableScript&) = delete;

    const patch::Script& tree() const { return tree_; }
    const patch::Node& operator[](NodeId id) const { return tree_[id]; }
    const Payload& payload() const { return payload_; }

    /// The leaf of the value at this position, or kNoNode.
    NodeId nodeOfValue(uint32_t literal) const;
    std::optional<uint32_t> valueOfNode(NodeId id) const;
    /// The nearest node at or above this one that stands in a block.
    NodeId statementOf(NodeId id) const;
    /// All nodes without children below this one, in the order of the text.
    std::vector<NodeId> leavesOf(NodeId id) const;
    /// The name that a path starts with. Any other node is returned as it is.
    NodeId rootOf(NodeId id) const { return tree_[id].type == NodeType::Path ? tree_.child(id, 0) : id; }
    /// The reads of a local, by the node that last gave it a value; and those of a global, by its name.
    const std::vector<NodeId>& usesOf(NodeId variable) const;
    /// The globals that its top level sets, as `NAME = value` or `_G.NAME = value`.
    const std::map<std::string_view, GlobalSet>& globalsSet() const { return globalsSet_; }
    /// Whether a variable or a field of the script has this name.
    bool hasName(std::string_view name) const { return names_.contains(name); }

    /// An element or an expression as it is written.
    std::string textOf(NodeId id, const Respelling& respelling = {}) const;
    std::string textBetween(size_t begin, size_t end, const Respelling& respelling) const;
    /// A name, or the bytes of a string. Empty for other nodes.
    std::string wordOf(NodeId id) const;
    std::optional<Number> numberOf(NodeId id) const;
    /// A hash, written in the way that this number is, with any comment that names it.
    std::string hashLike(NodeId number, const std::string& name) const;
    /// Raises an Error that says why, and shows the element that the node is in.
    [[noreturn]] void refuse(NodeId id, std::string_view why) const;

    void replace(NodeId id, std::string text);
    /// Puts a new element beside this one, laid out in the same way. A branch comes without its keyword.
    void insertAfter(NodeId element, std::string text) { after_[element].push_back(std::move(text)); }
    void insertBefore(NodeId element, std::string text) { before_[element].push_back(std::move(text)); }
    /// The same at the end of a block or a table, which may be empty.
    void append(NodeId list, std::string text);
    /// Gives a call this argument, which counts from 0. Any that are missing before it become `nil`.
    void setArgument(NodeId arguments, size_t position, std::string text);
    /// The same in reverse. Those that are left `nil` at the end of the call go too.
    void removeArgument(NodeId argument);
    void remove(NodeId element) { removed_.insert(element); }
    /// Whether the element has an empty line above it, which a copy of it should have too.
    bool followsEmptyLine(NodeId element) const;

    /// The script with the edits, at any size. Raises an Error if it does not compile.
    Payload result() const;

private:
    class Writer;

    Payload payload_;
    CodeText code_;
    patch::Script tree_;
    std::unordered_map<size_t, NodeId> leafAt_;
    std::unordered_map<NodeId, std::vector<NodeId>> usesOfLocal_;
    std::unordered_map<std::string_view, std::vector<NodeId>> usesOfGlobal_;
    std::set<std::string_view> names_;
    std::map<std::string_view, GlobalSet> globalsSet_;

    std::vector<patch::Splice> replacements_;
    std::map<NodeId, std::vector<std::string>> after_;
    std::map<NodeId, std::vector<std::string>> before_;
    std::map<NodeId, std::vector<std::string>> inEmptyList_;
    /// By the call's Arguments. An empty text removes the argument.
    std::map<NodeId, std::map<size_t, std::string>> arguments_;
    std::set<NodeId> removed_;
};

}  // namespace lupatch::rows
