#include "lua/catalog/catalog.h"

#include "base/text.h"
#include "embedded/catalog.h"
#include "lua/catalog/table_entry.h"
#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

/// Version 2 added tables, levels and hashes.
constexpr int64_t kCatalogVersion = 2;
constexpr int64_t kLastArgument = 250;

int argumentNumber(std::optional<int64_t> number) {
    if (!number || *number < 1 || *number > kLastArgument) fail("an argument is a number from 1 to {}", kLastArgument);
    return static_cast<int>(*number);
}

Role parseRole(const std::string& name) {
    const auto* found = std::find(kRoleNames.data(), kRoleNames.data() + kRoleNames.size(), name);
    const auto index = static_cast<size_t>(found - kRoleNames.data());
    if (index == kRoleNames.size()) fail("'{}' is no role; expected one of {}", name, fmt::join(kRoleNames, ", "));
    return static_cast<Role>(index);
}

void parseWhere(const toml::node& node, CatalogEntry& entry) {
    if (!node.is_table()) fail(R"('where' should look like {{ arg2 = "SCORE_*" }})");
    for (const auto& [key, pattern] : *node.as_table()) {
        const std::string_view word = key.str();
        const bool wellFormed = word.starts_with("arg") && isAllDigits(word.substr(3)) && word.size() < 7;
        if (!wellFormed) fail("'{}' in 'where' should be arg1, arg2...", word);
        entry.where.emplace_back(argumentNumber(std::stoi(std::string(word.substr(3)))), tomlText(pattern, word));
    }
}

void parseEntryKey(std::string_view key, const toml::node& node, CatalogEntry& entry) {
    const std::map<std::string_view, std::string*> texts = {
        {"call", &entry.call}, {"field", &entry.field}, {"script", &entry.script}, {"group", &entry.group}};
    if (const auto text = texts.find(key); text != texts.end()) {
        *text->second = tomlText(node, key);
    } else if (key == "name") {
        entry.name = NameTemplate(tomlText(node, key));
    } else if (key == "label") {
        entry.label = NameTemplate(tomlText(node, key));
    } else if (key == "argument") {
        entry.argument = argumentNumber(node.value_exact<int64_t>());
    } else if (key == "method") {
        if (!node.is_boolean()) fail("'method' should be true or false");
        entry.method = node.value_or(false);
    } else if (key == "role") {
        entry.role = parseRole(tomlText(node, key));
    } else if (key == "range") {
        entry.range = parseRange(node);
    } else if (key == "where") {
        parseWhere(node, entry);
    } else {
        fail(
            "unknown key '{}'; expected call, field, argument, method, script, where, name, label, group, role or "
            "range",
            key);
    }
}

CatalogEntry parseEntry(const toml::node& table) {
    CatalogEntry entry;
    for (const auto& item : *table.as_table()) {
        atLineOf(item.second, [&] { parseEntryKey(item.first.str(), item.second, entry); });
    }
    atLineOf(table, [&] {
        if (entry.call.empty() == entry.field.empty()) fail("a [[value]] needs either 'call' or 'field'");
        if (entry.call.empty() && (entry.argument != 0 || !entry.where.empty()))
            fail("'argument' and 'where' need a 'call'");
    });
    return entry;
}

void checkCatalogVersion(const toml::table& document) {
    const toml::node* version = document.get("version");
    if (!version) return;
    atLineOf(*version, [&] {
        const int64_t number = version->value_exact<int64_t>().value_or(0);
        if (number < 1) fail("'version' should be from 1 to {}", kCatalogVersion);
        if (number > kCatalogVersion) fail("this catalog has version {} and needs a newer lupatch", number);
    });
}

/// Tries every digit in place of each #, and returns the name that has this hash. Empty if none has.
std::string nameWithHash(std::string pattern, uint32_t hash) {
    const size_t at = pattern.find('#');
    if (at == std::string::npos) return nameHash(pattern) == hash ? lowerCase(pattern) : "";
    for (char digit = '0'; digit <= '9'; ++digit) {
        pattern[at] = digit;
        std::string found = nameWithHash(pattern, hash);
        if (!found.empty()) return found;
    }
    return {};
}

std::vector<std::string> parseLevelForms(const toml::node& node) {
    std::vector<std::string> forms = tomlTexts(node, "levels");
    for (std::string& form : forms) {
        form = lowerCase(form);
        if (std::ranges::count(form, '#') != std::ranges::count(forms[0], '#'))
            fail("'{}' should have as many # as '{}'", form, forms[0]);
    }
    return forms;
}

