#include "rows/copy_row.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/lexer.h"
#include "lua/string_literal.h"
#include "patch/definitions.h"
#include "rows/new_names.h"
#include "tables/game_records.h"
#include "tables/row_names.h"
#include "tables/row_text.h"
#include "tables/tables.h"

namespace lupatch::rows {
namespace {

/// A global that is set to a smaller number is one of a numbered list.
constexpr int64_t kSmallestHeldHash = 0x10000;

std::optional<int64_t> wholeNumberOf(const EditableScript& script, NodeId id) {
    const std::optional<Number> number = script.numberOf(id);
    return number && number->kind() == Kind::Integer ? number->asInteger() : std::nullopt;
}

int64_t largestListedNumber(const EditableScript& script) {
    int64_t largest = 0;
    for (const auto& entry : script.globalsSet()) {
        const int64_t number = wholeNumberOf(script, entry.second.value).value_or(0);
        if (number < kSmallestHeldHash) largest = std::max(largest, number);
    }
    return largest;
}

}  // namespace

/// One copy in one script.
class RowCopier::Copying {
public:
    Copying(RowCopier& copier, const NewRow& row, const ScriptCopy& copy, CopiedRow& result)
        : copier_(copier),
          game_(copier.scratch_.game()),
          row_(row),
          result_(result),
          script_(copier.scratch_.edit(copy)),
          table_(copier.code_.of(*row.table, copy)),
          code_(table_.codeOf(*row.model)),
          shorten_(shortenOf(game_, *row.table)),
          part_(row.model->name) {
        for (const NodeId element : code_.elements)
            std::ranges::copy(script_.leavesOf(element), std::back_inserter(leaves_));
        for (const RowSource& source : row.model->sources) {
            if (source.copy.script == copy.script) source_ = &source;
        }
    }

    void write() {
        if (source_ && source_->key && !row_.key.empty()) giveKey(*source_->key);
        if (!row_.key.empty()) giveTextHash();
        for (const NodeId holder : code_.holders) renameHolder(holder);
        if (!row_.key.empty() && (respelling_.empty() || (source_ && !source_->key)))
            script_.refuse(code_.elements[0],
                           "it has no key in its code, and is known by the script or function that it is in");
        const NodeId beside =
            row_.before ? table_.codeOf(*row_.before).elements.front() : copier_.endOfLastRow(script_, table_, code_);
        if (script_[beside].parent != script_[code_.elements[0]].parent)
            script_.refuse(beside, "the rows around that place are written in another part of the script");
        requireLocalsSpare(beside);
        for (const NodeId element : code_.elements) {
            if (std::ranges::count(code_.links, element) != 0 && !makeLinkItsOwn(element)) {
                result_.leftOut.push_back(printable(script_.textOf(element)));
                continue;
            }
            const bool isSetApart = element == code_.elements[0] && script_[element].type != NodeType::Branch &&
                                    script_.followsEmptyLine(element);
            std::string text = (isSetApart ? "\n" : "") + script_.textOf(element, respelling_);
            row_.before ? script_.insertBefore(beside, std::move(text)) : script_.insertAfter(beside, std::move(text));
        }
    }

private:
    bool isHolder(NodeId id) const { return std::ranges::count(code_.holders, id) != 0; }

    /// The leaf that a key of the record is written in.
    NodeId leafOf(const RowKey& key) const {
        const NodeId literal = script_.nodeOfValue(key.literal);
        if (std::ranges::count(leaves_, literal) != 0) return literal;
        const auto spellsIt = [&](NodeId leaf) {
            const std::optional<Number> number = script_.numberOf(leaf);
            if (number) return key.type == RowKey::Type::Hash ? number->bits() == key.hash : number->text() == key.text;
            const std::string word = script_.wordOf(leaf);
            return word == key.text || word == lastPartOf(key.text) || (isHolder(leaf) && tableWord(word) == key.text);
        };
        for (const std::vector<NodeId>* candidates : {&code_.holders, &leaves_}) {
            if (const auto found = std::ranges::find_if(*candidates, spellsIt); found != candidates->end())
                return *found;
        }
        script_.refuse(code_.elements[0], "its key is worked out by the script, or written elsewhere");
    }

