#include "score/check_text.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/game_text.h"

namespace lupatch::score {
namespace {

/// Longer than any tag, and short enough that a string full of opening brackets is still read quickly.
constexpr size_t kLongestMark = 200;

/// For text that starts with `%`. Empty if that is only a per cent sign.
std::string_view percentMark(std::string_view text) {
    const size_t end = std::min(text.find_first_not_of("0123456789.$l", 1), text.size());
    if (end < text.size() && std::string_view("sSdiufxXc").find(text[end]) != std::string_view::npos)
        return text.substr(0, end + 1);
    const size_t digitsEnd = std::min(text.find_first_not_of("0123456789", 1), text.size());
    return digitsEnd > 1 ? text.substr(0, digitsEnd) : std::string_view();
}

/// The mark that the text starts with, or nothing.
std::string markAtStart(std::string_view text) {
    if (text[0] == '%') return std::string(percentMark(text));
    const size_t kind = std::string_view("{<[$").find(text[0]);
    if (kind == std::string_view::npos) return {};
    const char closer = std::string_view("}>]$")[kind];
    const size_t close = text.find(closer, 1);
    if (close == std::string_view::npos) return {};
    std::string_view name = text.substr(1, close - 1);
    if (closer == '>' || closer == ']') name = name.substr(0, name.find_first_of(closer == '>' ? " =" : "="));
    const auto isNamePart = [](char c) {
        return isWordPart(c) || std::string_view("/:.#-").find(c) != std::string_view::npos;
    };
    if (!std::ranges::all_of(name, isNamePart) || (name.empty() && closer != '}')) return {};
    return text[0] + std::string(name) + closer;
}

std::vector<std::string> marksOnlyIn(const std::vector<std::string>& marks, const std::vector<std::string>& others) {
    std::vector<std::string> rest;
    std::set_difference(marks.begin(), marks.end(), others.begin(), others.end(), std::back_inserter(rest));
    return rest;
}

/// How a string would be read as a format of printf.
struct PercentSigns {
    /// The placeholders that are filled in the order in which they stand, unlike `%1` and `%1$s`.
    std::vector<std::string> inOrder;
    size_t lone = 0;
    bool isFormat = false;
};

PercentSigns percentSignsIn(std::string_view words) {
    PercentSigns signs;
    for (size_t at = words.find('%'); at != std::string_view::npos; at = words.find('%', at + 1)) {
        const bool isDoubled = words.substr(at, 2) == "%%";
        const std::string_view mark = percentMark(words.substr(at, kLongestMark));
        if (isDoubled) ++at;
        if (!isDoubled && mark.empty()) {
            ++signs.lone;
            continue;
        }
        signs.isFormat = true;
        if (!isDoubled && !isDigit(mark.back()) && mark.find('$') == std::string_view::npos)
            signs.inOrder.emplace_back(mark);
    }
    return signs;
}

void checkPercentSigns(const Use& original, const std::string& words, std::set<Finding>& findings) {
    const PercentSigns before = percentSignsIn(original.text);
    const PercentSigns after = percentSignsIn(words);
    const auto warn = [&](const std::string& what) {
        findings.insert({false, original.name + " " + what, {original.name}});
    };
    if (before.inOrder != after.inOrder && std::ranges::is_permutation(before.inOrder, after.inOrder)) {
        warn(fmt::format("has its placeholders in the order {}, but the game may fill them in as {}",
                         listSome(after.inOrder), listSome(before.inOrder)));
    }
    if (before.isFormat && after.lone > before.lone)
        warn("has a lone %, which the game may take for a placeholder. Write %% for the sign itself");
}

void checkMarks(const Use& original, const std::string& words, std::set<Finding>& findings) {
    checkPercentSigns(original, words, findings);
    const std::vector<std::string> before = marksIn(original.text);
    const std::vector<std::string> after = marksIn(words);
    std::vector<std::string> parts;
    if (const auto dropped = marksOnlyIn(before, after); !dropped.empty())
        parts.push_back("drops " + listSome(dropped));
    if (const auto added = marksOnlyIn(after, before); !added.empty()) parts.push_back("adds " + listSome(added));
    if (parts.empty()) return;
    findings.insert({false,
                     fmt::format("{} {}, which the game may take for a placeholder or a markup tag", original.name,
                                 join(parts, " and ")),
                     {original.name}});
}

void checkStringCopies(const std::vector<Copy>& copies, const Edits& edits, std::set<Finding>& findings) {
    std::map<std::string, std::vector<std::string>> filesByWords;
    for (const Copy& copy : copies) {
        const std::string words = edits.datumOf(copy).text();
        if (copy.original && copy.original->text != words) checkMarks(*copy.original, words, findings);
        filesByWords[words].push_back(copy.file->name);
    }
    if (filesByWords.size() < 2) return;
    std::vector<std::string> parts;
    for (const auto& [words, files] : filesByWords)
        parts.push_back(fmt::format("\"{}\" in {}", printable(words), listSome(files, 3)));
    findings.insert({false,
                     fmt::format("the copies of {} differ, and the screen decides which is shown: {}",
                                 copies[0].use->name, join(parts, "; ")),
                     {copies[0].use->name}});
}

bool mayHaveChangedText(const Game& game, const Edits& edits) {
    const auto isChangedLanguageFile = [](const GameFile& file) { return file.textDigest != file.originalTextDigest; };
    const auto isText = [](const auto& entry) { return entry.second.value.type() == DatumType::Text; };
    return std::ranges::any_of(game.files(), isChangedLanguageFile) ||
           std::ranges::any_of(edits.layer().values, isText);
}

}  // namespace

std::vector<std::string> marksIn(std::string_view words) {
    std::vector<std::string> marks;
    for (size_t at = 0; at < words.size(); ++at) {
        if (words.substr(at, 2) == "%%") {
            ++at;
        } else if (std::string mark = markAtStart(words.substr(at, kLongestMark)); !mark.empty()) {
            at += mark.size() - 1;
            marks.push_back(std::move(mark));
        }
    }
    std::ranges::sort(marks);
    return marks;
}

std::vector<Finding> checkText(const Game& game, const Edits& edits) {
    if (!mayHaveChangedText(game, edits)) return {};
    std::set<Finding> findings;
    std::set<StringName> added;
    for (const GameString& string : game.text().strings()) {
        for (const std::vector<Copy>& copies : string.copiesByLanguage) {
            const auto isEdited = [&](const Copy& copy) { return copy.isChanged() || edits.has(copy); };
            if (std::ranges::none_of(copies, isEdited)) continue;
            checkStringCopies(copies, edits, findings);
            if (!game.text().originalWordsOf(string.hash)) added.insert({string.hash, copies[0].script->name});
        }
    }
    for (Finding& finding : checkAddedStrings(game, added)) findings.insert(std::move(finding));
    return {findings.begin(), findings.end()};
}

std::vector<Finding> checkAddedStrings(const Game& game, const std::set<StringName>& added) {
    std::map<uint32_t, std::vector<std::string>> namesByHash;
    for (const StringName& name : added) namesByHash[name.hash].push_back(name.text());
    std::vector<Finding> findings;
    for (auto& entry : namesByHash) {
        const uint32_t hash = entry.first;
        std::vector<std::string> lacking = game.text().languages();
        std::erase_if(lacking, [&](const std::string& language) {
            return added.contains({hash, language}) || game.text().wordsOf(hash, language) != nullptr;
        });
        if (lacking.empty()) continue;
        findings.push_back({false,
                            fmt::format("the added string text.{:08x} has no words in {}", hash, join(lacking, ", ")),
                            std::move(entry.second)});
    }
    return findings;
}

}  // namespace lupatch::score
