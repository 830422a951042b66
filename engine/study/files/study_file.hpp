#pragma once

#include "engine/storage/database.hpp"
#include "engine/study/design/trials.hpp"
#include "engine/support/writer_lock.hpp"

namespace heuriscope {

/// In a study's folder.
inline constexpr const char* kStudyFileName = "results.hsstudy";

struct StoredStudy {
    Study study;
    Outcomes outcomes = {};
};

/// Of an instance that a study's runs use, as it was read.
struct InstanceFingerprint {
    std::string instance;
    std::string fingerprint;
};

/// As it stands, even while it runs. Throws InputError.
StoredStudy readStudy(const std::filesystem::path& folder, bool withOutcomes = true);

/// Adds outcomes to a study's file, which is whole after a kill at any moment. Failures throw InputError.
class StudyWriter {
public:
    /// Makes the folder and the file, or else goes on with one that holds this very study on these very
    /// instances. Refused runs are forgotten, so that they are tried again.
    StudyWriter(const std::filesystem::path& folder, const Study& study,
                const std::vector<InstanceFingerprint>& fingerprints);
    ~StudyWriter();

    /// As it is stored, with its instances in the folder.
    [[nodiscard]] const Study& study() const { return study_; }
    /// Whether its first runs were made for format 1, when functions were searched in float by default.
    [[nodiscard]] bool beganInFormat1() const { return beganInFormat1_; }

    void add(const Outcomes& outcomes);

private:
    void requireSameInstances(const Study& stored,
                              const std::vector<InstanceFingerprint>& fingerprints) const;
    void store(const std::vector<InstanceFingerprint>& fingerprints) const;
    void resume(const std::vector<InstanceFingerprint>& fingerprints);

    std::filesystem::path path_;
    WriterLock lock_;
    Database database_;
    Study study_;
    bool beganInFormat1_ = false;
};

}  // namespace heuriscope