    void giveKey(const RowKey& key) {
        const NodeId leaf = leafOf(key);
        if (key.type == RowKey::Type::Hash) {
            respellSameAs(leaf, script_.hashLike(leaf, styledLike(key.text, row_.key)));
            newKeyHash_ = nameHash(row_.key);
        } else if (script_[leaf].type == NodeType::Number) {
            if (!isAllDigits(row_.key)) fail("the keys of these rows are whole numbers, and '{}' is none", row_.key);
            respellSameAs(leaf, row_.key);
        } else {
            const std::string old = script_.wordOf(leaf);
            const std::string model = old == lastPartOf(key.text) ? key.text : old;
            const std::string whole = keyLike(model, shorten_, row_.key);
            part_ = partUnderStar(shorten_, model);
            giveWord(leaf, old == model ? whole : std::string(lastPartOf(whole)));
            giveSameKeyFields(key, whole);
            giveOwnSymbols();
        }
        if (script_[code_.elements[0]].type == NodeType::Branch) dropOtherTests(leaf);
    }

    /// A copy of `a == 1 or a == 2` would still answer for the 2, so it keeps only the first test.
    void dropOtherTests(NodeId key) {
        const NodeId test = script_.tree().child(code_.elements[0], 0);
        const auto isOr = [&](NodeId id) { return script_[id].type == NodeType::Symbol && script_.textOf(id) == "or"; };
        const std::vector<NodeId>& parts = script_[test].children;
        const auto firstOr = std::ranges::find_if(parts, isOr);
        const size_t end = firstOr == parts.end() ? script_[test].textEnd : script_[firstOr[-1]].textEnd;
        const std::string first = script_.textBetween(script_[test].textBegin, end, respelling_);
        if (script_[key].token >= end || std::ranges::count(lua::codeTokens(first), "or", &lua::Token::text) != 0 ||
            std::ranges::count(first, '(') != std::ranges::count(first, ')'))
            script_.refuse(code_.elements[0], "its branch is for several keys");
        for (const NodeId leaf : script_.leavesOf(test)) respelling_.erase(leaf);
        respelling_[test] = first;
    }

    void giveWord(NodeId leaf, const std::string& word) {
        const patch::Node& node = script_[leaf];
        if (node.name.empty()) return respellSameAs(leaf, quotedLike(leaf, word));
        if (script_[node.parent].type == NodeType::Field && !lua::isIdentifier(word) && node.type == NodeType::String)
            return respellSameAs(leaf, "[" + lua::oneLineString(word) + "]");
        const std::string name = replaceAll(replaceAll(word, " ", "_"), "-", "_");
        if (!lua::isIdentifier(name)) fail("this row's key is a name in Lua, and '{}' cannot be one", word);
        if (isHolder(leaf)) {
            const bool isTaken = node.type == NodeType::String ? hasMember(leaf, name) : isInUse(leaf, name);
            if (isTaken) fail("the name {} is in use in the scripts. Choose another key", name);
            if (script_[node.element].type == NodeType::Assign) result_.variable = name;
        } else if (node.type == NodeType::Global && upperCase(node.name) == node.name) {
            defineSymbol(leaf, name);
            newKeyHash_ = game_.tables().hashNames().heldBy(name).value_or(nameHash(name));
        } else if (!copier_.scratch_.hasWord(name)) {
            script_.refuse(leaf,
                           fmt::format("its key is a name that other code defines, and no script knows {}", name));
        }
        respellSameAs(leaf, name);
    }

    std::string quotedLike(NodeId string, const std::string& word) const {
        return lua::oneLineString(word, script_.textOf(string).starts_with('\'') ? '\'' : '"');
    }

    /// In `axe = {name = "axe"}` the row has its key twice.
    void giveSameKeyFields(const RowKey& key, const std::string& word) {
        for (const RowKey& other : source_->record->keys) {
            const bool namesRow = other.source == "name" || other.source == "key" || other.source == "id";
            const NodeId leaf = script_.nodeOfValue(other.literal);
            if (namesRow && other.text == key.text && leaf != kNoNode && script_[leaf].type == NodeType::String)
                respelling_.try_emplace(leaf, quotedLike(leaf, word));
        }
    }

