#include "change/assignment.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "lua/string_literal.h"

namespace lupatch {
namespace {

/// In the order of RowCondition::Test, which has the longer signs first.
constexpr std::array<std::string_view, 6> kTestSigns = {"!=", "<=", ">=", "=", "<", ">"};

bool isBlankAt(std::string_view text, size_t at) {
    return at >= text.size() || text[at] == ' ' || text[at] == '\t';
}

bool startsWithCondition(std::string_view text) {
    const auto isInColumnName = [](char c) { return isWordPart(c) || c == '.'; };
    const auto size = static_cast<size_t>(std::ranges::find_if_not(text, isInColumnName) - text.begin());
    const std::string_view rest = trim(text.substr(size));
    return size != 0 && std::ranges::any_of(kTestSigns, [&](std::string_view sign) { return rest.starts_with(sign); });
}

/// The length of one of these words, if it stands at `at` and a condition follows it. Otherwise zero.
size_t keywordAt(std::string_view text, size_t at, std::initializer_list<std::string_view> keywords) {
    for (const std::string_view keyword : keywords) {
        const size_t end = at + keyword.size();
        if (at > 0 && isBlankAt(text, at - 1) && lowerCase(text.substr(at, keyword.size())) == keyword &&
            end < text.size() && isBlankAt(text, end) && startsWithCondition(trim(text.substr(end))))
            return keyword.size();
    }
    return 0;
}

/// Words can have a `#` in them, as in "We're #1". There it starts a comment only if it has a blank on each side.
size_t endOfValue(std::string_view text) {
    const size_t start = std::min(text.find_first_not_of(" \t"), text.size());
    const size_t firstMark = text.find('#', start + quotedLength(text.substr(start)));
    for (size_t at = start + quotedLength(text.substr(start)); at < text.size(); ++at) {
        if (keywordAt(text, at, {"where"}) != 0) return at;
        if (text[at] != '#') continue;
        if (at > 0 && isBlankAt(text, at - 1) && isBlankAt(text, at + 1)) return at;
        if (at != firstMark) continue;
        const NewValue value(text.substr(0, at));
        if (value.isQuoted() || value.suits(DatumType::Number) || value.suits(DatumType::Flag)) return at;
    }
    return text.size();
}

/// `text` is what follows the first `where`.
std::vector<RowCondition> parseConditions(std::string_view text) {
    std::vector<RowCondition> conditions;
    size_t start = 0;
    size_t at = 0;
    while (at < text.size() && text[at] != '#') {
        const size_t keyword = keywordAt(text, at, {"where", "and"});
        if (keyword != 0) conditions.push_back(RowCondition::parse(text.substr(start, at - start)));
        at += std::max({keyword, quotedLength(text.substr(at)), size_t{1}});
        if (keyword != 0) start = at;
    }
    conditions.push_back(RowCondition::parse(text.substr(start, at - start)));
    return conditions;
}

std::vector<std::string> wordsOfLine(std::string_view line) {
    std::vector<std::string> words;
    const std::string spaced = replaceAll(std::string(line), "\t", " ");
    for (const std::string_view word : split(spaced, ' ')) {
        if (!word.empty()) words.emplace_back(word);
    }
    return words;
}

Assignment parseRowLine(std::string_view line) {
    const std::vector<std::string> words = wordsOfLine(line);
    const bool adds = lowerCase(words[0]) == "add";
    const bool hasModel = words.size() >= 4 && lowerCase(words[words.size() - 2]) == "like";
    const size_t dot = words[1].find('.');
    if (dot == std::string::npos || (adds ? !hasModel : words.size() != 2))
        fail("expected {}, but got '{}'",
             adds ? "add TABLE.KEY like ROW, such as add bear.bruno like curly"
                  : "remove TABLE.ROW, such as remove fear.scare_bbq",
             printable(line));
    const std::string table = words[1].substr(0, dot);
    if (!adds) return Assignment::removingRow(table, words[1].substr(dot + 1));
    return Assignment::addingRow(table, join({words.begin() + 1, words.end() - 2}, " ").substr(dot + 1), words.back());
}

}  // namespace

RowCondition RowCondition::parse(std::string_view text) {
    text = trim(text);
    if (!startsWithCondition(text))
        fail("expected a column, then =, !=, < or >, then a value, such as faction=*cop*, but got '{}'",
             printable(text));
    const size_t at = text.find_first_of("!<>=");
    const auto* const sign =
        std::ranges::find_if(kTestSigns, [&](std::string_view one) { return text.substr(at).starts_with(one); });
    const std::string_view operand = trim(text.substr(at + sign->size()));
    if (operand.starts_with('=')) fail("in '{}', write one = and not two", printable(text));
    return {lowerCase(trim(text.substr(0, at))), static_cast<Test>(sign - kTestSigns.data()),
            unquote(operand).value_or(std::string(operand))};
}

std::string RowCondition::text() const {
    const auto isPlain = [](char c) { return isWordPart(c) || c == '*' || c == '.' || c == '-'; };
    const bool isBare = !operand.empty() && std::ranges::all_of(operand, isPlain);
    return column + std::string(kTestSigns.at(static_cast<size_t>(test))) +
           (isBare ? operand : lua::oneLineString(operand));
}

Assignment Assignment::parse(std::string_view text) {
    const size_t equals = text.find('=');
    const std::string_view target = trim(text.substr(0, equals));
    if (equals == std::string_view::npos || target.empty()) {
        fail("expected NAME=VALUE, such as insane.cop=2500, but got '{}'", printable(text));
    }
    return {std::string(target), within(printable(target), [&] { return NewValue(text.substr(equals + 1)); })};
}

Assignment Assignment::addingRow(const std::string& table, const std::string& key, const std::string& model) {
    return {.target = lowerCase(table) + "." + key, .value = NewValue(lowerCase(model)), .action = Action::AddRow};
}

Assignment Assignment::removingRow(const std::string& table, const std::string& row) {
    return {.target = lowerCase(table + "." + row), .value = NewValue(""), .action = Action::RemoveRow};
}

bool Assignment::isRowLine(std::string_view line) {
    if (line.find('=') != std::string_view::npos) return false;
    const std::vector<std::string> words = wordsOfLine(lowerCase(line));
    return words.size() > 1 && (words[0] == "add" || words[0] == "remove");
}

std::optional<Assignment> Assignment::parseLine(std::string_view line) {
    const std::string_view beforeComment = trim(line.substr(0, line.find('#')));
    if (beforeComment.empty()) return std::nullopt;
    if (isRowLine(beforeComment)) return parseRowLine(beforeComment);
    if (beforeComment.find('=') == std::string_view::npos) return parse(beforeComment);
    const size_t start = line.find('=') + 1;
    const size_t end = start + endOfValue(line.substr(start));
    Assignment assignment = parse(line.substr(0, end));
    if (const size_t keyword = keywordAt(line, end, {"where"}))
        assignment.where = parseConditions(line.substr(end + keyword));
    return assignment;
}

std::string Assignment::line() const {
    if (action == Action::AddRow) return fmt::format("add {} like {}", target, value.text());
    if (action == Action::RemoveRow) return "remove " + target;
    const std::string bare = " " + value.text();
    const bool hasMark = bare.find('#') != std::string::npos && !value.suits(DatumType::Number);
    const bool needsQuotes = hasMark || bare.find_first_of("\r\n") != std::string::npos ||
                             endOfValue(bare) != bare.size() ||
                             (!value.isQuoted() && bare.find('"') != std::string::npos);
    std::string text = target + " = " + (needsQuotes ? lua::oneLineString(value.words()) : value.text());
    for (size_t i = 0; i < where.size(); ++i) text += (i == 0 ? " where " : " and ") + where[i].text();
    return text;
}

}  // namespace lupatch
