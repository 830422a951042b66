#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// Every search's cost over the latest iterations. A culled search's line ends, and forks from its source's.
class SearchesView : public Figure {
public:
    SearchesView();

    [[nodiscard]] ProbeNames probes() const override { return {SearchCostHistory::kName}; }
    void draw(QPainter& painter, QSizeF size, Medium medium) override;
};

}  // namespace heuriscope::ui