    /// A class has its key once more as a symbol, as in `items[CHARACTER_CLASS] = JOCK`.
    void giveOwnSymbols() {
        for (const NodeId leaf : leaves_) {
            const patch::Node& node = script_[leaf];
            if (node.type != NodeType::Global || node.name != upperCase(part_) || respelling_.contains(leaf) ||
                script_.usesOf(leaf).size() > 1 || isHolder(leaf))
                continue;
            const std::string name = upperCase(tableWord(row_.key));
            if (!lua::isIdentifier(name)) fail("this row's key is a name in Lua, and '{}' cannot be one", row_.key);
            defineSymbol(leaf, name);
            respelling_[leaf] = name;
        }
    }

    /// A symbol that the game has already keeps its value.
    void defineSymbol(NodeId model, const std::string& name) {
        if (copier_.scratch_.hasWord(name) || copier_.globals_.contains(name)) return;
        if (copier_.defineBeside(std::string(script_[model].name), name)) {
            copier_.globals_.insert(name);
            return;
        }
        NodeId top = script_.statementOf(model);
        while (script_[top].parent != script_.tree().root) top = script_.statementOf(script_[top].parent);
        script_.insertBefore(top, fmt::format("{} = {}", name, nameHash(name)));
    }

    /// Each hash that the game makes of the model's name, such as `npc_names_curly`, is made of the new name.
    void giveTextHash() {
        const std::optional<uint32_t> modelsText = textHashOf(game_, *row_.table, *row_.model);
        if (modelsText) result_.textHash = newKeyHash_;
        const std::vector<std::string> oldNames = hashedNamesOf(game_.catalog(), part_);
        const std::vector<std::string> newNames =
            hashedNamesOf(game_.catalog(), source_ ? row_.key : tableWord(row_.key));
        for (const NodeId leaf : leaves_) {
            const std::optional<int64_t> number = wholeNumberOf(script_, leaf);
            if (!number || respelling_.contains(leaf) || script_[script_[leaf].element].type == NodeType::Branch)
                continue;
            const auto old = std::ranges::find(oldNames, *number, nameHash);
            const bool isModelsText = modelsText && *number == *modelsText && !newKeyHash_;
            if (old == oldNames.end() && !isModelsText) continue;
            const std::string name = old == oldNames.end() ? row_.table->name + "_" + tableWord(row_.key)
                                                           : lowerCase(newNames[old - oldNames.begin()]);
            respelling_[leaf] = script_.hashLike(leaf, name);
            if (isModelsText) result_.textHash = nameHash(name);
        }
    }

    void renameHolder(NodeId holder) {
        const patch::Node& node = script_[holder];
        // A local that each row fills anew needs no other name.
        if (respelling_.contains(holder) || node.type == NodeType::LocalUse) return;
        if (node.name.empty() && node.type != NodeType::String) {
            // `list[#list + 1]` is another place each time.
            if (node.type != NodeType::Number && script_.textOf(holder).find('#') != std::string::npos) return;
            script_.refuse(holder, "a copy would take the place that it is stored in");
        }
        const std::string old = script_.wordOf(holder);
        const std::string word = row_.key.empty() ? "new" : tableWord(row_.key);
        const bool keepsAffixes = node.type != NodeType::Global || sharesAffixWithOtherRows(old);
        std::string stem = keepsAffixes ? withPartReplaced(old, variablePart(old), word) : "";
        if (stem.empty()) stem = node.type == NodeType::Declaration ? old : styledLike(old, word);
        if (!lua::isIdentifier(stem)) stem = old + "_" + styledLike(old, word);
        std::string name = stem;
        for (int number = 2; isInUse(holder, name); ++number) name = fmt::format("{}_{}", stem, number);
        copier_.names_.emplace(&script_, name);
        if (node.type == NodeType::Global) result_.variable = name;
        respellSameAs(holder, node.name.empty() ? quotedLike(holder, name) : name);
    }

    /// A row that is named after its level may still have another name in its variable.
    std::string variablePart(const std::string& variable) const {
        for (const std::string& alias : row_.model->aliases) {
            if (lowerCase(variable).find(alias) != std::string::npos) return alias;
        }
        return part_;
    }

