// Tries all that lupatch does on a game, in memory. The result holds no game data and no path, so it can be shared.
#pragma once

#include "app/workspace.h"
#include "doctor/survey_tables.h"
#include "doctor/survey_text.h"

namespace lupatch {

struct Tally {
    size_t passed = 0;
    size_t tried = 0;

    void add(bool pass, size_t count = 1) {
        passed += pass ? count : 0;
        tried += count;
    }

    void operator+=(const Tally& other) {
        passed += other.passed;
        tried += other.tried;
    }
};

/// The search for bytecode in the containers' records of every type.
struct BytecodeSearch {
    size_t records = 0;
    /// Records that hold bytecode though their type is not that of scripts.
    size_t ofOtherTypes = 0;
    /// Records with bytecode that no command lists as a script. Each is also a fault.
    size_t unlisted = 0;
};

struct Diagnosis {
    /// How many files there are of each format.
    std::map<std::string, size_t> formats;
    Tally filesRebuilt;
    Tally filesEdited;
    /// Every copy of every script, edited by a ship and read back from the new file.
    Tally scriptsEdited;
    /// Every copy of every string of the game's text, in the same way.
    Tally stringsEdited;
    Tally languageFilesEdited;
    /// The flags, strings and symbols in the catalog's tables. Identical scripts count once.
    Tally wordCellsEdited;
    /// Every copy of every texture that is understood, made again from its levels.
    Tally texturesRebuilt;
    /// Records that have the type of textures and are not understood. They are left alone, and are no fault.
    size_t otherTextureRecords = 0;
    BytecodeSearch bytecodeSearch;
    TablesSurvey tables;
    TextSurvey text;
    /// Records of text in containers that are not named as language files are.
    size_t textRecordsElsewhere = 0;
    /// How many records of language files hold neither text nor a script, by their type.
    std::map<uint32_t, size_t> otherRecordsInLanguageFiles;
    /// These three count identical scripts once.
    Tally scriptsRebuilt;
    Tally functionsExact;
    Tally valuesEdited;
    /// An inexact function is no fault, since it is marked as such.
    std::vector<Problem> faults;
};

Diagnosis diagnose(const WorkspacePointer& workspace, const Feedback& feedback = {});

}  // namespace lupatch
