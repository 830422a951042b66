// Asking for files. Each returns an empty path if the user cancels.
#pragma once

#include <QWidget>

namespace heuriscope::ui {

QString askForInstance(QWidget* parent, const QString& folder);
QString askForTour(QWidget* parent, const QString& folder);
/// Each filter ends in `(*.ending)`. The name gets the ending of the chosen one unless it has one.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                       const QStringList& filters);

}  // namespace heuriscope::ui
