// A study's results as plain files. Each function throws InputError.
#pragma once

#include "engine/study/runner.hpp"

namespace heuriscope {

/// One that `parseStudy` reads, and that makes the same runs.
std::string studyText(const Study& study);

/// study.json, report.md and runs.csv; each chart's CSV; and each table as CSV, Markdown and LaTeX.
void writeResults(const std::filesystem::path& folder, const Study& study, const StudyProgress& progress);

struct Lesson {
    std::string name;
    Study study;
};

/// The studies that ship inside the program, in the order of teaching.
std::vector<Lesson> lessons(bool quick = false);

/// From a file or, if there is none, the lesson of that name. A file's instances may lie beside it.
Study loadStudy(const std::string& source, bool quick);

}  // namespace heuriscope
