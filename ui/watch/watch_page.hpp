#pragma once

#include <QWidget>

#include "ui/session/preferences.hpp"
#include "ui/watch/view_tabs.hpp"
#include "ui/widgets/figure_card.hpp"

class QBoxLayout;
class QComboBox;
class QSplitter;

namespace heuriscope::ui {

class ConvergenceView;
class DiversityView;
class DrawView;
class GainView;
class LandscapeView;
class MapView;
class MoveView;
class PairView;
class StatsStrip;
class TourView;
class VariablePicker;

/// The run on show: its figures above, a map or the like in the middle and charts beside it, as the tab
/// chooses.
class WatchPage : public QWidget {
public:
    WatchPage();

    void setFrame(const Frame& frame);

    void setCompanionFrame(const Frame& frame);
    void setTab(ViewTab tab);
    /// Shows the next move of the iteration on show, if moves are on show and it has another.
    bool showNextMove();
    [[nodiscard]] ProbeNames probes() const;

    [[nodiscard]] const std::vector<FigureCard*>& cards() const { return cards_; }
    [[nodiscard]] DrawView& canvas() const { return *draw_; }
    /// Puts a button in the heading of the canvas.
    void addDrawingAction(QAction* action);
    /// Zoom in, zoom out and fit.
    [[nodiscard]] const QList<QAction*>& zoomActions() const { return zoomActions_; }

    void restore(const Preferences& preferences);
    void store(Preferences& preferences) const;

private:
    FigureCard* cardOf(const Figure* figure) const;
    void layOutCards();
    void addZoomActions();
    void addAxisChoices();
    void addNeighbourhoodChoice();
    void suitScene();
    [[nodiscard]] std::vector<Figure*> figuresOfTab() const;
    [[nodiscard]] std::vector<Figure*> figuresOnShow() const;
    void arrange();
    void feedCards();
    [[nodiscard]] MapView* mapOnShow() const;
    [[nodiscard]] bool showsFunction() const {
        return frame_.scene && frame_.scene->problem.as<FunctionProblem>() != nullptr;
    }

    StatsStrip* stats_;
    TourView* tour_;
    LandscapeView* landscape_;
    ConvergenceView* convergence_;
    DiversityView* diversity_;
    MoveView* move_;
    GainView* gains_;
    PairView* pair_;
    DrawView* draw_;
    Figure* waiting_;
    Figure* genes_;
    Figure* devices_;
    Figure* tallies_;
    Figure* searches_;
    std::vector<FigureCard*> cards_;
    QBoxLayout* chartColumn_;
    QBoxLayout* underRow_;
    VariablePicker* variables_;
    QSplitter* panes_;
    QComboBox* abscissa_ = nullptr;
    QComboBox* ordinate_ = nullptr;
    QList<QAction*> zoomActions_;
    Frame frame_;
    ViewTab tab_ = ViewTab::overview;
    Ordinate routeOrdinate_ = Ordinate::cost;
    Ordinate functionOrdinate_ = Ordinate::logGap;
};

}  // namespace heuriscope::ui
