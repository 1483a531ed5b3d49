#include "lua/catalog/table_entry.h"

#include <map>
#include <set>

#include "base/encoding.h"

namespace lupatch {
namespace {

std::string parseName(const toml::node& node) {
    std::string name = tomlText(node, "name");
    if (!std::ranges::all_of(name, isWordPart) || lowerCase(name) != name)
        fail("the name '{}' should have only small letters, digits and _", name);
    return name;
}

void parseColumnKey(std::string_view key, const toml::node& node, ColumnDefinition& column) {
    const std::map<std::string_view, std::string*> texts = {
        {"label", &column.label}, {"help", &column.help}, {"names", &column.names}};
    if (const auto text = texts.find(key); text != texts.end()) {
        *text->second = printable(tomlText(node, key));
    } else if (key == "name") {
        column.name = tomlText(node, key) == "*" ? "*" : parseName(node);
    } else if (key == "from") {
        column.from = tomlTexts(node, key);
    } else if (key == "range") {
        column.range = parseRange(node);
    } else if (key == "hangs_at") {
        column.hangsAt = node.value<double>();
        if (!column.hangsAt) fail("'hangs_at' should be a number");
    } else {
        fail("unknown key '{}'; expected name, from, label, help, range, hangs_at or names", key);
    }
}

std::vector<ColumnDefinition> parseColumns(const toml::node& node) {
    if (!node.is_array_of_tables()) fail("each column should be a [[table.column]]");
    std::vector<ColumnDefinition> columns;
    std::set<std::string> names;
    for (const toml::node& entry : *node.as_array()) {
        ColumnDefinition& column = columns.emplace_back();
        for (const auto& item : *entry.as_table())
            atLineOf(item.second, [&] { parseColumnKey(item.first.str(), item.second, column); });
        atLineOf(entry, [&] {
            if (column.name.empty()) fail("a [[table.column]] needs a 'name'");
            const auto hasOneStar = [](const std::string& from) { return std::ranges::count(from, '*') == 1; };
            if (column.name == "*" && (column.from.empty() || !std::ranges::all_of(column.from, hasOneStar)))
                fail("a column named * needs a 'from' with exactly one *");
            if (column.name != "*" && !names.insert(column.name).second)
                fail("there are two columns named '{}'", column.name);
        });
        if (column.from.empty()) column.from = {column.name};
    }
    return columns;
}

TableDefinition::Naming parseNaming(const std::string& word) {
    if (word == "text") return TableDefinition::Naming::Text;
    if (word == "level") return TableDefinition::Naming::Level;
    if (word != "key") fail("'named_by' should be key, text or level, not '{}'", word);
    return TableDefinition::Naming::Key;
}

void parseTableKey(std::string_view key, const toml::node& node, TableDefinition& table) {
    using Rows = TableDefinition::Rows;
    static const std::map<std::string_view, Rows> kRows = {{"call", Rows::Calls},
                                                           {"entries", Rows::Entries},
                                                           {"cases", Rows::Cases},
                                                           {"function", Rows::Functions},
                                                           {"values", Rows::Values}};
    const std::map<std::string_view, std::string*> texts = {
        {"label", &table.label}, {"has", &table.has}, {"key", &table.key}, {"shorten", &table.shorten}};
    if (const auto rows = kRows.find(key); rows != kRows.end()) {
        if (!table.subject.empty()) fail("a [[table]] takes only one of call, entries, cases, function and values");
        table.rows = rows->second;
        table.subject = tomlText(node, key);
    } else if (const auto text = texts.find(key); text != texts.end()) {
        *text->second = printable(tomlText(node, key));
        if (key == "shorten" && std::ranges::count(table.shorten, '*') != 1) fail("'shorten' needs exactly one *");
    } else if (key == "name") {
        table.name = parseName(node);
        if (table.name == "text") fail("the name 'text' is kept for the game's text");
    } else if (key == "script") {
        table.scripts = tomlTexts(node, key);
    } else if (key == "hangs_with") {
        table.hangsWith = tomlTexts(node, key);
    } else if (key == "first") {
        table.first = tomlTexts(node, key);
    } else if (key == "labels") {
        if (!node.is_table()) fail(R"('labels' should give columns their titles, as in {{md = "Melee damage"}})");
        for (const auto& [name, label] : *node.as_table())
            table.labels[lowerCase(name.str())] = printable(tomlText(label, key));
    } else if (key == "skip") {
        table.skip = tomlTexts(node, key);
    } else if (key == "named_by") {
        table.naming = parseNaming(tomlText(node, key));
    } else {
        fail(
            "unknown key '{}'; expected name, label, call, entries, cases, function, values, script, has, key, "
            "shorten, named_by, skip, hangs_with, first, labels or column",
            key);
    }
}

TableDefinition parseTable(const toml::node& entry) {
    TableDefinition table;
    for (const auto& item : *entry.as_table()) {
        if (item.first.str() == "column") {
            table.columns = parseColumns(item.second);
        } else {
            atLineOf(item.second, [&] { parseTableKey(item.first.str(), item.second, table); });
        }
    }
    atLineOf(entry, [&] {
        if (table.name.empty()) fail("a [[table]] needs a 'name'");
        if (table.subject.empty()) fail("a [[table]] needs one of call, entries, cases, function and values");
    });
    return table;
}

}  // namespace

void addTableEntries(const toml::array& entries, std::vector<TableDefinition>& tables) {
    std::set<std::string> names;
    for (const toml::node& entry : entries) {
        TableDefinition table = parseTable(entry);
        if (!names.insert(table.name).second)
            atLineOf(entry, [&] { fail("there are two tables named '{}'", table.name); });
        const auto earlier = std::ranges::find(tables, table.name, &TableDefinition::name);
        if (earlier == tables.end()) {
            tables.push_back(std::move(table));
        } else {
            *earlier = std::move(table);
        }
    }
}

}  // namespace lupatch
