#pragma once

#include "ui/plots/axis.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// A rectangle in two of a function's variables, with the others held where they are in `through`.
struct LandscapeCut {
    int across = 0;
    int up = 0;  ///< The same as `across` for a function of one variable.
    Range x;
    Range y;
    std::vector<double> through;  ///< Zero for the two that vary.

    [[nodiscard]] bool isCurve() const { return across == up; }
    bool operator==(const LandscapeCut&) const = default;
};

/// A function's scores on a grid over a cut, in rows from the top. If it is maximised they have the
/// sign of its values, so that its best points are peaks.
struct Landscape {
    LandscapeCut cut;
    int columns = 0;
    int rows = 0;
    std::vector<double> scores;
    /// For each score, the share of the others that are lower; negative where there is no value. Colouring by
    /// this shows the shape of any function, however steep.
    std::vector<float> heights;
    bool hasGaps = false;        ///< Whether any place has no value.
    std::vector<double> ranked;  ///< A sample of the scores, in order.
    std::vector<double> levels;  ///< Round scores for the contours, in order, and closer in the valleys.

    /// For any score that is a number.
    [[nodiscard]] float heightOf(double score) const;
    /// The index of the nearest point of the grid.
    [[nodiscard]] int cellAt(double x, double y) const;
};

/// A variable's bounds, widened if it is fixed.
Range rangeOf(const FunctionProblem& function, int variable);

/// −1 if searches minimise its negated value, and otherwise 1.
double signOfScores(const FunctionProblem& function);
/// As a search has it; NaN if that point is infeasible.
double scoreOfBest(const Snapshot& run);
/// Such as "Cost 3.5", "Value 12" or "Infeasible".
QString describeScore(const FunctionProblem& function, double score);

/// Takes about 50 ms at most: a slow function gets a coarser grid than `side` points each way.
Landscape surveyLandscape(const FunctionProblem& function, const LandscapeCut& cut, int side = 420);

}  // namespace heuriscope::ui
