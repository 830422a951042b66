#pragma once

#include <QFrame>

#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

class Figure;
class FittedLabel;

/// Beside the presented view: what runs, its cost and curve, a sentence, the main sliders and a few buttons.
class PresentPanel : public QFrame {
public:
    PresentPanel(Workspace& workspace, const QList<QAction*>& buttons);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();

    const Timeline& timeline_;
    FittedLabel* algorithm_;
    FittedLabel* goal_;
    FittedLabel* cost_;
    FittedLabel* gap_;
    Figure* curve_;
};

}  // namespace heuriscope::ui
