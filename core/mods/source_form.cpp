#include "mods/source_form.h"

#include "base/encoding.h"
#include "base/text.h"
#include "mods/manifest_parts.h"
#include "mods/mod_art.h"
#include "mods/mod_source.h"
#include "mods/source_edit.h"
#include "platform/scope.h"
#include "platform/toml_document.h"
#include "platform/whole_file.h"

namespace lupatch {
namespace {

/// A mod may have been made on Windows, where letter case does not count.
fs::path sourceFileNamed(const fs::path& folder, const std::string& name) {
    for (const std::string& other : scanFolder(folder).files) {
        if (lowerCase(other) == name) return below(folder, other);
    }
    return folder / name;
}

std::string sourceTextOf(const fs::path& file) {
    return pathExists(file) ? withLineEnds(readTextFile(file), "\n") : "";
}

void rewriteSourceFile(const fs::path& file, std::string text) {
    if (text == sourceTextOf(file)) return;
    writeFile(file, within(pathText(file),
                           [&] { return inFormOf(pathExists(file) ? readFile(file) : Bytes(), std::move(text)); }));
}

ModForm formOfManifest(std::string_view text) {
    const Json toml = parseToml(text);
    ModForm form{wordsAt(toml, "name"), wordsAt(toml, "version"), wordsAt(toml, "author"),
                 wordsAt(toml, "description")};
    const auto wordsIn = [](const Json& table, const char* key) {
        std::vector<std::string> words;
        for (const Json& item : table.value(key, Json::array())) words.push_back(wordsOfJson(item));
        return words;
    };
    for (const Json& table : toml.value("option", Json::array())) {
        if (!table.is_object()) fail("each option should be an [[option]]");
        std::vector<std::string> range = wordsIn(table, "range");
        range.resize(2);
        form.options.push_back({wordsAt(table, "name"), wordsAt(table, "default"), range[0], range[1],
                                join(wordsIn(table, "choices"), ", "), wordsAt(table, "help")});
    }
    return form;
}

/// A number or a flag stays one, and all else is a string.
std::string tomlLiteral(std::string_view typed) {
    const std::optional<Number> number = Number::parse(trim(typed));
    if (number) return number->text();
    return trim(typed) == "true" || trim(typed) == "false" ? std::string(trim(typed)) : tomlString(trim(typed));
}

/// The keys of one table with their values as TOML. An empty value stands for a key that is not there.
using TomlKeys = std::vector<std::pair<std::string, std::string>>;

std::string tomlWords(const std::string& words) {
    return words.empty() ? "" : tomlString(words);
}

TomlKeys tomlKeysOf(const ModForm& form) {
    return {{"name", tomlWords(form.name)},
            {"version", tomlWords(form.version)},
            {"author", tomlWords(form.author)},
            {"description", tomlWords(form.description)}};
}

TomlKeys tomlKeysOf(const ModForm::Option& option) {
    std::vector<std::string> choices;
    for (const std::string_view choice : split(option.choices, ',')) {
        if (!trim(choice).empty()) choices.push_back(tomlLiteral(choice));
    }
    const bool hasRange = !option.low.empty() || !option.high.empty();
    return {{"name", tomlString(option.name)},
            {"default", option.initial.empty() ? "" : tomlLiteral(option.initial)},
            {"range", hasRange ? fmt::format("[{}, {}]", tomlLiteral(option.low), tomlLiteral(option.high)) : ""},
            {"choices", choices.empty() ? "" : "[" + join(choices, ", ") + "]"},
            {"help", tomlWords(option.help)}};
}

bool isWholeToml(std::string_view text) {
    try {
        parseToml(text);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// The text of mod.toml as tables, each a list of statements. A statement has several lines if its value does.
class ManifestText {
public:
    using Statements = std::vector<std::string>;

    explicit ManifestText(std::string_view text) {
        std::string statement;
        for (const std::string_view line : splitLines(text)) {
            statement.append(line) += '\n';
            if (!isWholeToml(statement)) continue;
            if (trim(statement).starts_with('[')) tables.emplace_back();
            tables.back().push_back(std::exchange(statement, {}));
        }
    }

    static bool isOption(const Statements& table) {
        return !table.empty() && trim(table[0]).starts_with("[[") && parseToml(table[0]).contains("option");
    }

    static void change(Statements& table, const TomlKeys& before, const TomlKeys& after) {
        for (size_t i = 0; i < after.size(); ++i) {
            if (i >= before.size() || before[i] != after[i]) set(table, after[i].first, after[i].second);
        }
    }

    std::string text() const {
        std::string whole;
        for (const Statements& table : tables) whole += join(table, "");
        return whole;
    }

    /// The first has no heading.
    std::vector<Statements> tables = {{}};

private:
    /// With the blanks before it, and the end of its line.
    static std::string commentOf(const std::string& statement) {
        for (size_t at = statement.find('#'); at != std::string::npos; at = statement.find('#', at + 1)) {
            if (isWholeToml(statement.substr(0, at)))
                return statement.substr(statement.find_last_not_of(" \t", at - 1) + 1);
        }
        return "\n";
    }

    static void set(Statements& table, const std::string& key, const std::string& value) {
        const auto old =
            std::ranges::find_if(table, [&](const std::string& one) { return parseToml(one).contains(key); });
        if (old != table.end()) {
            *old = value.empty() ? "" : fmt::format("{} = {}{}", key, value, commentOf(*old));
        } else if (!value.empty()) {
            const auto isCode = [](const std::string& one) {
                return !trim(one).empty() && !trim(one).starts_with('#');
            };
            table.insert(std::find_if(table.rbegin(), table.rend(), isCode).base(),
                         fmt::format("{} = {}\n", key, value));
        }
    }
};

std::string manifestWith(const std::string& text, const ModForm& form) {
    const ModForm old = formOfManifest(text);
    ManifestText manifest(text);
    if (std::ranges::count_if(manifest.tables, ManifestText::isOption) != std::ssize(old.options))
        fail("its options are not written as [[option]] tables, so change them in the file itself");
    ManifestText::change(manifest.tables[0], tomlKeysOf(old), tomlKeysOf(form));
    size_t seen = 0;
    size_t written = 0;
    for (ManifestText::Statements& table : manifest.tables) {
        if (!ManifestText::isOption(table)) continue;
        const ModForm::Option& before = old.options[seen++];
        const auto later = std::span(old.options).subspan(seen);
        if (written == form.options.size() ||
            (form.options[written].name != before.name &&
             std::ranges::count(later, form.options[written].name, &ModForm::Option::name) != 0)) {
            table.clear();
        } else {
            ManifestText::change(table, tomlKeysOf(before), tomlKeysOf(form.options[written++]));
        }
    }
    for (const ModForm::Option& option : std::span(form.options).subspan(written))
        ManifestText::change(manifest.tables.emplace_back(ManifestText::Statements{"\n[[option]]\n"}), {},
                             tomlKeysOf(option));
    return manifest.text();
}

}  // namespace

void startModSource(const fs::path& folder) {
    const fs::path named = folder.has_filename() ? folder : folder.parent_path();
    writeModSource(folder, {.name = pathText(named.filename()), .version = "1.0"});
}

ModForm readModForm(const fs::path& folder) {
    const fs::path manifest = isFolder(folder) ? sourceFileNamed(folder, kSourceManifest) : folder / kSourceManifest;
    const std::string text = readTextFile(manifest);
    ModForm form = within(pathText(manifest), [&] { return formOfManifest(text); });
    form.values = sourceTextOf(sourceFileNamed(folder, kSourceValues));
    return form;
}

void writeModForm(const fs::path& folder, const ModForm& form) {
    const fs::path manifest = sourceFileNamed(folder, kSourceManifest);
    const std::string text = sourceTextOf(manifest);
    const std::string wanted = within(pathText(manifest), [&] { return manifestWith(text, form); });
    if (trim(wanted) != trim(text)) rewriteSourceFile(manifest, wanted);
    rewriteSourceFile(sourceFileNamed(folder, kSourceValues), form.values);
}

void addContainerToSource(const fs::path& folder, const fs::path& container) {
    Mod mod;
    for (const fs::path& file : {container, fs::path(container).replace_extension(".cu")}) {
        if (file != container && !pathExists(file)) continue;
        Bytes content = readFile(file, limits::kModFileBytes);
        within(pathText(file),
               [&] { addArtFile("files/lu/" + pathText(file.filename()), std::move(content), {}, mod); });
    }
    within(pathText(container), [&] { requireSoundArt(mod); });
    for (const ModFile& file : mod.files) {
        const fs::path target = below(folder, file.file);
        if (pathExists(target) && readFile(target, limits::kModFileBytes) != *file.content.bytes)
            fail("{}: the mod has another file of that name. Remove that first", pathText(target));
    }
    for (const ModFile& file : mod.files) writeFile(below(folder, file.file), *file.content.bytes);
}

}  // namespace lupatch
