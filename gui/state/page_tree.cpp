#include "state/page_tree.h"

#include "base/text.h"

namespace lupatch::gui {
namespace {

using Values = std::vector<const Value*>;

PageNode listNode(const PageKey& key, std::string label, const Values& values) {
    PageNode node{key, std::move(label), {}, values.size()};
    std::map<std::string, size_t> countOfScript;
    for (const Value* value : values) ++countOfScript[value->copies[0].script->name];
    if (countOfScript.size() < 2) return node;
    for (const auto& [script, count] : countOfScript)
        node.children.push_back({PageKey{key.kind, key.name, script}, script, {}, count});
    std::ranges::sort(node.children, naturalLess,
                      [](const PageNode& child) -> std::string_view { return child.label; });
    return node;
}

PageNode tableNode(const Table& table) {
    const bool isByShape = table.origin == Table::Origin::Shape;
    return {PageKey{PageKey::Kind::Table, table.name}, isByShape || table.label.empty() ? table.name : table.label,
            isByShape ? table.label : "The table " + table.name, table.rows.size()};
}

/// The names of the tables that hold these values. An empty name stands for values that are in none.
std::set<std::string> tablesHolding(const Game& game, const Values& values) {
    std::set<std::string> names;
    for (const Value* value : values) {
        if (value->use().role == Role::ComboMax) continue;
        const std::optional<Cell> cell = game.tables().cellOf(value->copies[0]);
        names.insert(cell ? cell->table->name : "");
    }
    return names;
}

void addSection(std::vector<PageNode>& tree, std::string heading, std::vector<PageNode> nodes) {
    if (nodes.empty()) return;
    tree.push_back({std::nullopt, std::move(heading)});
    std::ranges::move(nodes, std::back_inserter(tree));
}

}  // namespace

std::vector<PageNode> pageTreeOf(const Game& game) {
    std::map<std::pair<size_t, std::string>, Values> groups;
    Values everything;
    for (const Value& value : game.values()) {
        const std::string& group = value.use().group;
        everything.push_back(&value);
        if (!group.empty()) groups[{game.catalog().rankOfGroup(group), group}].push_back(&value);
    }

    std::vector<PageNode> scoring;
    std::vector<PageNode> lists = {{PageKey{PageKey::Kind::Changed}, "Changed", "All that is pending or shipped"}};
    std::set<std::string> placedTables;
    if (!game.scoringValues().empty())
        scoring.push_back({PageKey{}, "Scoring values", "All of them in one list", game.scoringValues().size()});
    for (const auto& [order, values] : groups) {
        const std::set<std::string> tables = tablesHolding(game, values);
        const bool isScoringGroup = values[0]->isScoring();
        // A group that tables show whole needs no list.
        if (tables.empty() || tables.contains("")) {
            const PageKey key{PageKey::Kind::Group, order.second};
            (isScoringGroup ? scoring : lists).push_back(listNode(key, order.second, values));
        }
        for (const std::string& name : tables) {
            if (isScoringGroup && !name.empty() && placedTables.insert(name).second)
                scoring.push_back(tableNode(*game.tables().find(name)));
        }
    }
    lists.push_back(listNode({PageKey::Kind::Numbers}, "All numbers", everything));

    std::vector<PageNode> known;
    std::vector<PageNode> byShape;
    for (const Table* table : game.tables().all()) {
        if (!placedTables.contains(table->name))
            (table->origin == Table::Origin::Shape ? byShape : known).push_back(tableNode(*table));
    }
    std::vector<PageNode> tree;
    addSection(tree, "Scoring", std::move(scoring));
    addSection(tree, "The game's tables", std::move(known));
    addSection(tree, "Found by shape", std::move(byShape));
    addSection(tree, "Lists", std::move(lists));
    return tree;
}

}  // namespace lupatch::gui
