#include "change/add_strings.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/text_changes.h"
#include "lu/language_file.h"

namespace lupatch {
namespace {

bool targetsText(const Assignment& assignment) {
    return lowerCase(assignment.target).starts_with(std::string(kTextTable) + ".");
}

template <class Work>
void atLocationOf(const Assignment& assignment, const Work& work) {
    if (assignment.location.empty()) return work();
    within(assignment.location, work);
}

std::vector<const GameFile*> requireLanguageFiles(const Game& game, std::string_view container) {
    std::vector<const GameFile*> files = languageFilesOf(game, container);
    if (!files.empty()) return files;
    std::set<std::string> known;
    for (const GameFile& file : game.files()) {
        if (!lu::languageOfFile(file.name).empty()) known.insert(containerOfLanguageFile(file.name));
    }
    fail("'{}' has no language files, so it cannot take a string. Those that have some: {}", printable(container),
         known.empty() ? "none" : printable(listSome({known.begin(), known.end()}, 12)));
}

class StringAdder {
public:
    StringAdder(const Game& game, std::string_view container, const FileFilter& filter)
        : game_(game), files_(requireLanguageFiles(game, container)), filter_(filter) {}

    void add(const Assignment& assignment) {
        const std::string path = lowerCase(assignment.target.substr(kTextTable.size() + 1));
        const size_t dot = path.rfind('.');
        const std::string key = path.substr(0, dot);
        if (dot == std::string::npos || key.empty() || isPattern(key) || !assignment.where.empty())
            fail("'{}' does not name one new string. Write text.NAME.LANGUAGE, or text.NAME.* for every language",
                 printable(assignment.target));
        const std::string words = within(printable(assignment.target), [&] {
            return assignment.value.evaluate({DatumType::Text, ""}, std::nullopt).text();
        });
        const uint32_t hash = hashOfKey(key);
        for (const GameFile* file : filesOfLanguages(path.substr(dot + 1))) {
            requireFree(key, hash, lu::languageOfFile(file->name));
            const auto [valueKey, change] = stringAddition(*file, hash, words);
            changes.values[valueKey] = change;
        }
    }

    ChangeSet changes;

private:
    /// The row of a string that the game has, if the key is one of its known names.
    const TableRow* rowKnownAs(const std::string& key) const {
        const Table* table = game_.tables().find(kTextTable);
        const TableRow* row = table ? game_.tables().findRow(*table, key) : nullptr;
        return row && (row->name == key || std::ranges::count(row->aliases, key) != 0) ? row : nullptr;
    }

    uint32_t hashOfKey(const std::string& key) {
        const TableRow* row = rowKnownAs(key);
        const uint32_t hash = parseHashDigits(row ? row->name : key).value_or(nameHash(key));
        const std::string& first = keyOfHash_.try_emplace(hash, key).first->second;
        if (first != key && !row && !parseHashDigits(first) && !parseHashDigits(key))
            fail("'{}' and '{}' have the same hash, {:08x}. Choose another name", printable(first), printable(key),
                 hash);
        return hash;
    }

    std::vector<const GameFile*> filesOfLanguages(const std::string& pattern) const {
        std::vector<const GameFile*> chosen;
        std::vector<std::string> names;
        for (const GameFile* file : files_) {
            names.push_back(file->name);
            if (!matchesPattern(pattern, lu::languageOfFile(file->name)) || !filter_.admits(file->name)) continue;
            if (!game_.text().scriptOf(*file))
                fail("{}: its text cannot be read, so it cannot take a string", file->name);
            chosen.push_back(file);
        }
        if (chosen.empty())
            fail("none of the chosen language files is for '{}'. The container has {}", printable(pattern),
                 listSome(names));
        return chosen;
    }

    /// A string may gain a language that it lacks. But a new name that happens to have the hash of one of the game's
    /// own strings would put its words on that string's screens.
    void requireFree(const std::string& key, uint32_t hash, const std::string& language) const {
        const GameText& text = game_.text();
        const bool isStranger = text.originalWordsOf(hash) != nullptr && !rowKnownAs(key);
        const std::string* taken = text.wordsOf(hash, language);
        if (!taken && isStranger) taken = text.wordsOf(hash);
        if (!taken) return;
        fail(
            "'{}' cannot be added: its hash is taken by text.{:08x}, \"{}\". Choose another name, or change that "
            "string",
            printable(key), hash, printable(*taken));
    }

    const Game& game_;
    std::vector<const GameFile*> files_;
    const FileFilter& filter_;
    std::map<uint32_t, std::string> keyOfHash_;
};

}  // namespace

ChangeSet takeAddedStrings(const Game& game, std::vector<Assignment>& assignments, std::string_view container,
                           const FileFilter& filter) {
    StringAdder adder(game, container, filter);
    for (const Assignment& assignment : assignments) {
        if (targetsText(assignment)) atLocationOf(assignment, [&] { adder.add(assignment); });
    }
    if (std::erase_if(assignments, targetsText) == 0)
        fail("there is no string to add. Write one as text.NAME.LANGUAGE=WORDS");
    return std::move(adder.changes);
}

}  // namespace lupatch
