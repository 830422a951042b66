#pragma once

#include "engine/run/recording/database.hpp"
#include "engine/study/study.hpp"
#include "engine/study/trial.hpp"
#include "engine/support/writer_lock.hpp"

namespace heuriscope {

/// In a study's folder.
inline constexpr const char* kStudyFileName = "results.hsstudy";

struct StoredStudy {
    Study study;
    Outcomes outcomes = {};
};

/// As it stands, even while it runs. Throws InputError.
StoredStudy readStudy(const std::filesystem::path& folder, bool withOutcomes = true);

/// Adds outcomes to a study's file, which is whole after a kill at any moment. Failures throw InputError.
class StudyWriter {
public:
    /// Makes the folder and the file, or else goes on with one that holds this very study.
    StudyWriter(const std::filesystem::path& folder, const Study& study);
    StudyWriter(const StudyWriter&) = delete;
    StudyWriter& operator=(const StudyWriter&) = delete;
    ~StudyWriter();

    void add(const Outcomes& outcomes);

private:
    std::filesystem::path path_;
    WriterLock lock_;
    Database database_;
};

}  // namespace heuriscope
