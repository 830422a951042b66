#pragma once

#include "engine/algorithms/lk/chain_report.hpp"
#include "ui/watch/moves/stepwise_view.hpp"

namespace heuriscope::ui {

/// A Lin-Kernighan chain, an edge at each step, above its running gain.
class ChainView : public StepwiseView {
public:
    ChainView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;

    [[nodiscard]] std::shared_ptr<const ChainReport> chain() const { return report<ChainReport>(); }

protected:
    [[nodiscard]] int steps() const override { return static_cast<int>(chain()->cities.size()); }
    [[nodiscard]] std::vector<City> citiesInFocus() const override { return chain()->cities; }
    [[nodiscard]] QRectF mapBox(QSizeF size, QPointF near) const override;

private:
    void drawHeading(QPainter& painter, double width) const;
    void drawMap(QPainter& painter, const QRectF& box, Medium medium) const;
    void drawLabels(RoutePainter& route) const;
    void drawGains(QPainter& painter, const QRectF& box) const;
};

}  // namespace heuriscope::ui
