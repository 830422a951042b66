#include "ui/widgets/file_dialogs.hpp"

#include <QFileDialog>

namespace heuriscope::ui {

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

QString askForInstance(QWidget* parent, const QString& folder) {
    return QFileDialog::getOpenFileName(
        parent, "Open an instance, a tour, a run or a study", folder,
        "Instances, runs and studies (*.tsp *.atsp *.txt *.csv *.tsv *.gz "
        "*.geojson *.gpx *.kml *.tour *.hsrun *.json *.hsstudy);;All files (*)");
}

QString askForTour(QWidget* parent, const QString& folder) {
    return QFileDialog::getOpenFileName(parent, "Start from a tour", folder,
                                        "Tours (*.tour *.txt *.csv *.json *.gz);;All files (*)");
}

}  // namespace heuriscope::ui
