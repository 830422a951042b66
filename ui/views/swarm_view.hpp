#pragma once

#include "ui/views/figure.hpp"

namespace heuriscope::ui {

/// Every search's cost over the latest iterations. A culled search's line ends, and forks from its source's.
class SwarmView : public Figure {
public:
    SwarmView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
};

}  // namespace heuriscope::ui
