#include "state/lua_colours.h"

namespace lupatch::gui {
namespace {

/// The line as a text of its own, in which the tokenizer finds what it would find in the whole. The spaces keep a `#`
/// from being taken for a script's first line, and the opening from running into the line.
std::string standingAlone(const std::string& opening, std::string_view line) {
    return (" " + opening + " ").append(line);
}

std::string openingLeftBy(const std::string& opening, std::string_view line) {
    if (opening.empty() && line.find_first_of("[\\") == std::string_view::npos) return {};
    const std::string text = standingAlone(opening, line) + "\n";
    const lua::Token last = lua::tokenize(text).back();
    if (last.type == lua::Token::Type::Space) return {};
    // A string in quotes only goes on after a backslash. Otherwise it is unfinished, and must not colour all the rest.
    if (last.text[0] == '"' || last.text[0] == '\'')
        return std::string(last.text.substr(0, line.ends_with('\\') ? 1 : 0));
    return std::string(last.text.substr(0, last.text.find('[', last.text.find('[') + 1) + 1));
}

}  // namespace

void LuaColours::forgetFrom(size_t line) {
    if (line < openings_.size()) openings_.resize(line + 1);
}

std::vector<ColouredRun> LuaColours::runsOf(const TextBuffer& buffer, size_t line) {
    while (openings_.size() <= line)
        openings_.push_back(openingLeftBy(openings_.back(), buffer.line(openings_.size() - 1)));
    const std::string_view coloured = buffer.line(line).substr(0, kColouredBytes);
    const std::string text = standingAlone(openings_[line], coloured);
    const size_t lead = text.size() - coloured.size();
    std::vector<ColouredRun> runs;
    for (const lua::Token& token : lua::tokenize(text)) {
        const size_t end = token.at + token.text.size();
        if (end > lead) runs.push_back({end - lead, token.type});
    }
    if (coloured.size() < buffer.line(line).size()) runs.push_back({buffer.line(line).size(), lua::Token::Type::Name});
    return runs;
}

}  // namespace lupatch::gui
