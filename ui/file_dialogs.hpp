// Asking for files. Each returns an empty path if the user cancels.
#pragma once

#include <QWidget>

namespace heuriscope::ui {

QString askForInstance(QWidget* parent, const QString& folder);
QString askForTour(QWidget* parent, const QString& folder);
QString askWhereToSaveTour(QWidget* parent, const QString& suggestion);
QString askWhereToSavePoint(QWidget* parent, const QString& suggestion);
/// The name gets the ending of the chosen format unless it has one.
QString askWhereToSavePicture(QWidget* parent, const QString& suggestion);

}  // namespace heuriscope::ui
