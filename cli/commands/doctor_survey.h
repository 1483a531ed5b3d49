// The parts of doctor's report that are about tables and text.
#pragma once

#include "console.h"
#include "doctor/doctor.h"

namespace lupatch::cli {

Json tablesSurveyJson(const TablesSurvey& survey);
Json textSurveyJson(const Diagnosis& diagnosis);

void printTablesSurvey(Console& console, const TablesSurvey& survey);
void printTextSurvey(Console& console, const Diagnosis& diagnosis);

}  // namespace lupatch::cli