    /// True for the `Enemy` of `EnemyBat`, and not for the `COP` of `COPCURLY`, which a copy need not be.
    bool sharesAffixWithOtherRows(const std::string& variable) const {
        const size_t at = lowerCase(variable).find(lowerCase(part_));
        const auto hasAffixes = [&](const TableRow* other) {
            const std::string_view name = other->sources.empty() ? variable : other->sources[0].record->variable;
            return name.starts_with(variable.substr(0, at)) && name.ends_with(variable.substr(at + part_.size()));
        };
        return at != std::string::npos && hasAffixes(table_.rows().front()) && hasAffixes(table_.rows().back()) &&
               hasAffixes(table_.rows()[table_.rows().size() / 2]);
    }

    bool isInUse(NodeId holder, const std::string& name) const {
        return script_.hasName(name) || copier_.names_.contains({&script_, name}) ||
               (script_[holder].type == NodeType::Global && copier_.scratch_.hasWord(name));
    }

    /// Whether the table that holds the row has something else under that name.
    bool hasMember(NodeId holder, const std::string& name) const {
        const auto givesIt = [&](NodeId sibling) {
            const patch::Node& node = script_[sibling];
            if (node.type == NodeType::Field) return script_[node.children[0]].name == name;
            if (node.type != NodeType::Assign) return false;
            return script_[patch::lastNameIn(script_.tree(), script_.tree().child(node.children[0], 0))].name == name;
        };
        return script_.hasName(name) &&
               std::ranges::any_of(script_[script_[script_[holder].element].parent].children, givesIt);
    }

    /// Where the leaf holds the row, its other statements mention it too.
    void respellSameAs(NodeId leaf, const std::string& text) {
        respelling_[leaf] = text;
        if (!isHolder(leaf)) return;
        const patch::Node& node = script_[leaf];
        for (const NodeId other : leaves_) {
            const patch::Node& mention = script_[other];
            const bool isSame = node.declaration != kNoNode
                                    ? mention.declaration == node.declaration
                                    : mention.type == node.type && mention.label == node.label &&
                                          mention.name == node.name &&
                                          (node.type == NodeType::Global || isIndexInSamePath(other, leaf));
            if (isSame) respelling_[other] = text;
        }
    }

    bool isIndexInSamePath(NodeId one, NodeId other) const {
        const patch::Node& first = script_[script_[one].parent];
        const patch::Node& second = script_[script_[other].parent];
        return first.type == NodeType::Index && second.type == NodeType::Index && first.position == second.position &&
               script_[script_.rootOf(first.parent)].name == script_[script_.rootOf(second.parent)].name;
    }

    /// The copy fills such a local once more, so nothing after it may count on what the local held.
    void requireLocalsSpare(NodeId beside) const {
        for (const NodeId holder : code_.holders) {
            if (script_[holder].type != NodeType::LocalUse) continue;
            const size_t at = row_.before ? script_[beside].begin : script_[beside].end;
            for (const patch::Node& use : script_.tree().nodes) {
                if (use.type == NodeType::LocalUse && use.declaration == script_[holder].declaration &&
                    use.token >= at && script_[use.definition].token < at)
                    script_.refuse(use.element, "later code uses the variable that a copy would fill");
            }
        }
    }

    /// A copy of `mode:SetMedals(medals, 1)` would put the new medals in the model's place, so it gets the next one.
    /// False if nothing can tell the copy's statement from the model's, where other rows' statements do differ.
    bool makeLinkItsOwn(NodeId link) {
        const std::vector<NodeId> own = script_.leavesOf(link);
        const auto isNewKey = [&](NodeId leaf) { return script_[leaf].name.empty() && respelling_.contains(leaf); };
        if (std::ranges::any_of(own, isNewKey)) return true;
        const NodeId receiver = script_[own[0]].definition;
        std::vector<std::vector<NodeId>> others;
        for (const NodeId statement : table_.statementsLike(link)) {
            std::vector<NodeId> leaves = script_.leavesOf(statement);
            if (leaves.size() == own.size() && script_[leaves[0]].definition == receiver)
                others.push_back(std::move(leaves));
        }
        for (size_t i = 1; i < own.size(); ++i) {
            const auto differs = [&](const std::vector<NodeId>& other) {
                return script_[other[i]].label != script_[own[i]].label;
            };
            if (respelling_.contains(own[i]) || std::ranges::none_of(others, differs)) continue;
            const std::optional<int64_t> first = wholeNumberOf(script_, others[0][i]);
            for (size_t k = 0; k < others.size(); ++k) {
                if (!first || wholeNumberOf(script_, others[k][i]) != *first + static_cast<int64_t>(k)) return false;
            }
            const int64_t last = first.value_or(0) + std::ssize(others) - 1;
            respelling_[own[i]] =
                std::to_string(++copier_.lastNumbers_.try_emplace({&script_, others[0][i]}, last).first->second);
        }
        return others.size() > 1;
    }

