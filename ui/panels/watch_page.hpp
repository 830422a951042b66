#pragma once

#include <QWidget>

#include "ui/models/preferences.hpp"
#include "ui/panels/figure_card.hpp"

class QComboBox;
class QSplitter;

namespace heuriscope::ui {

class ConvergenceView;
class StatsStrip;
class TourView;

/// The run on show: its figures above, the route in the middle and the charts beside it.
class WatchPage : public QWidget {
public:
    WatchPage();

    void setFrame(const Frame& frame);

    [[nodiscard]] std::array<FigureCard*, 4> cards() const {
        return {tourCard_, convergenceCard_, waitingCard_, deviceCard_};
    }
    /// Zoom in, zoom out and fit.
    [[nodiscard]] const QList<QAction*>& zoomActions() const { return zoomActions_; }

    void restore(const Preferences& preferences);
    void store(Preferences& preferences) const;

private:
    void addZoomActions();
    void addAxisChoices();

    StatsStrip* stats_;
    TourView* tour_;
    ConvergenceView* convergence_;
    FigureCard* tourCard_;
    FigureCard* convergenceCard_;
    FigureCard* waitingCard_;
    FigureCard* deviceCard_;
    QSplitter* panes_;
    QComboBox* abscissa_;
    QComboBox* ordinate_;
    QList<QAction*> zoomActions_;
};

}  // namespace heuriscope::ui
