#pragma once

#include <QString>

#include "engine/run/state/run_spec.hpp"

namespace heuriscope::ui {

/// Runs the spec to its stop rule in a window with default settings, and saves that window as a PNG.
/// A run file or a study is only shown. Needs a QApplication. Throws InputError, or another for a failure.
void runForScreenshot(const RunSpec& spec, const QString& record, const QString& path, bool presents = false);

}  // namespace heuriscope::ui