    RowCopier& copier_;
    const Game& game_;
    const NewRow& row_;
    CopiedRow& result_;
    EditableScript& script_;
    TableCode& table_;
    const RowCode& code_;
    const RowSource* source_ = nullptr;
    std::string shorten_;
    /// The model's key without what all keys have, as its script spells it.
    std::string part_;
    std::vector<NodeId> leaves_;
    Respelling respelling_;
    /// The hash that the new key is, or stands for.
    std::optional<uint32_t> newKeyHash_;
};

CopiedRow RowCopier::add(const NewRow& row) {
    CopiedRow result;
    for (const ScriptCopy& copy : scriptsOf(*row.model)) {
        result.leftOut.clear();
        Copying(*this, row, copy, result).write();
    }
    return result;
}

bool RowCopier::defineBeside(const std::string& model, const std::string& name) {
    bool isDefined = false;
    for (const ScriptCopy& copy : scratch_.scriptsWithWord(model)) {
        const EditableScript& script = scratch_.read(copy);
        const auto set = script.globalsSet().find(model);
        if (set == script.globalsSet().end()) continue;
        const NodeId target = set->second.name;
        const NodeId old = set->second.value;
        const NodeId statement = script[target].element;
        const std::optional<int64_t> number = wholeNumberOf(script, old);
        std::string value;
        if (script[old].type == NodeType::String) {
            value = lua::oneLineString(styledLike(script.wordOf(old), lowerCase(name)));
        } else if (!number) {
            script.refuse(statement, fmt::format("its key is {}, which is neither a number nor a string", model));
        } else if (*number >= kSmallestHeldHash) {
            value = script.hashLike(old, name);
        } else {
            const auto [last, isNew] = lastNumbers_.try_emplace({&script, script.tree().root});
            if (isNew) last->second = largestListedNumber(script);
            value = std::to_string(++last->second);
        }
        const bool setsOnlyThat = script[script[old].parent].children.size() == 1;
        scratch_.edit(copy).insertAfter(statement, setsOnlyThat
                                                       ? script.textOf(statement, {{target, name}, {old, value}})
                                                       : fmt::format("{} = {}", name, value));
        isDefined = true;
    }
    return isDefined;
}

NodeId RowCopier::endOfLastRow(const EditableScript& script, TableCode& table, const RowCode& model) {
    const auto [ends, isNew] = endsOfRows_.try_emplace(&table);
    for (const TableRow* row : isNew ? std::span(table.rows()) : std::span<const TableRow* const>()) {
        if (const RowCode* code = table.findCodeOf(*row))
            ends->second[script[code->elements.back()].parent].insert(script[code->elements.back()].position);
    }
    std::set<std::string_view> borrowed;
    for (const NodeId element : model.elements) {
        for (const NodeId leaf : script.leavesOf(element)) {
            const patch::Node& use = script[leaf];
            if (use.type == NodeType::LocalUse && std::ranges::count(model.holders, use.definition) == 0)
                borrowed.insert(use.name);
        }
    }
    const patch::Node& last = script[model.elements.back()];
    const std::vector<NodeId>& siblings = script[last.parent].children;
    const auto isBorrowed = [&](NodeId definition) { return borrowed.contains(script[definition].name); };
    auto limit = static_cast<uint32_t>(borrowed.empty() ? siblings.size() : last.position + 1);
    const auto setsBorrowed = [&](NodeId statement) {
        const NodeType type = script[statement].type;
        if (type != NodeType::Local && type != NodeType::Assign) return false;
        return std::ranges::any_of(script[script.tree().child(statement, 0)].children, isBorrowed);
    };
    while (limit < siblings.size() && !setsBorrowed(siblings[limit])) ++limit;
    return siblings[*std::prev(ends->second.at(last.parent).lower_bound(limit))];
}

}  // namespace lupatch::rows
