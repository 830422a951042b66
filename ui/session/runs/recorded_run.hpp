#pragma once

#include <QString>

#include "engine/storage/runs/run_file.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// A run file, read as far as its last frame.
struct RecordedRun {
    QString path;
    RunSummary summary;
    RunSpec asked;  ///< With its `auto`s still open.
    Frame frame;
    std::vector<Repeat> repeats;
};

/// Throws InputError.
RecordedRun loadRecordedRun(const QString& path);

}  // namespace heuriscope::ui
