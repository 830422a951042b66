#pragma once

#include "ui/plots/convergence_plot.hpp"

namespace heuriscope::ui {

/// Turns a curve's values into heights. Gaps and errors are from the known value or, failing that, from the
/// best found.
class Heights {
public:
    /// The points' best costs fall, and there is at least one.
    Heights(const Scene& scene, const std::vector<CurvePoint>& points, Ordinate ordinate);

    [[nodiscard]] const Axis& axis() const { return axis_; }
    [[nodiscard]] std::optional<double> known() const { return known_; }
    double operator()(double value) const;

private:
    /// A gap of zero has no logarithm, so all gaps up to this are drawn on the chart's floor.
    static constexpr double kSmallestLogGap = 0.001;

    void suitRoutes(const Scene& scene, Ordinate ordinate);
    void suitFunction(const FunctionProblem& function, const std::vector<CurvePoint>& points,
                      Ordinate ordinate);

    double base_;
    double factor_ = 1;
    bool isLog_;
    double floor_ = kSmallestLogGap;
    std::optional<double> known_;
    Axis axis_;
};

/// Plots are laid out for costs that fall, so a curve that is maximised is negated first. It undoes that too.
std::vector<CurvePoint> falling(const Scene& scene, std::vector<CurvePoint> points);
/// Then, on an axis of the values themselves, it turns a plot laid out so the right way up.
void restoreSign(const Scene& scene, Ordinate ordinate, Axis& axis,
                 const std::vector<QList<QPointF>*>& lines);

/// With a margin, or out to whole decades.
Range withRoom(Range heights, Ordinate ordinate);

}  // namespace heuriscope::ui
