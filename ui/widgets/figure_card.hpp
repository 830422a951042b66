#pragma once

#include <QFrame>

#include "ui/plots/figure.hpp"

class QBoxLayout;
class QGridLayout;
class QLabel;

namespace heuriscope::ui {

/// A figure under its title, with its controls and a button that saves it.
class FigureCard : public QFrame {
public:
    explicit FigureCard(Figure* figure);

    [[nodiscard]] Figure* figure() const { return figure_; }
    [[nodiscard]] QAction* saveAction() const { return save_; }

    /// The figure's too.
    void setTitle(const QString& title);

    /// Controls go below the title where there is no room beside it.
    void addControl(QWidget* control);

    /// A small button in the corner, after those that are there.
    void addCornerButton(QAction* action);

    /// Leaves nothing but the figure, for presenting.
    void setBare(bool bare);

protected:
    bool event(QEvent* event) override;

private:
    void placeControls();

    Figure* figure_;
    QAction* save_;
    QLabel* title_;
    QWidget* controls_;
    QBoxLayout* corner_;
    QGridLayout* grid_;
    QWidget* header_;
    bool areControlsBelow_ = false;
};

}  // namespace heuriscope::ui
