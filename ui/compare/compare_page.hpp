#pragma once

#include <QTimer>

#include "ui/session/runs/run_list.hpp"
#include "ui/widgets/figure_card.hpp"

class QComboBox;
class QLabel;
class QTableWidget;

namespace heuriscope::ui {

class ComparisonView;
class DifferenceView;
class RunPanel;

/// The picked runs against the others on their problem: curves, tours and settings.
class ComparePage : public QWidget {
public:
    ComparePage(RunList& list, const RunPanel& panel);

    [[nodiscard]] const std::vector<FigureCard*>& cards() const { return cards_; }
    /// Those whose curves are drawn.
    [[nodiscard]] const std::vector<ListedRun>& runsOnShow() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSettingsCard();
    [[nodiscard]] std::vector<int> rowsToCompare() const;
    void refresh();
    void showSettings(const std::vector<ListedRun>& runs);

    RunList& list_;
    const RunPanel& panel_;
    ComparisonView* curves_;
    DifferenceView* tours_;
    std::vector<FigureCard*> cards_;
    QComboBox* ordinate_;
    QComboBox* abscissa_;
    QTableWidget* settings_;
    QLabel* noSettings_;
    std::optional<bool> showsFunction_;
    QTimer refreshing_;
};

}  // namespace heuriscope::ui
