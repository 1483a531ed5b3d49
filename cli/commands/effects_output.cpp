#include "commands/effects_output.h"

#include "base/encoding.h"
#include "base/text.h"
#include "table.h"

namespace lupatch::cli {
namespace {

/// A change with more lines than this is summarised, and a summary lists no more of each kind.
constexpr size_t kLinesOfAScreen = 40;
constexpr size_t kLinesOfAList = 10;
constexpr size_t kLongestExample = 30;

Json changeJson(const Change& change) {
    const auto datumOf = [](const std::optional<ShownValue>& value) { return value ? value->datum : std::nullopt; };
    const std::optional<Datum> before = datumOf(change.before);
    const std::optional<Datum> after = datumOf(change.after);
    return {{"name", change.scriptName},
            {"cell", change.cell.empty() ? Json() : Json(change.cell)},
            {"container", change.copies[0].file},
            {"script", change.script},
            {"old", before ? datumJson(*before) : Json()},
            {"new", after ? datumJson(*after) : Json()},
            {"old_text", change.before ? Json(change.before->text) : Json()},
            {"text", change.after ? Json(change.after->text) : Json()},
            {"kind", kindText(after.value_or(before.value_or(Datum())))},
            {"held_by", change.holder.empty() ? Json() : Json(change.holder)}};
}

void printWhole(Console& console, const std::vector<Change>& code, const std::vector<Change>& values) {
    for (const Change& script : code)
        printDiff(console, fmt::format("--- {} ({})", script.name(), whereText(script.files())), script.diff);
    const bool hasHolders = std::ranges::any_of(values, [](const Change& change) { return !change.holder.empty(); });
    Table table({"NAME", ">OLD", "", ">NEW", "WHERE", hasHolders ? "OLD ONE FROM" : ""});
    for (const Change& change : values)
        table.add(
            {change.name(), change.beforeText(), "->", change.afterText(), whereText(change.files()), change.holder});
    table.print(console);
}

void summariseCode(Console& console, const std::vector<Change>& code) {
    Table table({"CODE OF", ">LINES ADDED", ">REMOVED", "WHERE"});
    for (const Change& script : std::span(code).first(std::min(code.size(), kLinesOfAList))) {
        const auto linesWith = [&](char mark) {
            return std::to_string(std::ranges::count_if(splitLines(script.diff),
                                                        [&](std::string_view line) { return line.starts_with(mark); }));
        };
        table.add({script.name(), linesWith('+'), linesWith('-'), whereText(script.files())});
    }
    table.print(console);
    if (code.size() > kLinesOfAList) console.line("And {}.", counted(code.size() - kLinesOfAList, "more script"));
}

void summariseValues(Console& console, const std::vector<Change>& values) {
    std::map<std::string, std::vector<const Change*>> byTable;
    for (const Change& change : values) byTable[change.name().substr(0, change.name().find('.'))].push_back(&change);
    std::vector<std::pair<std::string, std::vector<const Change*>>> tables(byTable.begin(), byTable.end());
    std::ranges::stable_sort(tables, std::greater(), [](const auto& table) { return table.second.size(); });
    const size_t shown = std::min(tables.size(), 2 * kLinesOfAList);
    Table summary({"TABLE", ">CHANGED", ">ADDED", ">REMOVED", "SUCH AS"});
    for (const auto& [name, changes] : std::span(tables).first(shown)) {
        const auto added = std::ranges::count_if(changes, [](const Change* change) { return !change->before; });
        const auto removed = std::ranges::count_if(changes, [](const Change* change) { return !change->after; });
        const Change& first = *changes.front();
        const std::string step = first.beforeText() + " -> " + first.afterText();
        summary.add({name, std::to_string(std::ssize(changes) - added - removed), std::to_string(added),
                     std::to_string(removed),
                     step.size() > kLongestExample ? first.name() : first.name() + " " + step});
    }
    summary.print(console);
    if (tables.size() > shown) console.line("And {}.", counted(tables.size() - shown, "more table"));
}

}  // namespace

Json effectsJson(const Effects& effects) {
    Json result = {
        {"changes", Json::array()}, {"added", Json::array()}, {"removed", Json::array()}, {"code", Json::array()}};
    for (const Change& change : effects.values)
        result[!change.before ? "added" : !change.after ? "removed" : "changes"].push_back(changeJson(change));
    for (const Change& code : effects.code)
        result["code"].push_back({{"script", code.name()}, {"containers", code.files()}, {"diff", code.diff}});
    result["findings"] = findingsJson(effects.findings);
    return result;
}

void printDiff(Console& console, std::string_view heading, std::string_view diff) {
    console.line("{}", console.tinted(printable(heading), Tint::Heading));
    for (const std::string_view line : splitLines(diff)) {
        const Tint tint = line.starts_with('+') ? Tint::Changed : line.starts_with('-') ? Tint::Bad : Tint::Faint;
        console.line("{}", console.tinted(printable(replaceAll(std::string(line), "\t", "    ")), tint));
    }
}

void printValues(Console& console, const std::vector<Change>& values) {
    printWhole(console, {}, withCopiesJoined(values));
}

void printEffects(Call& call, const Effects& effects) {
    const std::vector<Change> values = withCopiesJoined(effects.values);
    size_t lines = values.size();
    for (const Change& script : effects.code) lines += 1 + splitLines(script.diff).size();
    if (lines <= kLinesOfAScreen || call.has("--verbose")) {
        printWhole(call.console, effects.code, values);
        return;
    }
    summariseCode(call.console, effects.code);
    summariseValues(call.console, values);
    call.console.line("--verbose lists each change.");
}

void warnOfFindings(Call& call, const Effects& effects) {
    const bool showsAll = call.has("--verbose") || call.has("--json");
    size_t warnings = 0;
    for (const score::Finding& finding : effects.findings) {
        // A new hang has been reported as the guard that was waived.
        if (std::ranges::count(effects.hangs, finding) != 0) continue;
        if (showsAll || finding.isError || ++warnings <= kLinesOfAList) call.console.warn(finding.text);
    }
    if (warnings > kLinesOfAList)
        call.console.warn(
            fmt::format("and {} more, which --verbose and 'lupatch check' list", warnings - kLinesOfAList));
}

}  // namespace lupatch::cli
