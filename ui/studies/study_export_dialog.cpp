#include "ui/studies/study_export_dialog.hpp"

#include <QFileDialog>
#include <QPushButton>

#include "ui/export/study_export.hpp"
#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

StudyExportDialog::StudyExportDialog(QWidget* parent, Workspace& workspace, Chart chart, Study study,
                                     QString studyFolder)
    : ExportDialog(parent, workspace, pictureOf(chart)),
      chart_(std::move(chart)),
      study_(std::move(study)),
      studyFolder_(std::move(studyFolder)) {
    addNote(
        "Its numbers and the study that made it are saved beside it, as NAME.data.csv and NAME.study.json.");
    connect(addButton("saveAll", "Save all figures and tables…"), &QPushButton::clicked, this,
            [this] { attempt([this] { return saveAll(); }); });
}

QString StudyExportDialog::save(const QString& path) {
    saveChart(chart_, study_, chosenStyle(), path);
    return "Saved " + QFileInfo(path).fileName();
}

QString StudyExportDialog::saveAll() {
    const QString path =
        QFileDialog::getExistingDirectory(this, "Where shall their folder go?", workspace().exportFolder);
    if (path.isEmpty()) return {};
    // A folder of their own, since report.md or time.csv could be the name of something else.
    QString name = "figures";
    for (int number = 2; QDir(path).exists(name); ++number) name = "figures-" + QString::number(number);
    FigureStyle style = chosenStyle();
    style.title.reset();
    const int figures = exportStudy(studyFolder_, QDir(path).filePath(name), style);
    workspace().exportFolder = path;
    return QString("Saved %1 figures in ").arg(figures) + name;
}

}  // namespace heuriscope::ui
