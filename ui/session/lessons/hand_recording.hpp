#pragma once

#include <QString>

#include "engine/probes/marked_edges.hpp"
#include "engine/run/state/snapshot.hpp"

namespace heuriscope::ui {

/// Writes the making of a tour by hand as a run file, with a frame for each city and each move. The file is
/// whole and closed after every call. Failures throw as those of RunWriter do, and leave `latest` right.
class HandRecording {
public:
    HandRecording(QString path, RunSpec spec, Problem problem);

    /// The first whole tour, with the second at which each of its cities was added; none if it was given.
    void begin(const Tour& tour, const std::vector<double>& seconds);
    /// One more iteration. The run's result is the best tour that it has had.
    void add(const Tour& tour, double seconds);
    /// The same, with this picture, and without writing.
    void advance(const Tour& tour, double seconds, MarkedEdges picture);

    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] const Snapshot& latest() const { return latest_; }

private:
    QString path_;
    Problem problem_;
    Snapshot latest_;
};

}  // namespace heuriscope::ui
