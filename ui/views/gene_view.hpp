#pragma once

#include "ui/views/figure.hpp"

namespace heuriscope::ui {

/// The population as a heat map: a column for each individual, and a row for each gene.
class GeneView : public Figure {
public:
    GeneView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;

protected:
    void frameChanged(const Frame& previous) override;

private:
    [[nodiscard]] QImage paintCells(QSize pixels) const;
    void drawHeadings(QPainter& painter, const QRectF& strip, double bottom) const;
    [[nodiscard]] QStringList describeCell(QPointF share) const;

    std::shared_ptr<const PopulationSample> portrait_;
    /// For each of the portrait's values, its place between its bounds, or its city's place in the route.
    std::vector<float> shares_;
};

}  // namespace heuriscope::ui
