#include "ui/widgets/axis_choices.hpp"

#include "ui/plots/convergence_plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

QComboBox* addChoice(FigureCard& card, const QString& id, const QString& accessibleName,
                     const QStringList& choices) {
    QComboBox* box = makeComboBox(id, accessibleName, "quiet");
    box->addItems(choices);
    box->setToolTip(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    card.addControl(box);
    return box;
}

QComboBox* addAbscissaChoice(FigureCard& card, const QString& id) {
    return addChoice(card, id, "Horizontal axis", {"Time", "Iterations", "Evaluations"});
}

QComboBox* addOrdinateChoice(FigureCard& card, const QString& id) {
    return addChoice(card, id, "Vertical axis", {"Cost", "Gap", "Log gap"});
}

void suitOrdinateChoice(QComboBox& box, bool function) {
    box.setItemText(static_cast<int>(Ordinate::gap), function ? "Error" : "Gap");
    box.setItemText(static_cast<int>(Ordinate::logGap), function ? "Log error" : "Log gap");
}

}  // namespace heuriscope::ui
