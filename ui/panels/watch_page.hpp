#pragma once

#include <QWidget>

#include "ui/models/preferences.hpp"
#include "ui/panels/figure_card.hpp"

class QBoxLayout;
class QComboBox;
class QSplitter;

namespace heuriscope::ui {

class ConvergenceView;
class DiversityView;
class LandscapeView;
class StatsStrip;
class TourView;
class VariablePicker;

/// The run on show: its figures above, the route or landscape in the middle and the charts beside it.
class WatchPage : public QWidget {
public:
    WatchPage();

    void setFrame(const Frame& frame);

    [[nodiscard]] std::array<FigureCard*, 7> cards() const {
        return {tourCard_,  landscapeCard_, convergenceCard_, waitingCard_,
                genesCard_, diversityCard_, deviceCard_};
    }
    /// Zoom in, zoom out and fit.
    [[nodiscard]] const QList<QAction*>& zoomActions() const { return zoomActions_; }

    void restore(const Preferences& preferences);
    void store(Preferences& preferences) const;

private:
    void addZoomActions();
    void addAxisChoices();
    void arrangeFor(const Scene* scene);
    [[nodiscard]] bool showsFunction() const { return scene_ && scene_->problem.function() != nullptr; }

    StatsStrip* stats_;
    TourView* tour_;
    LandscapeView* landscape_;
    ConvergenceView* convergence_;
    DiversityView* diversity_;
    FigureCard* tourCard_;
    FigureCard* landscapeCard_;
    FigureCard* convergenceCard_;
    FigureCard* waitingCard_;
    FigureCard* genesCard_;
    FigureCard* diversityCard_;
    FigureCard* deviceCard_;
    QBoxLayout* chartColumn_;
    QBoxLayout* underRow_;
    VariablePicker* variables_;
    QSplitter* panes_;
    QComboBox* abscissa_;
    QComboBox* ordinate_;
    QList<QAction*> zoomActions_;
    std::shared_ptr<const Scene> scene_;
    Ordinate routeOrdinate_ = Ordinate::cost;
    Ordinate functionOrdinate_ = Ordinate::logGap;
};

}  // namespace heuriscope::ui
