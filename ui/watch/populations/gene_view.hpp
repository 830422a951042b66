#pragma once

#include "ui/plots/axis.hpp"
#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// The population as a heat map: a column for each individual, and a row for each gene.
class GeneView : public Figure {
public:
    GeneView();

    [[nodiscard]] ProbeNames probes() const override { return {PopulationSample::kName}; }
    void draw(QPainter& painter, QSizeF size, Medium medium) override;

protected:
    void frameChanged(const Frame& previous) override;

private:
    [[nodiscard]] QImage paintCells(QSize pixels) const;
    [[nodiscard]] QString describeRamp() const;
    [[nodiscard]] QString nameOf(int gene) const;
    void drawRows(QPainter& painter, const QRectF& cells) const;
    void drawHeadings(QPainter& painter, const QRectF& strip, double bottom) const;
    [[nodiscard]] QStringList describeCell(QPointF share) const;

    std::shared_ptr<const PopulationSample> sample_;
    /// For each of the sample's values, its place between its bounds, or its city's place in the route.
    std::vector<float> shares_;
    Range coloured_;  ///< The shares that the ramp runs over.
};

}  // namespace heuriscope::ui
