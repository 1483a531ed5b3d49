#include "mods/manifest_parts.h"

#include <fmt/ranges.h>

#include "base/encoding.h"
#include "base/text.h"
#include "mods/options.h"

namespace lupatch {
namespace {

/// Finds the lines of a TOML text by their starts, as the parsed form has lost them.
class TomlLines {
public:
    explicit TomlLines(std::string_view text) : lines_(splitLines(text)) {}

    void goToNextOption() { from_ = find("[[option]]"); }
    std::string placeOf(std::string_view key) const {
        return lines_.empty() ? "its manifest" : fmt::format("line {}", find(key));
    }

private:
    /// From 1. The line of the present option if there is no such line before the next table.
    size_t find(std::string_view start) const {
        for (size_t i = from_; i < lines_.size(); ++i) {
            if (trim(lines_[i]).starts_with(start)) return i + 1;
            if (trim(lines_[i]).starts_with("[[") && !start.starts_with("[[")) break;
        }
        return std::max<size_t>(from_, 1);
    }

    std::vector<std::string_view> lines_;
    size_t from_ = 0;
};

void readOptionsName(const Json& table, const Mod& mod, ModOption& option) {
    option.name = lowerCase(wordsAt(table, "name"));
    if (option.name.empty() || !isWordStart(option.name[0]) || !std::ranges::all_of(option.name, isWordPart))
        fail("an option needs a name of letters, digits and _, and '{}' is none", printable(option.name));
    for (const char* taken : {kGameOption, "old", "original", "round", "nil", "true", "false"}) {
        if (option.name == taken) fail("'{}' has a meaning already, and cannot name an option", taken);
    }
    if (std::ranges::count(mod.options, option.name, &ModOption::name) != 0)
        fail("two options are named {}", option.name);
}

std::pair<Number, Number> rangeFrom(const Json& range) {
    const bool isPair = range.is_array() && range.size() == 2;
    const std::optional<Number> low = isPair ? Number::parse(wordsOfJson(range[0])) : std::nullopt;
    const std::optional<Number> high = isPair ? Number::parse(wordsOfJson(range[1])) : std::nullopt;
    if (!low || !high || low->asDouble() > high->asDouble())
        fail("'range' should be a low and a high number, as in [1, 5]");
    return {*low, *high};
}

void readDefault(const Json& table, ModOption& option) {
    if (!table.contains("default")) fail("the option {} needs a 'default'", option.name);
    const std::string initial = wordsAt(table, "default");
    const std::optional<Number> number = Number::parse(initial);
    const auto isNumber = [](const std::string& choice) { return Number::parse(choice).has_value(); };
    option.initial = Datum(table.at("default").is_boolean() ? DatumType::Flag : DatumType::String, initial);
    if (number && std::ranges::all_of(option.choices, isNumber)) option.initial = *number;
    if (option.range && !option.initial.isNumber())
        fail("the option {} has a range, so its default should be a number", option.name);
    option.initial = parseOptionValue(option, initial);
}

ModOption optionFrom(const Json& table, const TomlLines& lines, const Mod& mod) {
    ModOption option;
    within(lines.placeOf("name"), [&] {
        requireKnownKeys(table, {"name", "default", "range", "choices", "help"});
        readOptionsName(table, mod, option);
        option.help = printable(wordsAt(table, "help"));
    });
    if (table.contains("range"))
        option.range = within(lines.placeOf("range"), [&] { return rangeFrom(table.at("range")); });
    within(lines.placeOf("choices"), [&] {
        if (!table.contains("choices")) return;
        if (!table.at("choices").is_array() || table.at("choices").empty() || option.range)
            fail(R"('choices' should be a list such as ["easy", "hard"], in place of a range)");
        for (const Json& choice : table.at("choices")) option.choices.push_back(wordsOfJson(choice));
    });
    within(lines.placeOf("default"), [&] { readDefault(table, option); });
    return option;
}

}  // namespace

std::string wordsOfJson(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string wordsAt(const Json& table, const char* key) {
    const Json value = table.value(key, Json(""));
    if (value.is_structured()) fail("'{}' should be some text in quotes", key);
    return wordsOfJson(value);
}

void requireKnownKeys(const Json& table, std::initializer_list<std::string_view> known) {
    if (!table.is_object()) fail("expected a table with {}", fmt::join(known, ", "));
    for (const auto& item : table.items()) {
        if (std::ranges::count(known, item.key()) == 0)
            fail("unexpected '{}'; expected one of {}", printable(item.key()), fmt::join(known, ", "));
    }
}

void readOptionsAndRequirements(const Json& manifest, std::string_view toml, Mod& mod) {
    TomlLines lines(toml);
    const std::string place = lines.placeOf("requires");
    for (const Json& text : manifest.value("requires", Json::array())) {
        within(place, [&] {
            if (!text.is_string()) fail(R"('requires' should be a list of mods, as in ["longer-combo >= 1.2"])");
            ModRequirement& requirement = mod.requirements.emplace_back(ModRequirement::parse(text.get<std::string>()));
            requirement.location = toml.empty() ? "" : "mod.toml, " + place;
            if (lowerCase(requirement.name) == lowerCase(mod.name)) fail("the mod requires itself, which is a circle");
        });
    }
    for (const Json& table : manifest.value("option", Json::array())) {
        lines.goToNextOption();
        mod.options.push_back(optionFrom(table, lines, mod));
    }
}

void putOptionsAndRequirements(Json& manifest, const Mod& mod) {
    for (const ModRequirement& requirement : mod.requirements) manifest["requires"].push_back(requirement.text());
    for (const ModOption& option : mod.options) {
        const bool isFlag = option.initial.type() == DatumType::Flag;
        Json table = {{"name", option.name},
                      {"default", isFlag ? Json(option.initial.text() == "true") : Json(option.initial.text())},
                      {"help", option.help}};
        if (option.range) table["range"] = Json::array({option.range->first.text(), option.range->second.text()});
        if (!option.choices.empty()) table["choices"] = option.choices;
        manifest["option"].push_back(std::move(table));
    }
}

}  // namespace lupatch
