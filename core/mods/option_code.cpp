#include "mods/option_code.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/lexer.h"
#include "lua/string_literal.h"
#include "mods/mod_file.h"
#include "patch/code_runs.h"

namespace lupatch {
namespace {

using lua::Token;
using patch::CodeRun;

/// A larger whole number is a hash, which nobody tunes.
constexpr uint64_t kLargestTunedInteger = 1U << 24;

/// Calls `rewrite` for all code of the mod, with its file. Code that it gives back unchanged keeps its very text.
void rewriteCodeOf(Mod& mod, const std::function<std::string(const CodeRun&, const std::string&)>& rewrite) {
    const std::vector<std::string> files = patchFileNames(mod);
    for (size_t i = 0; i < files.size(); ++i) {
        std::string& text = mod.patches[i].text;
        if (mod.patches[i].form != ModPatch::Form::Patch) {
            text = rewrite({fmt::format("\n{}", text), 0, true}, files[i]).substr(1);
            continue;
        }
        bool isChanged = false;
        std::string rewritten = patch::rewriteWrittenCode(text, [&](const CodeRun& run) {
            std::string code = rewrite(run, files[i]);
            isChanged = isChanged || code != run.code;
            return code;
        });
        if (isChanged) text = std::move(rewritten);
    }
    for (LineEdit& edit : mod.lineEdits) {
        for (LineEdit::Hunk& hunk : edit.hunks) {
            if (hunk.newLines.empty()) continue;
            // Where such a hunk goes is not known here, so its indentation has to tell.
            const auto first =
                std::ranges::find_if(hunk.newLines, [](const std::string& line) { return !trim(line).empty(); });
            const bool isAtTop = first != hunk.newLines.end() && (*first)[0] != ' ' && (*first)[0] != '\t';
            const std::string code =
                rewrite({"\n" + join(hunk.newLines, "\n"), 0, isAtTop}, edit.file + "/" + edit.script);
            const std::vector<std::string_view> lines = split(std::string_view(code).substr(1), '\n');
            hunk.newLines.assign(lines.begin(), lines.end());
        }
    }
}

/// Code that an option's literal replaces.
struct OptionSpot {
    std::string name;
    size_t at = 0;
    size_t end = 0;
    size_t line = 0;
    /// Only for an assignment to a global in capitals, and none if that is not one of a literal at the top level.
    std::optional<Datum> literal;
    bool isCall = false;
};

class SpotFinder {
public:
    explicit SpotFinder(const CodeRun& run) : run_(run), tokens_(lua::codeTokens(run.code)) {}

    std::vector<OptionSpot> find() const {
        std::vector<OptionSpot> spots;
        int depth = run_.isAtTopLevel ? 0 : 1;
        for (size_t i = 0; i < tokens_.size(); ++i) {
            depth += isAnyOf(i, {"function", "if", "do", "repeat", "(", "{", "["}) ? 1 : 0;
            depth -= isAnyOf(i, {"end", "until", ")", "}", "]"}) ? 1 : 0;
            const std::string_view name = tokens_[i].text;
            if (tokens_[i].type != Token::Type::Name || isAnyOf(i - 1, {".", ":", "local", "function"})) continue;
            if (name == "OPTION") {
                if (std::optional<OptionSpot> call = callAt(i)) spots.push_back(std::move(*call));
            } else if (isAnyOf(i + 1, {"="}) && upperCase(name) == name && lowerCase(name) != name) {
                spots.push_back(assignmentAt(i, depth == 0 && !isAnyOf(i - 1, {","})));
            }
        }
        return spots;
    }

private:
    bool isAnyOf(size_t i, std::initializer_list<std::string_view> texts) const {
        return i < tokens_.size() && std::ranges::count(texts, tokens_[i].text) != 0;
    }
    size_t endOf(size_t i) const { return tokens_[i].at + tokens_[i].text.size(); }
    size_t lineOf(size_t i) const { return run_.lineBefore + tokens_[i].line - 1; }

    std::optional<OptionSpot> callAt(size_t i) const {
        const bool hasBrackets = isAnyOf(i + 1, {"("}) && isAnyOf(i + 3, {")"});
        const size_t argument = i + (hasBrackets ? 2 : 1);
        if (argument >= tokens_.size() || tokens_[argument].type != Token::Type::String) return std::nullopt;
        return OptionSpot{lowerCase(lua::stringValue(tokens_[argument].text)),
                          tokens_[i].at,
                          endOf(argument + (hasBrackets ? 1 : 0)),
                          lineOf(i),
                          std::nullopt,
                          true};
    }

