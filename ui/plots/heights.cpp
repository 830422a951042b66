#include "ui/plots/heights.hpp"

#include <algorithm>

#include "ui/support/format.hpp"

namespace heuriscope::ui {

Heights::Heights(const Scene& scene, const std::vector<CurvePoint>& points, Ordinate ordinate)
    : base_(points.back().best), isLog_(ordinate == Ordinate::logGap) {
    if (const FunctionProblem* function = scene.problem.as<FunctionProblem>()) {
        suitFunction(*function, points, ordinate);
    } else {
        suitRoutes(scene, ordinate);
    }
}

double Heights::operator()(double value) const {
    const double height = std::clamp((value - base_) * factor_, -kLargestPlotted, kLargestPlotted);
    return isLog_ ? std::log10(std::max(height, floor_)) : height;
}

void Heights::suitRoutes(const Scene& scene, Ordinate ordinate) {
    axis_ = {"Gap to best found (%)", {}, isLog_ ? Axis::Scale::logPercent : Axis::Scale::linear};
    const auto& reference = scene.reference;
    if (reference) known_ = static_cast<double>(reference->value);
    if (reference && (!isLog_ || base_ >= *known_)) {
        base_ = *known_;
        axis_.title = reference->optimal ? "Gap to optimum (%)" : "Gap to best known (%)";
    }
    factor_ = base_ > 0 ? 100 / base_ : 0;
    if (ordinate != Ordinate::cost) return;
    axis_.title = "Cost (" + distanceUnit(scene.routing().instance()) + ")";
    base_ = 0;
    factor_ = 1;
}

void Heights::suitFunction(const FunctionProblem& function, const std::vector<CurvePoint>& points,
                           Ordinate ordinate) {
    axis_ = {function.maximises() ? "Value below the best found" : "Cost above the best found",
             {},
             isLog_ ? Axis::Scale::log : Axis::Scale::linear};
    if (function.leastValue()) {
        axis_.title = "Error (cost above the optimum)";
        known_ = base_ = 0;
    }
    // An error of 0 goes a step below the least that is not.
    for (const CurvePoint& point : points) {
        if (point.best > base_) floor_ = std::max((point.best - base_) / 10, 1e-300);
    }
    if (isLog_) known_.reset();
    if (ordinate != Ordinate::cost) return;
    axis_.title = function.maximises() ? "Value (maximised)" : "Cost";
    base_ = -function.valueOfScore(0);
}

std::vector<CurvePoint> falling(const Scene& scene, std::vector<CurvePoint> points) {
    return scene.problem->maximises() ? mirrored(std::move(points)) : std::move(points);
}

void restoreSign(const Scene& scene, Ordinate ordinate, Axis& axis,
                 const std::vector<QList<QPointF>*>& lines) {
    if (!scene.problem->maximises() || ordinate != Ordinate::cost) return;
    axis.range = {-axis.range.high, -axis.range.low};
    for (QList<QPointF>* line : lines) {
        for (QPointF& point : *line) point.setY(-point.y());
    }
}

Range withRoom(Range heights, Ordinate ordinate) {
    return ordinate == Ordinate::logGap ? Range{std::floor(heights.low) - 0.2, std::floor(heights.high) + 1}
                                        : heights.padded();
}

}  // namespace heuriscope::ui
