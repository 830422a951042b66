#pragma once

#include "engine/run/state/snapshot.hpp"
#include "engine/storage/database.hpp"

namespace heuriscope {

inline constexpr const char* kRunFileEnding = ".hsrun";

/// An iteration that has a frame.
struct Moment {
    std::int64_t iteration = 0;
    double seconds = 0;
};

/// The same run with another seed.
struct Repeat {
    std::uint64_t seed = 0;
    std::vector<CurvePoint> curve;  ///< Only iteration, evaluations, seconds and best.
};

/// What a list of runs shows. It is quick to read.
struct RunSummary {
    std::string created;      ///< ISO 8601, in UTC.
    std::string problem;      ///< Its name.
    std::string fingerprint;  ///< Equal for runs whose costs compare.
    std::string algorithm;
    std::string hardware;
    std::optional<double> cost = {};
};

/// Reads a run file as it was on opening, even while it is being recorded. Keep it only briefly, since the
/// recorder cannot tidy up meanwhile. Every failure throws an InputError that names the file.
class RunFile {
public:
    explicit RunFile(const std::filesystem::path& path);

    /// Reads the whole file to look for damage.
    void verify() const;

    [[nodiscard]] RunSummary summary() const;
    /// With its edits, and from the first frame on with every `auto` settled.
    [[nodiscard]] RunSpec spec() const;
    /// As it was first given, with no edits.
    [[nodiscard]] RunSpec askedSpec() const;
    /// Null for a function.
    [[nodiscard]] std::shared_ptr<const Instance> instance() const;
    [[nodiscard]] Problem problem() const;
    [[nodiscard]] std::vector<Moment> moments() const;
    [[nodiscard]] std::vector<Repeat> repeats() const;

    /// As far as the run got, with no stop reason if it was killed. None if that was during set-up.
    [[nodiscard]] std::optional<Snapshot> latest(const Problem& problem) const;
    /// The last frame at or before `iteration`. It takes its spec and curve from a later snapshot.
    [[nodiscard]] Snapshot frame(const Problem& problem, std::int64_t iteration, const Snapshot& later) const;
    /// The last one at or before `iteration`.
    [[nodiscard]] std::optional<StateArchive> checkpoint(std::int64_t iteration) const;

private:
    template <class Read>
    auto guarded(Read read) const;
    [[nodiscard]] RunSpec specIn(std::string_view query, std::vector<Edit> edits) const;
    [[nodiscard]] std::vector<CurvePoint> curvePoints(std::int64_t first, std::int64_t last) const;

    Database database_;
};

}  // namespace heuriscope
