#include "checks/written_script.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "change/authored_text.h"
#include "change/shown_text.h"
#include "lua/analysis/find_values.h"
#include "lua/compiler.h"
#include "lua/hash_calls.h"

namespace lupatch::checks {
namespace {

bool spells(const lua::Token& token, const Mention& mention) {
    if (token.type == lua::Token::Type::String) return token.text.substr(1, token.text.size() - 2) == mention.name;
    if (token.type != lua::Token::Type::Number) return token.text == mention.name;
    const std::optional<Number> number = Number::parse(token.text);
    return number && mention.name == Mention::nameOfHash(static_cast<uint32_t>(number->bits()));
}

/// A line with its hashes as numbers. The space keeps a `#` at its start from being taken for a comment.
std::string expandedLine(std::string_view line) {
    return lua::expandHashCallsInPiece(" " + ensureUtf8(line), lua::HashForm::Number);
}

bool isSameCode(std::string_view line, std::string_view other) {
    return std::ranges::equal(lua::codeTokens(line), lua::codeTokens(other), {}, &lua::Token::text, &lua::Token::text);
}

/// The first line of a patch or of plain Lua that passes the test. From 1.
std::optional<size_t> findLine(const AuthoredCode::File& file, const std::function<bool(std::string_view)>& passes) {
    const bool isPatch = !file.name.ends_with(".lua");
    const std::vector<std::string_view> lines = splitLines(file.text);
    for (size_t i = 0; i < lines.size(); ++i) {
        if ((!isPatch || lines[i].starts_with('+')) && passes(expandedLine(lines[i].substr(isPatch ? 1 : 0))))
            return i + 1;
    }
    return std::nullopt;
}

/// Returns whether a layer has written such a line.
bool findAuthor(const AuthoredCode& code, const std::function<bool(std::string_view)>& passes, CodeLocation& location) {
    const auto piece = std::find_if(code.pieces.rbegin(), code.pieces.rend(), [&](const AuthoredCode::Piece& one) {
        return !one.change.patch || findLine({"", *one.change.patch}, passes);
    });
    if (piece == code.pieces.rend()) return false;
    location.layer = piece->layer;
    location.isModsMistake = piece->isMod;
    for (const AuthoredCode::File& file : piece->readFiles ? piece->readFiles() : std::vector<AuthoredCode::File>()) {
        const std::optional<size_t> line = findLine(file, passes);
        if (!line) continue;
        location.file = file.name;
        location.line = *line;
        break;
    }
    return true;
}

}  // namespace

std::set<std::string> localNamesIn(const lua::Chunk& chunk) {
    std::set<std::string> names;
    lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
        for (const lua::LocalVariable& local : function.locals) names.emplace(local.name.text());
    });
    return names;
}

WrittenScript::WrittenScript(const Game& game, const ScriptCopy& copy) : copy_(copy) {
    try {
        text_ = lua::expandHashCalls(shownScript(game, copy).text);
        const lua::Chunk chunk = lua::compile(text_);
        mentions_ = findMentionsWithLines(chunk);
        localNames_ = localNamesIn(chunk);
    } catch (const Error&) {
        // A finding is worth having without its line, as in a script whose text does not compile.
    }
}

CodeLocation WrittenScript::locate(const Mention& mention) const {
    // An instruction has the line on which its expression ends, so the name is the last one up to there.
    const auto found = std::ranges::find(mentions_, mention, &MentionAtLine::mention);
    const uint32_t lastLine = found == mentions_.end() ? 0 : found->line;
    const auto isTheName = [&](const lua::Token& token) { return spells(token, mention); };
    size_t line = 0;
    for (const lua::Token& token : lua::codeTokens(text_)) {
        if ((line == 0 || token.line <= lastLine) && isTheName(token)) line = token.line;
    }
    line = std::max<size_t>(line, 1);
    CodeLocation location{.key = keyOf(copy_), .script = copy_.script->name, .lineInScript = line, .line = line};
    const std::vector<std::string_view> lines = splitLines(text_);
    if (!copy_.script->authored || line > lines.size()) return location;

    const std::string shown = expandedLine(lines[line - 1]);
    const auto isTheLine = [&](std::string_view written) { return isSameCode(written, shown); };
    // A value in the line may have been set since.
    const auto hasTheName = [&](std::string_view written) {
        return std::ranges::any_of(lua::codeTokens(written), isTheName);
    };
    if (!findAuthor(*copy_.script->authored, isTheLine, location))
        findAuthor(*copy_.script->authored, hasTheName, location);
    return location;
}

}  // namespace lupatch::checks
