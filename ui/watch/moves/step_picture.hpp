#pragma once

#include <QString>

#include "engine/routing/probes/move_report.hpp"

namespace heuriscope::ui {

QString moveName(MoveKind kind);

/// What one step of a trace does to the route, in edges and in words.
struct StepPicture {
    using Edges = std::vector<std::pair<City, City>>;

    StepPicture(const RoutingProblem& problem, const Trace& trace, int step);

    Tour before;
    Edges removed;
    Edges added;
    QString name;
    QString effect;  ///< Such as "gains 120".
    QString place;   ///< Which search, iteration and step, and the costs.
    Cost change = 0;
};

}  // namespace heuriscope::ui
