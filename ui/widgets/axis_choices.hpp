// A chart's choices of axes, in the order of Abscissa and Ordinate.
#pragma once

#include <QComboBox>

#include "ui/widgets/figure_card.hpp"

namespace heuriscope::ui {

/// A small box of choices in the card's heading.
QComboBox* addChoice(FigureCard& card, const QString& id, const QString& accessibleName,
                     const QStringList& choices);

QComboBox* addAbscissaChoice(FigureCard& card, const QString& id);
QComboBox* addOrdinateChoice(FigureCard& card, const QString& id);
/// A function has errors where routes have gaps.
void suitOrdinateChoice(QComboBox& box, bool function);

}  // namespace heuriscope::ui
