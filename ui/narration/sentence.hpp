// What a run is doing, for a reader who does not know its algorithm.
#pragma once

#include <QString>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// One plain sentence on the moment in the frame.
QString sentenceFor(const Frame& frame);

/// What the map shows at that moment, which is not always the best route.
QString mapTitleFor(const Frame& frame);

}  // namespace heuriscope::ui
