#include "mods/options.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_art.h"
#include "mods/option_code.h"

namespace lupatch {
namespace {

using OptionValues = std::map<std::string, Datum>;

/// Replaces each word of a formula for which `replacement` has something.
std::string replaceWords(std::string_view formula,
                         const std::function<std::optional<std::string>(const std::string&)>& replacement) {
    std::string out;
    for (size_t at = 0; at < formula.size();) {
        size_t end = at + 1;
        while (isWordPart(formula[at]) && end < formula.size() && isWordPart(formula[end])) ++end;
        const std::string_view word = formula.substr(at, end - at);
        const bool isName = isWordStart(word[0]) && !out.ends_with('#');
        out += isName ? replacement(lowerCase(word)).value_or(std::string(word)) : word;
        at = end;
    }
    return out;
}

bool isArithmetic(const std::string& text) {
    return NewValue(text).suits(DatumType::Number);
}

/// Words that only happen to hold an option's name stay as they are.
std::string formulaWithOptions(const std::string& formula, const OptionValues& values) {
    if (const auto whole = values.find(lowerCase(formula)); whole != values.end())
        return NewValue::of(whole->second).text();
    const std::string filled = replaceWords(formula, [&](const std::string& word) -> std::optional<std::string> {
        const auto found = values.find(word);
        if (found == values.end() || found->second.type() == DatumType::String) return std::nullopt;
        const Datum& value = found->second;
        if (!value.isNumber()) return value.text() == "true" ? "1" : "0";
        return value.number().isNegative() ? "(" + value.text() + ")" : value.text();
    });
    return isArithmetic(filled) ? filled : formula;
}

/// None for a line that does not parse, which resolving reports.
std::optional<Assignment> lineOf(const ModValue& value) {
    try {
        return value.script.empty() ? Assignment::parseLine(value.name + " = " + value.value) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void fillIn(ModValue& value, const OptionValues& values) {
    std::optional<Assignment> line = lineOf(value);
    if (!line) return;
    const std::string before = line->line();
    line->value = NewValue(formulaWithOptions(line->value.text(), values));
    for (RowCondition& condition : line->where) {
        const bool isPattern =
            condition.test == RowCondition::Test::Equals || condition.test == RowCondition::Test::Differs;
        if (!isPattern) condition.operand = formulaWithOptions(condition.operand, values);
    }
    if (const std::string after = line->line(); after != before) value.value = after.substr(after.find('=') + 2);
}

OptionValues valuesOf(const std::vector<ModOption>& options, const ChosenOptions& chosen, const std::string& edition) {
    OptionValues values;
    for (const ModOption& option : options) values.emplace(option.name, valueOfOption(option, chosen));
    values.emplace(kGameOption, Datum(DatumType::String, edition));
    return values;
}

bool folderCounts(const std::string& folder, const OptionValues& values) {
    if (folder.empty()) return true;
    const std::vector<std::string_view> parts = split(folder, '/');
    const auto value = values.find(std::string(parts.at(1)));
    if (value == values.end()) return false;
    const std::optional<Number> number = Number::parse(parts.at(2));
    return number && value->second.isNumber() ? value->second.means(*number)
                                              : lowerCase(value->second.text()) == parts.at(2);
}

void requireKnownFolder(const std::string& folder, const std::vector<ModOption>& options) {
    if (folder.empty()) return;
    const std::vector<std::string_view> parts = split(folder, '/');
    const ModOption game{kGameOption, {DatumType::String, ""}, {}, {"nb1", "pip", "kano", "lua"}};
    within(folder, [&] {
        parseOptionValue(parts.at(1) == kGameOption ? game : optionNamed(options, parts.at(1)), parts.at(2));
    });
}

/// A formula is told from words by its `old`, or by the options that it does know.
void requireKnownInFormula(const std::string& formula, const std::vector<ModOption>& options) {
    std::vector<std::string> unusable;
    bool isFormula = false;
    const std::string filled = replaceWords(formula, [&](const std::string& word) -> std::optional<std::string> {
        const auto option = std::ranges::find(options, word, &ModOption::name);
        const bool isOwnWord = word == "old" || word == "original" || word == "round";
        isFormula = isFormula || word == "old" || option != options.end();
        if (!isOwnWord && (option == options.end() || option->initial.type() == DatumType::String))
            unusable.push_back(word);
        return isOwnWord ? word : "1";
    });
    if (!isFormula || unusable.empty() || filled == "1" || !isArithmetic(filled)) return;
    fail("the option {} is a word, and a formula needs a number", optionNamed(options, unusable[0]).name);
}

}  // namespace

std::vector<ModOption> optionsOf(const Mod& mod) {
    std::vector<ModOption> options = mod.options;
    for (ModOption& constant : constantsOf(mod)) {
        if (constant.name != kGameOption && std::ranges::count(options, constant.name, &ModOption::name) == 0)
            options.push_back(std::move(constant));
    }
    return options;
}

const ModOption& optionNamed(const std::vector<ModOption>& options, std::string_view name) {
    const auto found = std::ranges::find(options, lowerCase(trim(name)), &ModOption::name);
    if (found != options.end()) return *found;
    std::vector<std::string> names;
    for (const ModOption& option : options) names.push_back(option.name);
    fail("there is no option named '{}'. The mod has {}", printable(name),
         names.empty() ? "none" : listSome(names, 20));
}

std::string valuesTakenBy(const ModOption& option) {
    if (option.range) return fmt::format("{} to {}", option.range->first.text(), option.range->second.text());
    return option.initial.type() == DatumType::Flag ? "true or false" : printable(join(option.choices, ", "));
}

Datum parseOptionValue(const ModOption& option, std::string_view typed) {
    const auto refusal = [&](const std::string& wanted) {
        return fmt::format("the option {} takes {}, and not '{}'", option.name, wanted, printable(typed));
    };
    const std::string word = lowerCase(trim(typed));
    if (option.initial.type() == DatumType::Flag) {
        const bool isOn = word == "true" || word == "on" || word == "yes";
        if (!isOn && word != "false" && word != "off" && word != "no") fail("{}", refusal(valuesTakenBy(option)));
        return {DatumType::Flag, isOn ? "true" : "false"};
    }
    if (!option.initial.isNumber()) {
        if (!isUtf8(typed)) fail("{}", refusal("valid Unicode"));
        if (option.choices.empty()) return {DatumType::String, std::string(typed)};
        const auto choice =
            std::ranges::find(option.choices, word, [](const std::string& one) { return lowerCase(one); });
        if (choice == option.choices.end()) fail("{}", refusal("one of " + valuesTakenBy(option)));
        return {DatumType::String, *choice};
    }
    const std::optional<Number> number = Number::parse(word);
    if (!number) fail("{}", refusal("a number"));
    const auto isTheNumber = [&](const std::string& choice) {
        return Number::parse(choice).value_or(Number()).sameAmount(*number);
    };
    if (!option.choices.empty() && std::ranges::none_of(option.choices, isTheNumber))
        fail("{}", refusal("one of " + valuesTakenBy(option)));
    if (option.range &&
        (number->asDouble() < option.range->first.asDouble() || number->asDouble() > option.range->second.asDouble()))
        fail("{}", refusal(valuesTakenBy(option)));
    // The games tell 2 from 2.0, and the author has chosen which.
    return number->as(option.initial.number().kind()).value_or(*number);
}

Datum valueOfOption(const ModOption& option, const ChosenOptions& chosen) {
    const auto found = chosen.find(option.name);
    return found == chosen.end() ? option.initial : parseOptionValue(option, found->second);
}

std::string optionFolderOf(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '/');
    if (parts.size() < 4 || lowerCase(parts[0]) != "options") return {};
    return lowerCase(fmt::format("options/{}/{}/", parts[1], parts[2]));
}

void requireKnownOptions(const Mod& mod) {
    const std::vector<ModOption> options = optionsOf(mod);
    for (const ModValue& value : mod.values) {
        requireKnownFolder(value.folder, options);
        const std::optional<Assignment> line = value.name.starts_with("text.") ? std::nullopt : lineOf(value);
        if (line) within(value.location, [&] { requireKnownInFormula(line->value.text(), options); });
    }
    for (const ModRow& row : mod.rows) requireKnownFolder(row.folder, options);
    for (const ModSheet& sheet : mod.sheets) requireKnownFolder(optionFolderOf(sheet.name), options);
    for (const ModPatch& patch : mod.patches) requireKnownFolder(patch.folder, options);
    for (const auto& entry : artFilesOf(mod)) requireKnownFolder(optionFolderOf(entry.first), options);
    for (const auto& [name, location] : optionsCalledIn(mod)) {
        if (name != kGameOption) within(location, [&, called = name] { optionNamed(options, called); });
    }
}

Mod withOptions(Mod mod, const ChosenOptions& chosen, const std::string& edition) {
    const std::vector<ModOption> options = optionsOf(mod);
    OptionValues values = valuesOf(options, chosen, edition);
    writeOptionsIntoCode(mod, values);
    std::erase_if(mod.values, [&](const ModValue& value) { return !folderCounts(value.folder, values); });
    std::erase_if(mod.rows, [&](const ModRow& row) { return !folderCounts(row.folder, values); });
    std::erase_if(mod.sheets, [&](const ModSheet& sheet) { return !folderCounts(optionFolderOf(sheet.name), values); });
    std::erase_if(mod.patches, [&](const ModPatch& patch) { return !folderCounts(patch.folder, values); });
    const auto isLeftOut = [&](const auto& art) { return !folderCounts(optionFolderOf(art.file), values); };
    std::erase_if(mod.assets, isLeftOut);
    std::erase_if(mod.files, isLeftOut);
    // What an option brings comes last, so that it wins.
    const auto isAlwaysIn = [](const auto& art) { return optionFolderOf(art.file).empty(); };
    std::stable_partition(mod.assets.begin(), mod.assets.end(), isAlwaysIn);
    std::stable_partition(mod.files.begin(), mod.files.end(), isAlwaysIn);
    // As a value, `game` is only a word.
    values.erase(kGameOption);
    for (ModValue& value : options.empty() ? std::span<ModValue>() : mod.values) fillIn(value, values);
    return mod;
}

}  // namespace lupatch
