// A study's results as plain files. Each function throws InputError.
#pragma once

#include "engine/study/files/own_files.hpp"
#include "engine/study/files/study_text.hpp"
#include "engine/study/runner.hpp"

namespace heuriscope {

/// Also takes for its own those that a version which kept no list wrote beside the folder's results.
OwnFiles ownFilesIn(const std::filesystem::path& folder);

/// Throws before a long study, rather than after it, if its main files would replace a foreign one. `source`
/// is the file that the study came from.
void requireRoomForResults(const std::filesystem::path& folder, const std::filesystem::path& source = {});

/// study.json, report.md and runs.csv; each chart's CSV; each table as CSV, Markdown and LaTeX; and `more`. A
/// study.json that is foreign, or is the `source`, stays as it is; any other foreign file is an error.
void writeResults(const std::filesystem::path& folder, const StudyProgress& progress,
                  const std::filesystem::path& source = {}, NamedFiles more = {});

struct Lesson {
    std::string name;
    Study study;
};

/// The studies that ship inside the program, in the order of teaching.
std::vector<Lesson> lessons(bool quick = false);

/// From a file or, if there is none, the lesson of that name. A file's instances may lie beside it.
Study loadStudy(const std::string& source, bool quick);

}  // namespace heuriscope
