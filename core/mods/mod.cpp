#include "mods/mod.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "lua/compiler.h"
#include "patch/code_patch.h"

namespace lupatch {

std::string LineEdit::Hunk::text() const {
    std::string lines = oldLines == 0 ? fmt::format("@@ before line {}\n", at)
                                      : fmt::format("@@ in place of {} from line {}\n", counted(oldLines, "line"), at);
    for (const std::string& line : newLines) lines += "+" + line + "\n";
    return lines;
}

Assignment ModRow::line() const {
    const std::string table = name.substr(0, name.find('.'));
    const std::string row = name.substr(std::min(name.size(), table.size() + 1));
    Assignment line = model.empty() ? Assignment::removingRow(table, row) : Assignment::addingRow(table, row, model);
    line.location = location;
    return line;
}

std::optional<ModPatch::Form> ModPatch::formOfFile(std::string_view name) {
    for (size_t form = 0; form < kEndings.size(); ++form) {
        if (name.ends_with(kEndings.at(form))) return static_cast<Form>(form);
    }
    return std::nullopt;
}

void ModPatch::check() const {
    if (form == Form::Patch) return patch::checkPatch(text);
    lua::requireScriptSize(text);
    lua::checkSyntax(text);
}

std::string ModPatch::asLua() const {
    if (form == Form::Patch) return patch::patchAsLua(text);
    std::string lua = form == Form::Prepend ? "before the script's own code:\n" : "after the script's own code:\n";
    for (const std::string_view line : splitLines(text)) lua += fmt::format("+ {}\n", line);
    return lua;
}

ModRequirement ModRequirement::parse(std::string_view text) {
    const size_t sign = text.find(">=");
    ModRequirement requirement{printable(trim(text.substr(0, sign)))};
    if (sign != std::string_view::npos) requirement.leastVersion = printable(trim(text.substr(sign + 2)));
    if (requirement.name.empty() || requirement.name.find_first_of("<>=") != std::string::npos ||
        (sign != std::string_view::npos && std::ranges::none_of(requirement.leastVersion, isDigit)))
        fail("'{}' is no requirement. Write NAME, or NAME >= VERSION", printable(text));
    return requirement;
}

std::string ModRequirement::text() const {
    return leastVersion.empty() ? name : name + " >= " + leastVersion;
}

bool ModRequirement::isMetBy(std::string_view version) const {
    // Each number is its digits without leading zeros, after their count, so that any length compares rightly.
    const auto numbersOf = [](std::string_view text) {
        std::vector<std::pair<size_t, std::string_view>> numbers;
        for (size_t at = text.find_first_of("0123456789"); at != std::string_view::npos;) {
            const size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
            const size_t start = std::min(text.find_first_not_of('0', at), end);
            numbers.emplace_back(end - start, text.substr(start, end - start));
            at = text.find_first_of("0123456789", end);
        }
        while (!numbers.empty() && numbers.back().first == 0) numbers.pop_back();
        return numbers;
    };
    return numbersOf(version) >= numbersOf(leastVersion);
}

bool Mod::changesOtherModsCode() const {
    return std::ranges::any_of(values, [](const ModValue& value) { return !value.inCodeOf.empty(); });
}

std::vector<std::string> Mod::notes() const {
    if (unread.empty()) return {};
    return {
        fmt::format("not read, as no part of the mod {}: {}. A mod's source is mod.toml, with values.txt, *.csv, "
                    "scripts/, textures/, records/ and files/lu/ beside it",
                    name, join(unread, ", "))};
}

std::string Mod::noteOnSharing() const {
    if (!hasArt()) return {};
    return "a picture, record or container in this mod may be the game's art, or be painted over it. Share only what "
           "you have the right to";
}

void Mod::cleanWords() {
    for (std::string* words : {&name, &version, &author, &game}) *words = printable(trim(*words));
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(description)) lines.push_back(printable(line));
    description = join(lines, "\n");
    if (name.empty()) fail("a mod needs a name, and this one has no name");
}

}  // namespace lupatch
