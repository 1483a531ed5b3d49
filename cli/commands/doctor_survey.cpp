#include "commands/doctor_survey.h"

#include "base/text.h"
#include "table.h"

namespace lupatch::cli {
namespace {

std::vector<std::string> typeNamesOf(const ColumnSurvey& column) {
    std::vector<std::string> names;
    for (const DatumType type : column.types) names.emplace_back(typeName(type));
    return names;
}

std::string recordTypeText(uint32_t type) {
    return fmt::format("0x{:08X}", type);
}

Json tableSurveyJson(const TableSurvey& table) {
    Json json = {{"name", table.name},
                 {"rows", table.rows},
                 {"level_rows", table.levelRows},
                 {"unnamed_rows", table.unnamedRows},
                 {"columns", Json::array()},
                 {"other_columns", table.otherColumns},
                 {"calls_by_last_argument", Json::object()},
                 {"near_misses", table.nearMisses},
                 {"scripts_without_rows", table.scriptsWithoutRows}};
    for (const ColumnSurvey& column : table.columns) {
        json["columns"].push_back({{"name", column.name},
                                   {"filled", column.filled},
                                   {"computed", column.computed},
                                   {"out_of_range", column.outOfRange},
                                   {"types", typeNamesOf(column)}});
    }
    for (const auto& [last, calls] : table.callsByLastArgument)
        json["calls_by_last_argument"][std::to_string(last)] = calls;
    return json;
}

/// A line for each way in which the table is less than the catalog expects.
void addSurveyDetails(const TableSurvey& survey, Table& table) {
    std::map<std::string, std::vector<std::string>> columnsByRemark;
    for (const ColumnSurvey& column : survey.columns) {
        const auto remark = [&](const char* words, size_t rows) {
            columnsByRemark[words].push_back(fmt::format("{} ({})", column.name, rows));
        };
        const size_t written = column.filled + column.computed;
        if (written == 0) columnsByRemark["missing"].push_back(column.name);
        if (written != 0 && written < survey.rows) remark("in only some rows", written);
        if (column.computed != 0) remark("computed", column.computed);
        if (column.outOfRange != 0) remark("outside the known range", column.outOfRange);
        if (!column.types.empty() && column.types != std::set{DatumType::Number})
            columnsByRemark[join(typeNamesOf(column), " or ")].push_back(column.name);
    }
    for (const auto& [remark, columns] : columnsByRemark) table.addDetail(remark + ": " + join(columns, ", "));
    std::vector<std::string> calls;
    for (const auto& [last, count] : survey.callsByLastArgument) calls.push_back(fmt::format("{} ({})", last, count));
    if (!calls.empty()) table.addDetail("arguments in a call: " + listSome(calls));
}

}  // namespace

Json tablesSurveyJson(const TablesSurvey& survey) {
    Json json = {{"catalog", Json::array()},
                 {"by_shape", {{"tables", survey.tablesByShape}, {"rows", survey.rowsByShape}}}};
    for (const TableSurvey& table : survey.ofCatalog) json["catalog"].push_back(tableSurveyJson(table));
    return json;
}

Json textSurveyJson(const Diagnosis& diagnosis) {
    const TextSurvey& survey = diagnosis.text;
    Json json = {{"languages", Json::object()},
                 {"files_of_unknown_language", survey.filesOfUnknownLanguage},
                 {"text_records_elsewhere", diagnosis.textRecordsElsewhere},
                 {"other_records", Json::object()},
                 {"strings", survey.strings},
                 {"named_strings", survey.namedStrings},
                 {"used_strings", survey.usedStrings},
                 {"hashes", survey.hashes},
                 {"hashes_without_text", survey.hashesWithoutText},
                 {"unknown_hashes", survey.unknownHashes}};
    for (const auto& [code, language] : survey.languages) {
        json["languages"][code] = {{"files", language.files},
                                   {"damaged_files", language.damagedFiles},
                                   {"empty_files", language.emptyFiles},
                                   {"strings", language.strings},
                                   {"lacking", language.lacking}};
    }
    for (const auto& [type, count] : diagnosis.otherRecordsInLanguageFiles)
        json["other_records"][recordTypeText(type)] = count;
    return json;
}

void printTablesSurvey(Console& console, const TablesSurvey& survey) {
    console.line("");
    Table table(
        {"TABLE", ">ROWS", ">UNNAMED", ">LEVEL ROWS", ">COLUMNS", ">OTHERS", ">NEAR MISSES", ">SILENT SCRIPTS"});
    std::vector<std::string> absent;
    for (const TableSurvey& it : survey.ofCatalog) {
        if (it.rows + it.nearMisses + it.scriptsWithoutRows == 0) {
            absent.push_back(it.name);
            continue;
        }
        const auto filled = std::ranges::count_if(it.columns, [](const ColumnSurvey& one) { return one.filled != 0; });
        table.add({it.name, std::to_string(it.rows), std::to_string(it.unnamedRows), std::to_string(it.levelRows),
                   fmt::format("{} of {}", filled, it.columns.size()), std::to_string(it.otherColumns),
                   std::to_string(it.nearMisses), std::to_string(it.scriptsWithoutRows)});
        addSurveyDetails(it, table);
    }
    table.print(console);
    if (!absent.empty()) console.line("No sign of the tables: {}.", join(absent, ", "));
    console.line("Found by their shape: {}, with {}.", counted(survey.tablesByShape, "table"),
                 counted(survey.rowsByShape, "row"));
}

void printTextSurvey(Console& console, const Diagnosis& diagnosis) {
    const TextSurvey& survey = diagnosis.text;
    console.line("");
    Table table({"LANGUAGE", ">FILES", ">DAMAGED", ">EMPTY", ">STRINGS", ">LACKING"});
    for (const auto& [code, language] : survey.languages) {
        table.add({code, std::to_string(language.files), std::to_string(language.damagedFiles),
                   std::to_string(language.emptyFiles), std::to_string(language.strings),
                   std::to_string(language.lacking)});
    }
    table.print(console);
    console.line("Strings of text: {}, of which {} have a known name and {} are used by a script.", survey.strings,
                 survey.namedStrings, survey.usedStrings);
    console.line("Hashes in scripts: {}, of which {} have no text, and {} of those no name either.", survey.hashes,
                 survey.hashesWithoutText, survey.unknownHashes);
    if (survey.filesOfUnknownLanguage != 0)
        console.line("Named like a language file, with no language's code: {}.",
                     counted(survey.filesOfUnknownLanguage, "file"));
    if (diagnosis.textRecordsElsewhere != 0)
        console.line("Not read, as outside the language files: {} of text.",
                     counted(diagnosis.textRecordsElsewhere, "record"));
    std::vector<std::string> others;
    for (const auto& [type, count] : diagnosis.otherRecordsInLanguageFiles)
        others.push_back(fmt::format("{} of type {}", count, recordTypeText(type)));
    if (!others.empty()) console.line("Other records in language files: {}.", listSome(others));
}

}  // namespace lupatch::cli
