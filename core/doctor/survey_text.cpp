#include "doctor/survey_text.h"

#include "base/text.h"
#include "game/game_text.h"
#include "lu/language_file.h"
#include "tables/hash_names.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

void countLanguageFiles(const Game& game, TextSurvey& survey) {
    std::set<std::string_view> damaged;
    for (const Problem& problem : game.text().problems()) damaged.insert(problem.file);
    for (const GameFile& file : game.files()) {
        if (file.kind != FileKind::Container) continue;
        const std::string code = lu::languageOfFile(file.name);
        if (code.empty()) {
            if (stemOf(file.name).find('.') != std::string_view::npos) ++survey.filesOfUnknownLanguage;
            continue;
        }
        LanguageSurvey& language = survey.languages[code];
        ++language.files;
        const Script* text = game.text().scriptOf(file);
        if (!text || damaged.contains(file.name)) {
            ++language.damagedFiles;
        } else if (text->values.useCount() == 0) {
            ++language.emptyFiles;
        }
    }
}

void countStrings(const Table& text, TextSurvey& survey) {
    survey.strings = text.rows.size();
    for (const TableRow& row : text.rows) {
        if (!row.aliases.empty()) ++survey.namedStrings;
        if (!row.scripts.empty()) ++survey.usedStrings;
        for (size_t column = 0; column < text.columns.size(); ++column) {
            LanguageSurvey& language = survey.languages[text.columns[column].name];
            ++(row.cells[column].copies.empty() ? language.lacking : language.strings);
        }
    }
}

void countHashes(const Game& game, TextSurvey& survey) {
    std::set<uint32_t> hashes;
    for (const Cell& number : game.tables().numbers().all()) {
        for (const Copy& copy : number.copies()) {
            if (copy.use->isHash) hashes.insert(static_cast<uint32_t>(copy.use->value.bits()));
        }
    }
    survey.hashes = hashes.size();
    const HashNames& names = game.tables().hashNames();
    for (const uint32_t hash : hashes) {
        if (game.text().find(hash)) continue;
        ++survey.hashesWithoutText;
        if (names.anyNameOf(hash).empty()) ++survey.unknownHashes;
    }
}

}  // namespace

TextSurvey surveyText(const Game& game) {
    TextSurvey survey;
    countLanguageFiles(game, survey);
    if (const Table* text = game.tables().find(kTextTable)) countStrings(*text, survey);
    countHashes(game, survey);
    return survey;
}

}  // namespace lupatch
