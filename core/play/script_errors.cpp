#include "play/script_errors.h"

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {
namespace {

/// The rest of a longer line is dropped, and so are further errors. A broken script can fail on every frame.
constexpr size_t kLongestLogLine = 2000;
constexpr size_t kMostScriptErrors = 1000;

bool hasAnyOf(std::string_view text, std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases,
                               [&](std::string_view phrase) { return text.find(phrase) != std::string_view::npos; });
}

/// Whether some word begins with `start`. "Evaluate" is not about Lua, nor "descriptor" about a script.
bool hasWordStarting(std::string_view text, std::string_view start) {
    for (size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
        if (at == 0 || text[at - 1] == '_' || !isWordPart(text[at - 1])) return true;
    }
    return false;
}

/// Lua starts a message with `CHUNK:LINE: `. Returns the text before the first such line number, unless that is a time
/// of day or a place in the port's own code.
std::optional<std::string_view> textBeforeLineNumber(std::string_view line) {
    for (size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
        const size_t end = line.find_first_not_of("-0123456789", colon + 1);
        if (end == colon + 1 || end == std::string_view::npos || line[end] != ':') continue;
        const std::string_view before = line.substr(0, colon);
        const std::string_view word = before.substr(before.find_last_of(" \t[(/\\") + 1);
        const bool isPlainName = !word.empty() && isWordStart(word[0]) && std::ranges::all_of(word, isWordPart);
        if (isPlainName || word == "?" || before.ends_with(".lua") || before.ends_with("\"]")) return before;
    }
    return std::nullopt;
}

/// Without the bracketed time, level and thread in front, which would make each repeat look new.
std::string_view withoutLogTags(std::string_view line) {
    for (line = trim(line); line.starts_with('[') && !line.starts_with("[string "); line = trim(line)) {
        const size_t end = line.find(']');
        if (end == std::string_view::npos || end + 1 == line.size() || hasAnyOf(line.substr(0, end), {".lua"})) break;
        line.remove_prefix(end + 1);
    }
    return line;
}

/// Whether a word of the line's own says so. Names do not count, as in `INJECT 'ui/error.lua'`, nor does "terror".
bool speaksOfFailure(std::string_view line) {
    return std::ranges::any_of(split(line, ' '), [](std::string_view word) {
        if (hasAnyOf(word, {"/", "\\", "'", "\"", ".lua"})) return false;
        while (!word.empty() && !isWordPart(word.back())) word.remove_suffix(1);
        return (word.ends_with("error") && !word.ends_with("terror")) || word.ends_with("scripterror") ||
               word.ends_with("failed");
    });
}

/// The line is in lower case. Its level says little, since all that the game prints is logged as `info`.
bool isScriptError(std::string_view line) {
    if (hasAnyOf(line, {": in function", ": in main chunk"}) && !speaksOfFailure(withoutLogTags(line))) return false;
    if (hasAnyOf(line, {"attempt to call ", "attempt to index ", "attempt to perform arithmetic", "attempt to compare ",
                        "attempt to concatenate ", "attempt to get length of ", "bad argument #",
                        "error in error handling", "error in call to lua api"}))
        return true;
    const bool isAboutScripts = hasWordStarting(line, "lua") || hasWordStarting(line, "script") ||
                                hasAnyOf(line, {"[string \"", "?:0:", "?:-1:"});
    if (!isAboutScripts) return false;
    return speaksOfFailure(line) || (textBeforeLineNumber(line) && !hasAnyOf(line, {"[debug]", "[trace]"}));
}

/// The line is in lower case.
std::string scriptNamedIn(std::string_view line) {
    const auto lastWordOf = [](std::string_view text) {
        return std::string(text.substr(text.find_last_of(" \t\"'`[(<=@:/\\") + 1));
    };
    std::optional<std::string_view> chunk = textBeforeLineNumber(line);
    if (chunk && chunk->ends_with("\"]")) chunk->remove_suffix(2);
    if (chunk && !chunk->ends_with('?') && !chunk->ends_with("...")) return std::string(stemOf(lastWordOf(*chunk)));
    if (const size_t extension = line.find(".lua"); extension != std::string_view::npos)
        return lastWordOf(line.substr(0, extension));
    return {};
}

std::vector<std::string> layersChanging(const Workspace& workspace, const std::string& script) {
    std::set<const LayerInfo*> changers;
    const Stack& stack = workspace.ledger().stack;
    for (const GameFile& file : workspace.game().files()) {
        for (const Script& copy : file.scripts) {
            if (lowerCase(copy.name) != script) continue;
            const ScriptClaims claims = claimsOn(stack, {file.historyName, copy.key});
            for (const Claim<CodeChange>& claim : claims.code) changers.insert(claim.layer);
            for (const auto& [place, onValue] : claims.values) {
                const std::vector<bool> counts = findCountingClaims(onValue);
                for (size_t i = 0; i < counts.size(); ++i) {
                    if (counts[i]) changers.insert(onValue[i].layer);
                }
            }
        }
    }
    std::vector<std::string> titles;
    for (const Layer& layer : stack.layers) {
        if (changers.contains(&layer.info)) titles.push_back(layer.info.title());
    }
    return titles;
}

}  // namespace

std::string ScriptError::heading() const {
    const std::string what = script.empty() ? "Script error" : "Error in " + script;
    return printable(changedBy.empty() ? what : what + ", changed by " + join(changedBy, " and "));
}

ScriptErrorLog::ScriptErrorLog(fs::path path) : path_(std::move(path)) {
    if (!path_.empty() && isPlainFile(path_)) bytesRead_ = stampOf(path_).value_or(FileStamp()).size;
}

void ScriptErrorLog::takeLine(std::vector<ScriptError>& errors) {
    const std::string line = printable(replaceAll(std::move(line_), "\t", " "));
    line_.clear();
    const std::string lower = lowerCase(line);
    if (messagesGiven_.size() == kMostScriptErrors || !isScriptError(lower)) return;
    const std::string message(withoutLogTags(line));
    if (messagesGiven_.insert(message).second) errors.push_back({message, scriptNamedIn(lower)});
}

std::vector<ScriptError> ScriptErrorLog::readNew(const Workspace* workspace, bool isComplete) {
    std::vector<ScriptError> errors;
    if (path_.empty() || !isPlainFile(path_)) return errors;
    try {
        const InputFile file(path_);
        // The port has begun its log again.
        if (file.size() < bytesRead_) bytesRead_ = 0;
        file.stream(bytesRead_, file.size() - bytesRead_, [&](ByteView piece) {
            for (const char c : asText(piece)) {
                if (c == '\n' || c == '\r') {
                    takeLine(errors);
                } else if (line_.size() < kLongestLogLine) {
                    line_ += c;
                }
            }
            bytesRead_ += piece.size();
        });
    } catch (const Error& error) {
        // While the port runs it may hold the file, or be replacing it. The next call goes on from here.
        if (isComplete) fail("{}: {}", pathText(path_), error.what());
    }
    if (isComplete) takeLine(errors);
    for (ScriptError& error : errors) {
        if (workspace) error.changedBy = layersChanging(*workspace, error.script);
    }
    return errors;
}

}  // namespace lupatch