/// The numbers that stand in the word for each # of the form. None if the word has another form.
std::optional<std::vector<std::string_view>> numbersInForm(std::string_view form, std::string_view word) {
    std::vector<std::string_view> numbers;
    for (const char sign : form) {
        if (word.empty() || (sign == '#' ? !isDigit(word[0]) : lowerCase(word[0]) != sign)) return std::nullopt;
        const size_t length = sign == '#' ? std::min(word.find_first_not_of("0123456789"), word.size()) : 1;
        if (sign == '#') numbers.push_back(word.substr(0, length));
        word.remove_prefix(length);
    }
    return word.empty() ? std::optional(numbers) : std::nullopt;
}

}  // namespace

std::vector<std::string> Catalog::spellingsOfLevel(std::string_view word) const {
    for (const std::vector<std::string>& forms : levelForms_) {
        for (const std::string& form : forms) {
            const auto numbers = numbersInForm(form, word);
            if (!numbers) continue;
            std::vector<std::string> spellings = forms;
            for (std::string& spelling : spellings) {
                for (const std::string_view number : *numbers) spelling.replace(spelling.find('#'), 1, number);
            }
            return spellings;
        }
    }
    return {};
}

Catalog Catalog::builtIn() {
    static const Catalog kBuiltIn = [] {
        Catalog catalog;
        for (const EmbeddedFile& file : embedded::catalog()) catalog.add(file.text, "the built-in catalog");
        return catalog;
    }();
    return kBuiltIn;
}

Catalog Catalog::load(const std::vector<fs::path>& files) {
    std::vector<fs::path> paths;
    if (const auto folder = configFolder()) {
        for (const FolderEntry& entry :
             isFolder(*folder / "catalogs") ? listFolder(*folder / "catalogs") : std::vector<FolderEntry>()) {
            if (lowerCase(entry.name).ends_with(".toml") && !entry.name.starts_with('.'))
                paths.push_back(below(*folder / "catalogs", entry.name));
        }
        std::ranges::sort(paths);
        if (pathExists(*folder / "catalog.toml")) paths.insert(paths.begin(), *folder / "catalog.toml");
    }
    paths.insert(paths.end(), files.begin(), files.end());
    Catalog catalog = builtIn();
    for (const fs::path& path : paths)
        catalog.add(withLineEnds(readTextFile(path, limits::kCatalogBytes), "\n"), pathText(path));
    return catalog;
}

void Catalog::add(std::string_view toml, std::string_view source) {
    within(source, [&] {
        const toml::table document = parseEscapedToml(toml);
        checkCatalogVersion(document);
        std::vector<CatalogEntry> entries;
        const std::map<std::string_view, std::vector<std::string>*> lists = {{"scripts", &scriptNames_},
                                                                             {"groups", &groups_},
                                                                             {"hashes", &hashPatterns_},
                                                                             {"more_hashes", &furtherHashPatterns_}};
        for (const auto& item : document) {
            const std::string_view key = item.first.str();
            const toml::array* list = item.second.as_array();
            if (key == "value" && list && list->is_array_of_tables()) {
                for (const toml::node& table : *list) entries.push_back(parseEntry(table));
            } else if (key == "table" && list && list->is_array_of_tables()) {
                addTableEntries(*list, tables_);
            } else if (key == "levels" && list) {
                for (const toml::node& forms : *list)
                    atLineOf(forms, [&] { levelForms_.push_back(parseLevelForms(forms)); });
            } else if (lists.contains(key) && list) {
                std::vector<std::string>& names = *lists.at(key);
                for (const toml::node& name : *list) atLineOf(name, [&] { names.push_back(tomlText(name, key)); });
            } else if (key != "version") {
                atLineOf(item.second, [&] {
                    fail(
                        "unexpected '{}'; expected version, groups, scripts, levels, hashes, more_hashes, [[table]] or "
                        "[[value]]",
                        key);
                });
            }
        }
        entries_.insert(entries_.begin(), entries.begin(), entries.end());
    });
    digest_ = digestOf(asBytes(digest_ + std::string(toml)));
}

size_t Catalog::rankOfGroup(std::string_view group) const {
    return static_cast<size_t>(std::ranges::find(groups_, group) - groups_.begin());
}

std::string Catalog::scriptNamed(uint32_t hash) const {
    // Each # makes the search ten times as long.
    constexpr int kMostUnknownDigits = 3;
    for (const std::string& pattern : scriptNames_) {
        if (std::ranges::count(pattern, '#') > kMostUnknownDigits) continue;
        std::string found = nameWithHash(pattern, hash);
        if (!found.empty()) return found;
    }
    return {};
}

}  // namespace lupatch
