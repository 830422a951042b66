#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// Bars of each neighbourhood's tries, successes and gain.
class TallyView : public Figure {
public:
    TallyView();

    [[nodiscard]] ProbeNames probes() const override { return {MoveReport::kName}; }
    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, 260}; }
};

}  // namespace heuriscope::ui
