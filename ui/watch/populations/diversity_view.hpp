#pragma once

#include "ui/plots/convergence_plot.hpp"
#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// How varied the population has been as the run went on.
class DiversityView : public Figure {
public:
    DiversityView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    void setAbscissa(Abscissa abscissa);

private:
    Abscissa abscissa_ = Abscissa::time;
};

}  // namespace heuriscope::ui
