#include "ui/file_dialogs.hpp"

#include <QFileDialog>

namespace heuriscope::ui {
namespace {

/// Each filter ends in `(*.ending)`.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                       const QStringList& filters) {
    QFileDialog dialog(parent, title, suggestion);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useEndingOf = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
    };
    useEndingOf(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useEndingOf);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

}  // namespace

QString askForInstance(QWidget* parent, const QString& folder) {
    return QFileDialog::getOpenFileName(parent, "Open an instance", folder,
                                        "Instances (*.tsp *.atsp *.txt);;All files (*)");
}

QString askForTour(QWidget* parent, const QString& folder) {
    return QFileDialog::getOpenFileName(parent, "Start from a tour", folder,
                                        "Tours (*.tour *.txt);;All files (*)");
}

QString askWhereToSaveTour(QWidget* parent, const QString& suggestion) {
    return askWhereToSave(parent, "Save the best tour", suggestion, {"TSPLIB tour (*.tour)"});
}

QString askWhereToSavePoint(QWidget* parent, const QString& suggestion) {
    return askWhereToSave(parent, "Save the best point", suggestion, {"Table (*.csv)"});
}

QString askWhereToSavePicture(QWidget* parent, const QString& suggestion) {
    return askWhereToSave(parent, "Save the picture", suggestion,
                          {"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"});
}

}  // namespace heuriscope::ui
