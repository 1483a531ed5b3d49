#include "state/page_tree.h"

#include "base/text.h"

namespace lupatch::gui {
namespace {

PageNode listNode(const PageKey& key, std::string label, const std::vector<Cell>& numbers) {
    PageNode node{key, std::move(label), {}, numbers.size()};
    std::map<std::string, size_t> countOfScript;
    for (const Cell& number : numbers) ++countOfScript[number.copies()[0].script->name];
    if (countOfScript.size() < 2) return node;
    for (const auto& [script, count] : countOfScript)
        node.children.push_back({PageKey{key.kind, key.name, script}, script, {}, count});
    std::ranges::sort(node.children, naturalLess,
                      [](const PageNode& child) -> std::string_view { return child.label; });
    return node;
}

PageNode tableNode(const Table& table) {
    const bool isByShape = table.origin == Table::Origin::Shape;
    return {PageKey{PageKey::Kind::Table, table.name},
            isByShape || table.label.empty() ? TableColumn{table.name}.title() : table.label,
            isByShape ? table.label : "The table " + table.name, table.rows.size()};
}

/// The names of the tables that hold these values. An empty name stands for values that are in none.
std::set<std::string> tablesHolding(const std::vector<Cell>& numbers) {
    std::set<std::string> names;
    for (const Cell& number : numbers) {
        if (number.use().role == Role::ComboMax) continue;
        names.insert(number.home().table->name);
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
    std::map<std::pair<size_t, std::string>, std::vector<Cell>> groups;
    const std::vector<Cell> everything = game.tables().numbers().all();
    for (const Cell& number : everything) {
        const std::string& group = number.use().group;
        if (!group.empty()) groups[{game.catalog().rankOfGroup(group), group}].push_back(number);
    }

    std::vector<PageNode> scoring;
    std::vector<PageNode> lists = {{PageKey{PageKey::Kind::Changed}, "Changed", "All that is pending or shipped"}};
    std::set<std::string> placedTables;
    if (!game.tables().numbers().scoring().empty())
        scoring.push_back(
            {PageKey{}, "Scoring values", "All of them in one list", game.tables().numbers().scoring().size()});
    for (const auto& [order, values] : groups) {
        const std::set<std::string> tables = tablesHolding(values);
        const bool isScoringGroup = isScoring(values[0].use().role);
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
    addSection(tree, "Other tables", std::move(byShape));
    addSection(tree, "Lists", std::move(lists));
    return tree;
}

}  // namespace lupatch::gui