    OptionSpot assignmentAt(size_t i, bool isStatementAtTop) const {
        OptionSpot spot{.name = lowerCase(tokens_[i].text), .line = lineOf(i)};
        const bool isNegative = isAnyOf(i + 2, {"-"});
        const size_t last = i + (isNegative ? 3 : 2);
        if (!isStatementAtTop || last >= tokens_.size() || isAnyOf(last + 1, {"and", "or"})) return spot;
        if (last + 1 < tokens_.size() && tokens_[last + 1].type == Token::Type::Symbol && !isAnyOf(last + 1, {";"}))
            return spot;
        spot.at = tokens_[i + 2].at;
        spot.end = endOf(last);
        const Token& value = tokens_[last];
        if (value.type == Token::Type::Number) {
            const std::optional<Number> number = Number::parse(fmt::format("{}{}", isNegative ? "-" : "", value.text));
            const bool isHash =
                number && number->kind() == Kind::Integer && !isNegative && number->bits() > kLargestTunedInteger;
            if (number && !isHash) spot.literal = *number;
        } else if (value.type == Token::Type::String && !isNegative) {
            spot.literal = Datum(DatumType::String, ensureUtf8(lua::stringValue(value.text)));
        } else if (isAnyOf(last, {"true", "false"}) && !isNegative) {
            spot.literal = Datum(DatumType::Flag, std::string(value.text));
        }
        return spot;
    }

    const CodeRun& run_;
    std::vector<Token> tokens_;
};

/// The comment at the end of its line, or else the one that has the line above to itself.
std::string commentOn(const OptionSpot& spot, const CodeRun& run) {
    const std::vector<std::string_view> lines = split(run.code, '\n');
    const size_t end = std::min(run.code.find('\n', spot.end), run.code.size());
    std::string_view comment = trim(std::string_view(run.code).substr(spot.end, end - spot.end));
    if (comment.starts_with(';')) comment = trim(comment.substr(1));
    if (!comment.starts_with("--")) comment = trim(lines.at(spot.line - run.lineBefore - 1));
    if (!comment.starts_with("--")) return {};
    return printable(trim(comment.substr(std::min(comment.find_first_not_of('-'), comment.size()))));
}

std::string literalOf(const Datum& value, bool standsAlone) {
    const bool isString = value.type() == DatumType::String;
    const std::string text = isString ? lua::oneLineString(value.text()) : value.text();
    return standsAlone || (!isString && !text.starts_with('-')) ? text : "(" + text + ")";
}

}  // namespace

std::vector<ModOption> constantsOf(const Mod& mod) {
    std::vector<ModOption> constants;
    std::set<std::string> variables;
    std::set<std::pair<std::string, std::string>> namesInFiles;
    Mod code{.patches = mod.patches, .lineEdits = mod.lineEdits};
    rewriteCodeOf(code, [&](const CodeRun& run, const std::string& file) {
        for (const OptionSpot& spot : SpotFinder(run).find()) {
            if (spot.isCall) continue;
            // A mod may set one constant alike in several copies of a script, or for each game.
            const auto known = std::ranges::find(constants, spot.name, &ModOption::name);
            if (!spot.literal || !namesInFiles.emplace(spot.name, file).second ||
                (known != constants.end() && known->initial != spot.literal)) {
                variables.insert(spot.name);
            } else if (known == constants.end()) {
                constants.push_back({.name = spot.name, .initial = *spot.literal, .help = commentOn(spot, run)});
            }
        }
        return run.code;
    });
    std::erase_if(constants, [&](const ModOption& option) { return variables.contains(option.name); });
    return constants;
}

std::vector<std::pair<std::string, std::string>> optionsCalledIn(const Mod& mod) {
    std::vector<std::pair<std::string, std::string>> calls;
    Mod code{.patches = mod.patches};
    rewriteCodeOf(code, [&](const CodeRun& run, const std::string& file) {
        for (const OptionSpot& spot : SpotFinder(run).find()) {
            if (spot.isCall) calls.emplace_back(spot.name, fmt::format("{}, line {}", file, spot.line));
        }
        return run.code;
    });
    return calls;
}

void writeOptionsIntoCode(Mod& mod, const std::map<std::string, Datum>& values) {
    const std::vector<ModOption> constants = constantsOf(mod);
    rewriteCodeOf(mod, [&](const CodeRun& run, const std::string& /*file*/) {
        std::string code;
        size_t done = 0;
        for (const OptionSpot& spot : SpotFinder(run).find()) {
            const auto value = values.find(spot.name);
            if (value == values.end()) continue;
            const bool isOtherConstant = spot.literal && *spot.literal != value->second &&
                                         spot.literal->type() == value->second.type() &&
                                         std::ranges::count(constants, spot.name, &ModOption::name) != 0;
            if (!spot.isCall && !isOtherConstant) continue;
            const std::string_view rest = std::string_view(run.code).substr(spot.end);
            const std::string_view next = rest.substr(std::min(rest.find_first_not_of(" \t\n"), rest.size()), 1);
            code.append(run.code, done, spot.at - done);
            const bool standsAlone = !code.ends_with('-') && next != ":" && next != "^" && next != "[";
            code += literalOf(value->second, standsAlone);
            if (!rest.empty() && (isWordPart(rest[0]) || rest[0] == '.')) code += ' ';
            done = spot.end;
        }
        return code.append(run.code, done);
    });
}

}  // namespace lupatch
