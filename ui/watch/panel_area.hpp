#pragma once

#include <QSplitter>

#include "ui/session/watch_layout.hpp"
#include "ui/widgets/figure_card.hpp"

class QBoxLayout;
class QMenu;

namespace heuriscope::ui {

/// One large panel above a caption, and the other open ones in a column beside it, under the run's figures.
class PanelArea : public QSplitter {
    Q_OBJECT

public:
    struct Offer {
        FigureCard* card;
        bool isUsual;  ///< Open unasked, if there is room for it.
    };

    PanelArea(WatchLayout& layout, QWidget* figures, QWidget* caption);

    /// Gives it buttons that enlarge and close it. It is hidden until it is offered.
    void add(FigureCard* card);

    /// The panels that have something to show, the most telling first.
    void offer(std::vector<Offer> offers);

    [[nodiscard]] const std::vector<Offer>& offers() const { return offers_; }
    [[nodiscard]] FigureCard* largePanel() const { return shown_.front(); }

    /// A switch for each panel.
    void fillMenu(QMenu& menu);

Q_SIGNALS:
    void arranged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Panel {
        FigureCard* card;
        QAction* enlarge;
        QAction* close;
    };

    [[nodiscard]] int roomForCharts() const;
    [[nodiscard]] std::vector<FigureCard*> openPanels() const;
    void arrange();
    void place(const std::vector<FigureCard*>& cards);

    WatchLayout& layout_;
    QWidget* figures_;
    QWidget* caption_;
    QBoxLayout* stage_;
    QBoxLayout* charts_;
    std::vector<Panel> panels_;
    std::vector<Offer> offers_;
    std::vector<FigureCard*> shown_;  ///< The large one first.
    int room_ = 0;
};

}  // namespace heuriscope::ui
